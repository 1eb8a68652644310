"""The `local` judge of the voice tasks, which matches words and does not weigh their meaning."""

import re

from sacrebleu.metrics import CHRF

from wearbench.base.word_errors import is_unspaced, normalise
from wearbench.pipeline.judges.base import Answer, JudgeInfo, Verdict, VoiceCase
from wearbench.pipeline.judges.wording import plain

_FILLERS = frozenset(
    ["a", "an", "the", "is", "are", "was", "were", "it", "its", "of", "in", "on", "at", "to", "by", "and", "about"]
)
_YES_OR_NO = ("yes", "no")
_DENIALS = frozenset(["not", "never", "no", "neither", "nor", "cannot"])
_IN_CLAUSE = r"(?:(?!\b(?:but|so|because|though|although|and|until|before)\b)(?:[^,.;:!?—]|[.,:]\d))*"
# What a reply rules out: the rest of the clause in "it is not Ottawa", and its start in "Ottawa is not the capital".
_DENIED = re.compile(
    r"(?:^|(?<=[,.;:!?] ))(?:(?!and |which )\S+(?<![,.;:!?]) ){1,4}?"
    r"(?:is|was|are|were)(?:n't| not| never) (?:the|it|right|correct)\b"
    + _IN_CLAUSE
    + r"|(?:\b(?:not(?! only| just)|never|neither|cannot|rather than|instead of)|n't)\b"
    + _IN_CLAUSE
)
# The same in Chinese, where the denial comes first, and in Japanese, where it comes last.
_DENIED_UNSPACED = re.compile(r"(?:不是|不在|[并並]非)[^\W而]*|\b\w*?(?:では|じゃ)(?:な[いくか]|ありません)")
_UNSPACED_YES_OR_NO = frozenset("是对有不否")
_NUMERAL = "[〇零一二两三四五六七八九十百千万亿]"
_MINUS = re.compile(r"(?<![\w.])[-−–][$€£]?(?=\d)")
_BELOW_ZERO = re.compile(r"(?<![-\d.])(\d[\d.]*)((?: \w+){0,2}) below 0\b")
LONG_ANSWER_WORDS = 5
MIN_SHARE_OF_A_LONG_ANSWER = 0.75


class OfflineMatch:
    info = JudgeInfo(
        name="local",
        revision="answer-match-3",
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
    is_a_denial = _DENIALS & set(wanted) or _DENIED_UNSPACED.search(answer)
    stated = set(said if is_a_denial else _words(_DENIED_UNSPACED.sub(" ", _DENIED.sub(" ", plain(reply)))))
    stated |= {word for word in new - _UNSPACED_YES_OR_NO if is_unspaced(word) and _is_inside(word, stated)}
    if any(word not in stated for word in new if any(map(str.isdigit, word))):
        return False
    return len(new & stated) >= len(new) * (MIN_SHARE_OF_A_LONG_ANSWER if len(new) >= LONG_ANSWER_WORDS else 1)


def _is_inside(characters: str, runs: set[str]) -> bool:
    """Whether a run holds these characters in a row, neither negated by a prefix nor as part of a longer number."""
    pattern = f"(?<![不没无非未])(?!(?<={_NUMERAL}){_NUMERAL}){characters}(?!(?<={_NUMERAL}){_NUMERAL})"
    return any(re.search(pattern, run) for run in runs)


def _words(text: str) -> list[str]:
    # Whisper's normaliser drops a minus sign, and whatever stands in brackets.
    signed = _MINUS.sub("minus ", re.sub(r"[()\[\]<>]", " ", text))
    return [word.strip("$€£%.") for word in _BELOW_ZERO.sub(r"-\1\2", normalise(signed)).split()]
