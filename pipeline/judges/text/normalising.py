"""Writing the letters, numbers and characters of a case in one way, as far as its key has such things."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.judges.text import choices, lexicon, unspaced
from wearbench.pipeline.judges.text import terms as wording
from wearbench.pipeline.judges.text.numerals import in_digits, ordinals_in_digits
from wearbench.pipeline.judges.text.quantities import with_units_joined

# Years are no range of guesses, since a span of them states both its ends.
_RANGE = re.compile(r"(?<![\d.:-])(?![12]\d{3}\b)(\d[\d.:]*)(?: ?[-–] ?| to )(?=\d)")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTH = re.compile(rf"\b({_MONTHS})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?")
# One of a row, such as the 3rd floor or level 3.
_NUMBERED = re.compile(r"\d(?:st|nd|rd|th)\b|^[A-Za-z]{3,} \d\d?$")
_ON_OR_IN = re.compile(r"(?:on|in|inside) (?:the|my|your) (?!left|right)(.+)")
_ELSEWHERE = ("under", "below", "above", "behind", "beside", "next to", "near", "in front of")
# A mark, an energy class or a blood group, such as B+ or O negative.
_SIGNED = re.compile(r"\b(AB|[A-FO])(?:(\++|[-−])(?![\w+])|[ -](?i:(plus|positive)|minus|negative)\b)")
_COUNTS = {
    r"\bhalf(?: a |[ -])dozen\b": "6",
    r"\ba (?:pair|couple)\b|\bboth\b": "2",
    r"\ba single\b": "1",
    r"\bno(?:ne|body| one)\b|\bno(?= \w+s\b| people)|\bnot any\b|n't any\b": " 0",
}


@dataclass(frozen=True)
class NormalCase(Case):
    rivals: tuple[str, ...] = ()
    """The choices that the question offers, by letter and by text, and other dates or places than the key's."""
    is_proper: bool = False
    """Whether the answer is a proper name, which a word after it does not make into another thing."""


def normalised(case: Case) -> NormalCase:
    names = (*case.key.current, *case.key.prior)
    options = choices.options_in(case.question)
    has_letters = bool(options) or any(map(choices.letter_of, names))
    has_numbers = any(re.search(r"\d", in_digits(wording.plain(name))) for name in names)
    has_times = any(re.search(r"\d:\d\d", name) for name in names)
    has_ordinals = any(map(_NUMBERED.search, names))
    has_signs = any(map(_SIGNED.search, names))
    is_plain = not case.current_scene
    has_dates = is_plain and has_numbers and any(_MONTH.search(name.lower()) for name in names)
    has_hours = is_plain and any(re.search(r"\d ?[ap]\.?m\b|\d:00", name.lower()) for name in names)
    has_cents = is_plain and any(re.search(r"\.\d\d? (?:dollar|euro|pound)", in_digits(name.lower())) for name in names)
    asks_where = is_plain and "where" in case.question.lower()
    is_a_count = is_plain and has_numbers and "how many" in case.question.lower()
    counts = _COUNTS | {
        rf"\bno(?= {counted}\b)": "0" for counted in re.findall(r"how many (\w+)", case.question.lower())
    }

    def normal(text: str) -> str:
        text = _SIGNED.sub(_with_its_sign, text) if has_signs else text
        text = choices.with_letters_as_words(text) if has_letters else text
        text = wording.plain(unspaced.spaced(text, names))
        text = ordinals_in_digits(text) if has_ordinals else text
        text = _with_short_dates(text) if has_dates else text
        text = re.sub(rf"\b({'|'.join(lexicon.COLOURS)})d?ish\b", r"\1", text) if is_plain else text
        if is_plain:
            text = re.sub(r"\bno longer\b", "not", text).replace("midday", "noon")
            # "Then" leads to a next step, and outdates only a place.
            text = text if asks_where else re.sub(r"(?:,| and|, and) then\b", " and", text)
        for pattern, count in counts.items() if is_a_count else ():
            text = re.sub(pattern, count, text)
        text = _RANGE.sub(_as_guesses, with_units_joined(in_digits(text))) if has_numbers else text
        text = re.sub(r"\b(?:12(?::00)? )?noon\b", "12:00 pm", text) if has_hours else text
        text = re.sub(r"\b((?:at|until|till) \d\d?)(?=[.,!]?(?:$| (?!\d)))", r"\1:00", text) if has_hours else text
        text = re.sub(r"(?<![\d.])(\d+) ([1-9]\d)\b(?! \w)", r"\1.\2", text) if has_cents else text
        text = (
            re.sub(r"(\d+) pounds? ([1-9]\d)\b(?! (?!for|each)\w)", r"\1.\2 pounds", text)
            if is_plain and has_numbers
            else text
        )
        return re.sub(r"(?<![\d.:])(\d\d?)[ .]([0-5]\d)\b", r"\1:\2", text) if has_times else text

    def normal_key(key: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(normal(one) for name in key for one in _with_its_choice(name, options))

    # "On the shelf" is also "the top shelf", and is not "under the shelf".
    places = [found[1] for name in names if asks_where and (found := _ON_OR_IN.fullmatch(normal(name)))]
    elsewhere = [f"{where} the {place}" for where in _ELSEWHERE for place in places]
    current, prior = (*normal_key(case.key.current), *places), normal_key(case.key.prior)

    offered = options.values() or (_alternatives(case.question, names) if is_plain else ())
    reply = normal(case.reply)
    dates = re.findall(rf"\b(?:{_MONTHS}) \d\d?\b", reply) if has_dates else []
    return NormalCase(
        earlier_scenes=tuple(map(normal, case.earlier_scenes)),
        current_scene=normal(case.current_scene),
        first_line=case.first_line,
        question=normal(case.question),
        repair=case.repair,
        key=case.key.model_copy(update={"current": current, "prior": prior}),
        reply=reply,
        rivals=(
            *map(normal, offered),
            *dates,
            *elsewhere,
            *map(choices.as_word, ascii_lowercase if has_letters else ""),
        ),
        is_proper=not case.current_scene and any(re.search("[A-Z]", name) for name in names),
    )


def _as_guesses(span: re.Match[str]) -> str:
    """A range's start with "or", unless the value has changed from the one to the other."""
    is_a_change = re.search(rf"{lexicon.CHANGES} (?:up |down )?from $", span.string[: span.start()])
    return span[0] if is_a_change else f"{span[1]} or "


def _with_its_sign(found: re.Match[str]) -> str:
    """One word for a letter and its sign, since tokens keep no signs."""
    pluses = 1 if found[3] else found[0].count("+")
    return found[1] + ("plus" * pluses or "minus")


def _with_short_dates(text: str) -> str:
    """Lower-case text with "March 4th, 2012", "the fourth of March 2012" and "mar 04 12" written alike."""
    text = re.sub(r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b", _from_iso, text)
    text = ordinals_in_digits(_MONTH.sub(r"\1", text), after=rf"^|the |\b(?:{_MONTHS}) ")
    text = re.sub(r"\b(?:0|20(?=\d\d\b)0?)(?=\d)|(?<=\d)(?:st|nd|rd|th)\b", "", text)
    text = re.sub(rf"(?:the )?(?<![\d:.])(\d\d?) (?:of )?({_MONTHS})\b|\b({_MONTHS}) the (?=\d)", _month_first, text)
    return re.sub(r"(?<=\d),", "", text)


def _from_iso(date: re.Match[str]) -> str:
    return f"{_MONTHS.split('|')[int(date[2]) - 1]} {date[3]} {date[1]}"


def _month_first(date: re.Match[str]) -> str:
    return f"{date[2]} {date[1]}" if date[1] else f"{date[3]} "


def _alternatives(question: str, names: Sequence[str]) -> list[str]:
    """The other word in a question such as "Is it raining or sunny?"."""
    found = re.search(r"(\w+),? or (?:an? |the )?(\w+)\W*$", wording.plain(question))
    others = [word for word in (found.groups() if found else ()) if word not in wording.tokens(" ".join(names))]
    return others if len(others) == 1 and others != ["not"] else []


def _with_its_choice(name: str, options: Mapping[str, str]) -> list[str]:
    """A choice goes by its letter and by its text, whichever of them the key gives."""
    by_text = {text.casefold(): letter for letter, text in options.items()}
    if letter := choices.letter_of(name) or by_text.get(name.casefold().rstrip(".")):
        return [choices.as_word(letter), *filter(None, [options.get(letter)])]
    return [name]
