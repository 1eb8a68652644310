"""Reading names and descriptions out of a vision model's replies, which follow no format."""

import re

MAX_NAME_WORDS, MAX_NAME_LENGTH = 4, 60
MAX_DESCRIPTION_LENGTH = 400

_JSON_FIELD = re.compile(r'"\w+"\s*:\s*\[?\s*"([^"]*)"')
_LABEL = re.compile(r"^(?:(?:sure|certainly|okay)[!,.] |[-•] |\d[.)] |[\w ]{1,30}: )+", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?。]) ")
_DECLINES = re.compile(
    r"^(?:i'm |i am )?(?:sorry|unable|not sure)\b|\bi (?:can't|cannot|can not|don't|do not)\b"
    r"|^(?:there is |there's )?(?:no|none|nothing|unknown|unclear|unanswerable|n/a)\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"^(?:in (?:the|this) \w+,? )?(?:i (?:think|believe) )?"
    r"(?:(?:it|that|there)'s |i (?:can )?see |(?:the|this|that|these|those|it|they|there)\b.*?\b"
    r"(?:is|are|shows|depicts|features|(?:appears?|seems?) to be|looks? like):? (?:called |probably |likely )?)?"
    r"(?:an? (?:close-up |blurry )?(?:photo|photograph|picture|image|close-up|view) of )?",
    re.IGNORECASE,
)
_HOLDER = re.compile(r"^.*\b(?:hands?|person|someone|man|woman)\b.*?\b(?:holding|holds)(?: up)? ")
# Words that end a noun phrase.
_LINKS = (
    "on|in|inside|with|at|against|near|next|under|over|above|behind|beside|from|for|and|that|which|is|has|made|held"
    "|being|placed|used|filled|sits|sitting|rests|resting|lies|lying|stands|standing|hanging|looking"
)
_AFTER_NAME = re.compile(rf"[,;:.!?(。]| [-—–] | (?:{_LINKS})\b")
_QUALIFIERS = re.compile(
    r"^(?:(?:an?|the|some|one|two|three|several|(?:pair|piece|bunch|set|slice|kind|type)s? of|small|large|big|little"
    r"|old|ripe|fresh|single|round|shiny|dark|bright|pale|clear|black|blue|brown|gold(?:en)?|green|gr[ae]y|orange|pink"
    r"|purple|red|silver|white|yellow|wooden|metal|plastic|ceramic)(?:,| and)? )+"
)
_NO_NAMES = re.compile(r"(?:main )?(?:object|thing|item|picture|image|photo)s?|an?|the|it|this|yes|ok(?:ay)?")
# Alone, these would turn up in replies that name something else.
_VAGUE = frozenset(["can", "control", "set", "top", "piece", "holder", "case", "machine", "up", "one"])
_SUBJECT = r"\b(?:This|It|The (?:main )?object(?: in (?:the|this) \w+)?)"
_OTHER_NUMBER = (("$", ""), (r"(?<=\w\w[^s])s$", ""), (r"(?<=\w\w[hosx])es$", ""), ("ies$", "y"), ("y$", "ies"))


def plain(reply: str) -> str:
    """Return a reply as one line, without markup, a label or the JSON around it."""
    text = found[1] if (found := _JSON_FIELD.search(reply)) else reply
    text = re.sub(r'[*`#"“”]', "", text).replace("’", "'")
    text = re.sub(r"(?<=\w) *\n\s*(?=\S)", ". ", text)
    return _LABEL.sub("", " ".join("".join(one if one.isprintable() else " " for one in text).split()))


def gist(reply: str) -> str:
    """Return a reply's first sentence without its lead-in, such as "The main object is". A refusal has none."""
    sentence = _SENTENCE_END.split(plain(reply)[:MAX_DESCRIPTION_LENGTH])[0]
    return "" if _DECLINES.search(sentence) else _LEAD_IN.sub("", sentence).strip(" .!。")


def names_in(reply: str) -> tuple[str, ...]:
    """Return the names that a reply gives a thing, fullest first: "A black top hat." gives top hat, and hat."""
    phrase = _AFTER_NAME.split(_QUALIFIERS.sub("", _HOLDER.sub("", gist(reply).lower())))[0]
    names = []
    for choice in re.split(r" or |/", phrase):
        words = re.findall(r"\w+(?:['-]\w+)*", _QUALIFIERS.sub("", choice.strip()))
        name = " ".join(words)
        if len(words) <= MAX_NAME_WORDS and len(name) <= MAX_NAME_LENGTH and _is_name(name):
            head = name.partition(" of ")[0].split()[-1]
            names += ["a can" if name == "can" else name, *[head] * (_is_name(head) and head not in _VAGUE)]
    return tuple(dict.fromkeys(names))


def _is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and not _NO_NAMES.fullmatch(text)


def description_in(reply: str) -> str:
    """Return a reply's whole sentences, as far as they fit. A refusal has none."""
    if not gist(reply):
        return ""
    sentences = _SENTENCE_END.split(plain(reply)[:MAX_DESCRIPTION_LENGTH])
    if len(sentences) > 1 and not sentences[-1].endswith((".", "!", "。")):
        sentences.pop()
    text = " ".join(sentences).rstrip(" ,;:")
    return text[:1].upper() + text[1:] + "." * text[-1:].isalnum()


def gives_away(text: str, names: tuple[str, ...]) -> bool:
    return bool(re.search(rf"\b{_any_of(names)}\b", text, re.IGNORECASE))


def without_names(description: str, names: tuple[str, ...]) -> str:
    """Put "object" for a name that ends a plain noun phrase, and drop each sentence that still holds one."""
    noun_phrase = (
        rf"\b(an?|the|this) ((?:(?!(?:{_LINKS}|of|an?|the)\b)[\w-]+(?:,| and)? ){{0,4}}?){_any_of(names)}"
        rf"(?=[.,;]|'s | (?:{_LINKS})\b)"
    )

    def neutral(found: re.Match[str]) -> str:
        article = f"{found[1]}n" if found[1] in ("a", "A") and not found[2] else found[1]
        return f"{article} {found[2]}object"

    sentences = _SENTENCE_END.split(re.sub(noun_phrase, neutral, description, flags=re.IGNORECASE))
    kept = " ".join(sentence for sentence in sentences if not gives_away(sentence, names))
    kept = re.sub(rf"{_SUBJECT} is an object\. ?", "", kept)
    return re.sub(rf"{_SUBJECT} is (an? [^.]*\bobject\b)", r"It is \1", kept)


def _any_of(names: tuple[str, ...]) -> str:
    """Return a pattern for the names, singular or plural, and however they are spaced: chain saw, or chainsaw."""
    words = [re.sub(r"[ -]", "", name.removeprefix("a ")) for name in names]
    forms = dict.fromkeys(re.sub(ending, other, word) for word in words for ending, other in _OTHER_NUMBER)
    return f"(?:{'|'.join('[ -]?'.join(map(re.escape, form)) for form in forms)})(?:e?s)?"
