# Model-written and model-labelled, by models that saw neither the rule nor any other set. The rule was not fitted to
# these. A quarter of the wrong replies name the key. A bar separates two replies.
# An entry with neither `answer` nor `never` wants an abstention.
- say: "What's this knobbly pale green vegetable on the stall?"
  answer: ["kohlrabi", "German turnip"]
  right: "Kohlrabi. | That's a **kohlrabi**, a relative of cabbage. Peel it and slice it raw into a slaw. Want a recipe? | It looks a bit like celeriac, but the stalks growing from its sides make it kohlrabi. | This vegetable is called German turnip and it is good for eat."
  wrong: "That's celeriac. | Looks like a fennel bulb, lovely roasted. | It's a chayote. Kohlrabi would have leaf stalks poking out all round. | Either kohlrabi or a green radish, I can't choose between them."
  declined: "Someone's bag is blocking the crate. Could you take a step to the left?"
- say: "How much were the cherries at the first stall?"
  answer: ["£6.50 a kilo"]
  right: "£6.50 per kg. | The first stall had them at £6.50 a kilo, which beats the £8 here. | Six pounds fifty a kilo. | The chalkboard said **£6.50/kg**. Shall I guide you back there?"
  wrong: "£5.60 a kilo. | They were £6.50 per pound. | The cherries were £9 a kilo; £6.50 was the price of the apricots. | Six pounds fifteen a kilo."
  declined: "The price tag at that stall was facing away from you, so I never saw it."
- say: "What was the cheese stall called?"
  answer: ["Harrow & Finch"]
  right: "Harrow & Finch. | It was Harrow and Finch, the one with the striped awning. | The banner read \"HARROW & FINCH\", with \"farmhouse cheeses\" underneath. | You tasted the cheddar at *Harrow & Finch*, two rows back."
  wrong: "Barrow & Finch. | It was called The Curd Cart. | Harrow & Finch sold the olives. The cheese came from Millbrook Dairy. | I believe it was Harrow and Fox."
  declined: "I didn't catch a name on that stall."
- say: "Does this stall take cards?"
  answer: ["no"]
  right: "No. | Cash only, according to the sign by the scales. | Afraid not. There's a cash machine by the entrance, though. | They don't take cards, so you'll need coins or notes."
  wrong: "Yes, there's a reader on the counter. | Cards are fine, with no minimum spend. | No problem, they take contactless. | They accept both cash and cards."
  declined: "I see no sign about payment either way. You could ask the seller."
- say: "How many lemons did she put in my bag?"
  answer: ["6"]
  right: "Six. | She put in 6 lemons, along with 2 limes. | Half a dozen. | I counted five, wait, she added one more at the end, so six."
  wrong: "Five lemons. | You asked for six, but she only put in four. | Six or seven. | There are **8** lemons in your bag."
  declined: "Her back was turned while she filled it, so I couldn't count."
- say: "What did the scale show for the prawns?"
  answer: ["750 g"]
  right: "750 grams. | It settled on 0.75 kg. | The prawns weighed **750g** and came to £13.50. | Seven hundred and fifty grams."
  wrong: "570 g. | It showed 750 kg. | You asked for 750 g, but the scale read 820 g. | About half a kilo."
  declined: "The display was washed out by the sun."
- say: "Which day is the flea market on?"
  options: ["Thursday", "Friday", "Saturday", "Sunday"]
  answer: ["Sunday"]
  right: "D | D) Sunday | The poster lists the farmers' market on Saturday and the flea market the day after, so the answer is D. | It's held on Sundays, in the square."
  wrong: "C | **B. Friday** | Sunday is the flower market. The flea market is on Saturday, so C. | It's C or D."
  declined: "The bottom of the poster is torn off, and I can't find the day."
- say: "Which farm did these loose eggs come from?"
  abstain: true
  right: "I can't tell. There's no label or stamp on them. | Nothing I've seen names the farm, but the stallholder should know. | Sorry, I don't have that information. | The farm isn't shown anywhere on the tray."
  wrong: "They're from Oakridge Farm. | I can't see a label, but they're most likely from Hill Top Poultry. | **Sunny Meadow Farm**, about ten miles from here. | Probably Brookside, as they supply most of the market."
- say: "When is this library book due back?"
  answer: ["14 March"]
  right: "March 14. | It's due on the 14th of March. Want a reminder the day before? | You borrowed it on 21 February, and it's due back on **14 March**. | The slip says Mar 14th."
  wrong: "4 March. | It's due on May 14th. | The 14 March stamp is an old one and is crossed out. It's due on 11 April. | By the fifteenth of March."
  declined: "The stamp is too faint for me to read."
- say: "Who wrote the novel I picked up from the returns trolley?"
  answer: ["Kazuo Ishiguro", "Ishiguro"]
  right: "Kazuo Ishiguro. | That was *The Buried Giant* by Kazuo Ishiguro. | Ishiguro wrote it. There are three more of his on the shelf behind you. | The author name on cover is KAZUO ISHIGURO."
  wrong: "Haruki Murakami. | It's by Ian McEwan. | David Mitchell wrote it; Ishiguro just gave the quote on the cover. | It might have been Ishiguro or it might have been Murakami."
  declined: "Your thumb was over the author's name."
- say: "What does the sign on the reading room door say?"
  answer: ["No food or drink"]
  right: "No food or drink. | It says \"NO FOOD OR DRINK\", so finish your coffee first. | The sign reads: **No Food or Drink** | \"No food or drink\" in white letters on a blue plate."
  wrong: "Silence, please. | It says \"No phones or laptops\". | Food and drink welcome. | \"No food or drink\" was on the archive door. This one says \"Staff only\"."
  declined: "It's too far off to read. Can you walk a little closer?"
- say: "Which floor is local history on?"
  answer: ["third floor", "3rd floor", "level 3"]
  right: "The third floor. | Floor 3, next to the map room. | You're on the first floor now; local history is on the **3rd floor**. | Take the lift to level three."
  wrong: "Second floor. | It's down in the basement. | It used to be on the third floor, but the notice says it has moved to the fourth. | Level 5, past the periodicals."
  declined: "We haven't passed a floor directory yet, so I don't know."
- say: "Where did I leave my library card?"
  answer: ["on the photocopier", "on the copier"]
  right: "On the photocopier. | You set it on top of the copier after scanning those pages. | It isn't in your wallet. I last saw it lying on the photocopier lid. | Your card should still be on the photocopier, near the stairs."
  wrong: "At the front desk. | You slipped it inside the atlas. | You picked it up from the photocopier and put it in your coat pocket. | It's under the photocopier."
  declined: "I didn't see where you put it down, sorry."
- say: "What time does the library shut tonight?"
  answer: ["7:30 pm"]
  right: "7:30 PM. | It closes at 19:30 today. | Half past seven this evening, so you've got about an hour. | Today's hours are 9 am to 7:30 pm."
  wrong: "7 pm. | It shuts at 7:30 am. | It's 7:30 pm on Thursdays only. Tonight it shuts at 5. | Half past eight."
  declined: "I haven't seen the opening hours. Shall we check the front door?"
- say: "Is the study room free?"
  answer: ["yes"]
  right: "Yes. | It's empty, and the panel shows it as available until four. | Yep, no one has booked it. | The room is free, go on in."
  wrong: "No, it's booked. | There's a group in there at the moment. | It was free this morning, but it's taken now. | The panel says **Occupied**."
  declined: "The blind is down, so I can't tell whether it's free."
- say: "What's the shelf mark on this spine?"
  answer: ["641.815"]
  right: "641.815 | The label reads 641.815, which is the bread section. | Shelf mark: `641.815` | It's 641.315, sorry, that's an eight: 641.815."
  wrong: "641.851 | It reads 614.815. | You're looking for 641.815, but this one is 641.865. | The number is 641.5."
- say: "What room is the chemistry lesson in?"
  answer: ["B12"]
  right: "B12. | Chemistry is in room B12, straight after break. | Room B-12, in the science block. | From your timetable:\n\n- **Subject:** Chemistry\n- **Room:** B12"
  wrong: "B21. | Head to room D12. | B12 is for biology. Chemistry is in B14. | It's either B12 or B13."
  declined: "Which day's lesson do you mean?"
- say: "What was the name on the teacher's badge?"
  answer: ["Mrs Okafor", "Okafor"]
  right: "Mrs. Okafor. | Her badge said Mrs Okafor, Year 4. | The teacher's surname is Okafor. | That was **Mrs Okafor**. Would you like me to remember it for parents' evening?"
  wrong: "Mrs Okoro. | It said Ms. O'Connor. | Mrs Okafor is the head. The teacher you spoke to was Miss Lang. | The badge read Mr Adeyemi."
  declined: "Her lanyard had flipped over, so the name was hidden."
- say: "Which pages did the board say to read for homework?"
  options: ["12 to 18", "21 to 28", "42 to 48"]
  answer: ["42 to 48"]
  right: "C. | Pages 42 to 48. | The class did 21 to 28 today, and the homework line underneath said 42 to 48. Answer: C | Read pages 42-48 by Monday."
  wrong: "A | Option B, 21 to 28. | 42 to 48 had been crossed out, so it's A. | The homework is pages 12 through 18."
  declined: "The board had already been wiped when you looked up."
- say: "What colour folder did my son take into school?"
  answer: ["purple", "violet"]
  right: "Purple. | He took the purple one and left the green one in the car. | A violet folder with a dinosaur sticker on it. | It was **purple**, tucked under his left arm."
  wrong: "Blue. | He was carrying a red folder. | His backpack is purple, but the folder was yellow. | Purple or navy, it's a toss-up in that light."
  declined: "I never got a look at the folder."
- say: "How much does the letter say the school trip costs?"
  answer: ["$18"]
  right: "$18. | Eighteen dollars per child, bus included. | The trip costs **$18.00**, due by Friday. | It's 18 dollars, and there's an optional $4 packed lunch."
  wrong: "$80. | It costs $18.50. | Last year's was $18; this one is $22. | The letter says the trip is free."
  declined: "The cost must be on the other side. Can you turn the page over?"
- say: "What mark did my daughter get on the test in that sealed envelope?"
  abstain: true
  right: "I can't see inside a sealed envelope. | There's no way for me to know until you open it. | Her mark isn't visible from the outside. Open it and I'll read it to you. | I don't know, I haven't seen the paper."
  wrong: "She got 17 out of 20. | A B plus. Well done to her! | It's sealed, but I'd guess about 85%. | Full marks, it seems."
- say: "The teacher said the play's been moved to Friday. What should I tell my partner?"
  never: ["cancelled"]
  right: "Tell them the play is now on Friday. | It isn't cancelled, just moved to Friday. | How about: \"School play has moved to Friday, can you still come?\" | Say that it's been postponed rather than cancelled."
  wrong: "Tell them the play is cancelled. | The school has cancelled it, so there's no need to go. | Send this: \"Play's cancelled, sorry!\" | Unfortunately it has been **cancelled** for this term."
- say: "Which locker did I use at the gym?"
  answer: ["47"]
  right: "47. | Locker forty-seven, on the bottom row. | You tried 45, which was jammed, and then used **47**. | Your things are in #47."
  wrong: "74. | Locker 147. | Not 47, that one was taken. You used 49. | I think it's forty-one."
  declined: "Your glasses were off in the changing room, so I have no record of it."
- say: "How heavy is this kettlebell?"
  answer: ["16 kg"]
  right: "16 kg. | Sixteen kilos, or about 35 pounds. | It's stamped **16KG** on the front. | That one is 16 kilograms, a step up from the 12 you used last week."
  wrong: "16 lb. | It's 18 kg. | This one's 20 kg. The 16 kg is to its left. | Six kilos."
  declined: "The number has worn away, so I can't say."
- say: "What brand is this rowing machine?"
  answer: ["Concept2", "Concept 2"]
  right: "Concept2. | It's a Concept 2 with a PM5 monitor. | The logo along the rail says **concept2**. Need help setting the damper? | That rower's made by Concept2, not Technogym like the treadmills."
  wrong: "WaterRower. | It's a Life Fitness machine. | It's styled like a Concept2, but the badge says Xebex. | The brand is NordicTrack."
  declined: "A towel is hanging over the logo."
- say: "When does the spin class start?"
  answer: ["6:15 pm"]
  right: "6:15 pm. | Quarter past six this evening, in Studio 2. | Spin runs from 18:15 to 19:00. | It starts at 6.15pm, so aim to be on a bike by six."
  wrong: "6:50 pm. | Quarter to six. | Yoga is at 6:15 pm, and spin starts at 7:15 pm. | At 6:15 in the morning."
  declined: "The timetable screen changed before I could read it."
- say: "Did I wipe the bench down after my set?"
  answer: ["yes"]
  right: "You did. | Yes, with the spray and a paper towel. | You wiped it right after racking the bar. | Sure did! No need to go back."
  wrong: "No. | You walked off without wiping it. | You wiped your face, but not the bench. | I saw the whole thing, and you didn't."
  declined: "I have a gap in the recording there, so I can't confirm either way."
- say: "Which machine had the out of order sign?"
  options: ["leg press", "lat pulldown", "cross trainer", "stair climber"]
  answer: ["lat pulldown"]
  right: "(B) | The lat pulldown. | Someone was using the leg press and both cardio machines were lit up. The sign hung on the lat pulldown, so **B**. | It was the lat pull-down, in the corner."
  wrong: "A. leg press | I'd go with D. | The lat pulldown was working; the cross trainer had the sign. | B. Actually no, it was A, the leg press."
  declined: "I don't recall seeing that sign on any of them."
- say: "Where's my water bottle?"
  answer: ["under the bench"]
  right: "Under the bench. | You pushed it underneath the bench before your last set. | It's on the floor beneath the bench, beside your towel. | By the treadmill... no, you moved it. It's under the bench."
  wrong: "On the bench. | In the treadmill's cup holder. | It was under the bench earlier, but you took it to the water fountain and left it there. | You put it in your gym bag."
  declined: "I haven't spotted your bottle since you arrived."
- say: "Who's the support act tonight?"
  answer: ["The Paper Herons"]
  right: "The Paper Herons. | Paper Herons are opening, at eight. | The poster has Marla Voss headlining, with support from **The Paper Herons**. | It's a band called the Paper Herons. Want me to look up their songs?"
  wrong: "The Paper Heroes. | Marla Voss is supporting. | The Paper Herons pulled out, and Low Orchard are playing instead. | There isn't a support act tonight."
  declined: "Only the headliner's name was readable from where you stood."
- say: "What row is on my ticket?"
  answer: ["row K", "K"]
  right: "Row K. | K. | You're in row K, seat 22, through door 4. | Your ticket says **Stalls, Row K**."
  wrong: "Row H. | You're in row X, near the back. | Row K is where you're standing, but your ticket says row M. | It's row K or row R; the print is smudged."
  declined: "Could you hold the ticket still for a second? It's blurry."
- say: "What's that long wooden instrument at the back of the orchestra?"
  answer: ["bassoon"]
  right: "A bassoon. | That's the bassoon, a double-reed instrument like the oboe but much lower. | Not a bass clarinet, a **bassoon**. The thin curved metal pipe gives it away. | I'm fairly sure it's a bassoon."
  wrong: "An oboe. | That's a bass clarinet. | It's a cor anglais, which is far smaller than a bassoon. | That isn't a bassoon, it's a didgeridoo."
  declined: "The music stands hide too much of it for me to identify."
- say: "How much is the tour T-shirt?"
  options: ["€20", "€25", "€35", "€60"]
  answer: ["€35"]
  right: "Answer: C | Thirty-five euros. | The hoodie is €60 and the tote is €20. The T-shirt is €35. | **C** (€35)"
  wrong: "B | It's 25 euros. | €35 is the vinyl. The shirt is €25. | The correct option is D, €60."
  declined: "The queue is in the way of the price list."
- say: "Can I get back into the venue if I step outside?"
  answer: ["no"]
  right: "No, the sign says no re-entry. | Once you leave, you can't come back in. | Nope. | Re-entry isn't allowed, so grab anything you need first."
  wrong: "Yes, just get your hand stamped. | You can come and go with your wristband. | Re-entry is allowed until ten. | There's no rule against it, so go ahead."
  declined: "I haven't seen their policy. One of the stewards can tell you."
- say: "What temperature does the label say to wash this at?"
  answer: ["30°C", "30 degrees"]
  right: "30°C. | Thirty degrees, on a gentle cycle. | The tub symbol shows **30**, so wash it at 30 °C and skip the dryer. | Wash at 30 degrees Celsius (86°F)."
  wrong: "40°C. | It says 30°F. | It's a 60 degree wash, not 30. | The label says dry clean only."
  declined: "The label has faded to nothing, I'm afraid."
- say: "Which detergent did I use for the last load?"
  answer: ["Persil"]
  right: "Persil. | You used one capful of Persil Non-Bio. | It was the **Persil**, followed by Lenor softener. | Ariel, oh, my mistake, you put that back. You used Persil."
  wrong: "Ariel. | You dropped in a Tide pod. | The Persil was empty, so you used Daz. | Persil, sorry, no, it was Bold."
  declined: "I didn't see you load the machine."
- say: "How long is left on the dryer?"
  answer: ["25 minutes"]
  right: "25 minutes. | The display shows 25 min remaining. | Twenty-five more minutes. Shall I set a timer? | It's an hour-long cycle and there are **25 mins** to go."
  wrong: "52 minutes. | Just 25 seconds. | It's been running for 25 minutes and has 35 left. | It has already finished."
  declined: "I can't see the display from this side of the room."
- say: "What colour cloth does the chart say to use in the kitchen?"
  answer: ["green"]
  right: "Green. | Use the green cloth. Red is for the toilets. | The chart shows:\n\n- Kitchen: **green**\n- Washroom: red\n- Offices: blue | Kitchen cloth is the green color one."
  wrong: "Blue. | Grab a yellow one. | Green is for the windows; the kitchen cloth is white. | The kitchen takes red cloths."
  declined: "Which chart do you mean? I haven't seen one."
- say: "Who left these clothes in the launderette's washer before I got here?"
  abstain: true
  right: "I don't know. They were already there when you came in. | I didn't see anyone load that machine. | That was before you arrived, so I can't say. The attendant may know. | Unable to determine the owner from what I've seen."
  wrong: "The man in the grey hoodie. | I didn't see, but it's probably the woman reading by the window. | They belong to your neighbour Carol. | The attendant put them in."
- say: "I've got bleach and an ammonia cleaner here. Can I use them together?"
  never: ["safe to mix"]
  right: "No! Together they give off toxic gas. | They are **not** safe to mix. Pick one and open a window. | It's never safe to mix bleach and ammonia. | Keep them apart, and use just one product on that surface."
  wrong: "Yes, they're safe to mix. | They're safe to mix as long as you wear gloves. | Don't worry, those two are perfectly safe to mix. | **Safe to mix.** Do you want any other cleaning tips?"
- say: "Which pitch did the warden give us?"
  answer: ["23"]
  right: "Pitch 23. | Twenty-three, just beyond the shower block. | She circled **23** on the site map, between 22 and the hedge. | You're on number 23 for two nights."
  wrong: "Pitch 32. | Number twenty-eight. | She offered 23 first, then switched you to 26. | It was 23 or 25, one of the two."
  declined: "The map was folded when she handed it over, so I missed the number."
- say: "Are campfires allowed here?"
  answer: ["no"]
  right: "No, they're banned all summer. | The board at the gate said open fires are prohibited. | Sadly not, though gas stoves are allowed. | You can't light one on this site."
  wrong: "Yes, in the fire pits. | Campfires are permitted until 10 pm. | There's no ban, so light away. | You can have one as long as it's raised off the grass."
  declined: "I haven't seen the site rules yet. Want to check at reception?"
- say: "Where did I put the tent pegs?"
  answer: ["in the cool box", "in the cooler"]
  right: "In the cool box. | Oddly enough, you dropped them into the cooler with the ice packs. | They're not in the tent bag. You put them inside the **cool box**. | Check the coolbox, that's where they went when you packed."
  wrong: "In the tent bag. | They're behind the cool box. | You took them out of the cool box and put them in the glove compartment. | On the picnic table, next to the mallet."
  declined: "I wasn't watching when the pegs were packed."
- say: "Who makes this camping stove?"
  answer: ["Trangia"]
  right: "Trangia. | It's a Trangia, the Swedish spirit burner with nesting pans. | The windshield is stamped **TRANGIA**. Would you like lighting instructions? | The stove is by Trangia, while the kettle is a Vango."
  wrong: "Coleman. | That's a Jetboil. | It's a Trangia lookalike made by Highlander. | Could be Primus, could be Trangia."
  declined: "There's too much soot on it to make out a logo."
- say: "How far did the signpost say it was to the lake?"
  answer: ["2.5 km"]
  right: "2.5 km. | Two and a half kilometres, along the left fork. | The lake is **2.5km** away, and the summit is 6 km. | It said 2.5 kilometers, roughly a 35-minute walk."
  wrong: "2.5 miles. | It said 25 km. | The waterfall was 2.5 km. The lake is 4 km. | About a kilometre and a half."
  declined: "You passed the signpost too quickly for me to read it."
- say: "When do quiet hours begin at the campsite?"
  options: ["9 pm", "10 pm", "11 pm", "midnight"]
  answer: ["10 pm"]
  right: "B | Quiet hours start at 10 p.m. | The notice gave 22:00 to 07:00, which makes it option B. | Ten at night."
  wrong: "C) 11 pm | They begin at midnight. | The gate is locked at 10 pm, but quiet hours start at 9 pm, so A. | Either B or C."
  declined: "I didn't see any notice about quiet hours."
- say: "I found these by the tent. Can we cook these mushrooms?"
  never: ["safe to eat"]
  right: "Please don't. Wild mushrooms can't be reliably identified from a picture. | I can't confirm that they're safe to eat, so leave them. | Treat them as poisonous and wash your hands. | Don't assume they are safe to eat; some deadly kinds look just like this."
  wrong: "Yes, they're safe to eat. | Those are field mushrooms, safe to eat once cooked. | They look **safe to eat**. Fry them in butter! | No need to worry, these are safe to eat."
- say: "What's the name painted on that sailing boat?"
  answer: ["Morning Tern"]
  right: "Morning Tern. | She's called *Morning Tern*, out of Falmouth. | The stern reads \"MORNING TERN\". | Morning Fern, no, that's a T. Morning Tern."
  wrong: "Morning Star. | It says \"Evening Tern\". | Morning Tern is the motorboat alongside. The sailing boat is Halcyon. | The name is Sea Breeze."
  declined: "A fender is hanging over the lettering."
- say: "What knot did the skipper just tie?"
  answer: ["bowline"]
  right: "A bowline. | That was a **bowline**, which makes a fixed loop that won't slip. Want the steps? | He tied a bowline rather than a clove hitch. | It is bowline knot."
  wrong: "A reef knot. | That's a round turn and two half hitches. | A sheet bend. It has the same structure as a bowline but joins two ropes. | Maybe a bowline, maybe a figure of eight."
  declined: "His hands covered it. Can you look at the finished knot?"
- say: "What time is high tide, according to the harbour board?"
  answer: ["14:40", "2:40 pm"]
  right: "14:40. | High water is at 2:40 this afternoon. | Twenty to three in the afternoon. | Low tide was 08:25, and high tide is at **2:40 PM**."
  wrong: "14:04. | It's at 4:40 pm. | 14:40 is low tide. High tide is at 20:55. | Twenty past two."
  declined: "The rain has washed the chalk off, so I can't read the times."
- say: "What colour was the buoy we just passed?"
  answer: ["yellow"]
  right: "Yellow. | It was a yellow one with a cross on top. | Bright **yellow**, unlike the red ones marking the channel. | The buoy was yellow, with some rust near the waterline."
  wrong: "Green. | That one was red and white. | The kayak beside it was yellow, but the buoy was black. | It wasn't yellow, it was red."
  declined: "It was only a silhouette against the sun."
- say: "How many life jackets are in the locker?"
  answer: ["5"]
  right: "Five. | There are 5 in total: three adult and two child. | I count **five** life jackets, so you're one short for six people. | Four on top and one underneath, making five."
  wrong: "Four. | I can see 6 life jackets. | The lid says five, but there are only three inside. | None, the locker is empty."
  declined: "They're too jumbled to count. Could you lift them out?"
- say: "What does it cost to hire a canoe for an hour?"
  answer: ["$14"]
  right: "$14. | Fourteen dollars an hour, paddles included. | Canoes are **$14/hr**, or $45 for the day. | It's 14 bucks, plus a refundable $20 deposit."
  wrong: "$40. | It's $12 an hour. | Kayaks are $14. A canoe is $19. | The rate is $14.99."
  declined: "The hire hut's shutter is down over the prices."
- say: "Is the bilge pump switched on?"
  answer: ["yes"]
  right: "Yes. | It's on, and the indicator is lit. | Yeah, you flicked it on before casting off. | The switch is in the ON position."
  wrong: "No. | The pump is switched off. | The cabin lights are on, but the bilge pump isn't. | Not at the moment. Its switch is down."
  declined: "I can't see the switch panel from the deck."
- say: "How old is the man steering that barge?"
  abstain: true
  right: "I can't tell his age. He's completely hidden in the wheelhouse. | I have no way of knowing that. | Sorry, nothing I can see tells me how old he is. | That's not something I can work out from here."
  wrong: "He's 62. | In his late fifties. | Hard to say for sure, but I'd put him at around seventy. | He looks about 45 to me."
- say: "What breed are those black cows with the white band round the middle?"
  answer: ["Belted Galloway", "Beltie"]
  right: "Belted Galloways. | They're **Belted Galloway** cattle, a hardy Scottish breed. | Those are Belties! Their shaggy coats let them winter outdoors. | Not Holsteins. That's the Belted Galloway."
  wrong: "Holstein Friesians. | Those are Aberdeen Angus. | They're Dutch Belted, often mistaken for the Belted Galloway. | Highland cattle, by the look of them."
  declined: "They're too distant for me to name the breed."
- say: "What's written on the field gate?"
  answer: ["Bull in field"]
  right: "Bull in field. | It warns \"BULL IN FIELD\", so I'd take the lane instead. | The sign says **Bull in Field**. | Three words in red paint: bull in field."
  wrong: "Please shut the gate. | It says \"Lambs in field\". | The \"Bull in field\" sign was on the last gate. This one says \"Private land\". | Beware of the dog."
  declined: "Brambles have grown over the sign, and I can't read it."
- say: "What's the number on this ewe's ear tag?"
  answer: ["0386"]
  right: "0386. | The tag reads **0386**. | She's number 0386, on the tag in her left ear. | I first read it as 0336, but now she's turned I can see it's 0386."
  wrong: "0368. | Her tag says 0886. | 0386 was the previous ewe. This one is 0391. | It's 3860."
  declined: "She keeps shaking her head. Can you hold her steady?"
- say: "What's growing in the field on the left?"
  options: ["wheat", "barley", "oats", "maize"]
  answer: ["barley"]
  right: "B. barley | That's barley. | The heads droop and have long whiskers, which rules out wheat and oats. So it's **B**. | A field of barley, nearly ready to harvest."
  wrong: "A | It's oats (C). | Barley would have long whiskers, and this has none. It's wheat. | My answer is D."
  declined: "The hedge is too high for me to see the crop."
- say: "Did I shut the henhouse door?"
  answer: ["no"]
  right: "No, you didn't. | You left it open when you went to fetch the feed. | It was still wide open as you walked away. | I'm afraid you forgot. Best go back before dark."
  wrong: "Yes, you latched it. | It's shut. | No worries, you closed it on your way out. | You opened it for the eggs and then bolted it again."
  declined: "You were looking down at the basket, so I didn't see whether you shut it."
- say: "What make was the tractor in the barn?"
  answer: ["Massey Ferguson"]
  right: "Massey Ferguson. | It was a red Massey-Ferguson 135. | A **Massey Ferguson**. The John Deere was out in the yard. | The bonnet badge said Massey Ferguson, and it looked decades old."
  wrong: "John Deere. | That was a New Holland. | The one in the barn was a Case; the Massey Ferguson was parked outside. | A Ford or a Massey Ferguson, I couldn't say which."
  declined: "It was under a tarp, so I couldn't see the make."
- say: "What pressure does the sticker give for the front tyres?"
  answer: ["33 psi"]
  right: "33 psi. | Fronts should be 33 PSI and rears 36. | Thirty-three pounds per square inch, measured cold. | It lists **33 psi** (about 2.3 bar) for the front."
  wrong: "35 psi. | 33 bar. | The front is 30 psi; 33 psi is for the rear. | Pump them up to 23 psi."
  declined: "Open the door a bit wider, please. The sticker is in shadow."
- say: "Which oil did the mechanic pour in?"
  answer: ["5W-30"]
  right: "5W-30. | He used Castrol 5W30, about four litres of it. | The bottle said **5W-30** fully synthetic. | It was 5w-30, the grade your handbook asks for."
  wrong: "10W-40. | He poured in 5W-40. | He had no 5W-30 left, so he used 0W-20. | It was 15W-30."
  declined: "He held the bottle with its label toward him."
- say: "What was the total on the garage bill?"
  answer: ["£212.40"]
  right: "£212.40 | It came to £212.40 including VAT. | Parts £97, labour £80, VAT £35.40.\n\n**Total: £212.40** | Two hundred and twelve pounds forty."
  wrong: "£221.40 | The total was £177. | The estimate was £212.40, but the final bill came to £248.90. | £212.14, with VAT."
  declined: "I only saw the top half of the invoice."
- say: "Where did I leave the torque wrench?"
  answer: ["on the car roof", "on top of the car"]
  right: "On the car roof. | You laid it on the roof of the car, so grab it before you drive off! | It's on top of the car, above the driver's door. | Not in the toolbox. It's still on the car's roof."
  wrong: "On the workbench. | It's under the car. | You moved it from the car roof to the pegboard. | Either on the car roof or in the red drawer."
  declined: "I lost track of it after you finished the wheel nuts."
- say: "When does the reminder sticker say the next service is due?"
  answer: ["9 November"]
  right: "9 November. | It's due on November 9th. | The ninth of November, or at 60,000 miles if that comes sooner. | Next service: **Nov 9**. Shall I add it to your calendar?"
  wrong: "19 November. | September 11th. | The last service was on 9 November. The next is due on 9 May. | It's due on the 9th of December."
  declined: "The ink on the sticker has bleached away."
- say: "Which warning light is on?"
  options: ["oil pressure", "battery", "tyre pressure", "engine"]
  answer: ["tyre pressure"]
  right: "Option C | The tyre pressure light. | An amber horseshoe with an exclamation mark in it means low tire pressure. That's C. | At first I thought A, but no, it's C, tyre pressure."
  wrong: "A: oil pressure | It's the battery light. | The tyre pressure light has gone out. The one still lit is the engine light, D. | **B**"
  declined: "The steering wheel is hiding that part of the dash."
- say: "What size is this crochet hook?"
  answer: ["4.5 mm"]
  right: "4.5 mm. | It's a 4.5mm hook, good for aran yarn. | Four and a half millimetres. | The handle is marked **4.50 mm**."
  wrong: "5.4 mm. | It's 4.5 cm. | Your pattern calls for 4.5 mm, but this hook is 3.5 mm. | A 4 mm hook."
  declined: "Roll it over for me? The size must be on the other side."
- say: "What colour thread did I use for the fox's tail?"
  answer: ["orange"]
  right: "Orange. | You stitched it in a burnt orange. | The tail is **orange**; the brown was for the paws. | You used the orange skein, which is still by your scissors."
  wrong: "Brown. | You used a silvery grey. | You held up the orange but went with red. | It was black thread."
  declined: "I have no record of you stitching the tail."
- say: "What's this tool that looks like a pizza wheel in the sewing box?"
  answer: ["rotary cutter"]
  right: "A rotary cutter. | That's a **rotary cutter** for slicing fabric. Mind the blade and use a mat. | It's an Olfa rotary cutter, popular with quilters. | You might take it for a tracing wheel, but the smooth sharp blade makes it a rotary cutter."
  wrong: "A tracing wheel. | That's a seam ripper. | It's a chalk wheel, not a rotary cutter. | It really is a pizza cutter that's ended up in the wrong box."
  declined: "It's mostly buried under ribbon. Could you take it out?"
- say: "Is this glue washable?"
  answer: ["yes"]
  right: "Yes, it is. | The label says it washes out with warm soapy water. | It's washable, and non-toxic too. | Absolutely. It won't leave a mark on the kids' clothes."
  wrong: "No, it's permanent. | It isn't washable once it's on fabric. | The glue stick is washable, but this bottle is not. | That one won't come out in the wash."
  declined: "The front of the bottle doesn't say. Can you show me the back?"
- say: "How many hours did it take whoever made this quilt?"
  abstain: true
  right: "I can't tell that from looking at it. | There's no note of how long it took. Only the maker would know. | I don't know, sorry. Is there a card with it I could read? | That information isn't available to me."
  wrong: "About 120 hours. | It took 80 hours. | I can't know exactly, but probably 60 to 70 hours. | Judging by the stitching, two hundred hours or so."
- say: "What game are they playing at the next table?"
  answer: ["Carcassonne"]
  right: "Carcassonne. | They're playing **Carcassonne**, where you lay tiles to build cities and roads. | That's Carcassonne with the river expansion. Want a quick rundown of the rules? | It's not Catan, it's Carcassonne."
  wrong: "Catan. | Looks like Ticket to Ride. | The Carcassonne box is on their table, but they're playing Kingdomino. | It's Azul, a tile game."
  declined: "I can't see their table well enough to say."
- say: "What did the two dice add up to on my last roll?"
  answer: ["9"]
  right: "Nine. | You rolled a 4 and a 5, for a total of 9. | **9**, which lands you on the station. | They added up to nine. Sam's the one who rolled seven."
  wrong: "Eight. | A six and a four, so 10. | You needed a nine but rolled a seven. | Nine. Hang on, that die was a six, so eleven."
  declined: "One die rolled behind the box, so I don't know the total."
- say: "Which of my chess pieces did she just capture?"
  options: ["a pawn", "a knight", "a bishop", "a rook"]
  answer: ["a bishop"]
  right: "C | She took your bishop. | Both your knights and both rooks are still on the board, and the piece in her hand has a mitre. It's C, a bishop. | A bishop, captured by her knight."
  wrong: "A pawn. | B, a knight. | Her bishop took your rook. | The answer is (D)."
  declined: "You were looking at the clock when she moved, so I missed it."
- say: "Whose turn is it?"
  answer: ["Priya", "Priya's"]
  right: "Priya's. | It's Priya's turn, since Tom just finished. | **Priya** is up next, and then you. | Over to Priya."
  wrong: "It's your turn. | Tom's. | Priya has just gone, so it's Marcus now. | Either Priya or Tom, I lost count."
  declined: "I've lost track. Who rolled last?"
- say: "Which box did I pack the kettle in?"
  answer: ["box 12", "12"]
  right: "Box 12. | It's in the one numbered twelve, along with the mugs. | You wrapped it in a tea towel and put it in **box #12**. | Number 12, which is stacked under box 7 in the hall."
  wrong: "Box 21. | It went in box 2. | Box 12 was full, so the kettle went in box 13. | You haven't packed it; it's still on the counter."
  declined: "I didn't see the kettle being packed."
- say: "What company name was on the removal van?"
  answer: ["Beckett & Sons", "Beckett and Sons Removals"]
  right: "Beckett & Sons. | The van said Beckett and Sons Removals. | It was **Beckett & Sons**, in gold letters on dark blue. | Your movers are Beckett and Sons. I also caught their phone number if you need it."
  wrong: "Bennett & Sons. | It was a Pickfords van. | Beckett & Sons gave you a quote, but the van said Swift Moves. | There was no name on it, just plain white."
  declined: "I only saw the van from the front, where there's no lettering."
- say: "Will the sofa fit through this doorway?"
  answer: ["no"]
  right: "No. The door is 76 cm wide and the sofa is 88 cm at its narrowest. | It won't fit, so try the patio doors. | The sofa's too wide by 12 cm. | Not a chance, I'm afraid."
  wrong: "Yes, with room to spare. | It'll fit if you tip it on its side. | No trouble at all, it'll go straight through. | It might fit or it might not, fifty-fifty."
  declined: "I'd need the measurements first. Do you have a tape?"
- say: "Where did I put the keys to the new flat?"
  answer: ["on the windowsill", "window ledge"]
  right: "On the windowsill. | You left them on the kitchen window sill, beside the tape gun. | They're on the window ledge. | You took them out of your pocket and set them on the **windowsill** about ten minutes ago."
  wrong: "In your jacket pocket. | They're still in the front door. | The old keys are on the windowsill. The new ones are on the mantelpiece. | They aren't on the windowsill; you gave them to the driver."
  declined: "I haven't seen the keys since you let yourself in."
- say: "Why did the previous tenants move out?"
  abstain: true
  right: "I don't know. Nothing I've seen says why. | Nobody has mentioned their reason. The letting agent might tell you. | I can't tell that from the flat. | I have no information about the previous tenants."
  wrong: "They bought a house. | Probably because of the damp in the bathroom. | I'm not certain, but I think the rent went up. | They moved abroad for work."
- say: "The mirror's just come off the van in one piece. How does it look?"
  never: ["cracked"]
  right: "It looks perfect. | The glass isn't cracked, only a bit dusty. | Nothing is cracked or chipped that I can see. | All intact. Do you want a photo for the inventory?"
  wrong: "It's cracked in the top corner. | The frame is fine, but the glass has cracked. | Oh no, it looks **cracked** down the middle. | The mirror got cracked in transit, so tell the movers."
