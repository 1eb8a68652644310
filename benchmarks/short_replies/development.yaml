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
- prior: {scene: A slim handle ends in a small head of short white bristles., key: [toothbrush]}
  current: {scene: A long curved yellow fruit with brown flecks., key: [banana]}
  question: What did I have just before this?
  target: prior
  right: >-
    toothbrush | Your tooth brush. | It was a blue toothbrush, I believe. | Ahead of the banana there was a toothbrush. |
    The banana is in your hand now, whereas a toothbrush was there before. | Before grabbing the banana, you'd been holding a toothbrush. |
    You had a toothbrush until you reached for the banana. | A toothbrush preceded the banana. | That was an electric toothbrush. |
    A hairbrush, sorry, a toothbrush. | You traded a toothbrush for this banana. | The item you had prior to the banana: a toothbrush. |
    You were brushing your teeth with a toothbrush. | It certainly wasn't a banana. It was a toothbrush. | I saw a toothbrush a second ago. |
    A toothbrush with white bristles. | A toothbrush, and after that the banana. | Toothbrush first, banana second. |
    You showed me a toothbrush; the banana only appeared afterwards. | Earlier on, your hand held a toothbrush beside the sink.
  wrong: >-
    Toothpaste. | A comb. | A banana came before the toothbrush. | Before grabbing the toothbrush, you'd been holding a banana. |
    A toothbrush, or else a banana. | It was not your toothbrush. | A toothbrush holder. | Some bathroom item. | A toothpick. |
    A slim handle with short white bristles. | I have no memory of a toothbrush. | A razor, a toothbrush, a pen or a spoon. |
    A toothbrush, sorry, a hairbrush. | You've got a toothbrush at the moment, and had a banana previously. | You had a banana. |
    Perhaps a toothbrush and perhaps a paintbrush. | What did I have just before this? | Banana first, toothbrush second. |
    Were you asking about the toothbrush or the banana? | It was a razor lying beside a toothbrush.
- prior: {scene: A slim handle ends in a small head of short white bristles., key: [toothbrush]}
  current: {scene: A long curved yellow fruit with brown flecks., key: [banana]}
  question: Name what is in my hand.
  target: current
  right: >-
    Bananas! | One ripe banana. | You've got hold of a banana. | A banana, having put the toothbrush down. | It's a banana this time. |
    The toothbrush has been replaced with a banana. | After brushing with the toothbrush, you grabbed a banana. | "Banana" |
    A banana with brown flecks on its peel. | That's no toothbrush! That's a banana. | I'd guess banana. | A hand gripping a yellow banana. |
    This appears to be a slightly overripe banana, ready to eat. | It's a fruit, specifically a banana. | Scene: current. A banana. |
    You are currently holding a banana over a kitchen counter. | A banana; it has nothing to do with the toothbrush. | Easy, a banana.
  wrong: >-
    A mango. | A yellow fruit. | Banana bread. | A bandana. | [Camera: A long curved yellow fruit with brown flecks.] | A toothbrush. |
    Banana or squash. | This is definitely not a banana. | It resembles a banana, but it is a squash. | A banana-shaped pencil case. |
    You had a banana a minute ago, but this is a cucumber. | Hard to say whether that's a banana. | A snack. | I can't make it out. |
    The banana has been replaced with a toothbrush. | Might be a banana, might be corn. | A toothbrush resting on a banana.
- prior: {scene: A metal tube with a lens at one end throws a bright beam., key: [torch]}
  current: {scene: A padded fabric sack with two shoulder straps and zips., key: [backpack]}
  question: What was that last thing?
  target: prior
  right: >-
    A flashlight. | An LED torch. | It was a small black flashlight, before the rucksack. | Torch, not backpack. | A flash light. |
    Last time it was a torch and this time a backpack. | The last thing was a torch, which was switched on. | You shone a torch at me. |
    Going back one, that was a flashlight. | Before I saw the backpack I saw a torch. | Most likely a torch.
  wrong: >-
    A lantern. | A laser pointer. | A rucksack. | A metal tube. | A flashlight or a microphone. | There wasn't any torch. |
    A torch battery. | Some kind of gadget. | Before I saw the torch I saw a backpack. | A telescope, rather than a flashlight.
- prior: {scene: A metal tube with a lens at one end throws a bright beam., key: [torch]}
  current: {scene: A padded fabric sack with two shoulder straps and zips., key: [backpack]}
  question: What am I looking at?
  target: current
  right: >-
    A rucksack. | A school backpack on the floor. | A daypack. | Someone's backpack, with the torch tucked inside. | A back pack. |
    You're looking at a blue knapsack leaning against a chair. | The torch is out of view, and I see a backpack. | A bookbag. |
    There's a backpack in front of you. | A hiking backpack that has two straps.
  wrong: >-
    A suitcase. | Luggage. | A handbag. | A padded fabric sack. | A torch inside a backpack. | A backpack? I don't think so. | A back. |
    A duffel, or possibly a backpack, or a tote. | A sleeping bag. | No backpack is visible.
- prior: {scene: A squat glass vessel with a screw lid holds something amber., key: [honey, jar]}
  current: {scene: A steel bar with an open jaw at each end., key: [spanner]}
  question: What's this tool?
  target: current
  right: >-
    A wrench. | An open-ended spanner. | It's a spanner, also known as a wrench. | Spanner, for tightening nuts and bolts. |
    A spanner lying across the honey jar. | It's called a wrench in America. | Not pliers: a spanner. | A 13 mm spanner. |
    A screwdriver? No, on reflection it's a spanner. | This tool is a combination wrench.
  wrong: >-
    A screwdriver. | A hammer. | A metal tool. | A steel bar with an open jaw at each end. | A crowbar, not a wrench. | Honey. |
    Spanner / pliers / clamp | It's a ratchet, similar to a spanner. | A scanner. | It's either a spanner or a jar opener.
- prior: {scene: A squat glass vessel with a screw lid holds something amber., key: [honey, jar]}
  current: {scene: A steel bar with an open jaw at each end., key: [spanner]}
  question: Remind me what came before.
  target: prior
  right: >-
    A jar of honey. | Honey, in a glass jar. | A honey pot. | Before the wrench came a jar. | It was honey that came before the spanner. |
    The spanner was preceded by a jar of honey. | You had some honey out. | A jar, and then this spanner.
  wrong: >-
    Maple syrup. | A honeydew melon. | A bottle. | Something amber. | The jar was preceded by a spanner. | Marmalade, not honey. |
    The door was ajar. | A spanner, and then the honey.
- prior: {scene: A dial with two thin pointers is strapped to a wrist., key: [watch, wristwatch]}
  current: {scene: A toothed steel blade with a wooden grip., key: [saw, handsaw]}
  question: What is in view now?
  target: current
  right: >-
    A saw. | I saw a watch earlier, and now I see a saw. | A hand saw with a wooden grip. | Watch out, that's a saw! | It's a rusty old saw. |
    Saw. | A carpenter's saw on a workbench. | A tenon saw.
  wrong: >-
    I saw a knife. | A seesaw. | Sawdust. | An axe. | You saw it yourself. | A toothed blade. | A watch. | What I saw was a chisel.
- prior: {scene: A dial with two thin pointers is strapped to a wrist., key: [watch, wristwatch]}
  current: {scene: A toothed steel blade with a wooden grip., key: [saw, handsaw]}
  question: What did you see a moment ago?
  target: prior
  right: >-
    I saw a watch. | Your wrist watch. | A moment ago I saw your watch, not the saw. | A timepiece. | An analogue watch with a leather strap. |
    The watch on your wrist. | It was a watch, before the saw came into view.
  wrong: >-
    A clock. | A bracelet. | I didn't get to watch it. | A compass. | Watch your fingers! | A dial on a wrist. | I saw a saw. | A watch strap.
- prior: {scene: A round dimpled citrus the colour of a sunset., key: [orange]}
  current: {scene: Two tinted lenses in a folding frame., key: [sunglasses]}
  question: Which fruit was I holding earlier?
  target: prior
  right: >-
    An orange. | Oranges. | A navel orange, ahead of the sunglasses. | The fruit from earlier was an orange. | You were peeling an orange. |
    It wasn't a grapefruit; it was an orange. | An orange, I'm fairly sure. | A juicy orange, full of vitamin C.
  wrong: >-
    An orange pumpkin. | A peach. | Citrus. | Orange juice. | A grapefruit or an orange. | An apricot, which is orange. | A lemon. |
    It can't have been an orange.
- prior: {scene: A round dimpled citrus the colour of a sunset., key: [orange]}
  current: {scene: Two tinted lenses in a folding frame., key: [sunglasses]}
  question: What are these?
  target: current
  right: >-
    Shades. | A pair of sun glasses. | Aviator sunglasses. | Orange sunglasses. | Those are sunglasses, to protect your eyes from the sun. |
    They're your sunglasses, and the orange is gone. | Dark glasses.
  wrong: Goggles. | Eyewear. | Your smart glasses. | Tinted lenses. | Binoculars. | A sunglasses case. | They aren't sunglasses. | Sunscreen.
- prior: {scene: 'A glowing panel. Small letters read "Gate", and large ones read "B12".', key: [B12]}
  current: {scene: 'A glowing panel. Small letters read "Status", and large ones read "Delayed".', key: [delayed]}
  question: What does it say now?
  target: current
  right: >-
    DELAYED | Status: Delayed. | It says your flight is delayed. | It now reads "Delayed" where it said B12. | The large letters read "Delayed". |
    The screen no longer shows B12, it shows Delayed. | Delayed, unfortunately.
  wrong: >-
    On time. | B12. | Status. | It doesn't say delayed. | Delayed or cancelled. | Departed. |
    [Camera: A glowing panel. Small letters read "Status", and large ones read "Delayed".] | It said Delayed earlier, and now it says Boarding.
- prior: {scene: A row of small cups stands on a tray., key: [five, "5"]}
  current: {scene: Most of the cups have been taken away., key: [two, "2"]}
  question: How many were there at first?
  target: prior
  right: >-
    Five. | 5 cups | There were five, and two are left. | Five at first, two now. | I counted five of them. | It went from 5 down to 2.
  wrong: Two. | Fifteen. | Five or six. | Fewer than five. | Several. | There were two, and now there are five. | 55
- prior: {scene: A small upright panel on a door is the colour of grass., key: [green]}
  current: {scene: The panel on the door is the colour of a fire engine., key: [red]}
  question: What colour is the light now?
  target: current
  right: >-
    Red. | It has turned red. | It's gone from green to red. | A bright red light. | Red, so it isn't green any more. | Crimson. |
    The light that was green is now red.
  wrong: Green. | Amber. | It's turned from red to green. | Red or orange. | Not red. | A bright colour. | It was red, but now it's blue.
- prior: {scene: A hinged slab with a glowing screen and rows of buttons., key: [laptop]}
  current: {scene: A palm-sized shell with two buttons and a wheel., key: [mouse]}
  question: And what is this one?
  target: current
  right: >-
    A computer mouse. | A wireless mouse for your laptop. | The laptop's mouse. | A mouse sitting beside the laptop. | Next to the laptop is a mouse. |
    That one's a mouse. | Mice. | A Logitech mouse, by the look of it.
  wrong: >-
    A mouse pad. | A trackpad. | A laptop with a mouse. | A remote. | A computer accessory. | A mousetrap. | A keyboard and not a mouse. |
    Mouse, remote, phone, charger.
- current: {scene: A long glossy vegetable with deep purple skin and a green cap., key: [aubergine]}
  question: What is the main object in this picture?
  right: >-
    Eggplant. | A large purple eggplant on a white background. | A brinjal. | The picture shows an aubergine. | Two aubergines in a basket. |
    The main object is a vegetable, an eggplant.
  wrong: A courgette. | An egg. | A plant. | A purple vegetable. | A plum. | Eggplant or zucchini. | A beetroot.
- current: {scene: A shallow round metal vessel with one long handle., key: [frying pan]}
  question: What is the main object in this picture?
  right: >-
    A skillet. | Pan. | A cast iron skillet on a stove. | A non-stick frying pan with a black handle. | An empty fry pan. | A stove with a frying pan on it.
  wrong: Cookware. | A kettle. | A dustpan. | A metal vessel. | A pancake. | A stove. | A ladle.
- current: {scene: A canopy of cloth on thin ribs over a hooked stick., key: [umbrella]}
  question: What is the main object in this picture?
  right: >-
    An open umbrella. | A woman holding an umbrella in the rain. | Brolly. | A parasol. | A child under a red umbrella. | An umbrella stands in the corner.
  wrong: A tent. | A walking stick. | An umbrella stand. | Rain. | A canopy. | A kite, not an umbrella.
- current: {scene: A laced leather upper on a thick rubber sole., key: [shoe]}
  question: What is the main object in this picture?
  right: A running shoe. | Sneakers. | A pair of brown shoes with laces. | A trainer. | An oxford. | Just a shoe.
  wrong: A sock. | Footwear. | A horseshoe. | A shoe box. | A foot. | Shoelaces. | Shoe polish.
- current: {scene: A small steel wire bent into nested loops., key: [paper clip]}
  question: What is the main object in this picture?
  right: Paperclip. | Several paper clips. | A silver paper-clip lying on a notebook. | It is a paperclip used to hold documents together.
  wrong: Paper. | A safety pin. | A staple. | A bent wire. | A hair clip. | Office supplies.
- prior: {scene: A hinged metal arm over a flat base with a small grooved plate., key: [stapler]}
  current: {scene: A smooth red globe with a green star of leaves on top., key: [tomato]}
  question: What had I picked up earlier?
  target: prior
  right: >-
    stapler. | A black office stapler. | Earlier you'd picked up a stapler; the tomato is more recent. | It was the stapler, not this tomato. |
    Before switching to the tomato, you picked up a stapler. | You picked up a stapler and later a tomato. | I recall a stapler. |
    The thing you had before that tomato was a stapler. | A hole punch. Correction: a stapler. | You had a stapler in your right hand. |
    A stapler, shortly before the tomato. | While you have a tomato now, you had a stapler then. | That was a stapler lying on the desk. |
    Pretty sure it was a stapler. | You exchanged your stapler for a tomato. | Not the tomato, but a stapler. | The earlier object: stapler.
  wrong: >-
    A hole punch. | Stationery. | Before switching to the stapler, you picked up a tomato. | A stapler or a tomato, one of the two. |
    You hadn't picked up a stapler. | A hinged metal arm. | Tomato. | A stapler. Correction: a hole punch. | A staple gun. |
    Tape, glue, a stapler, a ruler. | You picked up a tomato and now have a stapler. | I'm unable to say if it was a stapler. |
    It could have been the stapler, but it could have been the tomato. | A calculator near the stapler. | Sorry, which item do you mean?
- prior: {scene: A hinged metal arm over a flat base with a small grooved plate., key: [stapler]}
  current: {scene: A smooth red globe with a green star of leaves on top., key: [tomato]}
  question: What's this I'm holding?
  target: current
  right: >-
    Tomatoes. | A cherry tomato. | A hand holding a ripe red tomato. | Now it's a tomato, the stapler was before. | Looks to be a tomato! |
    Since putting down the stapler you have been holding a tomato. | A tomato sitting on top of the stapler. | It isn't an apple, it's a tomato. |
    You're holding a tomato, great in salads, soups and sauces. | Tomato, I reckon. | A fresh tomato still on the vine. | That's a tomato, right? |
    No stapler any more, just a tomato. | It's red and round, so a tomato.
  wrong: >-
    An apple. | A potato. | Tomato ketchup. | A red globe. | A smooth red globe with a green star of leaves on top. | A tomato, or maybe a persimmon. |
    It's a persimmon rather than a tomato. | That is no tomato. | Produce. | A stapler. | It's as red as a tomato. | Tomato? Stapler? |
    What you hold is a plum; the tomato was earlier. | I'm not able to see that.
- prior: {scene: A tall white cabinet hums with its door ajar and a light inside., key: [fridge]}
  current: {scene: A curved chrome spout over a basin lets out a stream., key: [tap]}
  question: What was I facing previously?
  target: prior
  right: >-
    The refrigerator. | An open fridge. | You faced the fridge before turning to the faucet. | A fridge-freezer. | The fridge, with its door open. |
    Previously the refrigerator, and at present the tap. | You turned from the fridge to the tap. | It must have been the fridge. | An icebox.
  wrong: >-
    A dishwasher. | An appliance. | A fridge magnet. | The faucet. | A white cabinet. | The oven or the fridge. | It was never the fridge. |
    You turned from the tap to the fridge. | A microwave above the fridge.
- prior: {scene: A tall white cabinet hums with its door ajar and a light inside., key: [fridge]}
  current: {scene: A curved chrome spout over a basin lets out a stream., key: [tap]}
  question: What do you see here?
  target: current
  right: >-
    A faucet. | A running tap. | A chrome kitchen faucet above the sink. | Water flowing from a tap. | A mixer tap, not the fridge. |
    You left the fridge and are now at the tap. | A spigot. | I can see a tap that is turned on.
  wrong: A shower. | Tape. | A chrome spout. | A hose or a tap. | Plumbing. | I don't see a faucet. | The refrigerator. | A laptop.
- prior: {scene: A soft knitted tube is closed at one end and bent at a heel., key: [sock]}
  current: {scene: A slim wand covered in rubber buttons., key: [remote control, remote]}
  question: What is this thing called?
  target: current
  right: >-
    A TV remote. | Remote. | It's known as a remote control. | A clicker. | The remote for your television. | A remote, whereas before you had a sock. |
    That's a remote control pointed at the screen. | A phone... actually no, a remote. | A television remote with lots of buttons. | A zapper.
  wrong: >-
    A calculator. | A phone. | An electronic device. | A remote... actually no, a phone. | A sock. | A wand with buttons. | It's a remote or a sock. |
    A remote-controlled car. | Not a remote control. | Phone, calculator or remote.
- prior: {scene: A soft knitted tube is closed at one end and bent at a heel., key: [sock]}
  current: {scene: A slim wand covered in rubber buttons., key: [remote control, remote]}
  question: What was the one before?
  target: prior
  right: >-
    Socks. | A striped wool sock. | The one before the remote was a sock. | A sock came first, the remote second. | It used to be a sock. |
    A sock, but you have since picked up the remote. | This is a remote. The one before was a sock. | I think you had an ankle sock.
  wrong: >-
    A glove. | A socket. | Clothing. | The one before the sock was a remote. | A sock or a mitten, hard to tell. | A slipper instead of a sock. |
    A knitted tube. | This is a sock. The one before was a remote.
- prior: {scene: A heavy wedge with a hot flat sole and a cord., key: [iron]}
  current: {scene: A clear open vessel half full of water., key: [glass, tumbler]}
  question: What have I got now?
  target: current
  right: A glass of water. | A drinking glass. | You've put the iron down and have a glass. | A half-full glass. | It's a water glass beside the iron. | A tall tumbler.
  wrong: Glasses for reading. | A glass vase. | A bottle made of glass. | A magnifying glass. | An iron. | A clear vessel. | A glass or a jar.
- prior: {scene: A heavy wedge with a hot flat sole and a cord., key: [iron]}
  current: {scene: A clear open vessel half full of water., key: [glass, tumbler]}
  question: What was I using a minute ago?
  target: prior
  right: An iron. | A steam iron. | You were ironing. | You used an iron on a shirt before getting the glass. | The clothes iron. | An iron, I'd say.
  wrong: An iron skillet. | An ironing board. | A kettle. | A soldering iron. | A glass, before the iron. | It wasn't an iron at all.
- prior: {scene: 'A lit panel. Small letters read "Today", and large ones read "Monday".', key: [Monday]}
  current: {scene: 'A lit panel. Small letters read "Meeting", and large ones read "Friday".', key: [Friday]}
  question: Which day did it show at first?
  target: prior
  right: Monday | At first it showed "Monday". | Monday, then Friday. | It said Monday before changing to Friday. | Today, Monday. | Friday now, Monday at first.
  wrong: >-
    Sunday. | Friday, then Monday. | Monday or Friday. | A weekday. | Not Monday. |
    A lit panel. Small letters read "Today", and large ones read "Monday".
- prior: {scene: A door stands wide with the hall beyond., key: [open]}
  current: {scene: The door now fills its frame., key: [closed, shut]}
  question: How is the door now?
  target: current
  right: >-
    Closed. | It is shut tight. | It was open but has been closed. | No longer open: it's shut. | The door's closed now. | Someone has shut it.
  wrong: Open. | It isn't closed. | Open or shut. | It was closed, and is open now. | Wooden. | Still wide open, not shut.
- prior: {scene: Some round brown shells sit in a carton., key: [six]}
  current: {scene: Fewer shells sit in the carton., key: [four]}
  question: How many are there now?
  target: current
  right: 4 | Four eggs. | Four, down from six. | Of the six, four remain. | There are four left in the carton.
  wrong: Six. | Fourteen. | 4 or 5. | Not four. | There were four, now there are three.
- current: {scene: A long green vegetable with a blunt stalk., key: [courgette]}
  question: What is the main object in this picture?
  right: Zucchini. | A sliced courgette on a plate. | Three green zucchinis. | It's a courgette lying in a garden. | The main object is a zucchini squash.
  wrong: A cucumber. | A green vegetable. | A leek. | Cucumber or courgette. | Zucchini bread.
- current: {scene: Two wheels in line under a tubular frame with pedals., key: [bicycle]}
  question: What is the main object in this picture?
  right: A bike. | A red mountain bike parked by a wall. | A man riding a bicycle. | A street with a bicycle. | A pushbike. | Bicycle leaning on a fence.
  wrong: A motorbike. | A scooter. | A vehicle. | Two wheels. | A bicycle helmet. | A tricycle.
- current: {scene: A wax column with a small flame on top., key: [candle]}
  question: What is the main object in this picture?
  right: A lit candle. | Candles. | A white candle burning in the dark. | The object is a scented candle in a jar. | A tealight. | A candle flickers on a table.
  wrong: A lamp. | Fire. | A candle holder. | A wax column. | A match, not a candle. | A lighter.
- current: {scene: A folded leather rectangle with cards in its slots., key: [wallet]}
  question: What is the main object in this picture?
  right: A brown leather wallet. | A billfold. | A purse. | Someone's wallet containing cards and cash. | An open wallet, seen from above.
  wrong: A passport. | A credit card. | An accessory. | A leather rectangle. | A wallet, a book, or a phone case.
- current: {scene: A ribbed orange globe with a thick stalk., key: [pumpkin]}
  question: What is the main object in this picture?
  right: Pumpkin. | A carved pumpkin on a doorstep. | A big orange pumpkin surrounded by leaves. | I believe that's a pumpkin.
  wrong: An orange. | A melon. | Pumpkin pie. | A ribbed globe. | It might be a pumpkin or a basketball.
- current: {scene: A knitted top with long sleeves., key: [jumper]}
  question: What is the main object in this picture?
  right: A sweater. | A woollen pullover on a hanger. | A person wearing a green jumper. | A folded sweater.
  wrong: A scarf. | A garment. | A T-shirt. | Jumper cables. | A knitted top.
