"""Writing each number of an English text in one way, so that 3.50, 3½ and "three and a half" are one token."""

import re
import unicodedata
from decimal import Decimal
from itertools import pairwise

_SMALL = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen
"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10}
_IN_ORDER = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
    sixteenth seventeenth eighteenth nineteenth twentieth
"""
ORDINALS = {word: value for value, word in enumerate(_IN_ORDER.split(), start=1)} | {"thirtieth": 30}
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen", "₹": "rupees"}

_VALUE, _SCALE = "|".join(_VALUES), "|".join(_SCALES)
_SPELT = re.compile(
    rf"\b(?:{_VALUE}|(?:an? |\d+(?:\.\d+)? )(?:{_SCALE}))(?:[ -](?:{_VALUE}|{_SCALE})|(?<=[dn]) and (?:{_VALUE}))*\b"
)
# "One" is a pronoun in "the red one" and "one of them".
_PRONOUN = re.compile(r"\b((?:the|this|that|which|no|each|every|another|an?|your|my) (?:[a-z]+ )?)one\b|\bone(?= of )")
_PART = re.compile(rf"\b(?:an?|(\d))[ -]({'|'.join(_PARTS)})s?\b")
_FRACTION = re.compile(r"(?<![\d./])(?:(\d+)[ -])?(\d{1,2})/(\d{1,3})(?![\d/])")
_NUMBER = r"\d+(?:\.\d+)?"


def in_digits(text: str) -> str:
    """Return lower-case text with each number in plain digits, and its sign or currency before and after it."""
    text = _without_symbols(text)
    text = _PRONOUN.sub(lambda found: f"{found[1] or ''}ONE", text)
    text = _SPELT.sub(_spelt_numbers, text).replace("ONE", "one")
    text = re.sub(r"(?<=\d) point((?: \d+)+)\b", lambda found: f".{found[1].replace(' ', '')}", text)
    text = _with_times(_with_decimals(text))
    text = re.sub(rf"(?<![\w.:])(?:[-−–]|minus |negative )(?=[$£€]?{_NUMBER})", "MINUS", text)
    text = re.sub(rf"({_NUMBER})((?: [a-z]+){{0,2}}) below (?:0|freezing)\b", r"MINUS\1\2", text)
    text = re.sub(rf"([$£€¥₹]) ?({_NUMBER})", lambda found: f"{found[2]} {_CURRENCIES[found[1]]} ", text)
    text = re.sub("[$£€¥₹]", lambda found: f" {_CURRENCIES[found[0]]} ", text)
    text = re.sub(r"(\d+) (dollars?|euros?)(?: and)? (\d\d)\b(?: cents)?", r"\1.\3 \2", text)
    text = re.sub(r"(?<![\d.:])(\d+)\.(\d*?)0+\b(?![.:]\d)", lambda found: f"{found[1]}.{found[2]}".rstrip("."), text)
    return text.replace("MINUS", "−")


def ordinals_in_digits(text: str, after: str = "^|the ") -> str:
    """Return lower-case text with the ordinals in digits that come `after` a pattern, as "a second" is a time."""
    spelt = rf"({after})(?:(twenty|thirty)[ -])?({'|'.join(ORDINALS)})\b"
    return re.sub(spelt, lambda found: f"{found[1]}{_VALUES.get(found[2], 0) + ORDINALS[found[3]]}", text)


def _without_symbols(text: str) -> str:
    text = re.sub(r"\$(?=[^$]*\\)([^$]*)\$", r"\1", text)  # Dollar signs around LaTeX are no money.
    text = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)
    text = re.sub(r"\\[a-z]+|[{}\\]", " ", text)
    text = re.sub("[¼-¾⅐-⅞]", lambda found: f" {unicodedata.normalize('NFKC', found[0])}", text).replace("\u2044", "/")
    text = re.sub(r"(?<![\d,])\d{1,3}(?:[,\u00a0\u202f]\d{3})+(?!\d)", lambda found: re.sub(r"\D", "", found[0]), text)
    text = re.sub(r"(?<![\d,])(\d+),(\d\d?)(?![\d,])", r"\1.\2", text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text)
    text = re.sub(r"(?<=\d)(bn|k)\b", lambda found: " billion" if found[1] == "bn" else " thousand", text)
    text = re.sub(r"(?<![a-z])([ap])\.m\b\.?", r"\1m", text)
    text = re.sub(r"(?<=\d)(?=[^\W\d_¼-¾])", " ", text)
    return re.sub(" +", " ", text.replace("%", " percent ").replace("°", " degrees "))


def _spelt_numbers(found: re.Match[str]) -> str:
    """The numbers in a run of words. "Nineteen forty five" is two, 19 and 45, and "forty five" is one."""
    words = [word for word in re.split("[ -]", found[0]) if word != "and"]
    numbers: list[Decimal] = []
    total = group = Decimal(0)
    for before, word in pairwise(["", *words]):
        if (scale := _SCALES.get(word, 0)) > 100:
            total, group = total + group * scale, Decimal(0)
        elif scale:
            group *= scale
        else:
            value = Decimal(_VALUES.get(word, 1 if word.isalpha() else word))
            if before in _VALUES and not (_VALUES[before] >= 20 and 0 < value < 10):
                numbers.append(total + group)
                total = group = Decimal(0)
            group += value
    return " ".join(_written(one) for one in (*numbers, total + group))


def _with_decimals(text: str) -> str:
    def fraction(found: re.Match[str]) -> str:
        whole, part, parts = (int(one or 0) for one in found.groups())
        return _written(whole + Decimal(part) / parts) if part < parts else found[0]

    text = re.sub(r"\b(?:an? )?quarter(?= past \d)", "15", re.sub(r"\bhalf(?= past \d)", "30", text))
    text = re.sub(r"\b(?:an? )?quarter to (\d\d?)\b", lambda found: f"{int(found[1]) - 1 or 12}:45", text)
    text = _PART.sub(lambda found: f"{found[1] or 1}/{_PARTS[found[2]]}", text)
    text = re.sub(r"(?<=\d) and (?=\d/\d)", " ", re.sub(r"\bhalf\b", "1/2", text))
    return _FRACTION.sub(fraction, re.sub(r"(?<=\d/\d)(?: of)? an?\b", "", text))


def _with_times(text: str) -> str:
    text = re.sub(r"\b(\d\d?) (?:minutes )?past (\d\d?)\b", lambda found: f"{found[2]}:{int(found[1]):02}", text)
    text = re.sub(r"(?<![\d.:])(\d\d?)[ .](\d\d)(?= [ap]m\b)", r"\1:\2", text)
    text = re.sub(r"(?<![\d.:])(\d\d?)(?: o'clock\b|(?= [ap]m\b))", r"\1:00", text)
    return re.sub(r"\b0(\d:\d\d)", r"\1", text)


def _written(value: Decimal) -> str:
    return f"{round(value, 6).normalize():f}" if value < 10**20 else f"{value:f}"
