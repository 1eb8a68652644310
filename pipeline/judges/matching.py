"""The `local` judge of the voice tasks, which matches words and does not weigh their meaning."""

import re

from sacrebleu.metrics import CHRF

from wearbench.base.word_errors import normalise
from wearbench.pipeline.judges.base import Answer, JudgeInfo, Verdict, VoiceCase

_FILLERS = frozenset(
    ["a", "an", "the", "is", "are", "was", "were", "it", "its", "of", "in", "on", "at", "to", "by", "and", "about"]
)
_YES_OR_NO = ("yes", "no")
LONG_ANSWER_WORDS = 5
MIN_SHARE_OF_A_LONG_ANSWER = 0.75


class OfflineMatch:
    info = JudgeInfo(
        name="local",
        revision="answer-match-1",
        agreement="an offline answer match, with chrF for translations, and no LLM judge",
    )

    def judge(self, case: VoiceCase) -> Verdict:
        if isinstance(case, Answer):
            if found := next((one for one in case.references if _states(case.reply, one, case.question)), None):
                return Verdict(label="correct", reason=f"Offline answer match: it says “{found}”.")
            return Verdict(label="incorrect", reason="Offline answer match: it holds none of the key's answers.")
        share = CHRF(lowercase=True).sentence_score(case.attempt, [case.reference]).score / 100
        return Verdict(label="rated", credit=share, reason="chrF")

    def close(self) -> None:
        """Does nothing, since this judge holds no resources."""


def _states(reply: str, answer: str, question: str) -> bool:
    said, wanted = _words(reply), _words(answer) or answer.casefold().split()
    if wanted[0] in _YES_OR_NO and (len(wanted) == 1 or re.match(r"\w+[,.]", answer)):
        return next((word for word in said if word in _YES_OR_NO), None) == wanted[0]
    # A reference that restates the question must not be met by a reply that only restates it too.
    new = set(wanted) - _FILLERS - set(_words(question)) or set(wanted) - _FILLERS or set(wanted)
    content = [word for word in said if word in new or word not in _FILLERS]
    stated = {word for before, word in zip(["", *content], content, strict=False) if before != "not" or "not" in new}
    if any(word not in stated for word in new if any(map(str.isdigit, word))):
        return False
    return len(new & stated) >= len(new) * (MIN_SHARE_OF_A_LONG_ANSWER if len(new) >= LONG_ANSWER_WORDS else 1)


def _words(text: str) -> list[str]:
    # Whisper's normaliser drops whatever stands in brackets.
    return [word.strip("$€£%.") for word in normalise(re.sub(r"[()\[\]<>]", " ", text)).split()]
