"""The note that a draft leaves on a step whose reply the wearer marked, where that gives no expectation."""

import re

_NOTE = re.compile(r"^(Marked (?:right|wrong))(?:: “.*”|\.)", re.DOTALL)
MAX_QUOTED = 500


def note_of(verdict: str, reply: str) -> str:
    words = " ".join(reply.split())
    return f"Marked {verdict}: “{words[:MAX_QUOTED]}{'…' * (len(words) > MAX_QUOTED)}”"


def is_marked(notes: str | None) -> bool:
    return bool(_NOTE.match(notes or ""))


def without_quote(notes: str | None) -> str | None:
    return notes and _NOTE.sub(r"\1.", notes)
