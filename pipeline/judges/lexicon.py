"""The word lists by which the `local` judge tells a name from the words around it. They are model-written."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the your my his her their our its this that these those some another any several two")
GRAMMAR = DETERMINERS | _words("""
    about above across actually after again against ago all almost alone along alongside already also although am
    among and anymore apparently are around as at atop away back be because been before beforehand behind being below
    beneath beside besides between both but by can certainly clearly close could currently definitely did do does down
    each earlier either else even exactly first for formerly from had has have he here how however i if in indeed
    initially inside instead into is it just last later let like likely may maybe me might more most much must near
    nearby neither never next no nor not now of off ok okay on once one ones only onto or other out outside over
    perhaps please possibly presumably previous previously prior probably quite rather really right same shall she
    should similar since so sorry still such sure than them then there therefore they though through to today together
    too under underneath unless until up upon us versus very was we well were what whatever when where whereas whether
    which while who whose why will with within without would yeah yes yet you
""")
VERBS = _words("""
    appear appears are ate believe belongs bought brought came come comes contain contains cut cuts depicts displays
    features fell fills find fits found get gets give gives go goes gone got guess hang hangs held help helps hold
    holds keep keeps know lay leans left lets lie lies look looks made make makes mean means meant need needs put read
    reads remains remember rests said sat saw say says see seem seems seen set shown shows sit sits stand stands stays
    stood take taken takes tell tells think thought took use uses wait want went work works worn written
""")
COLOURS = _words("beige black blue brown gold golden gray green grey pink purple red silver tan white yellow")
QUALITIES = COLOURS | _words("""
    big blank bright broken ceramic cheap clean clear cold colorful colourful common cotton dark dirty dry empty fat
    fine flat fluffy fresh full fuzzy glass glossy good great half heavy hot huge juicy large leather light little
    long metal metallic narrow new nice old open ordinary oval pale plain plastic pretty raw ready rectangular regular
    ripe round rubber rusty sharp shiny short simple single slim small smooth soft square stainless standard steel
    sturdy sweet tall tasty thick thin tiny typical upright useful warm wet whole wide wood wooden wool
""")
# Nouns that name no rival to a thing: who holds it, what it lies on or in, a part or amount of it, or its class.
BACKDROP = _words("""
    answer background bit bowl bunch camera center centre chunk close-up clove cob color colour container context
    corner counter countertop cube desk device dish display ear edge finger floor food foreground frame front fruit
    gadget grip ground guess half hand head heap image ingredient instrument item kernel kind kitchen leaf leaves loaf
    man middle minute moment object pair palm person photo photograph picture piece pile plate question room scene
    screen second set shelf side sign slice someone something sort stack stuff surface table text thing time tool top
    tray type user utensil vegetable view wedge woman word
""")
# Nouns that leave the thing before them what it was: "onion slices" are onion, and "onion soup" is not.
PARTS = _words("""
    animal bit bulb bunch chunk clove cob color colour core cube device flower fruit half halves head kernel leaf
    leaves pair piece plant set shade slice strip tool toy utensil vegetable wedge
""")
# Names that are more often another part of speech, unless a determiner or an adjective comes first.
HOMONYMS = _words("can saw may left right watch back second present")
NUMBERS = {
    word: str(number)
    for number, word in enumerate(
        [
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "eleven",
            "twelve",
            "thirteen",
            "fourteen",
            "fifteen",
            "sixteen",
            "seventeen",
            "eighteen",
            "nineteen",
            "twenty",
        ],
        start=2,
    )
}

# Each group holds names for one thing. A name of several words also hides its parts: a hot dog is no dog.
_THINGS = """
    sofa, couch, settee; mug, cup, coffee mug, coffee cup, teacup; tv, television, telly, tv set; fridge, refrigerator;
    phone, smartphone, cell phone, mobile phone, mobile, iphone, telephone; laptop, notebook computer, macbook;
    remote, remote control, tv remote, clicker; torch, flashlight; spanner, wrench; tap, faucet; pan, frying pan,
    skillet, frypan; pot, saucepan, cooking pot; stove, cooker, hob, cooktop, stovetop; bin, trash can, garbage can,
    rubbish bin, dustbin, wastebasket, waste bin, trash bin; can, tin, tin can; glasses, spectacles, eyeglasses, specs,
    reading glasses; sunglasses, shades; glass, drinking glass, tumbler; headphones, headset, earphones;
    earbuds, earphones; scissors, shears; pen, ballpoint, biro; eraser, rubber; wallet, billfold, purse;
    handbag, purse; backpack, rucksack, knapsack; sneaker, trainer, running shoe, tennis shoe; sweater, jumper,
    pullover; trousers, pants, slacks; t-shirt, tee; cap, baseball cap; watch, wristwatch; bicycle, bike;
    motorcycle, motorbike; car, automobile; truck, lorry; plane, airplane, aeroplane, aircraft; pram, stroller,
    pushchair; trolley, shopping cart; lift, elevator; aubergine, eggplant; courgette, zucchini; coriander, cilantro;
    corn, sweetcorn, maize; spring onion, scallion, green onion; bell pepper, capsicum, sweet pepper, pepper;
    black pepper, peppercorn; chilli, chili, chile, chilli pepper, chili pepper; beetroot, beet; prawn, shrimp;
    chickpea, garbanzo; biscuit, cookie; crisps, potato chips; fries, french fries; sweets, candy; doughnut, donut;
    yoghurt, yogurt; ketchup, catsup; potato, spud; mandarin, tangerine, clementine, satsuma; kiwi, kiwifruit;
    soda, soft drink, fizzy drink; cutting board, chopping board; tea towel, dish towel; napkin, serviette;
    cling film, plastic wrap; foil, tinfoil; jug, pitcher; sieve, strainer; colander, strainer; spatula, turner;
    tin opener, can opener; washing-up liquid, dish soap; cupboard, cabinet; wardrobe, closet; rug, carpet;
    cushion, pillow; duvet, comforter, quilt; curtain, drape; bookcase, bookshelf; toilet, loo, lavatory;
    toilet paper, toilet roll, loo roll; paper towel, kitchen roll; sink, basin, washbasin; bath, bathtub, tub;
    plaster, band-aid, adhesive bandage; cotton bud, cotton swab, q-tip; nappy, diaper; dummy, pacifier;
    hair dryer, hairdryer, blow dryer; razor, shaver; tissue, kleenex; vacuum, vacuum cleaner, hoover;
    washing machine, washer; peg, clothes peg, clothespin; hanger, coat hanger, clothes hanger; umbrella, brolly;
    tape, sticky tape, adhesive tape, sellotape, scotch tape; tape measure, measuring tape; sticky note, post-it;
    drawing pin, thumbtack, pushpin; notebook, notepad; marker, felt-tip, sharpie; allen key, hex key, allen wrench;
    spirit level, bubble level; spade, shovel; secateurs, pruners, pruning shears; cable, cord; socket, outlet;
    usb stick, flash drive, thumb drive, memory stick, usb drive; light bulb, bulb; mouse, computer mouse;
    controller, gamepad, game controller; speaker, loudspeaker; tablet, ipad; pill, tablet; suitcase, luggage;
    teddy, teddy bear; football, soccer ball; racket, racquet; skipping rope, jump rope; dice, die; tie, necktie;
    banknote, bank note; cat, kitten, kitty, feline; dog, puppy, pup, canine; rabbit, bunny; tyre, tire; grey, gray;
    rock, stone; flowerpot, plant pot, planter; plant, houseplant, pot plant; photo frame, picture frame;
    watering can; hot dog; sweet potato; egg cup; pine cone; ice cream; peanut butter; piano keys; keyboard keys;
    smart glasses; magnifying glass; tea bag; sleeping bag; rolling pin; safety pin; paper clip; coffee table;
    light switch; fire extinguisher; sea horse; guinea pig; tuning fork; garden fork; palette knife; ironing board;
    circuit board; soldering iron; key ring, keychain; key lime; cotton ball; glue gun; nail file; bottle cap
"""
THINGS = tuple(tuple(" ".join(name.split()) for name in group.split(",")) for group in _THINGS.split(";"))
