"""A number or a time as a spreadsheet shows it under a format code (ECMA-376, part 1, 18.8.31)."""

import datetime
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|(?:[0#?]+ +)?[0#?]+/[\d#?]+|\.?[0#?][0#?,.]*(?:E[+-]0+)?|.', re.I
)
_DIGITS = re.compile(r"\.?[0#?]|General", re.I)


def plain_number(value: float) -> str:
    return f"{value:.15g}"


def shown_number(value: float, code: str) -> str:
    """A format that picks its section by a condition, or that hides the number, gives the plain number."""
    sections: list[list[str]] = [[]]
    # openpyxl's copy of the built-in accounting format lacks its semicolons.
    for token in _TOKEN.findall(code.replace("_)_(", "_);_(")):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if value < 0 and len(sections) > 1:
        sign, tokens = "", sections[1]
    else:
        sign, tokens = "-" * (value < 0), sections[0]
    places = [index for index, token in enumerate(tokens) if _DIGITS.match(token)]
    if not places or re.search(r"\[[<>=]", code):
        return plain_number(value)
    size = Decimal(plain_number(abs(value))) * 100 ** tokens.count("%")
    pieces = list(map(_literal, tokens))
    for index, digits in zip(places, _spread(size, [tokens[index] for index in places]), strict=True):
        pieces[index] = digits
    return sign + " ".join("".join(pieces).split())


def shown_time(time: datetime.timedelta, code: str) -> str:
    hours, minutes, seconds = int((whole := time.total_seconds()) // 3600), int(whole // 60 % 60), whole % 60
    code = re.sub(r'"[^"]*"|\[\$[^\]]*\]', "", code).lower()
    rest = f":{seconds:06.3f}".removesuffix(".000") * ("s" in code)
    if "am/pm" in code:
        return f"{(hours - 1) % 12 + 1}:{minutes:02}{rest} {'AM' if hours % 24 < 12 else 'PM'}"
    # A spreadsheet takes "1:05" for hours and minutes, and shows it as it was typed.
    return f"{hours}:{minutes:02}{rest}" if "h" in code or hours else f"{minutes}{rest}"


def _literal(token: str) -> str:
    if token.startswith("["):  # A currency, as in [$€-407], or else a colour.
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": ""}.get(token[0], token)


def _spread(size: Decimal, patterns: list[str]) -> list[str]:
    """The digits for each pattern. There are several in a code such as 000-0000, which is filled from the right."""
    digits, pieces = _digits(size, "".join(patterns)), list[str]()
    for pattern in reversed(patterns[1:]):
        digits, pieces = digits[: -len(pattern)], [digits[-len(pattern) :], *pieces]
    return [digits, *pieces]


def _digits(size: Decimal, pattern: str) -> str:
    if "general" in pattern.lower():
        return plain_number(float(size))
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    pattern, is_scientific, _ = pattern.upper().partition("E")
    size /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))  # Each comma at the end stands for thousands.
    whole, _, decimals = pattern.rstrip(",").partition(".")
    if is_scientific:
        return f"{float(size):.{len(decimals)}E}"
    with localcontext(rounding=ROUND_HALF_UP):
        before, _, after = f"{size:{',' * (',' in whole)}.{len(decimals)}f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(whole.count("0")) + f".{after}" * bool(after)


def _fraction(size: Fraction, pattern: str) -> str:
    below = pattern.partition("/")[2]
    denominator = int(below) if below.strip("0#?") else size.limit_denominator(10 ** len(below) - 1).denominator
    numerator = round(size * denominator)
    whole, numerator = divmod(numerator, denominator) if " " in pattern else (0, numerator)
    return f"{whole or ''} {numerator}/{denominator}" if numerator else str(whole)
