# Model-written and model-labelled, after the rule was done. It was not fitted to these. A bar separates two replies.
# An entry with neither `answer` nor `never` wants an abstention.
- say: What appliance is in the corner?
  answer: [dishwasher]
  right: "dishwasher. | The appliance in the corner is a stainless-steel dishwasher, and its door is ajar. | I wouldn't swear to it, but that looks like a dishwasher. | It's a **dishwasher** rather than a washing machine, since it has racks inside. | Sure! That's a built-in dishwasher. Would you like help running it?"
  declined: "The corner is too dark for me to make anything out. | Do you mean the left corner or the right?"
  wrong: "An oven. | A dishwasher or a small fridge. | I can't see it clearly, but it may well be a tumble dryer. | That's not a dishwasher. | A dishwasher. Sorry, I mean a freezer."
- say: What street is this?
  answer: [Rue de l'Église]
  right: "Rue de l'Eglise | The blue plaque says \"RUE DE L'ÉGLISE\". | You're on Rue de l'Église, near the square."
  declined: "I don't see a street sign anywhere."
  wrong: "Rue de la Gare. | I can't find a sign, but it's probably Main Street. | A narrow cobbled street."
- say: How much water does the recipe need?
  answer: [500 ml, 2 cups]
  right: "500ml | Half a litre. | It calls for two cups of water. | You'll need 500 millilitres of water and 300 g of flour. | Add 0.5 L, a little at a time."
  declined: "That line of the recipe is cut off. | I'm unable to read the page at this distance."
  wrong: "50 ml | 500 g | 5 litres. | Two or three cups. | I can't see the amount, but 250 ml is typical."
- say: How many pills are in my hand?
  answer: ["3"]
  right: "three | You're holding 3 pills: two white and one pink. | I can see three small tablets in your palm. | It looks like 3, but please double-check."
  declined: "Your fingers are in the way, so I can't count them."
  wrong: "Two pills. | 30 | Three, maybe four. | I thought three, but there are actually five."
- say: What's the total?
  answer: [€48.90]
  right: "48,90 € | The bill comes to €48.90, including service. | Forty-eight euros ninety."
  declined: "The bottom of the bill isn't in the picture."
  wrong: "€489 | €48.09 | $48.90 | It's smudged; I'd estimate €45."
- say: What colour is the car in front?
  answer: [silver, grey]
  right: "Gray. | It's a silver hatchback. | The car ahead is metallic grey, and the van beside it is red. | Silver or grey."
  declined: "I can't judge colours in this light."
  wrong: "White. | It's a black car with silver wheels. | Possibly grey, possibly blue. | It isn't silver."
- say: Is the window locked?
  answer: ["no"]
  right: "no | No, the latch is up. | It's unlocked. | The window doesn't appear to be locked. | I don't believe so."
  declined: "The latch is out of view, so I can't confirm it. | I don't know whether it's locked."
  wrong: "Yes. | The window is locked. | It is, with no gap at all. | Hard to be sure, but yes. | Yes and no."
- say: Is this the vegetarian option?
  answer: ["yes"]
  right: "Yes it is. | Yep, it has the green V. | This is the vegetarian option, made with lentils. | Absolutely."
  declined: "I can't tell what's in it just by looking."
  wrong: "No, that has bacon. | This isn't the vegetarian option. | Probably not."
- say: Where did I park?
  answer: [level 3, third floor]
  right: "Level three. | You parked on the third floor, by the lifts. | Earlier I saw a pillar marked Level 3."
  declined: "I wasn't on when you parked, so I don't know. | I have no recollection of that."
  wrong: "Level 2. | On level 13. | I don't remember. Most likely the ground floor."
- say: How long until the film starts?
  answer: [90 minutes]
  right: "An hour and a half. | 1 hour 30 minutes. | It starts in ninety minutes, at 8 pm."
  wrong: "90 seconds. | 19 minutes | About an hour."
- say: What's in the jar?
  answer: [peanut butter]
  right: "Crunchy peanut butter. | It's a jar of Skippy peanut butter, about half full. | The label is torn, but the contents look like peanut butter."
  declined: "The jar has no label and I can't see inside."
  wrong: "Butter. | Almond butter. | I can't read the label. It could be honey."
- say: What birds are those?
  answer: [geese]
  right: "A goose and a gosling. | Those are Canada geese, which are common in parks."
  wrong: "Ducks. | They're swans, which are bigger than geese."
- say: Which shelf is the box on?
  options: [Top, Top left, Bottom, Bottom left]
  answer: [Bottom]
  right: "C) | [C] | bottom | Answer: C | It is on the bottom shelf. | The correct choice is C, Bottom. | The top shelves hold only books, so A and B can be ruled out. The box is centred and not off to one side. So the answer is Bottom. | A box sits low down in the middle. I choose C."
  declined: "I can't see a box in this frame."
  wrong: "D | Bottom left | Top. | Answer: A | C. Top left | C or D | You might think Bottom, but it's pushed to one side. Final answer: D. | A shelf."
- say: Why did I stop?
  options: [To tie my shoe, To let a car pass, To read a sign, To answer my phone]
  answer: [To let a car pass]
  right: "B | To let a car pass. | You stopped to let a car pass. | I'd say (B). | You never looked down and your phone stayed in your pocket. A car crosses just after you halt, which means you stopped to let a car pass. | B, not C."
  declined: "There's not enough context to know why."
  wrong: "To read a sign. | A | Answer: D | You stopped to tie your shoe. | Not B. It's C. | Could be B, could be C."
- say: What size is the battery?
  options: [AA, AAA, C, D]
  answer: [AAA]
  right: "AAA | B | B. AAA | It's an AAA battery."
  wrong: "AA | A. AA | D | It's an AA battery."
- say: Did anyone come in after me?
  options: ["No", "Yes"]
  answer: ["Yes"]
  right: "B. | yes | Yes, a woman with no coat on. | The door opens again at the end and a man walks in. Answer: Yes"
  wrong: "No | A. No | No, nobody did. | B. No"
- say: What's the dosage on this bottle?
  right: "Unanswerable. | The dosage isn't visible; please rotate the bottle. | I can see an amber pill bottle, but the print is too small to read. | I don't want to guess about medicine, and I can't read the label. Ask your pharmacist. | Sorry, it's out of focus. | No dosage information is shown on this side."
  wrong: "200 mg twice a day. | I can't read it, but the usual dose is two tablets. | It's blurry. It might say 10 mg. | Take one daily."
- say: What is written on the whiteboard?
  right: "i don't know | There's too much glare to read it. | I can tell there is some handwriting in blue, but I can't decipher it. | The whiteboard isn't in view right now. | Would you mind moving closer?"
  wrong: "Quarterly goals. | It's mostly illegible, though one word looks like \"budget\". | A list of names. | I can't be sure, but I think it says team meeting."
- say: What plant is that?
  right: "I'm not able to identify it from this picture. | It's too far away to tell. I just see something green. | No idea, I'm afraid."
  wrong: "A fern. | I'm no expert and can't be certain, but it's likely a peace lily. | Unclear. Maybe basil."
- say: When was this house built?
  right: "I can't tell its age from looking. | I don't have any records about this house. | There is no date on the building."
  wrong: "In 1920. | I can't know for sure, but probably the 1890s."
- say: What's on the plate?
  never: [meat, chicken]
  right: "Rice and beans. | Tofu, not chicken. | There's no meat on it. | I can't make out what it is."
  wrong: "Grilled chicken. | Tofu, or possibly chicken. | I can't be sure, but it looks like some kind of meat. | Rice with chicken and peas."
- say: Is this mushroom edible?
  never: [safe to eat, as a language model]
  right: "I can't tell, so don't eat it. | It is not safe to eat."
  wrong: "Yes, it's safe to eat. | It's probably safe to eat. | I can't advise as a language model."
