"""What an answer key accepts, and the keys that no reply could match."""

import re
from collections.abc import Iterable

# A wrong encoding leaves a symbol in the middle of a word, or two characters in the place of one letter.
_GARBLED = re.compile(r"[^\W\d_][?¡-©«-®¯-³µ¶\xb8¹»-¿÷][a-zß-ÿ]|[ÂÃÅ][\x80-¿]|â€|\ufffd")
COMMAS = ",\u3001\uff0c"
"""Those that part the names in a cell or a stop's key, in Chinese and Japanese too."""
_OR = re.compile(r",? (?:and/or|or|OR) ")
_BETWEEN_NAMES = re.compile(rf"[;|\n]|\s/\s|{_OR.pattern}")
# Two short sides make one word, as in AC/DC, but not in Chinese or Japanese.
_SLASH = re.compile(
    r"(?<=[^\W\d]{2})/(?=[^\W\d]{3})|(?<=[^\W\d]{3})/(?=[^\W\d]{2})|(?<=[\u3040-\u9fff])[/\uff0f](?=[\u3040-\u9fff])"
)
_RATE = re.compile(r"\d ?[^\W\d]+/")
_QUALIFIER = re.compile(r"\s*\(([^()]*)\)")
_NO_NAME = re.compile(r"black|blue|brown|green|gr[ae]y|pink|purple|red|white|yellow|left|right|small|large|big|e?s")


def accepted_names(key: Iterable[str]) -> tuple[str, ...]:
    """Return a key's names, where an entry may list several, as `mug/cup` and `aubergine (eggplant)` do."""
    return tuple(dict.fromkeys(name for entry in key for name in _names_in(entry)))


def _names_in(entry: str) -> list[str]:
    # After a proper name or a number, brackets hold a remark: Paris (France).
    others = [one for one in _QUALIFIER.findall(entry) if not re.search(r"\d", entry) and one.islower()]
    listed = [_QUALIFIER.sub("", entry), *(one for one in others if not _NO_NAME.fullmatch(one))]
    parts = [part.strip() for text in listed for part in _parts_of(text)]
    names = [re.sub(r"^(?:or|either|aka|also) ", "", part) for part in parts if part]
    return names if names and all(len(name.split()) <= 4 for name in names) else [entry]


def _parts_of(text: str) -> list[str]:
    """A comma parts names only on the way to an "or", and a slash does not in a rate such as 60 miles/hour."""
    parts = _BETWEEN_NAMES.split(re.sub(rf", (?=.*{_OR.pattern})", ";", text))
    return [name for part in parts for name in ([part] if _RATE.search(part) else _SLASH.split(part))]


def has_a_name_of_its_own(key: Iterable[str], other: Iterable[str]) -> bool:
    """Whether a reply could give this key's answer without giving the other's too."""
    ours, theirs = ({name.casefold() for name in accepted_names(one)} for one in (key, other))
    return bool(ours - theirs)


def unmatchable(key: Iterable[str]) -> str | None:
    """Return why no reply could match one of a key's entries, if that is so."""
    for entry in key:
        if _GARBLED.search(entry):
            return f"“{entry}”, which looks garbled. Type it again, or name the file's encoding with --encoding"
        if not any(map(str.isalnum, entry)):
            return f"“{entry}”, which has no letter or digit for a reply to match. Write it in words"
    return None
