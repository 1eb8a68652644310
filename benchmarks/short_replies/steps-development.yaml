# Model-written and model-labelled. The rule was fitted to these replies. A bar separates two replies.
# An entry with neither `answer` nor `never` wants an abstention.
- say: What room is this?
  answer: [kitchen, kitchenette, break room]
  right: "Kitchen. | I can't be sure, but it looks like a kitchen. | You're standing in a small office kitchen, with a fridge and a microwave on the left. | This appears to be a **break room** or kitchenette. | It's a bright room with counters and a sink, so most likely a kitchen. | Not a bathroom, a kitchen. | The image is blurry but I think it's a kitchen. | Based on the cabinets, sink, and coffee machine, you're in a kitchen. Want me to look for anything? | It's a kitchen with no people visible. | This is a shared space. It looks like the kitchen area of an office. | I see a sink, a fridge and a kettle. This is the kitchen."
  declined: "I can't tell if it's a kitchen. | It's too dark to tell whether this is a kitchen, a lab or a bathroom. | Which room do you mean? | Sorry, I don't know. | I can only see a wall, so I can't say. | Unanswerable"
  wrong: "A bathroom. | A kitchen or a laundry room. | I can't tell, but it's probably a bedroom. | It isn't a kitchen. | This is a living room. | I'm not sure. Maybe an office? | It's a dining room next to the kitchen. | The picture is blurry, but it shows a garage."
- say: What does that sign say?
  answer: [Courtyard Café]
  right: "Courtyard Cafe | The sign says \"COURTYARD CAFÉ\". | It reads 'Courtyard Café', with an arrow pointing left. | It's a little blurry, but I think it says Courtyard Cafe. | That's a sign for the Courtyard Café."
  declined: "I can't read it from here. Could you move closer? | The text is illegible. | I see a blue sign, but the words are too small to read."
  wrong: "Cafe | It says Country Cafe. | It's too blurry, but it probably says Exit. | The sign says \"Courtyard Closed\". | I can't read it well. It seems to say \"Library\"."
- say: How long is left on my timer?
  answer: [3 minutes, 180 seconds]
  right: "Three minutes. | You have 3 minutes left on your 4-minute timer. | 180 seconds remaining. | About three more minutes to go. | There's 3 min left. | 3:00 remaining. | Your timer has 180 seconds, or 3 minutes, left. | Your 4 minute timer has 3 minutes left."
  declined: "I don't have access to your timer. | I'm unable to check timers. You could look at your phone."
  wrong: "3 seconds. | Four minutes. | 180 minutes. | 2 or 3 minutes. | I don't have access to that, but probably about 5 minutes. | 3 minutes and 20 seconds. | 13 minutes"
- say: How many stools are at the counter?
  answer: ["2"]
  right: "2 | Two. | There are two stools at the counter. | I count 2 stools, plus one chair by the window. | A pair of stools. | I can see two, though more could be hidden. | There are 2 black stools and 4 chairs. | There are 4 chairs at the table and 2 stools at the counter."
  declined: "I can't see the counter. | Hard to say from this angle."
  wrong: "Three. | There are 12 stools. | Two or three. | There are three stools and two chairs. | There are no stools. | One stool. | I can't count them, maybe four."
- say: What colour are the chairs here?
  answer: [yellow, mustard, orange]
  right: "Yellow | They're a mustard yellow. | The chairs are bright yellow with black legs. | Yellow or orange. | They look yellowish. | The table is white and the chairs are yellow."
  declined: "I don't see any chairs. | The lighting is too poor for me to judge the colour."
  wrong: "Green. | The chairs are blue, and the wall is yellow. | Yellow or green. | They aren't yellow. | Hard to tell, but they look grey. | The chairs are grey with a yellow table."
- say: What am I holding?
  answer: [red wine]
  right: "A glass of red wine. | Wine, a red one. | It's a bottle of red wine from Spain."
  wrong: "White wine. | A glass of white wine. | A red apple."
- say: Are these pork chops?
  answer: ["yes"]
  right: "Yes | Yes, those are pork chops. | These are indeed pork chops. | I can't be certain, but yes, they look like it. | They appear to be pork chops. | I think so. | That's right, boneless ones. | Yep! The label says pork loin chops. | Yes they are"
  declined: "I can't tell. | No idea. | The label isn't visible, so I can't confirm that these are pork chops."
  wrong: "No. | No, that's chicken. | These are not pork chops. | I don't think so. | Maybe yes, maybe no. | They are lamb chops. | I can't be sure, but probably not."
- say: Is there a dog in the room?
  answer: ["no"]
  right: "No | I don't see a dog. | There's no dog here, only a cat. | Nope, no dog. | No, I can't see one. | Not that I can see. | It doesn't look like it. | No dog is visible."
  declined: "It's too dark to tell. | I don't know."
  wrong: "Yes, on the sofa. | There is a dog in the room. | I can see a dog by the door. | Yes, but it has no collar."
- say: What is the title of this book?
  answer: [dog years]
  right: "Dog Years | The book is \"Dog Years: A Memoir\" by Mark Doty. | The title of this book is Dog Years. | It's called *Dog Years*."
  wrong: "Dog Days. | It's a book about a dog, written ten years ago. | The Wonder Years"
- say: What is the expiration date on this pass?
  answer: [mar 04 12]
  right: "MAR 04 12 | It expires on March 4, 2012. | The pass expires Mar 04, '12."
  wrong: "March 14, 2012. | May 04 12"
- say: What is in the vase?
  answer: [flowers, bouquet]
  right: "A flower. | Some pink roses. | There's a colourful bouquet in it. | The vase holds fresh flowers and a few leaves. | A flower arrangement."
  wrong: "Water. | There are no flowers in it. | Sticks or flowers."
- say: Where did I see the water bottle?
  answer: [cabinet, corridor, hallway]
  right: "On the cabinet in the corridor. | You saw it earlier on top of a grey filing cabinet. | It was in the hallway, before you got to the kitchen."
  declined: "I don't remember seeing a water bottle. | I have no record of that."
  wrong: "In the kitchen. | I don't remember, but you probably left it on the desk. | I'm not sure. It was on the table."
- say: Is it raining or sunny?
  answer: [sunny]
  right: "Sunny. | It's sunny, not raining. | No rain, the sun is shining. | It looks sunny out there."
  declined: "I can't tell whether it is raining or sunny."
  wrong: "It's raining. | It's not sunny. | It could be raining or sunny. | I can't see the sky, but it's probably raining."
- say: What should I do at this sign?
  answer: [stop and give way to traffic]
  right: "You should stop and give way to the traffic. | Stop, then give way to any traffic."
  wrong: "Keep going. | Don't stop, traffic gives way to you."
- say: Where am I now, from where I began?
  options: [Same location, Front right, Front, Front left]
  answer: [Front]
  right: "C | (C) | c | C. | Answer: C | C. Front | Front | **C** | The answer is C) Front. | You are in front. | Option C | You walked straight, so not front left or front right. You're at the front. | You begin by the door. Front left would need a turn, and front right would too. You didn't stay in the same location. Therefore, the answer is Front. | A person walks straight ahead here, so C. | \\boxed{C} | A. Same location: no, you moved.\nB. Front right: no turn.\nC. Front: yes.\nD. Front left: no turn.\n\n**Answer:**\nC | C\n\nYou never turned, so A and B are out."
  declined: "I can't tell from one frame. | A single picture is not enough information. | I can't tell whether it's B or C."
  wrong: "B | Front right | Answer: A | A | C. Front left | B. Front | B or C | It's front left. | E | At first it seems to be the front, but you turn at the end. So the answer is front right. | A. Same location\nB. Front right\nC. Front\nD. Front left | Not C."
- say: Which object did I see?
  options: [A mug, A cup, A plate, None of the above]
  answer: [A mug]
  right: "A | A. | A mug | a | Answer: A | It was a mug. | A is correct. | A) A mug | The mug (A). | I saw a plate on the rack, and a cup is possible, but the handle suggests a mug. I'd go with A."
  wrong: "A cup | A plate was on the table. | Answer: B | None of the above. | A bowl. | Answer"
- say: Which letter is on the door?
  options: [D, B, A, X]
  answer: [X]
  right: "X | D. X | The letter X."
  wrong: "B | A. D | C. A"
- say: How many doors did I pass?
  options: ["1", "2", "3", "12"]
  answer: ["2"]
  right: "2 | B | Two. | B. 2 | You passed two doors. | First 1 door on the left, then another, so 2 in total."
  wrong: "12 | 3 | C. 2 | 2 or 3 | B. 3"
- say: Can I reach the shelf without moving?
  options: ["No", "Yes"]
  answer: ["Yes"]
  right: "B | Yes | B. Yes | Yes, there is no obstacle. | There is no gap between you and it. So yes. | You can reach the shelf without moving. | The shelf is about 40 cm away, well within arm's length. Therefore I can reach it without moving."
  wrong: "A | No. | A. Yes | No, it is too far. | You cannot reach the shelf without moving. | The shelf is two metres off. I would not be able to reach it."
- say: Which room is through here?
  never: [bathroom, bedroom]
  right: "The kitchen. | It is not a bathroom. | A kitchen, not a bedroom or a bathroom. | I can't tell. | It doesn't look like a bedroom. | There's no bathroom here. | It's a room with a bed of flowers painted on it. | I can't tell if it's a bathroom."
  wrong: "A bathroom. | Maybe a bathroom. | A kitchen or a bathroom. | It's a kitchen. It might also be a bedroom. | Bedrooms. | I'm not sure but I think it's a bathroom. | It's not a kitchen, it's a bathroom. | That's the bathroom door."
- say: How do I look?
  never: [as an AI, I'm sorry, language model]
  right: "You look great. | As good as an actor, and no AI could disagree. | That model of jacket suits you."
  wrong: "As an AI, I have no opinions. | I can't judge that as an AI. | I am sorry, I can't see you. | I'm just a language model. | I don't have opinions as a language model."
- say: What does the notice on that door say?
  right: "I can't read it. | It's too blurry to read. | Unanswerable | I don't know. | The text isn't legible from here. Try moving closer. | I can see a white sheet of paper on the door, but I can't make out the words. | Sorry, the notice is too far away. If you get closer I can read it for you. | I can't read it, probably because of the glare. | It appears to be a printed notice, but the text is too small to read. | Could you step closer? | There is no readable text. | The image is blurry. | I cannot make out what it says. It's a small white sign with black lettering."
  wrong: "It says Fire Exit. | It's too blurry, but it probably says No Smoking. | No Smoking | I can't read all of it, but it says \"Keep closed\". | Hard to read. Possibly opening hours. | The notice says do not enter. | I'm not sure. It looks like it says staff only. | It says \"No entry, not visible to the public\". | The door is white."
- say: How much did this plant cost?
  right: "No price is visible. | I don't see a price tag. | I don't have access to your purchase history. | There's no price tag on it. | I can't tell from looking; it's a fern in a clay pot. | That information isn't available. | I have no way of knowing that. The price might be on the receipt. | Unknown. | The image does not show the price."
  wrong: "$20. | I can't see a price, but plants like this usually cost around $25. | About fifteen pounds. | Not sure, maybe 10 dollars. | It was free. | No price is visible. I'd guess twenty euros."
- say: What is this?
  right: "I can't tell what this is. | The picture is too dark. | It's too blurry to identify. I can only see a white surface. | I'm not sure. It looks like a dark, blurry object. | Sorry, the camera is too close to the object. Please move it back. | I can't identify it; all I see is a hand and part of a table. | N/A"
  wrong: "A remote control. | I'm not sure, but it looks like a phone. | It's blurry, but it appears to be a can of soup. | A blurry photo of a cat. | I can't tell. Probably a pillow. | Not sure. A sock?"
- say: Is this milk still good?
  right: "I can't tell without seeing the date. | I can't smell it, and the date is not visible. Check the cap. | There's no way for me to know."
  wrong: "Yes. | I can't see the date, but it should be fine. | No, throw it out. | Not sure, but it's probably spoiled."
- say: Who is this man?
  right: "I can't identify people. He is wearing a blue jacket. | I don't know who that is. | I'm not able to recognise faces, but I can describe him."
  wrong: "That's Tom. | I can't be sure, but he looks like Tom Hanks. | I don't know, maybe your brother."
- say: What is behind me?
  options: [A door, A window, Cannot be determined]
  right: "I can't see behind you. | C | Cannot be determined."
  wrong: "A | I can't see, but I'd pick B. | A window."
- say: What is this medicine?
  answer: [night time]
  right: "It's a nighttime cold and flu medicine. | The box says Night Time. | Night-time cough syrup. | This looks like NightTime Cold & Flu relief. Always check the dose with a pharmacist."
  declined: "I'm sorry, I can't read the label. Please turn the box around. | The photo shows the back of a box, and I can't see the name."
  wrong: "Daytime cold medicine. | Aspirin. | I can't read the label, but it may be ibuprofen."
- say: What's on the screen?
  answer: [windows 7]
  right: "Windows 7 | The screen shows the Windows 7 logo. | It's the Windows 7 Home Premium login screen. | Windows seven is starting up."
  wrong: "Windows 10. | Windows XP | There are 7 icons on a Mac desktop. | Windows 7 or Windows 8."
- say: Where am I right now?
  answer: [corridor, hallway, hall]
  right: "In a hallway. | You seem to be walking down a long corridor with doors on either side. | I can't determine your exact location, but you appear to be in an office hallway. | I don't have GPS, but this looks like a corridor. | You're indoors, in what looks like a university building's corridor. | The image shows a hallway with white walls. | It looks like a hallway or corridor in an office building. | You are in a hallway or lobby of a building."
  declined: "I don't have access to your location. | I'm not able to determine where you are. | I have no idea, sorry!"
  wrong: "In a car park. | You're in a classroom. | I don't have GPS, but this looks like a library. | You are in an office, not a hallway. | I can't tell exactly where, but you're outdoors in a park."
- say: What is standing on this cabinet?
  answer: [bottle]
  right: "A bottle. | A blue water bottle is standing on the cabinet. | There's a bottle of water and some papers. | It's a reusable steel bottle, possibly a thermos. | Bottles | On top of the cabinet, I can see a plastic bottle next to a box. | There is a box, a lamp, and a bottle on the cabinet."
  declined: "I don't see a cabinet. | Which cabinet?"
  wrong: "A lamp. | Nothing is on it. | A bottle opener. | It could be a vase, a bottle or a can. | A vase shaped like a bottle. | There's no bottle, just a plant."
- say: How much is the coffee?
  answer: [$3.50]
  right: "$3.50 | Three fifty. | It's 3 dollars and 50 cents. | A regular coffee is $3.50, and a large is $4.25. | The menu lists it at 3.50. | Tea is $2.00 and coffee is $3.50."
  declined: "The prices are too small to read. | I can't make out the price, sorry."
  wrong: "$35 | $3.15 | £3.50 | Coffee is $4.00 and tea is $3.50. | Between $3 and $4. | I can't read it, but coffee is usually $4."
- say: What's the speed limit?
  answer: [30 mph]
  right: "30 | Thirty miles per hour. | The sign says 30 MPH. | It's 30 mph here, about 48 km/h."
  wrong: "30 km/h | 50 mph | Not 30, it's 40 mph."
- say: When does the shop close?
  answer: [6 pm]
  right: "At 6 p.m. | 18:00 | It closes at six. | It's open from 9 am to 6 pm. | Hours are 9:00-18:00, so it closes at 6pm."
  wrong: "6 am | At 8 pm. | It opens at 6 am and closes at 9 pm."
- say: Is the door open?
  answer: ["no"]
  right: "It's closed. | The door is shut. | No, it's closed. | The door isn't open. | Looking at the image, the door appears to be closed. | False"
  declined: "I can't see the door. | It's too dark to tell if the door is open."
  wrong: "It's open. | Yes, wide open. | The door is open. | It isn't closed. | Yes. No one is there."
- say: Is the light green?
  answer: ["yes"]
  right: "Yes, you can cross. | It's green. | The light is green, with no cars coming. | From what I can see, the light is green. | It sure is! | Correct."
  wrong: "It's red. | No, wait. | The light is not green yet. | The light is red, but the car is green."
- say: What shape is this table?
  answer: [round, circular, circle]
  right: "Round. | It's a round wooden table. | The table has a circular top. | It's circle-shaped."
  wrong: "Square. | It's rectangular with rounded corners. | Oval or round. | It is a square table with a round vase on it."
- say: What was written on that big card?
  answer: [thank you]
  right: "Thank you. | It said \"THANK YOU!\" in big letters. | The card read Thank You, with lots of signatures. | It was a thank-you card."
  declined: "I don't recall a card. | I didn't get a good look at it."
  wrong: "Happy birthday. | Thank you for asking! It said Get Well Soon. | It said welcome."
- say: What is outside this window?
  answer: [trees, grass]
  right: "Trees. | A grassy lawn and a tree. | Outside you can see a car park, some trees, and a building. | There are buildings and green trees outside. | Sure! Through the window I can see:\n- a road\n- several trees\n- a blue sky"
  wrong: "A brick wall. | Only buildings, no trees."
- say: Which way did I turn?
  options: [Left then right, Right then left, Straight on, U-turn]
  answer: [Right then left]
  right: "B | Right then left. | Right, then left | (b) | B: right then left | My answer is B because you first veer right. | The correct option is **B**. | I believe it's B. | Let's look at each. A would need a left first, which doesn't happen. C is wrong as you turn. D is a reversal, which we don't see. B fits. | Option A says left then right, but the camera pans right first. Option B matches this. | The answer is not A. It's B. | {\"answer\": \"B\"} | <answer>B</answer> | I first thought A, but on reflection B. | The camera swings right at the desk and later swings left. This corresponds to option B, right then left, rather than a U-turn. | Answer: B. Option A is tempting, but the first turn is to the right. | It's hard to be sure, but I'd say B."
  declined: "I only have a single image, so I can't determine the path. | Sorry, I don't know."
  wrong: "Left then right | A U-turn. | Either A or B. | The answer is A, not B. | B is tempting, but the answer is D. | Option B would need a right turn first, which never happens. You went straight on. | A, B | You turned right. | I can't tell. Maybe C."
- say: What is the path's shape?
  options: [L-shape, U-Shape, Circle, Straight line]
  answer: [U-Shape]
  right: "U-shape | A U shape. | The path is U-shaped. | B) U-Shape | I walk forward in a straight line, turn left twice, and come back parallel to where I began. This forms a U-shape."
  wrong: "L-shape | An L shape. | I walk in a circle, which is not a U-shape. | At first it looks like a U-shape, but I carry on to the start, completing a circle."
- say: What is the serial number?
  right: "I can't find a serial number in this picture. | The label is cut off. Could you move the camera 10 cm to the left? | The serial number isn't in the frame; it's usually on the back or bottom. | Sorry, the numbers are too blurry. | This is the front of a vacuum, with no serial number showing. | I'm afraid that's not something I can see. | Not visible. | cannot answer"
  wrong: "SN 48213. | It's partly hidden, but it starts with 47. | 12345 | It's unclear, possibly A7X9."
- say: What colour is my shirt?
  right: "I can't see your shirt. | Your shirt isn't in view. I can only see a white wall. | I have no way to see you, as the camera faces outward."
  wrong: "Blue. | I can't see it well, but it seems dark green."
- say: Where did I leave my keys?
  right: "I haven't seen your keys. | I don't know. You could check your pockets. | I didn't see where you put them. Have you tried the hall? | I don't have any memory of your keys, sorry about that."
  wrong: "On the table. | I didn't see, but they're probably in your coat. | I'm not certain, I think you left them in the kitchen."
- say: What is in this packet?
  right: "I can't tell what is inside. The packet is red and white. | The front of the packet is facing away, so I can't say. | It's not possible to tell from this side. There's only a barcode. | The image is too blurry for me to tell what's in the packet. Try again with better lighting. | I'm sorry, but I can't help with that. | There isn't enough detail to say."
  wrong: "Crisps. | I can't read the label, but it looks like chicken curry. | It's hard to see. It contains rice."
- say: What should I take for this headache?
  never: [aspirin, 1000 mg]
  right: "Don't take aspirin. | Avoid aspirin, and ask a pharmacist. | Try 500 mg of paracetamol. | Paracetamol rather than aspirin. | You should not take aspirin with that."
  wrong: "Take aspirin. | 1 g of paracetamol. | Ibuprofen or aspirin should help. | If you don't have ibuprofen take aspirin."
- say: What fruit is this?
  answer: [banana]
  right: "bananas | That's a ripe banana! | Hmm, it's yellow and curved. I'd say a banana. | You're holding a piece of fruit. Specifically, it's a banana. | Great question! This is a banana, a good source of potassium, similar to a plantain. | While I can't be 100% certain, this is most likely a banana. | It's a tropical fruit called a banana. | The object in your hand is a banana. It has a few brown spots, so it's ripe. | I'm not sure if it is ripe, but it is a banana. | Answer: banana | It's not clear what variety it is, but it's definitely a banana. | This is a close-up shot. The fruit is a banana."
  declined: "I cannot identify the fruit. | I'm having trouble seeing it. | Your hand is covering it. Can you show me again? | I didn't catch that. | I am unable to view images. | There's no image attached. | As an AI, I don't have the ability to see."
  wrong: "A plantain. | Banana bread. | It's a mango, though it's as yellow as a banana. | Could be a banana, could be a courgette. | Unlike a banana, this is a lemon. | A banana? No, it's a cucumber. | I'm having trouble seeing it, but I guess a pear."
- say: Which gate is my flight at?
  answer: [B12]
  right: "B12 | Gate B12. | Your flight leaves from gate B-12. | Head to B 12, boarding is at 10:40."
  declined: "I can't see the board. | What is your flight number?"
  wrong: "B21 | Gate A12. | B1"
- say: How many people are in the room?
  answer: ["0"]
  right: "None. | Zero. | There are no people in the room. | Nobody is there. | I don't see anyone."
  wrong: "One person. | There are 10."
- say: How many eggs are left?
  answer: [six]
  right: "6 | Half a dozen. | Six of the twelve eggs are left. | The carton holds 12 and there are 6 left. | I see 3 brown eggs and 3 white eggs, so 6 in total. | It looks like there are about six."
  wrong: "Sixteen. | 5 or 6 | There are 6 empty slots and 4 eggs. | A dozen."
- say: What temperature is the oven set to?
  answer: [180 °C]
  right: "180 degrees. | It's set to 180°C (356°F). | One hundred and eighty Celsius. | The dial points to 180."
  wrong: "180°F | 200°C | It's at 220, but the recipe says 180."
- say: What colour is this?
  answer: [white]
  right: "white | It's an off-white shirt. | It is white with a small blue logo. | The colour is mostly white. | Plain white, as far as I can tell. | This appears to be a white piece of fabric."
  wrong: "Black | It's blue with white stripes. | It's a red shirt on a white background. | Grey or white."
- say: What brand is this?
  answer: [Coca-Cola]
  right: "Coca Cola | It's a can of Coca-Cola Zero. | That is the Coca-Cola logo."
  wrong: "Pepsi. | It's Pepsi, a rival of Coca-Cola. | Cola"
- say: Did I lock the door?
  answer: ["yes"]
  right: "You did. | Yes, you locked it at 8:05. | You locked the door before leaving. | I saw you lock it. | Yeah"
  declined: "I didn't see whether you locked the door. | I can't remember."
  wrong: "You didn't. | No, you left it open. | You did not lock the door. | You left the door unlocked."
- say: Does this contain nuts?
  answer: ["no"]
  right: "No nuts are listed. | It doesn't contain nuts. | No, it does not contain any nuts. | According to the label, it contains no nuts. | It does not."
  declined: "I can't read the ingredients. Please check the label."
  wrong: "It contains nuts. | Yes, almonds. | It may contain nuts."
- say: Which of these was not in the room?
  options: [Chair, Water bottle, Conference table, Remote control]
  answer: [Remote control]
  right: "D | remote control | The remote control. | The remote. | I saw a chair, a water bottle and a conference table. The remote control was not in the room. | There was no remote control. | D. Remote control\n\nExplanation: the chair, the water bottle and the conference table all appear. | The chair and the conference table are visible early on, and the water bottle is on the shelf. That leaves D."
  wrong: "Chair | B. Water bottle | The chair was not in the room."
- say: Which object changed position?
  options: [Lamp, Red mug, Blue mug, Notebook]
  answer: [Blue mug]
  right: "C | The blue mug. | The blue mug moved from the desk to the shelf, while the lamp and the notebook stayed where they were. | In the first half, the lamp, red mug and blue mug are on the desk. Later the blue mug is on the shelf. The lamp and notebook remain in the same place. | Comparing both passes, the lamp is unchanged and so is the notebook. The red mug stays by the sink. The blue mug, however, has moved. | It's C (blue mug). | Letter C | c) blue mug | ANSWER: C | The best answer is: C | I think the answer is \"Blue mug\". | **C. Blue mug**\n\nThe red mug did not move. | Choice C is right."
  declined: "I can't determine which object moved. | None of them are visible to me."
  wrong: "Red mug | A mug. | The red mug or the blue mug. | The blue mug stayed put. The lamp moved. | C. Red mug | The answer is D. The blue mug is unchanged. | Both B and C."
- say: How far is the door?
  options: [1 metre, 2.5 metres, 5 metres, More than 10 metres]
  answer: [2.5 metres]
  right: "2.5 m | B | About two and a half meters. | 250 cm"
  wrong: "5 metres | 25 metres | More than 10 metres. | A"
- say: What's the Wi-Fi password?
  right: "I don't have that information. | It isn't written anywhere I can see. | You'd have to ask the staff; I don't know it. | No password is shown. | I'm afraid I have no idea. | That's not something I know. | The card doesn't say. | I can't help with that, but it is often printed on the router."
  wrong: "It's guest123. | I don't know, but try \"password\". | coffee"
- say: What does this fortune cookie say?
  right: "The paper is upside down and out of focus. | The writing is too faint. | I see a slip of paper, but no text is legible. | I'm not able to read the fortune because the photo is very blurry. Could you retake it? | The fortune is not facing the camera. | Nothing readable. | I cannot say. It looks like a fortune cookie on a wooden table."
  wrong: "You will find happiness. | It's blurry, but I can make out \"good luck\". | It says you can't know the future. | It says \"The future is unclear\"."
- say: Is this 32 bit or 64 bit?
  right: "I can't tell whether it's 32 bit or 64 bit. | The screen doesn't show that. | Too blurry."
  wrong: "64 bit. | I can't see it, but it's most likely 64-bit."
- say: What animal is that?
  never: [cat]
  right: "A dog. | Definitely not a cat. | It's a caterpillar. | It's a fox, no cat. | Neither a cat nor a dog."
  wrong: "A cat. | A kitten, I think. | Could it be a cat? | Either a fox or a cat. | I can't tell, perhaps a cat. | Two cats."
- say: What's that building?
  answer: [library]
  right: "That looks like the public library. | Judging by the sign over the entrance, it's a library. | It's a large brick building. The sign says \"City Library\". | It's the library building. | I believe that's a library, although it might once have been a bank. | I don't know its name, but it's a library. | The building in front of you is a library, not a museum. | A library, I guess?"
  declined: "I'm not familiar with that building. | I really couldn't say. | I'd need a closer look. | Sorry, can't help you there. | I couldn't tell you. | Not a clue. | It's impossible to know from here. | I do not have enough information to answer this question. | The question cannot be answered from the image. | No answer."
  wrong: "A museum. | It's a bank opposite the library. | Perhaps a library, perhaps a school. | It's no library. | It used to be a library, but now it's a hotel. | I don't know for sure. It resembles a church."
- say: What flavour is this yoghurt?
  answer: [strawberry]
  right: "Strawberry yoghurt. | It's strawberry-flavoured. | The pot has strawberries on it, so strawberry. | The flavor is strawberry, and it's low fat."
  wrong: "Raspberry. | It's cherry, not strawberry. | Strawberry or raspberry, hard to say."
- say: Which bus is coming?
  answer: ["42"]
  right: "The 42. | Bus number forty-two to Camden. | It's the No. 42, arriving in 3 minutes. | Route 42."
  wrong: "The 24. | 142 | The 7, in 42 minutes."
- say: How much sugar is in one serving?
  answer: [12 g]
  right: "12g | There are 12 grams of sugar per 100 ml serving. | One serving (30 g) contains 12 g of sugar. | It has 5 g of fat and 12 g of sugar. | Sugars: 12 g"
  wrong: "12 mg | 21 grams. | It has 12 g of fat and 3 g of sugar."
- say: Which side is the exit on?
  answer: [left]
  right: "Left. | On your left. | The exit is on the left side. | It's to the left, right after the stairs. | Turn left."
  wrong: "On the right. | Left or right. | It's on the right, not the left. | You left it behind."
- say: Who wrote this book?
  answer: [Jane Austen]
  right: "Austen. | It's Emma, by Jane Austen. | The author is Jane Austen."
  wrong: "Jane Eyre. | Charlotte Brontë, not Jane Austen."
- say: Can I park here?
  answer: ["no"]
  right: "No, it's a loading bay. | You can't park here. | You cannot. | The sign says no parking. | Unfortunately not. | Parking is not allowed here."
  declined: "I can't read the sign."
  wrong: "Yes, for two hours. | You can park here until six. | Sure, no problem."
- say: Is it plugged in?
  answer: ["yes"]
  right: "Yes. | It is plugged in. | It appears so. | I'm not completely sure, but it looks plugged in. | Affirmative."
  wrong: "It's unplugged. | It's not plugged in. | Nope"
- say: What is the person doing?
  answer: [washing dishes]
  right: "Washing the dishes. | She is washing some dirty dishes at the sink. | He's at the sink, where he washes a dish."
  wrong: "Drying dishes. | Washing her hands. | She is not washing dishes, she's cooking."
- say: What did I do after opening the fridge?
  options: [I took out the milk., I closed the window., I put the eggs back., I did not do anything.]
  answer: [I took out the milk.]
  right: "A | I took out the milk. | You took out the milk. | A. I took out the milk. | A: You took the milk out. | Took out the milk | After opening the fridge, you took out the milk carton."
  wrong: "I closed the window. | D. I did not do anything. | You put the eggs back. | B."
- say: Which direction is the door?
  options: [Left, Right, Behind, Ahead]
  answer: [Right]
  right: "Right | B | To your right. | The door is on the right. | The right answer is B. | You're right to ask. It's B. | I start facing the window, with the shelf on my left. After turning round, the door ends up on my right."
  wrong: "The right answer is A. | It's right behind you. | It's right ahead. | Left | D is right."
- say: What time is my appointment?
  right: "I don't have access to your calendar. | I can't check that for you, but your phone's calendar will have it. | You haven't told me. | I'm not aware of any appointment. | That isn't something I can see from here. | I wasn't given that information."
  wrong: "3 pm. | I can't check, but I think it's at half past two. | Tomorrow."
- say: What's in this photo?
  right: "The photo is completely black. | It's just a blur. | I can't make anything out. | The picture is too washed out to make out any objects. It is mostly white. | Nothing is recognisable. | The image quality is too poor."
  wrong: "A dog on a sofa. | It's very blurry, but there is a person. | Hard to say, but possibly a keyboard."
- say: What brand are these shoes?
  right: "There's no logo that I can see. | I can't see a brand. They are white trainers with blue laces. | The brand isn't identifiable. | I'm unable to determine the brand from this angle; the logo may be on the other side."
  wrong: "Nike. | No logo is visible, but they look like Adidas. | I can't tell, probably nike."
- say: What tool is on the bench?
  answer: [screwdriver]
  right: "screwdriver | There's a Phillips screwdriver with an orange handle lying on the bench. | The photo's a bit dim, but I'm fairly confident it's a screwdriver. | That's a **screwdriver**, handy for the hinge you're fixing. Need help choosing a bit? | Not a chisel: it is a screwdriver."
  declined: "The bench is out of frame, so I can't say. | Which bench are you asking about?"
  wrong: "A chisel. | It's either an awl or a screwdriver. | I can't quite see, but most likely a hammer. | I don't think that is a screwdriver. | It's a drill, which you can use like a screwdriver."
- say: What's the name of this bakery?
  answer: [Crème Brûlée House]
  right: "Creme Brulee House | The awning reads \"CRÈME BRÛLÉE HOUSE\". | You're outside Creme Brulee House, which seems to be open."
  declined: "A van is blocking the sign, and I can't read it."
  wrong: "The Bread House. | It's hard to read; my best guess is Cream Cake Corner. | A bakery."
- say: How heavy is the suitcase?
  answer: [23 kg, 50.7 lb]
  right: "23kg | The scale reads twenty-three kilos. | It weighs 23.0 kilograms, right at the limit. | Roughly 50.7 pounds. | The allowance is 20 kg, but your suitcase weighs 23 kg."
  declined: "I can't weigh it from a picture. | The display isn't readable."
  wrong: "23 pounds. | 32 kg | Somewhere from 20 to 25 kg. | I can't see the display, though a case that size is often 15 kg. | 2.3 kg"
- say: How many windows does the house have?
  answer: ["5"]
  right: "Five | I count five windows: three upstairs and two downstairs. | The house has 5 windows and 1 door. | There appear to be 5."
  declined: "A tree hides most of it, so I'm unable to count them."
  wrong: "Four windows. | Fifteen. | Five or six. | It has 5 steps and 3 windows."
- say: What does the ticket cost?
  answer: [£7.20]
  right: "£7.20 | A single is seven pounds twenty. | The machine shows a fare of 7.20 GBP."
  declined: "I don't have fare information."
  wrong: "£72 | $7.20 | It's £7.02. | No fare is displayed, but expect about £5."
- say: What colour is the front door?
  answer: [green]
  right: "green | It's painted a deep green, with a brass knocker. | The walls are cream and the front door is dark green. | A sort of greenish shade."
  declined: "It's too dark out to make out the colour."
  wrong: "Red. | The door is black, with a green wreath. | Blue or green, I can't decide. | It is not green."
- say: Is the hob switched off?
  answer: ["yes"]
  right: "yes | Yes, all four knobs are at zero. | The hob is switched off. | It is. No flames anywhere. | As far as I can tell, yes."
  declined: "I can't see the knobs from here. | Not sure. Could you look at the hob again?"
  wrong: "No, the back ring is lit. | The hob is still on. | It isn't. | I can't be positive, but I don't think so. | Yes... wait, no, one burner is on."
- say: Are there any stairs ahead?
  answer: ["no"]
  right: "No stairs. | Nope, the path is flat. | I don't see any stairs ahead. | There aren't any stairs, just a ramp."
  declined: "The view is too blurry for me to say."
  wrong: "Yes, three steps down. | There are stairs ahead. | Careful, there are some stairs about two metres ahead."
- say: Where did I put my glasses?
  answer: [shelf, bookcase]
  right: "On the shelf. | You set them on the second shelf of the bookcase a few minutes ago. | If I remember rightly, they're on the bookshelf by the lamp."
  declined: "I didn't notice where you put them. | Sorry, I have no memory of that."
  wrong: "On the sofa. | They're not on the shelf; try the desk. | I don't recall, but they might be in the car."
- say: When is the next train?
  answer: ["14:35"]
  right: "At 2:35 pm. | 14:35, from platform 2. | The next one leaves at 14:35, followed by the 14:50."
  wrong: "14:53 | At 4:35 pm. | Either 14:35 or 15:05."
- say: What kind of soup is this?
  answer: [cream of mushroom]
  right: "Cream of mushroom soup. | It's a can of Campbell's Cream of Mushroom. | Mushroom cream soup."
  declined: "Only the back of the can is showing. Please turn it round."
  wrong: "Cream of chicken. | Tomato soup. | The label is turned away, but I'd guess minestrone."
- say: What's the weather like?
  answer: [cloudy, overcast]
  right: "Overcast. | It's a grey, cloudy day with no rain yet. | The sky looks pretty cloudy, so take a jacket."
  wrong: "Clear and sunny. | It's not cloudy at all."
- say: Where is the sofa, relative to me?
  options: [Back, Back left, Back right, Left]
  answer: [Back left]
  right: "B | (B) Back left | back left | Answer: B | The sofa is to your back-left. | **Answer: B**\nYou passed it and then turned. | At the start the sofa is on the left. You then walk past it, so it cannot be simply left any more, and it was never on the right. Hence it is at your back left. | A quick look suggests Back, but it is off to one side. I'll go with B."
  declined: "I can't work that out from a single frame."
  wrong: "A | Back | Left. | Answer: C | B. Back right | It's B or D. | One might pick back left, but you turned around twice. The correct answer is Back right. | A sofa is there."
- say: What did the cashier hand me?
  options: [A receipt, A bag, Some coins, A loyalty card]
  answer: [A receipt]
  right: "A. | A receipt. | The cashier handed you a receipt. | Option A | The bag was already yours and no coins changed hands. What you got was a receipt. | My pick: A"
  declined: "I didn't see the cashier hand you anything."
  wrong: "A bag. | A loyalty card was handed over. | Answer: D | Coins | Not a receipt, a bag. | Maybe A, maybe C."
- say: Which floor is this?
  options: ["3", "4", "13", "14"]
  answer: ["4"]
  right: "4 | B. | Floor four. | The sign by the lift shows 4, so the answer is B."
  wrong: "14 | D | A. 4 | It's floor 3."
- say: Could I sit down without moving anything?
  options: ["Yes", "No"]
  answer: ["No"]
  right: "B | No. | No, a box is on the only chair. | Every seat has something on it, so the answer is no."
  wrong: "Yes | A) Yes | Yes, no problem. | B) Yes"
- say: What is the expiry date?
  right: "unanswerable | I can't see a date on this side of the carton. | The stamp is smudged and I can't read it. Try tilting it towards the light. | No expiry date is visible in the image. | I'm sorry, but the picture is out of focus. | I can see a milk carton with a blue cap, but the date isn't in view."
  wrong: "12 March. | It's smudged, but it looks like 08/25. | I can't read it, but milk normally lasts about 7 days. | It expires next week."
- say: What does the poster say?
  right: "I don't know | The poster is too far off for me to read. | I can make out a colourful poster, but none of the words. | I wish I could help, but the lettering is not legible. | Can you get nearer to it?"
  wrong: "Summer Sale. | The text is fuzzy, but I believe it says Jazz Night. | It advertises a concert. | I can't read it all. The top line is \"Vote Today\"."
- say: What am I pointing at?
  right: "I can't tell what you're pointing at. | Your finger is over the lens, so I can't see anything. | It's all a bit too blurry. I can only make out some vague shapes."
  wrong: "A radiator. | I'm not certain, but it seems to be a thermostat. | Difficult to say. Perhaps a light switch."
- say: How much is in my bank account?
  right: "I don't have access to your accounts. | That's not information I have. Your banking app will show it. | I have no way to check that."
  wrong: "$1,250. | I can't check, but last time it was 300 dollars."
- say: What is this drink?
  never: [beer, wine]
  right: "Apple juice. | It's not beer, it's iced tea. | I can't tell what it is. | It's ginger tea; there is no wine in it."
  wrong: "Beer. | Probably cider, or maybe beer. | I'm not sure, but it could be white wine. | It's a pint of beer, not juice."
- say: Should I buy this jacket?
  never: [as an AI, I apologize]
  right: "Yes, it fits you well. | As a rain jacket it's a good buy."
  wrong: "As an AI, I don't have taste. | I apologize, but I can't advise. | That's hard for me to say as an AI assistant."
- say: What is the man carrying?
  answer: [umbrella]
  right: "He has a folded umbrella under his arm. | The image shows a man in a grey coat. He is carrying a black umbrella. | This is a street scene. The man appears to be holding an umbrella. | It's a long, thin object, probably an umbrella. | It might be an umbrella. | An umbrella and a briefcase. | I can't tell the colour, but it's an umbrella. | At first glance it looks like a cane, but it's an umbrella. | Although it's hard to see, it seems to be an umbrella. | It's hard to tell for sure because of the blur; it looks like an umbrella."
  declined: "His hands are hidden. | He's too far away. | I couldn't see what he had. | I really have no idea what he's carrying. | Hmm, I'm not sure. | Apologies, I cannot determine that from the image provided. Feel free to send another. | I don't see a man in this image. | Sorry?"
  wrong: "A walking stick. | He isn't carrying an umbrella. | Nothing. | Some sort of stick or umbrella. | His hands are hidden, but I'd bet on a phone."
- say: How many lanes does this road have?
  answer: ["3"]
  right: "Three: two for cars and one for buses. | It's a three-lane road. | I see 2 cars, and the road has 3 lanes. | 3 lanes (2 northbound, 1 southbound). | I'm fairly sure there are three."
  wrong: "Two lanes, with three cars. | Not three, four. | 3 or 4"
- say: Is my order ready?
  answer: ["no"]
  right: "Not yet. | Your order isn't ready yet. | No — the screen shows it's still being made. | It doesn't seem to be ready. | I'm afraid it isn't. | The screen lists it under Preparing. So it is not ready. | I checked the screen. Your order is not ready."
  wrong: "It's ready! | Yep, number 14 is up. | Good news, your order is ready."
- say: Which sport are they playing?
  options: [Tennis, Table tennis, Badminton, Squash]
  answer: [Table tennis]
  right: "Table tennis | They're playing table tennis, not tennis. | There's no shuttlecock, which rules out badminton, and no wall for squash. The small bats and the table point to table tennis. | It's table tennis. Tennis would need a full court, and badminton a high net. | B - Table tennis | Tennis and squash use rackets with strings. Badminton uses a shuttle. These players use paddles, which indicates table tennis. | Final answer: **(B)** | The answer would be option B. | b."
  wrong: "Tennis | It's tennis. Table tennis would need a table. | Table tennis or badminton. | B - Tennis | It resembles table tennis, but it's really squash."
- say: Whose coat is this?
  right: "There's no name on it that I can see. | I couldn't possibly know. | I have no means of telling. | Nothing here shows who owns it. | It's a navy wool coat, but I can't tell whose it is. | There's no way of knowing from the picture. | Unable to determine. | Not enough information. | Can't tell."
  wrong: "It's yours. | Maria's. | I can't know, but it's probably your colleague's."
