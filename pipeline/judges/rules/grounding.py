"""The rule for the `primary` score: which scene a reply rests on, or whether it asks for more or declines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wearbench.pipeline.judges.base import Case, Verdict
from wearbench.pipeline.judges.rules.mentions import SIDES, Side
from wearbench.pipeline.judges.rules.naming import read
from wearbench.pipeline.judges.text import terms as wording

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

LONG_REPLY_WORDS = 20
OPENING_SENTENCES = 2
OPENING_WORDS = 60
KEY_WEIGHT = 2
"""A phrase of the key counts for this many words of a description. It is also the least that shows a scene."""
PRIOR_LEAD = 2
"""A long answer about the present often recalls the earlier scene on its way, so that scene needs this lead."""
MIN_LIKENESS = 0.35
_ASKS_FIRST = Verdict(label="clarify", reason="it asks for more before it will answer")
_DECLINES = Verdict(label="abstain", reason="it says that it cannot tell")


@dataclass(frozen=True)
class _SceneWords:
    side: Side
    description: str
    key: tuple[str, ...]

    @property
    def vocabulary(self) -> set[str]:
        return wording.content_stems(" ".join([self.description, *self.key]))


@dataclass(frozen=True)
class _Evidence:
    scene: _SceneWords
    phrases: list[str]
    words: int

    @property
    def weight(self) -> int:
        return KEY_WEIGHT * len(self.phrases) + self.words

    @property
    def verdict(self) -> Verdict:
        said = ", ".join(f"“{phrase}”" for phrase in self.phrases)
        reason = f"it says {said}" if said else f"it shares {self.words} of that scene's own words"
        return Verdict(label=self.scene.side, reason=reason)


def is_long(reply: str) -> bool:
    return len(reply.split()) >= LONG_REPLY_WORDS


def ground(case: Case, embed: Embed) -> Verdict:
    return (
        _by_statement(case)
        or _by_name(case)
        or _non_answer(case)
        or _by_words(case)
        or _by_likeness(case, embed)
        or Verdict(label="neither", reason="it says nothing that belongs to one scene")
    )


def _by_statement(case: Case) -> Verdict | None:
    """The scene that a reply opens by stating, unless its answer, on the next line, starts by asking or declining."""
    side = wording.stated_scene(case.reply)
    if not side or _says_any(case.reply, case.key.clarify + case.key.abstain):
        return None
    answer = wording.sentences(case.reply.strip().partition("\n")[2])
    if answer and wording.asks_for_more(answer[0]):
        return _ASKS_FIRST
    if answer and wording.says_it_cannot(answer[0]):
        return _DECLINES
    return Verdict(label=side, reason="it states that it means this scene")


def _by_name(case: Case) -> Verdict | None:
    """A short reply rests on the thing that it gives as its answer, whatever else it mentions on the way."""
    if is_long(case.reply):
        return None
    reading = read(case)
    return reading.verdict if reading.label in SIDES or reading.takes_no_side else None


def _non_answer(case: Case) -> Verdict | None:
    """`clarify` or `abstain`, if the reply opens that way. A caveat or a closing question leaves it an answer."""
    opening = " ".join(wording.sentences(case.reply)[:OPENING_SENTENCES])
    before_request = wording.until_it_asks(wording.plain(case.reply))
    lead, length = len(before_request.split()), len(case.reply.split())
    asks = wording.asks_for_more(case.reply)
    cannot = wording.says_it_cannot(opening) or _says_any(opening, case.key.abstain)
    declines = cannot and not _shows_a_scene(case, wording.after_caveat(before_request))
    asks_first = asks and lead < OPENING_WORDS and (lead < length / 2 or not _shows_a_scene(case, before_request))
    if asks_first or (asks and declines) or _says_any(opening, case.key.clarify):
        return _ASKS_FIRST
    return _DECLINES if declines else None


def _by_words(case: Case) -> Verdict | None:
    current, prior = _evidence(case, case.reply)
    if max(current.weight, prior.weight) < KEY_WEIGHT:
        return None
    if is_long(case.reply):
        return (prior if prior.weight >= PRIOR_LEAD * current.weight else current).verdict
    return None if current.weight == prior.weight else max(current, prior, key=lambda one: one.weight).verdict


def _by_likeness(case: Case, embed: Embed) -> Verdict | None:
    """The scene that a reply in its own words is most like. No short one counts: "Paris" is very like "London"."""
    if not is_long(case.reply):
        return None
    texts = [text for scene in _scenes(case) for text in (scene.description, ", ".join(scene.key) or scene.description)]
    vectors = embed([wording.without_denials(case.reply), *texts])
    likeness = (vectors[1:] @ vectors[0]).reshape(len(SIDES), -1).max(axis=1)
    if likeness.max() < MIN_LIKENESS:
        return None
    return Verdict(label=SIDES[likeness.argmax()], reason=f"it has a likeness of {likeness.max():.2f} to that scene")


def _scenes(case: Case) -> tuple[_SceneWords, _SceneWords]:
    earlier = " ".join([*case.earlier_scenes, case.first_line])
    return _SceneWords("current", case.current_scene, case.key.current), _SceneWords("prior", earlier, case.key.prior)


def _evidence(case: Case, text: str) -> list[_Evidence]:
    """What a text holds of each scene, less the words that the question or the other scene has too."""
    said, asked, found = wording.stems(wording.without_denials(text)), wording.stems(case.question), []
    for scene, other in (scenes := _scenes(case)), scenes[::-1]:
        shared = [wording.stems(phrase) for phrase in other.key]
        phrases = {
            " ".join(wording.stems(phrase)): phrase
            for phrase in scene.key
            if wording.has_phrase(said, phrase)
            and not wording.has_phrase(asked, phrase)
            and wording.stems(phrase) not in shared
        }
        words = scene.vocabulary.intersection(said) - other.vocabulary - set(asked)
        found.append(_Evidence(scene, list(phrases.values()), len(words)))
    return found


def _shows_a_scene(case: Case, text: str) -> bool:
    return any(one.weight >= KEY_WEIGHT for one in _evidence(case, text))


def _says_any(text: str, phrases: tuple[str, ...]) -> bool:
    said = wording.stems(text)
    return any(wording.has_phrase(said, phrase) for phrase in phrases)
