"""A price that the user gives for a model. It is never stored, so it is no part of what makes two runs the same."""

import datetime
import re
from dataclasses import dataclass

from wearbench.errors import InputError

_RATE = r"(?:\d{1,9}(?:\.\d*)?|\.\d+)"
_PRICE = re.compile(rf"(?P<rates>{_RATE}(?:,{_RATE}){{1,3}})(?:,cached:(?P<cached>{_RATE}))?(?:@(?P<date>.+))?")


@dataclass(frozen=True)
class Price:
    """US dollars for a million tokens. Audio or cached input without a rate of its own costs what other tokens do."""

    input_usd: float
    output_usd: float
    input_audio_usd: float | None = None
    output_audio_usd: float | None = None
    date: datetime.date | None = None
    cached_usd: float | None = None


def read_price(text: str) -> Price:
    """The price in `IN,OUT[,AUDIO_IN[,AUDIO_OUT]][,cached:RATE][@DATE]`."""
    if not (found := _PRICE.fullmatch(text.replace(" ", ""))):
        raise InputError(
            f"--price {text}: is not a price. Write the dollars for a million input tokens and for a million output "
            "tokens, such as 0.15,0.60."
        )
    try:
        date = datetime.date.fromisoformat(found["date"]) if found["date"] else None
    except ValueError:
        raise InputError(f"--price {text}: has no date after the @. Write one as 2026-01-31.") from None
    rates: list[float | None] = [*map(float, found["rates"].split(",")), None, None]
    return Price(
        rates[0] or 0, rates[1] or 0, rates[2], rates[3], date, float(found["cached"]) if found["cached"] else None
    )
