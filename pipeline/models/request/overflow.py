"""Telling from an error's words that a request was too long. Servers have no status of their own for it."""

import re

_WORDINGS = (
    r"context.?(?:length|window|size|limit).?(?:has been |is |was )?(?:exceeded|overflow|full)",
    r"(?:exceed|overflow|(?:long|larg|great)er than|too (?:long|large) for).{0,40}context(?!.deadline)",
    r"maximum (?:context|prompt|model|input) length",
    r"(?:prompt|input|conversation|context|request|payload|entity)(?: is| was)?.too.(?:long|large)",
    r"input token count.{0,20} exceeds|input tokens exceed|payload size exceeds|`inputs` tokens \+ `max_new_tokens`",
    r"too many (?:images|input tokens)|at most [1-9]\d* (?:image|audio)|supports up to \d+ images",
    r"maximum (?:number )?of (?:\d+ )?images",
)
_TOO_LONG = re.compile("|".join(_WORDINGS), re.IGNORECASE)


def says_too_long(words: str) -> bool:
    return bool(_TOO_LONG.search(words))
