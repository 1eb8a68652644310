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
