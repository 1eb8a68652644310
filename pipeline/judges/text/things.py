"""Other names for everyday things, British and American. The lists are model-written."""

import re


def _groups(text: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(name.strip() for name in re.split("[,:]", group)) for group in text.split(";"))


SYNONYMS = _groups("""
    sofa, couch, settee; mug, cup, coffee mug, coffee cup, teacup; tv, television, telly, tv set; fridge, refrigerator;
    phone, smartphone, cell phone, mobile phone, mobile, iphone, telephone; laptop, notebook computer, macbook; remote,
    remote control, tv remote, clicker; torch, flashlight; spanner, wrench; tap, faucet; pan, frying pan, skillet,
    frypan; pot, saucepan, cooking pot; stove, cooker, hob, cooktop, stovetop; bin, trash can, garbage can, rubbish bin,
    dustbin, wastebasket, waste bin, trash bin; can, tin, tin can; glasses, spectacles, eyeglasses, specs,
    reading glasses; sunglasses, shades; glass, drinking glass, tumbler; headphones, headset, earphones; earbuds,
    earphones; scissors, shears; pen, ballpoint, biro; eraser, rubber; wallet, billfold, purse; handbag, purse;
    backpack, rucksack, knapsack; sneaker, trainer, running shoe, tennis shoe; sweater, jumper, pullover; trousers,
    pants, slacks; t-shirt, tee; cap, baseball cap; watch, wristwatch; bicycle, bike; motorcycle, motorbike; car,
    automobile; truck, lorry; plane, airplane, aeroplane, aircraft; pram, stroller, pushchair; trolley, shopping cart;
    lift, elevator; aubergine, eggplant; courgette, zucchini; coriander, cilantro; corn, sweetcorn, maize; spring onion,
    scallion, green onion; bell pepper, capsicum, sweet pepper, pepper; black pepper, peppercorn; chilli, chili, chile,
    chilli pepper, chili pepper; beetroot, beet; prawn, shrimp; chickpea, garbanzo; biscuit, cookie; crisps,
    potato chips; fries, french fries; sweets, candy; doughnut, donut; yoghurt, yogurt; ketchup, catsup; potato, spud;
    mandarin, tangerine, clementine, satsuma; kiwi, kiwifruit; soda, soft drink, fizzy drink; cutting board,
    chopping board; tea towel, dish towel; napkin, serviette; cling film, plastic wrap; foil, tinfoil; jug, pitcher;
    sieve, strainer; colander, strainer; spatula, turner; tin opener, can opener; washing-up liquid, dish soap;
    cupboard, cabinet; wardrobe, closet; rug, carpet; cushion, pillow; duvet, comforter, quilt; curtain, drape;
    bookcase, bookshelf; toilet, loo, lavatory; toilet paper, toilet roll, loo roll; paper towel, kitchen roll; sink,
    basin, washbasin; bath, bathtub, tub; plaster, band-aid, adhesive bandage; cotton bud, cotton swab, q-tip; nappy,
    diaper; dummy, pacifier; hair dryer, hairdryer, blow dryer; razor, shaver; tissue, kleenex; vacuum, vacuum cleaner,
    hoover; washing machine, washer; peg, clothes peg, clothespin; hanger, coat hanger, clothes hanger; umbrella,
    brolly; tape, sticky tape, adhesive tape, sellotape, scotch tape; tape measure, measuring tape; sticky note,
    post-it; drawing pin, thumbtack, pushpin; notebook, notepad; marker, felt-tip, sharpie; allen key, hex key,
    allen wrench; spirit level, bubble level; spade, shovel; secateurs, pruners, pruning shears; cable, cord; socket,
    outlet; usb stick, flash drive, thumb drive, memory stick, usb drive; light bulb, bulb; mouse, computer mouse;
    controller, gamepad, game controller; speaker, loudspeaker; tablet, ipad; suitcase, luggage; teddy, teddy bear;
    football, soccer ball; racket, racquet; skipping rope, jump rope; dice, die; tie, necktie; banknote, bank note; cat,
    kitten, kitty, feline; dog, puppy, pup, canine; rabbit, bunny; tyre, tire; grey, gray; burnt, burned, scorched;
    rock, stone; counter, countertop, worktop; hallway, hall, corridor; tuesday, tues; wednesday, weds; thursday, thurs,
    thu; friday, fri; flowerpot, plant pot, planter; plant, houseplant, pot plant; photo frame, picture frame; key ring,
    keychain; whisk, egg beater; oven glove, oven mitt; pliers, pincers; bucket, pail; violin, fiddle; photo,
    photograph; stairs, staircase; kettle, teakettle; monitor, computer screen, computer monitor; charger,
    power adapter; power strip, extension lead, extension cord; corkscrew, wine opener; grater, shredder; blender,
    liquidiser; thermos, vacuum flask, flask; baking tray, baking sheet, cookie sheet; dish, plate; dish, bowl; sponge,
    scourer; flannel, washcloth, face cloth; broom, sweeping brush; ladder, stepladder; ruler, straightedge;
    utility knife, box cutter, stanley knife, craft knife; penknife, pocket knife, swiss army knife; hole punch,
    hole puncher; rubber band, elastic band; binder, ring binder; diary, journal; lip balm, chapstick; nail polish,
    nail varnish; nail clippers, nail cutter; sunscreen, sunblock, sun cream; perfume, cologne, fragrance; deodorant,
    antiperspirant; lotion, moisturiser, moisturizer; dressing gown, bathrobe, robe; coat, jacket; waistcoat, vest;
    wellies, wellingtons, rubber boots, rain boots; flip-flops, thongs; beanie, woolly hat, knit cap; hoodie,
    hooded sweatshirt; swimsuit, bathing suit, swimming costume; pyjamas, pajamas; zip, zipper; blanket, throw;
    bedside table, nightstand; dresser, chest of drawers; footstool, ottoman; cot, crib; hose, hosepipe; lawnmower,
    mower; barbecue, bbq, grill; pavement, sidewalk; postbox, mailbox, letterbox; parcel, package; taxi, cab; bus,
    coach; windscreen, windshield; number plate, license plate, licence plate; traffic light, stoplight, traffic signal;
    ladybird, ladybug; chicken, hen; pig, hog; binoculars, field glasses; dumbbell, hand weight; yoga mat, exercise mat;
    shuttlecock, birdie; jigsaw, puzzle; soft toy, stuffed animal, plush toy, plushie, cuddly toy; jam, jelly,
    preserves; porridge, oatmeal; mince, ground beef, minced beef; swede, rutabaga; mangetout, snow peas; peanut,
    groundnut; papaya, pawpaw; burger, hamburger; lollipop, lolly; ice lolly, popsicle; candyfloss, cotton candy;
    chocolate, chocolate bar; cutlery, silverware, flatware; scales, weighing scales; clothes airer, drying rack;
    smoke alarm, smoke detector; record player, turntable; mic, microphone; string, twine; glue, adhesive; receipt,
    till slip
""")
# A kind names its class, as a tabby is a cat. A class does not name its kinds.
KINDS = _groups("""
    apple: granny smith, braeburn, golden delicious; orange: mandarin, tangerine, clementine, satsuma; lettuce: romaine,
    iceberg, cos; cheese: cheddar, brie, gouda, parmesan, mozzarella; bread: loaf, baguette, sourdough, ciabatta; pasta:
    spaghetti, penne, macaroni, fusilli; coffee: espresso, latte, cappuccino; melon: cantaloupe, honeydew; cat: tabby,
    siamese, tomcat; dog: labrador, retriever, poodle, terrier, beagle, spaniel, collie, bulldog, husky,
    german shepherd; duck: mallard; flower: rose, tulip, daisy, daffodil, sunflower, lily, orchid; plant: fern, cactus,
    succulent; sofa: loveseat, chesterfield, sectional; chair: armchair, recliner; table: desk; shoe: sneaker, trainer,
    loafer, brogue; hat: cap, beanie, fedora; coat: raincoat, parka, overcoat, anorak; shirt: t-shirt, blouse; trousers:
    jeans, chinos; bag: handbag, backpack, rucksack, tote, satchel; watch: smartwatch, timepiece; clock: timepiece;
    book: paperback, hardback, hardcover, novel, textbook, cookbook; spoon: teaspoon, tablespoon; knife: cleaver,
    penknife; pan: saucepan, wok; glass: wineglass, goblet; brush: hairbrush, paintbrush; saw: handsaw, hacksaw; hammer:
    mallet, sledgehammer; lock: padlock; computer: laptop, pc, macbook; ball: football, basketball, baseball,
    volleyball; car: sedan, hatchback, suv; headphones: earbuds, airpods; keys: keyring, keychain; coin: penny, dime;
    red: crimson, scarlet; blue: navy; white: ivory; purple: violet; backpack: daypack, bookbag, schoolbag;
    umbrella: parasol; sunglasses: dark glasses, aviators; candle: tealight; fridge: icebox; tap: spigot;
    bicycle: pushbike; remote: zapper; bear: teddy bear
""")
# These do not name what their last word does: a hot dog is no dog.
_IDIOMS = """
    allen key; baking sheet; black pepper; bottle cap; bowling pin; candy corn; chili pepper; chilli pepper;
    circuit board; coffee bean; coffee table; cookie sheet; cotton ball; cotton candy; dish soap; drawing pin; egg cup;
    elastic band; field glasses; fire extinguisher; garbage can; garden fork; glue gun; guinea pig; gummy bear; hex key;
    hot dog; ice cream; ice lolly; ironing board; jelly bean; jump rope; key lime; key ring; keyboard keys;
    kitchen roll; licence plate; license plate; light switch; magnifying glass; measuring tape; nail file; number plate;
    palette knife; paper clip; paper towel; peanut butter; piano keys; pine cone; potato chips; power plant;
    rolling pin; rubber band; safety pin; sea horse; shopping cart; sleeping bag; smart glasses;
    soldering iron; spirit level; sweet potato; tape measure; tea bag; teddy bear; toilet paper; toilet roll;
    traffic light; trash can; tuning fork; usb stick; watering can
"""
IDIOMS = tuple(name.strip() for name in _IDIOMS.split(";"))
