"""Scores a translated dialogue. WearVox's own formula is not published, so this one is an approximation.

score = Σ rating of each aligned turn, halved if its speaker is wrong / (reference turns + invented turns)
"""

from collections.abc import Sequence

from rapidfuzz import fuzz, utils

from wearbench.pipeline.judges.base import Judge, Translation, TurnCounts, Verdict, VoiceCase
from wearbench.pipeline.models.base import Usage
from wearbench.scenarios.checks import DialogueTurn
from wearbench.scenarios.dialogue import Spoken, read_dialogue, speaker_named

WRONG_SPEAKER_SHARE = 0.5
_CREDIT = {"correct": 1.0, "partial": 0.5, "incorrect": 0.0}
# Enough to settle a tie in the words, and no more.
_SAME_SPEAKER_BONUS = 0.05


def grade_dialogue(reference: Sequence[DialogueTurn], reply: str, judge: Judge[VoiceCase]) -> Verdict:
    attempt = read_dialogue(reply)
    pairs = align(reference, attempt)
    verdicts = [judge.judge(Translation(wanted.say, wanted.translation, given.text)) for wanted, given in pairs]
    ratings = [_CREDIT[one.label] if one.credit is None else one.credit for one in verdicts]
    is_right = [_same_speaker(wanted, given) for wanted, given in pairs]
    counts = TurnCounts(
        reference=len(reference),
        missing=len(reference) - len(pairs),
        invented=len(attempt) - len(pairs),
        wrong_speaker=is_right.count(False),
    )
    shares = [1 if right else WRONG_SPEAKER_SHARE for right in is_right]
    earned = sum(rating * share for rating, share in zip(ratings, shares, strict=True))
    credit = earned / (counts.reference + counts.invented)
    used = [one.usage for one in verdicts if one.usage]
    usage = Usage(
        input_tokens=sum(one.input_tokens or 0 for one in used),
        output_tokens=sum(one.output_tokens or 0 for one in used),
        adaptations=tuple(sorted({change for one in used for change in one.adaptations})),
    )
    return Verdict(
        label="rated",
        credit=credit,
        turns=counts,
        thinking="\n\n".join(one.thinking for one in verdicts if one.thinking) or None,
        reason=f"{100 * credit:.1f}%. Turns rated {', '.join(f'{rating:.2f}' for rating in ratings) or 'none'}; "
        f"{counts.wrong_speaker} with the wrong speaker, {counts.missing} missing, {counts.invented} invented.",
        usage=usage if used else None,
    )


def align(reference: Sequence[DialogueTurn], attempt: Sequence[Spoken]) -> list[tuple[DialogueTurn, Spoken]]:
    """Returns the in-order pairing of turns with the highest total word similarity. No judge is involved."""
    # best[n] is the best pairing of the reference so far with the attempt's first n turns.
    best: list[tuple[float, tuple[tuple[DialogueTurn, Spoken], ...]]] = [(0.0, ())] * (len(attempt) + 1)
    for wanted in reference:
        earlier, best = best, best[:1]
        for index, given in enumerate(attempt):
            total, pairs = earlier[index]
            paired = (total + _similarity(wanted, given), (*pairs, (wanted, given)))
            best.append(max(paired, earlier[index + 1], best[index], key=lambda option: option[0]))
    return list(best[-1][1])


def _similarity(wanted: DialogueTurn, given: Spoken) -> float:
    """Returns a turn's similarity to the translation or to its source, so that an untranslated turn aligns too."""
    texts = (wanted.translation, wanted.say)
    words = max(fuzz.ratio(given.text, text, processor=utils.default_process) for text in texts)
    return words / 100 + _SAME_SPEAKER_BONUS * _same_speaker(wanted, given)


def _same_speaker(wanted: DialogueTurn, given: Spoken) -> bool:
    return given.speaker == speaker_named(wanted.speaker)
