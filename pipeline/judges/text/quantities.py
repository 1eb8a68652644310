"""Numbers with their units, and whether two of them are the same amount."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Unit(NamedTuple):
    dimension: str
    size: float = 1
    zero: float = 0


# Each dimension's units: a size, and then its names.
_TABLE = {
    "mass": "1e-6 mcg µg μg microgram; 1e-3 mg milligram; 1 g gram gramme; 1e3 kg kilo kilogram; 1e6 tonne; "
    "28.3495 oz ounce; 453.592 lb pound",
    "length": "1e-3 mm millimetre millimeter; 1e-2 cm centimetre centimeter; 1 m metre meter; "
    "1e3 km kilometre kilometer; 0.0254 inch inches; 0.3048 ft foot feet; 0.9144 yd yard; 1609.344 mi mile",
    "volume": "1 ml millilitre milliliter; 10 cl centilitre; 1e3 l litre liter; 4.929 tsp teaspoon; "
    "14.787 tbsp tablespoon; 236.6 cup; 473.2 pint; 3785.4 gallon",
    "duration": "1e-3 ms millisecond; 1 s sec second; 60 min minute; 3600 h hr hour; 86400 day; 604800 week; "
    "2629800 month; 31557600 yr year",
    "speed": "1 kph kmh; 1.609344 mph",
    "energy": "1 cal kcal calorie kilocalorie; 0.239 kj kilojoule",
    "power": "1 w watt; 1e3 kw kilowatt",
    "voltage": "1e-3 mv millivolt; 1 v volt; 1e3 kv kilovolt",
    "frequency": "1 hz hertz; 1e3 khz kilohertz; 1e6 mhz megahertz; 1e9 ghz gigahertz",
    "data": "1e3 kb kilobyte; 1e6 mb megabyte; 1e9 gb gigabyte; 1e12 tb terabyte",
    "pressure": "1 kpa; 100 bar; 6.89476 psi",
    "share": "1 percent",
    "dollars": "1 dollar usd buck; 0.01 cent",
    "sterling": "453.592 gbp quid; 4.53592 p pence",
    **{currency: f"1 {currency}" for currency in ("euro", "yen", "rupee")},
}
_UNITS = {
    # "Pounds" are weight and money alike, so sterling is counted as a mass.
    name: Unit("mass" if dimension == "sterling" else dimension, float(size))
    for dimension, listed in _TABLE.items()
    for size, *names in map(str.split, listed.split(";"))
    for name in names
}
_UNITS |= dict.fromkeys(("c", "celsius", "centigrade"), Unit("temperature"))
_UNITS |= dict.fromkeys(("f", "fahrenheit"), Unit("temperature", 5 / 9, 32))
_UNITS |= {"am": Unit("clock"), "pm": Unit("clock", 1, 12 * 60)}
_PHRASES = {
    r"(?<!\d )(?<!miles )(?<!res )(?<!ers )\ban hour\b": "1 hour",
    r"\b(?:km|kilomet(?:re|er)s?)(?: ?/ ?| per | an )h(?:r|our)?\b": "kph",
    r"\bmi(?:les?)?(?: ?/ ?| per | an )h(?:r|our)?\b": "mph",
    r"\ban? ([a-z]+) and 0\.5\b": r"1 \1 and 0.5",
    r"\bpounds per square inch\b": "psi",
    r"\bper cent\b": "percent",
    r"\b(?:degrees?|deg) +(?=c\b|f\b|celsius|centigrade|fahrenheit)": "",
}
_NUMERAL = re.compile(r"−?\d+(?:\.\d+)?|\d\d?:[0-5]\d")
# A figure that was converted to another system of units has been rounded.
_CONVERTED_WITHIN = 0.01


@dataclass(frozen=True)
class Quantity:
    numeral: str
    unit: Unit | None = None
    is_in_degrees: bool = False
    """Of no stated scale."""

    @property
    def is_a_time(self) -> bool:
        return ":" in self.numeral

    @property
    def value(self) -> float:
        return float(self.numeral.replace("−", "-"))

    def is_comparable(self, other: "Quantity") -> bool:
        """Whether it could be an answer to the same question. One with no unit may be of any dimension."""
        if self.is_a_time or other.is_a_time:
            return self.is_a_time == other.is_a_time
        if (unit := self.unit or other.unit) and (self.is_in_degrees or other.is_in_degrees):
            return unit.dimension == "temperature"
        return not (self.unit and other.unit) or self.unit.dimension == other.unit.dimension

    def is_met_by(self, said: "Quantity") -> bool:
        if not self.is_comparable(said):
            return False
        if self.is_a_time:
            return not self._minutes().isdisjoint(said._minutes())
        if re.match(r"0\d", self.numeral):  # A code, whose leading zero counts.
            return self.numeral == said.numeral
        if self.unit and said.unit and self.unit != said.unit:
            converted = (said.value - said.unit.zero) * said.unit.size / self.unit.size + self.unit.zero
            is_metric = math.log10(said.unit.size / self.unit.size) % 1 < 1e-9
            return math.isclose(converted, self.value, rel_tol=1e-9 if is_metric else _CONVERTED_WITHIN, abs_tol=1e-9)
        places = min(len(one.numeral.partition(".")[2]) for one in (self, said))
        return self.value == said.value or (places >= 2 and round(self.value, places) == round(said.value, places))

    def _minutes(self) -> set[int]:
        """The minutes of the day that a time may mean."""
        hours, minutes = map(int, self.numeral.split(":"))
        if hours > 12 or hours == 0:
            return {60 * hours + minutes}
        halves = [round(self.unit.zero)] if self.unit and self.unit.dimension == "clock" else [0, 12 * 60]
        return {60 * (hours % 12) + minutes + half for half in halves}


def with_units_joined(text: str) -> str:
    """Return text, whose numbers are in digits, with each unit as one word and each amount in one unit."""
    for pattern, name in _PHRASES.items():
        text = re.sub(pattern, name, text)
    return re.sub(r"(?<![\d.])(\d{1,9}) ([a-z]+)(?: and)? (\d+(?:\.\d+)?)( [a-z]+)?", _as_one_amount, text)


def _as_one_amount(found: re.Match[str]) -> str:
    """Two units of one dimension as the smaller, as in "1 hour 30 minutes", or a half, as in "1 hour and 0.5"."""
    larger, smaller = _unit_named(found[2]), _unit_named((found[4] or "").strip())
    if larger and smaller and larger.dimension == smaller.dimension and larger.size > smaller.size:
        return f"{int(found[1]) * larger.size / smaller.size + float(found[3]):.10g}{found[4]}"
    return f"{found[1]}.5 {found[2]}{found[4] or ''}" if larger and found[3] == "0.5" and not smaller else found[0]


def _unit_named(name: str) -> Unit | None:
    return _UNITS.get(name) or (_UNITS.get(name[:-1]) if name.endswith("s") and len(name) > 2 else None)


def unit_symbol(word: str) -> str:
    """One name for all those of a unit, such as "min" for "minutes". Any other word is left as it is."""
    unit = _unit_named(word)
    return next(name for name, one in _UNITS.items() if one == unit) if unit else word


def quantity_at(words: Sequence[str]) -> tuple[Quantity, int] | None:
    """The quantity that these tokens start with, and how many of them it takes."""
    if not (words and _NUMERAL.fullmatch(words[0])):
        return None
    name = "".join(words[1:2])
    unit = _unit_named(name)
    is_in_degrees = name in ("degree", "degrees")
    return Quantity(words[0], unit, is_in_degrees), 1 + bool(unit or is_in_degrees)


def as_quantity(words: Sequence[str]) -> Quantity | None:
    """The quantity that is all of a key's entry, if it is one."""
    found = quantity_at(words)
    return found[0] if found and found[1] == len(words) else None
