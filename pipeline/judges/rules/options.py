"""Which of the options that it was shown a reply chooses, by its letter or its text, at once or after long thought."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from wearbench.pipeline.judges.base import Naming
from wearbench.pipeline.judges.rules.claims import claims
from wearbench.pipeline.judges.rules.declining import Declining
from wearbench.pipeline.judges.rules.mentions import RIVAL, Marked
from wearbench.pipeline.judges.rules.polarity import polarity_of, polarity_of_key
from wearbench.pipeline.judges.text import choices, lexicon, unspaced
from wearbench.pipeline.judges.text import terms as wording
from wearbench.pipeline.judges.text.numerals import ORDINALS, in_digits
from wearbench.pipeline.judges.text.quantities import as_quantity, quantity_at, with_units_joined
from wearbench.scenarios.checks import Key

_LETTER = choices.as_word("[a-z]")
_OPTION = re.compile(rf"\b{_LETTER}\b")
_BY_TEXT = "TEXT"
"""Follows the letter of an option that the reply named by its text."""
_PAIR = re.compile(
    rf"({_LETTER})(?!{_BY_TEXT}) (?:[.:,()] )*(?:(?:an?|the|i|you|my|your) )?({_LETTER}){_BY_TEXT}"
    r"(?! is for\b)(?: \))?"
)
_TURNED_PAIR = re.compile(rf"({_LETTER}){_BY_TEXT} (?:\( (?:option )?)?({_LETTER})\b(?: \))?")
_ANNOUNCES = re.compile(
    r"\b(?:answer|choice|option|match|fit|guess|conclusion|one) (?!letter)(?:\w+ ){0,3}?(?:is|be|:) (?!not|wrong"
    r"|incorrect)"
    r"|\bi (?:\w+ ){0,2}(?:choose|pick|select|go with|going with|say|lean)\b|\bboxed\b|\b(?:that|which) leaves\b"
    r"|\bis (?:the )?(?:correct|best|right answer|answer|closest|most \w+)\b"
    rf"|\b{_LETTER} (?:best )?(?:fits|matches|describes)\b"
)
_CONCLUDES = re.compile(
    r"\b(?:therefore|thus|hence|so(?! (?:is|are|was|do|does) the)|overall|in conclusion|consequently|this means"
    rf"|actually|wait|but only(?= {_LETTER})|(?:gives|makes|comes to)(?= {_LETTER}\W*$))\b"
)
_TAKES_BACK = re.compile(r"[.!?;] (?:(?:no|oh) (?:, )?)?(?:actually|wait|sorry|correction)(?: , no)?\b")
_BY_PLACE = re.compile(rf"\bthe ({'|'.join(ORDINALS)}|last) (?:option|choice|answer|one(?=[.!]?$))", re.IGNORECASE)
_TAG = re.compile(r"</?\w+>")
MAX_WORDS_OF_AN_OPENING_ANSWER = 6
_IS_OUT = re.compile(
    rf"\b{_LETTER} (?:(?:and|or|,) (?:the )?{_LETTER} )*[:,]? ?(?:\w+ ){{0,2}}?"
    r"(?:not|no|never|wrong|incorrect|out|eliminated|unlikely|too|would (?:require|need|mean|imply))\b"
    rf"(?! (?:an? |the |option )?{_LETTER})"
)
_OF_ANOTHER_THING = re.compile(r"(?:and |but )?(?:the|your) \w+ (?:is|are|was|were|has|had)\b|it has (?:a few|some)\b")
_IS_DESCRIBED = re.compile(rf"the {_LETTER} (?:only |just )?has\b")
_LANDMARK = re.compile(
    rf"\b(?:(?:past|next to|beside|out of) (?:an?|the) (?:\w+ )?|resembles ){_LETTER}(?: and {_LETTER})?"
)
_STAYS = re.compile(rf"(?:(?:the )?{_LETTER} (?:, )?(?:and )?)+(?:\w+ )?(?:stay|remain|unchanged|unmoved)")
_DENIES = re.compile(r"\b(?:not|no|never|absent|missing)\b")
_SLIGHT = lexicon.ARTICLES | {"i", "you", "my", "your"}
"""An option's "I" is the reply's "you"."""
_NO_CASE = Naming((), "", "", "", None, Key(), "")


def chosen(reply: str, options: Sequence[str], question: str) -> set[int]:
    """The places of the options that a reply stands by. There are several if it guesses, or contradicts itself."""
    if exact := {place for place, option in enumerate(options) if _bare(option) == _bare(reply)}:
        return {min(exact)}
    reply = _with_places_as_letters(reply, options)
    text = _with_options_marked(_TAG.sub(" ", re.sub("(?i)<answer>", "\nAnswer: ", reply)), options)
    clash = {one for pair in _PAIR.findall(text) if len(set(pair)) > 1 for one in pair}
    if clash and (_PAIR.match(text.lstrip("( ")) or len(_OPTION.findall(text.replace(_BY_TEXT, ""))) == 2):
        return _places(clash)
    text = _TURNED_PAIR.sub(_as_one, _PAIR.sub(_as_one, text)).replace(_BY_TEXT, "")
    listed: set[str] = set()
    for passage in _passages(text, question):
        found = _stood_by(_without_the_rejected(passage, question))
        if len(found) == 1 or (found and " or " in passage):
            return _places(found)
        listed = listed or found
    if listed:
        return _places(listed)
    if len(shortened := {at for at, one in enumerate(options) if _is_short_for(reply, one)}) == 1:
        return shortened
    said = polarity_of(Declining.of(reply).rest, question)
    return {place for place, option in enumerate(options) if said is not None and polarity_of_key(option) == said}


def _bare(text: str) -> str:
    return wording.plain(text).strip(" \n.!\"'")


def _with_places_as_letters(reply: str, options: Sequence[str]) -> str:
    """A reply with "option B" for "the second option". Where the options have ordinals, "2nd" is spelt as there."""
    if not {"last", *ORDINALS}.isdisjoint(wording.tokens(" ".join(options))):
        spelt = {str(value): word for word, value in ORDINALS.items()}
        return re.sub(r"\b(\d+)(?:st|nd|rd|th)\b", lambda found: spelt.get(found[1], found[0]), reply)

    def lettered(found: re.Match[str]) -> str:
        return f"option {ascii_lowercase[(ORDINALS.get(found[1].lower(), len(options)) - 1) % 26].upper()}"

    return _BY_PLACE.sub(lettered, reply)


def _is_short_for(reply: str, option: str) -> bool:
    """Whether a reply is some of an option's words and no others, as "the remote" is of "Remote control"."""
    said = set(_form(wording.tokens(reply)))
    return bool(wording.content_stems(reply)) and said < set(_form(wording.tokens(option)))


def _places(letters: set[str]) -> set[int]:
    return {ascii_lowercase.index(letter[-1]) for letter in letters}


def _as_one(pair: re.Match[str]) -> str:
    return pair[1] if pair[1] == pair[2] else pair[0]


def _words(text: str, letters: Sequence[str]) -> list[str]:
    """A text's tokens, in which the letter of an option is a word that cannot be taken for "a"."""
    spelt = _OPTION.sub(lambda one: one[0] if one[0] in letters else one[0][-1], choices.with_letters_as_words(text))
    return wording.tokens(with_units_joined(in_digits(wording.plain(spelt))))


def _form(words: Sequence[str]) -> tuple[str, ...]:
    stems = tuple(wording.stem(word) for word in words if word[-1].isalnum() and word not in _SLIGHT)
    return ("to", stems[1]) if stems in (("on", "left"), ("on", "right")) else stems


def _with_options_marked(reply: str, options: Sequence[str]) -> str:
    """The reply's tokens, with a letter in the place of each option's text. The longest text counts."""
    letters = list(map(choices.as_word, ascii_lowercase[: len(options)]))
    named = [_words(unspaced.spaced(option, options), letters) for option in options]
    forms = {_form(words): letter for words, letter in zip(named, letters, strict=True)}
    amounts = {letter: amount for words, letter in zip(named, letters, strict=True) if (amount := as_quantity(words))}
    # An option may itself be a refusal, such as "Cannot be determined".
    kept = reply if any(Declining.of(option).declines for option in options) else Declining.of(reply).rest
    words, marked, start = _words(unspaced.spaced(kept, options), letters), [], 0
    longest = max(map(len, named)) + 2
    while start < len(words):
        runs = (words[start:end] for end in range(min(start + longest, len(words)), start, -1))
        run = next((one for one in runs if _form(one) in forms and _may_be_a_name(one)), words[start : start + 1])
        letter = forms.get(_form(run)) if _may_be_a_name(run) else None
        if len(run) == 1 and (said := quantity_at(words[start : start + 2])) and amounts:
            met = [one for one, amount in amounts.items() if amount.is_met_by(said[0])]
            run, letter = words[start : start + said[1]], met[0] if len(met) == 1 else None
        start += len(run)
        if run in (["no"], ["right"]) and words[start : start + 1] and _is_a_modifier(run[0], words[start]):
            letter = None
        # Where options are letters, "B. D" gives the place and then the text.
        if run[0] in letters and len(run) == 1 and _form(words[start + 1 : start + 2]) in forms:
            letter = None if forms[_form(words[start + 1 : start + 2])] == run[0] else letter
        marked.append(letter + _BY_TEXT if letter else " ".join(run))
    return " ".join(marked)


def _may_be_a_name(run: Sequence[str]) -> bool:
    is_whole = run[0][-1].isalnum() and run[-1][-1].isalnum() and not {".", ";"} & set(run[:-1])
    return is_whole and not {run[0], run[-1]} & _SLIGHT


def _is_a_modifier(word: str, after: str) -> bool:
    """Whether this is the "no" of "no room", or the "right" of "the right answer"."""
    return (
        after.isalnum()
        if word == "no"
        else after in ("answer", "option", "choice", "now", "in", "next", "there", "after", "by")
    )


def _passages(text: str, question: str) -> Iterator[str]:
    """The parts that may hold the choice, with the likeliest first."""
    text = re.sub(r"(?<=:) ;|(?<=answer) ;|(?<=\bis) [:;]", " :", text).replace(": :", ":")
    named = [one.strip() for one in re.split(r"(?<= [.!?;]) ", text) if _OPTION.search(one)]
    *taken_back, standing = _TAKES_BACK.split(text)
    if taken_back and len(_OPTION.findall(standing)) == 1:
        yield standing
    for sentence in reversed(named):
        if found := _ANNOUNCES.search(sentence):
            yield sentence[sentence.rfind(" , ", 0, found.start()) + 1 :]
    for sentence in reversed(named):
        if found := _CONCLUDES.search(sentence):
            yield sentence[found.end() :]
    alone = [one for one in named if re.fullmatch(rf"(?:\W|option )*{_LETTER}\W*", one)]
    if alone:
        yield " or ".join(_OPTION.findall(" ".join(alone)))
    yield from _closest_to(question, named)
    # A reply that opens with its answer goes on to explain it. Any other works towards its answer.
    if named and text.startswith(named[0]):
        asked = wording.content_stems(question)
        first, last = (len(asked & wording.content_stems(one)) for one in (named[0], named[-1]))
        is_short = len(named[0].split()) <= MAX_WORDS_OF_AN_OPENING_ANSWER and not _IS_DESCRIBED.match(named[0])
        if first > last or is_short:
            yield named[0]
    yield from reversed(named)


def _closest_to(question: str, sentences: Sequence[str]) -> list[str]:
    """The only clause that names an option and takes up the question's words, where the others are of other things."""
    clauses = [part for one in sentences for part in re.split(r" , (?=and |but )", one) if _OPTION.search(part)]
    asked = wording.content_stems(question)
    close = [one for one in clauses if asked & wording.content_stems(one)]
    are_apart = all(_OF_ANOTHER_THING.match(one) for one in clauses if one not in close)
    return close if len(close) == 1 < len(clauses) and are_apart else []


def _without_the_rejected(passage: str, question: str) -> str:
    """A passage less the options that it rules out. Where the question is what is not so, a denial is the choice."""
    asked = " ".join(wording.tokens(question))
    if re.search(r"^(?:which|what)\b.*\b(?:not|never|except)\b", asked) and _DENIES.search(passage):
        clauses = [clause for clause in re.split(r"[.;,]|\b(?:but|while)\b", passage) if _DENIES.search(clause)]
        if denied := _OPTION.findall(re.sub(rf"{_LETTER} is (?:wrong|incorrect)", "", " ".join(clauses))):
            return " and ".join(denied)
    if _OPTION.search(rest := _LANDMARK.sub("", passage)):
        passage = rest
    passage = _IS_OUT.sub(lambda found: _OPTION.sub("it", found[0]), passage)
    is_about_change = re.search(r"\b(?:chang|mov|differ)", asked) and re.match(r"(?:which|what)\b", asked)
    return _STAYS.sub(lambda found: _OPTION.sub("it", found[0]), passage) if is_about_change else passage


def _stood_by(passage: str) -> set[str]:
    """The options that a passage asserts, or else those that it offers as guesses."""
    stances = {}
    for letter in set(_OPTION.findall(passage)):
        marked = Marked(_OPTION.sub(RIVAL, re.sub(rf"\b{letter}\b", "CURRENT", passage)), {"current": letter})
        stances[letter] = {claim.stance for claim in claims(marked, _NO_CASE) if claim.side}
    if any("guessed" in found for found in stances.values()):
        return {letter for letter, found in stances.items() if found != {"denied"}} if len(stances) > 1 else set()
    stated = {letter for letter, found in stances.items() if found & {"stated", "placed"}}
    return stated or {letter for letter, found in stances.items() if "passing" in found and len(stances) == 1}
