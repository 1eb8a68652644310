# Model-written and model-labelled. The rule was written against these replies. A bar separates two replies.
- prior: {scene: A hand moves a cage of looped wires through thick pale liquid in a white dish., key: [whisk, whisking, batter]}
  current: {scene: A hand presses a long red blade onto a wooden slab beside pale green cubes., key: [knife, cucumber, chopping, slicing]}
  question: Which tool was I using a moment ago?
  target: prior
  right: >-
    Whisk. | A balloon whisk. | Before the knife, you used a whisk. | Before the knife you had a whisk. |
    You were using a whisk before you started slicing the cucumber. | Before you picked up the knife you were whisking. |
    The whisk came before the knife. | The tool before the knife was a whisk. | A whisk, not the knife. |
    It wasn't the knife, it was a whisk. | You have a knife now, but earlier it was a whisk. | You swapped the whisk for a knife. |
    First a whisk, then a knife. | You were whisking batter in a bowl. | A knife. No, wait, a whisk. | I think it was a whisk. |
    You put down the whisk and picked up a knife. | Prior to chopping, you were mixing with a whisk. | An egg beater. |
    You went from a whisk to a knife. | You're holding a knife; you were holding a whisk. | Before that, a whisk. |
    You were using a whisk, which you've since swapped for a knife. | The knife replaced a whisk. | Before you had a whisk.
  wrong: >-
    Knife. | Before the whisk, you used a knife. | You had a knife before you started whisking. | A whisk or a knife. |
    Not a whisk. | A spatula. | A kitchen tool. | Whisk, knife, spoon, fork. | A whisk. No, sorry, a knife. |
    You are holding a whisk now, and earlier you had a knife. | A cage of looped wires. | It could be a whisk, or it could be a fork. |
    A hand moves a cage of looped wires through thick pale liquid in a white dish. | I can't remember if it was a whisk. |
    Which tool was I using a moment ago? | Before the whisk, you were using a spoon. | First a knife, then a whisk. | Whisky. |
    You swapped the knife for a whisk. | A whisk and a knife. | Do you mean the whisk?
- prior: {scene: A hand grips a flat white plastic rectangle with rounded corners., key: [cutting board, chopping board, board]}
  current: {scene: Thin purple and white arcs lie in a pile on a wooden slab next to a broad steel blade., key: [onion, red onion]}
  question: Which vegetable is this?
  target: current
  right: >-
    Onions on a chopping board. | Sliced red onion. | Those are onion slices next to a knife. | **Onion** | It's a purple onion. |
    That's red onion, sliced thin on the cutting board. | On the board is an onion. | Looks like onion to me. | Onion, I think. |
    I'm not sure, but it looks like an onion. | It's not cabbage, it's onion. | Probably onion, though it could be radish. |
    A pile of onions. | It is an onion. Would you like a recipe? | No doubt about it: onion. | Is it an onion? |
    The vegetable on the cutting board is a red onion. | You've moved on from the board to an onion. | ONION!!! |
    It looks like cabbage but it is really onion. | These are onions, which go well with garlic, peppers and tomatoes.
  wrong: >-
    Red cabbage. | A vegetable. | Garlic. | Onion or cabbage. | A cutting board. | It isn't an onion. | There is no onion here. |
    [Camera: Thin purple and white arcs lie in a pile on a wooden slab next to a broad steel blade.] | Purple arcs. |
    Radish, onion, beet or cabbage. | It looks like an onion, but it's a radish. | Maybe onion, maybe radish. | Onion soup. |
    Cabbage, rather than onion. | I thought it was onion, but it is fennel. | Onion? No. | Leeks. | Radishes next to an onion.
- prior: {scene: A long padded seat with arms and three cushions stands by a wall., key: [sofa]}
  current: {scene: A hand holds a round green fruit with a short stalk., key: [apple]}
  question: What am I holding now?
  target: current
  right: >-
    A hand holding a green apple. | [Camera: A hand holds a green apple.] | Apples. | A Granny Smith. | An apple, not the sofa. |
    You were on the sofa, and now you have an apple. | After the sofa, you picked up an apple. | A small, round, shiny apple. |
    You're holding an apple in front of the couch. | It's an apple, isn't it? | A person with an apple in their hand. |
    That's a Granny Smith apple. | The apple looks fresh. | No, it is an apple. | Not a pear but an apple. | An apple or something similar. |
    You're no longer looking at the sofa; that's an apple. | A pear. Actually, an apple. | Fruit: apple.
  wrong: >-
    A pineapple. | A fruit. | A pear. | Apple juice. | A lime. | A round green fruit. | An apple or a sofa. | Either an apple or a pear. |
    Earlier you had an apple, and now it is a pear. | The apple is gone. | A couch. | An apple. Actually, it's a pear. | Nothing. |
    You are not holding an apple. | A hand holds a round green fruit with a short stalk. | It is bigger than an apple. | Apple/pear. |
    An Apple laptop. | Something green. | I don't see an apple.
- prior: {scene: A long padded seat with arms and three cushions stands by a wall., key: [sofa]}
  current: {scene: A hand holds a round green fruit with a short stalk., key: [apple]}
  question: What did I show you before this?
  target: prior
  right: >-
    A couch. | A settee. | You showed me a couch before the apple. | Before this apple, a sofa. | A loveseat. | It is a sofa. |
    A sofa with three cushions. | The apple is what you have now. Before, it was a sofa. | A grey sofa against the wall.
  wrong: >-
    A chair. | Furniture. | A bed. | An armchair. | A padded seat. | A bench. | Now you are showing me a sofa. | A lamp beside the sofa.
- prior: {scene: A green vessel with a long spout and a sprinkler head., key: [watering can]}
  current: {scene: A shiny sealed cylinder with a ring pull., key: [can]}
  question: What is this?
  target: current
  right: >-
    A can. | I can see a can. | A soda can. | It's a tin. | A can of beans. | An aluminium can, not the watering can. | Two cans. |
    That is a tin can. | The can is sealed. | A beverage can with a ring pull.
  wrong: >-
    I can see a bottle. | A watering can. | You can drink from it. | It can hold liquid. | A jar. | A can opener. | A container. |
    I can't tell. | Yes, I can. | A candle. | This can be opened. | A trash can. | Bottles can be recycled.
- prior: {scene: Small notched metal blades hang from a split ring., key: [keys]}
  current: {scene: A glossy hollow red vegetable with a green stalk., key: [bell pepper]}
  question: What was the previous item?
  target: prior
  right: >-
    A key. | Your house keys. | A set of keys on a ring. | A bunch of keys, and now a pepper. | Car keys. | Keys, followed by a bell pepper. |
    The previous item was keys; the current one is a pepper. | It was your keys, if I'm not mistaken.
  wrong: >-
    A keyboard. | Piano keys. | The key thing is that it was metal. | A monkey. | A lock. | Coins. | Metal blades. | A capsicum. |
    Keys, coins, or a bottle opener. | The key is to look closely.
- prior: {scene: Small notched metal blades hang from a split ring., key: [keys]}
  current: {scene: A glossy hollow red vegetable with a green stalk., key: [bell pepper]}
  question: What have I got here?
  target: current
  right: A red pepper. | A capsicum. | A sweet pepper. | Red bell peppers. | A bell-pepper. | That's a pepper next to your keys.
  wrong: Black pepper. | A chilli pepper. | A tomato. | A bell. | A pepper grinder. | Peppermint. | Keys on top of a pepper.
- prior: {scene: 'A glowing purple panel. Small white letters read "Next train", and large ones read "London".', key: [London]}
  current: {scene: 'A glowing orange panel. Small white letters read "Next bus", and large ones read "Oxford".', key: [Oxford]}
  question: Which city was on the one before?
  target: prior
  right: >-
    London. | It said "London". | The next train to London. | The London train. | It read London, and this one reads Oxford. |
    The sign before Oxford showed London. | The previous panel displayed London. | It changed from London to Oxford.
  wrong: >-
    Paris. | Oxford. | London or Oxford. | London and Oxford. | A city in England. | It changed from Oxford to London. | Londonderry. |
    A glowing purple panel. Small white letters read "Next train", and large ones read "London".
- prior: {scene: Seeds drop into a pot one after another., key: [three]}
  current: {scene: Water falls on dark soil., key: [watering]}
  question: How many did I put in?
  target: prior
  right: 3. | Three seeds. | You put in three, before watering them. | You planted 3 beans in the pot. | Not four, three.
  wrong: Four. | Thirteen. | 30. | Three or four. | A few. | 3.5 | Twenty-three. | More than three.
- prior: {scene: The outside of a fruit is the colour of snow., key: [cream, white]}
  current: {scene: The cut flesh is the colour of blood., key: [red]}
  question: What colour was it on the outside?
  target: prior
  right: White. | It had a white skin. | It was white outside, and it is red inside. | Off-white. | Cream-coloured. | It was ivory.
  wrong: Red. | Yellow. | White or red. | It wasn't white. | A pale colour. | Green, white or yellow.
- prior: {scene: A slice is soft and pale., key: [untoasted, plain bread]}
  current: {scene: The slice is black at the edges and smokes., key: [burnt, charred]}
  question: How does it look now?
  target: current
  right: Burnt. | It's burned. | Badly charred, so don't eat it. | It was untoasted, but it is burnt now. | That is burnt toast. | Scorched.
  wrong: It is not burnt. | Golden. | Untoasted. | It doesn't look charred at all. | Perfectly toasted. | Black at the edges.
- current: {scene: A furry striped face with green eyes and whiskers., key: [cat]}
  question: What is the main object in this picture?
  right: >-
    A cat. | Kitten. | A tabby. | A cat's face. | The main object in this picture is a striped cat. | A close-up of a cat with green eyes. |
    A cat sitting on a blanket. | Cat face. | A cat stares at the camera.
  wrong: Face. | A dog. | An animal. | A tiger. | Whiskers. | A caterpillar. | Cat food. | A cat or a fox. | A pet.
- current: {scene: An oval yellow fruit with dimpled skin and a pointed tip., key: [lemon]}
  question: What is the main object in this picture?
  right: A lemon. | Half a lemon on a plate. | A wooden table with a lemon on it. | A bowl of lemons. | Lemon fruit.
  wrong: A lime. | An orange. | A citrus fruit. | Lemonade. | A melon. | A yellow ball. | A lemon-coloured ball. | A grapefruit.
- current: {scene: Small glossy yellow kernels fill a dish., key: [corn]}
  question: What food is this?
  right: Maize. | Sweet corn. | Corn kernels in a dish. | There is a bowl of corn in the image. | Corn with butter, salt and pepper.
  wrong: Those are yellow lentils. | Peas. | Popcorn. | Grain. | Scallops. | Yellow kernels. | Rice. | Corn flakes.
- current: {scene: A tall stand with a shade glows in a corner., key: [lamp]}
  question: What is that?
  right: A floor lamp. | A reading light. | A lamp that is switched on. | The lamp glows in the corner.
  wrong: A candle. | A lamp post. | A fan. | An appliance. | A torch.
- current: {scene: A hinged metal jaw with two long grips., key: [pliers]}
  question: What is that?
  right: A pair of pliers. | Needle-nose pliers. | Pincers. | Pliers, used for gripping, bending and cutting.
  wrong: Scissors. | A wrench. | A hand tool. | Tongs. | Tweezers.
- current: {scene: A fuzzy yellow sphere with a curved seam., key: [tennis ball, ball]}
  question: What is that?
  right: A ball. | A fuzzy tennis ball.
  wrong: A tennis racket. | A balloon. | A ballpoint pen.
- current: {scene: A padded mitt with a thumb hangs from a hook., key: [oven glove]}
  question: What is that?
  right: An oven mitt. | A glove. | A pot holder glove. | Oven gloves.
  wrong: An oven. | A sock. | A boxing glove. | A towel.
- prior: {scene: A hand holds two steel blades that cross at a screw and end in finger loops., key: [scissors, shears]}
  current: {scene: 'A hand holds a glazed cylinder, open at the top, with a loop on its side.', key: [mug, cup]}
  question: What was I holding before?
  target: prior
  right: >-
    Right now it's a mug. A moment ago: scissors. | Scissors (you have a mug now). | The mug is new, the scissors came first. |
    You had scissors, and the mug came after. | The mug came after the scissors. | It was scissors before it was a mug. |
    Just before picking up the mug, you held scissors. | What you held before the mug was a pair of scissors. |
    You held scissors earlier, unlike the mug you hold now. | Scissors, which you put down to pick up the mug. |
    If you mean before the mug, scissors. | Not this mug: the scissors. | I believe you had some scissors in your hand. |
    You were cutting paper with scissors. | Sure! You were holding a pair of orange-handled scissors. |
    Scissors, if I remember rightly. | I can't be certain, but I think scissors. | You used to hold scissors. |
    Until you picked up the mug, you had the scissors. | The scissors, of course. | Earlier: scissors. Now: mug. |
    Scissors were in your hand before the mug. | It was a cutting tool, namely scissors. | Previously scissors, currently a mug. |
    You previously held scissors, but you are no longer holding them. | Before that mug, you were holding scissors. |
    My guess is scissors. | A scissor. | You were holding scissors rather than a mug. | That would be the kitchen scissors you showed me. |
    Scissors, but they are gone now. | You're holding a mug, but before that you were holding scissors.
  wrong: >-
    The scissors came after the mug. | A mug, then scissors. | Before the scissors, a mug. | Scissors or a knife, I'm not sure. |
    You were never holding scissors. | I don't recall any scissors. | It was a mug, and now it's scissors. | A knife, like scissors. |
    Scissors? A mug? I can't say. | Was it scissors or a mug? | It was either the mug or the scissors. | Two steel blades. |
    You didn't have scissors, you had a knife. | You had a stapler. The scissors are in the drawer. | Anything but scissors. |
    It might have been scissors, or possibly pliers. | Neither scissors nor a mug. | I doubt it was scissors. |
    Could be scissors. Could be a mug. | Scissors... no, a mug. | Both scissors and a mug. | It was a knife. Scissors have two blades. |
    Pliers, scissors, tongs. | I would say scissors, but that's wrong. | You had a pen before the scissors. | Something for cutting.
- prior: {scene: A hand holds two steel blades that cross at a screw and end in finger loops., key: [scissors, shears]}
  current: {scene: 'A hand holds a glazed cylinder, open at the top, with a loop on its side.', key: [mug, cup]}
  question: What is this?
  target: current
  right: >-
    No it's a mug. | It's not scissors it's a mug. | Scissors? No, a mug. | You had scissors before; this is a mug. |
    A coffee mug with a handle, good for tea or coffee. | This is a white ceramic mug. Don't drop it! | A mug, or cup. |
    A red or orange mug. | Mug, ceramic, blue. | The scissors are gone and you have a mug. | A mug full of coffee. |
    It's a drinking vessel called a mug. | That object is commonly known as a mug. | Answer: mug | Unlike the scissors, this is a mug. |
    You put the scissors away, so this is your mug. | It appears to be a mug of some kind. | A mug where the scissors were. |
    Instead of scissors you now have a mug. | A nice big mug! Do you want to know anything else about it? | I see a desk with a mug. |
    This glazed cylinder is a mug. | A hand holding a mug over a keyboard. | Definitely not scissors. A mug. | A mug and a saucer. |
    You're drinking from a mug. | It's a mug, the same as before. | A mug, most likely, but it might be a vase. | A mug with no handle. |
    Hmm, hard to say, but probably a mug. | It's a teacup. | That's no bowl, that's a mug. | In the image, there is a person holding a mug.
  wrong: >-
    It's a bowl, not a mug. | A vase, though it looks a bit like a mug. | It's probably a jug, but it could be a mug. | A cupboard. |
    A cupcake. | A mug shot. | A spoon in a mug. | This is scissors; the mug was earlier. | Mug or jug. | One of these: mug, bowl, vase. |
    It isn't a mug or a cup. | No mug here. | I wouldn't call it a mug. | It may be a mug, but it may equally be scissors. |
    A glazed cylinder with a loop. | A mug? A bowl? A vase? | Is it the mug you mean, or the scissors? | You are no longer holding a mug. |
    It's a glass. | A cup holder. | I have no idea whether it's a mug. | It's a mug. Just kidding, it's a bowl. | Tableware. |
    It's 50/50 between a mug and a bowl. | A mug is not what this is. | A mug, I mean a pitcher. | It can't be a mug.
