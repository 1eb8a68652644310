"""The word lists by which the `local` judge tells a name from the words around it. They are model-written."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | _words("your my his her their our its this that these those some another any several two")
GRAMMAR = DETERMINERS | _words("""
    about above across actually after again against ago ah aha ahead all almost alone along alongside already also
    although altogether always am amid among and anymore apparently are around as aside at atop away back be because
    been before beforehand behind being below beneath beside besides between both but by can certainly clearly close
    could currently definitely did do does down each earlier either else even every everything exactly except first for
    formerly from had has have he hello here hey hi him hmm how however i if in indeed initially inside instead into is
    it itself just last later let like likely may maybe me might more most much must myself nah near nearby neither
    never next no nope nor not nothing now of off often oh ok okay on once one ones only onto oops or other out outside
    over per perhaps please plus possibly presumably previous previously prior probably quite rather really right same
    shall she should similar since sir so somewhere sorry still such sure than thanks them then there therefore they
    though through throughout to today together too toward towards uh um under underneath unless until up upon us versus
    very vs was we well were what whatever when where whereas whether which while who whose why will with within without
    would wow yeah yep yes yet you yourself
""")
VERBS = _words("""
    add appear appears are ate believe belongs bought brought buy call came come comes contain contains cook cut cuts
    depicts displays drink eat features fell fills find fits fix found get gets give gives go goes gone got guess hang
    hangs held help helps hold holds hung keep keeps kept know laid lay leans left lets lie lies lit look looks made
    make makes mean means meant need needs pick pour put read reads remains remember rests said sat saw say says see
    seem seems seen send sent set shown shows sit sits spun stand stands stays stood stuck swung take taken takes tell
    tells think thought told took try turn use uses wait want wear went wore work works worn written
""")
# "A glass bottle" is no glass, though "a red bottle" is red.
MATERIALS = _words("cotton glass leather light metal plastic rubber steel wood wool")
QUALITIES = _words("""
    beige black blue brown gold golden gray green grey pink purple red silver tan white yellow
    bent big blank bright broken burnt ceramic cheap classic clean clear cold colorful colourful common cotton dark
    delicious dirty dry electric empty everyday fat fine flat fluffy fresh frozen full fuzzy glass glossy good great
    half handy heavy horizontal hot huge ideal juicy large leather light little long loose metal metallic modern
    narrow new nice old open ordinary oval pale perfect plain plastic portable pretty raw ready rectangular regular
    ripe rotten round rubber rusty sharp shiny short shut sideways simple single slim small smooth soft square
    stainless stale standard steel sturdy sweet tall tasty thick thin tiny torn typical upright upside useful vertical
    warm wet whole wide wood wooden wool wrong
""")
# Nouns that name no rival to a thing: who holds it, a part or amount of it, or its class.
BACKDROP = _words("""
    accessory animal answer appliance background beverage bit bunch camera center centre chunk citrus close-up
    clothing clove cob color colour container context corner creature cube device display ear edge electronics
    equipment finger food footwear foreground frame front fruit furniture gadget garment grip ground guess half hand
    hardware head heap image implement ingredient instrument item kernel kind kitchen leaf leaves loaf machine man
    middle minute moment object packaging pair palm person pet photo photograph picture piece pile produce product
    question room scene screen second set side sign slice snack someone something sort stack stationery stuff supply
    surface text thing time tool top toy type user utensil vegetable vehicle view wedge woman word
    boy child girl lady people wearer
""")
# What a thing lies on or in. "A bowl with corn" names corn, though "a bowl or corn" is a guess.
HOLDERS = _words("""
    bag basket bench bowl box cloth counter countertop desk dish floor mat pan plate pot shelf sink table tray wall
""")
# Nouns that leave the thing before them what it was: "onion slices" are onion, and "onion soup" is not.
PARTS = _words("""
    animal berry bit bottle bulb bunch carton chunk clove cob color colour core cube device ear face figure figurine
    fillet floret flower fruit gas half halves head jar kernel leaf leaves packet pair piece plant pod ring root segment
    set shade slice spear sprig stalk strip tool toy tuber utensil vegetable wedge
""")
# Nor do these, in the answer to a plain question: a "kitchen area" is a kitchen.
SETTINGS = _words("""
    area arrangement brand day design environment finish flavor flavour label logo model pattern room section setting
    shape sky space style type unit variety weather zone indoors outdoors interior location place
""")
OPPOSITES = _words("""
    on/off open/closed open/shut locked/unlocked full/empty clean/dirty wet/dry hot/cold safe/unsafe left/right
    ripe/unripe free/occupied indoors/outdoors inside/outside up/down same/different
""")
# Without these, the rest of a name is another one: Africa is not South Africa.
NAME_PARTS = _words("north south east west northern southern eastern western central new san los las saint st")
# A "robot toy" is a robot, but a "cat toy" is for a cat.
OWNERS = _words("baby cat dog kitten puppy")
COLOURS = _words("beige black blue brown gold gray green grey navy orange pink purple red silver tan teal white yellow")
SHAPES = _words("circular hexagonal oblong oval rectangular round square triangular")
CALENDAR = _words("""
    monday tuesday wednesday thursday friday saturday sunday january february march april june july august september
    october november december tomorrow yesterday noon midnight
""")
# What a reply may speak of without answering: shapes, faults of the picture, and its own manners.
VAGUE = _words("""
    afraid ai angle apologies area assistant blur blurred blurry bright dark darkness detail dim distance focus fuzzy
    glare honestly label lens letter lettering light lighting low motion outline part partly partially patch pattern
    poor print quality reflection resolution sadly shadow shape shot something small surface texture unfortunately
    visible writing thing object item image picture photo
""")
COLOURS_TOO = _words("orange lime lemon peach olive plum cherry cream salmon rose mint chocolate coral lavender")
# These turn the name before them into a comparison, as in "lemon-shaped".
LIKENESSES = _words("colored coloured flavored flavoured ish scented shaped sized themed")
PLURALS_OF_THEIR_OWN = _words("glasses shades shorts specs sweets")
SINGULARS = {"knives": "knife", "leaves": "leaf", "loaves": "loaf", "mice": "mouse", "scarves": "scarf"}
SINGULARS |= {"shelves": "shelf", "feet": "foot", "teeth": "tooth", "geese": "goose"}
CHANGES = "(?:went|gone|goes|moved|turned|shifted|dropped|drops|fell|rose|reduced|switched|changed|changes)"
SPELLINGS = {"tyre": "tire", "tyres": "tires", "grey": "gray", "aluminium": "aluminum", "licence": "license"}
SPELLINGS |= {"st": "street", "rd": "road", "ave": "avenue", "underneath": "under", "beneath": "under"}
# Names that are more often another part of speech, unless a determiner or an adjective comes first.
HOMONYMS = _words("can saw may left right watch back second present")
_NUMBERS = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: str(number) for number, word in enumerate([*_NUMBERS.split(), "eighteen", "nineteen"], start=2)}
NUMBERS |= {word: f"{tens}0" for tens, word in enumerate(_TENS.split(), start=2)}

_NOT_A_NOUN = re.compile(
    r"(?!(?:sw|sl|st|str|spr|th|earr|pudd|ceil|dumpl)ing$|shed|sled|vegetable)"
    r"(?:[a-z]{2,}(?:ing|(?<!e)ed)|[a-z]{3,}(?:(?<![lf])ly|ally|ful|ous|[ai]ble))"
)


def is_noun(word: str) -> bool:
    """Whether a token may be a noun, as far as can be told from the word alone."""
    is_listed = word in GRAMMAR or word in VERBS or word in QUALITIES
    return word[0].isalpha() and not is_listed and not _NOT_A_NOUN.fullmatch(word)


def is_among(word: str, nouns: frozenset[str]) -> bool:
    return word in nouns or word.removesuffix("s") in nouns or word.removesuffix("es") in nouns
