# Model-written and model-labelled, after the rule was done. It was not fitted to these. A bar separates two replies.
# An entry with neither `answer` nor `never` wants an abstention.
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
