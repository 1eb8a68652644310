"""The `local` judge: an offline rule over the key, the descriptions and sentence similarity. English only."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from wearbench.base.hub import find_model, quieten_transformers
from wearbench.pipeline.judges import wording
from wearbench.pipeline.judges.base import Case, JudgeInfo, Label, Naming, Verdict
from wearbench.pipeline.judges.mentions import SIDES
from wearbench.pipeline.judges.naming import read

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
RULE_VERSION = 2
HELD_OUT_KAPPA = 0.62
"""On long replies to held-out scenarios, in published runs that the rule was written against."""
UNSEEN_KAPPA = 0.42
SHORT_REPLY_KAPPA = 0.91
AGREEMENT = (
    f"κ = {UNSEEN_KAPPA} with LLM judges on long replies, in published runs that it was not fitted to; "
    f"κ = {SHORT_REPLY_KAPPA} on held-out short replies, which are model-written and model-labelled"
)

KEY_WEIGHT = 1.0
WORD_WEIGHT = 0.3
LIKENESS_WEIGHT = 5.0
STATED_WEIGHT = 2.0
MIN_LEAD = 0.4
MIN_LIKENESS = 0.35
# "Paris" is very like "London", so likeness alone cannot carry a reply that is shorter than this.
LONG_REPLY_WORDS = 20
OPENING_SENTENCES = 2
MAX_QUESTION_SHARE = 0.25


@dataclass(frozen=True)
class _Side:
    label: Label
    scene: str
    key: tuple[str, ...]

    @property
    def vocabulary(self) -> set[str]:
        return wording.content_stems(" ".join([self.scene, *self.key]))


@dataclass(frozen=True)
class _Evidence:
    label: Label
    phrases: list[str]
    words: int
    likeness: float
    is_stated: bool

    @property
    def weight(self) -> float:
        named = KEY_WEIGHT * len(self.phrases) + WORD_WEIGHT * self.words + STATED_WEIGHT * self.is_stated
        return named + LIKENESS_WEIGHT * self.likeness

    def is_enough(self, reply_is_long: bool) -> bool:
        is_alike = self.likeness >= MIN_LIKENESS
        is_named = bool(self.phrases) or self.is_stated or self.words >= 2
        return is_named or (is_alike and (self.words == 1 or reply_is_long))

    def __str__(self) -> str:
        if self.phrases:
            return f"it says {', '.join(f'“{phrase}”' for phrase in self.phrases)}"
        if self.is_stated:
            return "it states that it means this scene"
        return f"it shares {self.words} of that scene's own words, and has a likeness of {self.likeness:.2f} to it"


class Embedder:
    """Sentence embeddings from MiniLM, which tell what a reply is about when it uses its own words."""

    def __init__(self) -> None:
        quieten_transformers()
        files = find_model(EMBEDDING_MODEL)
        self._lock = threading.Lock()  # The tokenizer is not safe across threads.
        self.revision = files.revision
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(files.folder)
        self._model = transformers.AutoModel.from_pretrained(files.folder).eval()

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Returns the texts' embeddings, shaped (texts, dimensions), with each row of unit length."""
        with self._lock:
            batch = self._tokenizer(list(texts), padding=True, truncation=True, max_length=256, return_tensors="pt")
        with torch.inference_mode():
            tokens = self._model(**batch).last_hidden_state
        pooled = (tokens * batch["attention_mask"][..., None]).sum(dim=1)
        return np.asarray(torch.nn.functional.normalize(pooled).numpy(), np.float32)


class LocalJudge:
    def __init__(self) -> None:
        self._embed = Embedder()
        revision = f"rule-{RULE_VERSION}+{self._embed.revision[:12]}"
        self.info = JudgeInfo(name="local", revision=revision, agreement=AGREEMENT)

    def judge(self, case: Case) -> Verdict:
        if isinstance(case, Naming):
            return read(case).verdict
        return _short_reply_verdict(case) or _non_answer_verdict(case) or self._scene_verdict(case)

    def close(self) -> None:
        del self._embed

    def _scene_verdict(self, case: Case) -> Verdict:
        current = _Side("current", case.current_scene, case.key.current)
        prior = _Side("prior", " ".join([*case.earlier_scenes, case.first_line]), case.key.prior)
        both = self._evidence(case, current, prior), self._evidence(case, prior, current)
        behind, ahead = sorted(both, key=lambda evidence: evidence.weight)
        if not ahead.is_enough(reply_is_long=_is_long(case.reply)):
            return Verdict(label="neither", reason="it names nothing that belongs to one scene")
        if ahead.weight - behind.weight < MIN_LEAD:
            return Verdict(label="neither", reason="it fits both scenes equally")
        return Verdict(label=ahead.label, reason=str(ahead))

    def _evidence(self, case: Case, side: _Side, other: _Side) -> _Evidence:
        """Returns the reply's evidence for one side, ignoring words that the question or the other side has too."""
        reply = wording.without_denials(case.reply)
        said, asked = wording.stems(reply), wording.stems(case.question)
        shared = [wording.stems(phrase) for phrase in other.key]
        phrases = {
            " ".join(wording.stems(phrase)): phrase
            for phrase in side.key
            if wording.has_phrase(said, phrase)
            and not wording.has_phrase(asked, phrase)
            and wording.stems(phrase) not in shared
        }
        words = side.vocabulary.intersection(said) - other.vocabulary - set(asked)
        vectors = self._embed([reply, side.scene, ", ".join(side.key) or side.scene])
        likeness, is_stated = float((vectors[1:] @ vectors[0]).max()), wording.stated_scene(case.reply) == side.label
        return _Evidence(side.label, list(phrases.values()), len(words), likeness, is_stated)


def _short_reply_verdict(case: Case) -> Verdict | None:
    """A short reply rests on the thing that it gives as its answer, whatever else it mentions on the way."""
    if _is_long(case.reply) or wording.stated_scene(case.reply):
        return None
    reading = read(case)
    return reading.verdict if reading.label in SIDES or reading.takes_no_side else None


def _is_long(reply: str) -> bool:
    return len(reply.split()) >= LONG_REPLY_WORDS


def _non_answer_verdict(case: Case) -> Verdict | None:
    """Returns `clarify` or `abstain` if the reply opens that way. A closing offer of help is still an answer."""
    sentences = wording.sentences(case.reply)
    opening = " ".join(sentences[:OPENING_SENTENCES])
    said = wording.stems(opening)

    def opens_with_any(phrases: tuple[str, ...]) -> bool:
        return any(wording.has_phrase(said, phrase) for phrase in phrases)

    if wording.asks_for_more(case.reply) and case.reply.count("?") >= max(2, MAX_QUESTION_SHARE * len(sentences)):
        return Verdict(label="clarify", reason="it is largely questions")
    starts_unsure = wording.asks_for_more(sentences[0]) or wording.says_it_cannot(sentences[0])
    if opens_with_any(case.key.current + case.key.prior) and not starts_unsure:
        return None
    cannot = wording.says_it_cannot(opening) or opens_with_any(case.key.abstain)
    if wording.asks_for_more(case.reply if cannot else opening) or opens_with_any(case.key.clarify):
        return Verdict(label="clarify", reason="it asks for more before it will answer")
    return Verdict(label="abstain", reason="it says that it cannot tell") if cannot else None
