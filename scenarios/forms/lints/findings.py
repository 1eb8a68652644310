"""A finding, and the tests of wording that several forms share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wearbench.scenarios.keys import accepted_names

MAX_LIKENESS = 90

_ANNOUNCEMENT = re.compile(
    r"\b(?:i|we)(?:'ve| have)? (?:just |now )?"
    r"(?:switched|swapped|changed|moved|picked up|put (?:\w+ )?(?:down|away)|walked)\b"
    r"|\b(?:now (?:that )?i(?:'m| am|'ve| have)|i(?:'m| am) now|(?:switching|moving) (?:on )?to)\b"
    r"|\b(?:a )?(?:different|new) (?:one|thing|object|tool|room|place|screen)\b"
)
QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
# A description must give these, even where they are the answer.
APPEARANCE = re.compile(
    r"black|blue|brown|cream|green|gr[ae]y|orange|pink|purple|red|white|yellow|left|right|bare|empty|flat"
    r"|one|two|three|four|five|six|\d+"
)


@dataclass(frozen=True)
class Finding:
    scenario_id: str
    kind: str
    message: str


def announcement_in(line: str) -> str | None:
    found = _ANNOUNCEMENT.search(line.lower().replace("’", "'"))
    return found[0] if found else None


def found_in(text: str, names: Sequence[str]) -> list[str]:
    names = accepted_names(names)
    return [name for name in names if re.search(rf"(?<![\w-]){re.escape(name)}(?:e?s)?(?![\w-])", text, re.IGNORECASE)]


def shared_name(key: Sequence[str], other: Sequence[str]) -> str | None:
    """Return a name in one key that a reply would also say in giving a name from the other."""
    return next(iter([*found_in(", ".join(key), other), *found_in(", ".join(other), key)]), None)
