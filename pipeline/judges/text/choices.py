"""The lettered choices of a question, and where a reply names one by its letter."""

import re
from itertools import pairwise
from string import ascii_uppercase

_MARKER = re.compile(r"(?<![\w'’])\(?([A-Z])\s*[).,:]\s+|(?<![\w'’])\(?([a-z])\)\s*")
# "A" is the article where a word follows it, unless that word could not follow an article.
_ARTICLE = re.compile(r"(?! (?:is|was|because|since|as|or|and|but|not|seems|would|fits|looks)\b) [\w*\"“]")
_LEADS_TO_A_LETTER = re.compile(r"\b(?:option|choice|letter|vitamin|type|grade|answer) $", re.IGNORECASE)


def options_in(question: str) -> dict[str, str]:
    """Each choice's text by its letter in lower case, or none unless the letters run from A to B at least."""
    markers: list[re.Match[str]] = []
    for found in _MARKER.finditer(question):
        if (found[1] or found[2]).upper() == ascii_uppercase[len(markers) % 26]:
            markers.append(found)
    ends = [*(after.start() for _, after in pairwise(markers)), len(question)]
    options = {}
    for marker, end in zip(markers, ends, strict=False):
        text = question[marker.end() : end].strip().partition("\n")[0]
        options[(marker[1] or marker[2]).lower()] = re.sub(r"[\s.,;?]*(?:\bor)?$", "", text)
    return options if len(options) > 1 else {}


def letter_of(name: str) -> str | None:
    """The letter that is all of a key's entry, if it is one."""
    found = re.fullmatch(r"\(?([a-zA-Z])[).]?", name.strip())
    return found[1].lower() if found else None


def as_word(letter: str) -> str:
    """A letter as a word that cannot be taken for "a" or "I"."""
    return f"letter{letter}"


def as_typed(name: str) -> str:
    return name[-1].upper() if name == as_word(name[-1]) else name


def with_letters_as_words(reply: str) -> str:
    def spelt(found: re.Match[str]) -> str:
        before, after = reply[: found.start()], reply[found.end() :]
        starts_a_sentence = not re.search(r"[\w,] [*(]*$", before)
        if found[0] in "Ii" and re.match(r" \w", after):
            return found[0]
        may_be_an_article = found[0] == "a" or (found[0] == "A" and (starts_a_sentence or reply.isupper()))
        if may_be_an_article and _ARTICLE.match(after) and not _LEADS_TO_A_LETTER.search(before):
            return found[0]
        return as_word(found[0].lower())

    words = re.sub(r"(?<![\w'’\\-])(?<!\w\.)[A-Za-z](?![\w'’]|[.-]\w)", spelt, reply)
    return re.sub(rf"\(({as_word('[a-z]')})\)", r"\1", words)
