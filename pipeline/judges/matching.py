"""The `local` judge of voice tasks and conversations, which matches words and does not weigh their meaning."""

from sacrebleu.metrics import CHRF

from wearbench.pipeline.judges.base import Answer, JudgeInfo, StepCase, Verdict, VoiceCase
from wearbench.pipeline.judges.rules.naming import match_answer
from wearbench.pipeline.judges.rules.steps import match_step

RULE_VERSION = 5
FOR_VOICE = JudgeInfo(
    name="local",
    revision=f"answer-match-{RULE_VERSION}",
    agreement="an offline answer match, with chrF for translations, and no LLM judge",
)
FOR_STEPS = JudgeInfo(
    name="local",
    revision=f"step-match-{RULE_VERSION}",
    agreement="an offline match of words; of held-out replies, which are model-written and model-labelled, "
    "it passes 297 of 332 right ones and 28 of 332 wrong ones",
)


class OfflineMatch:
    def __init__(self, is_stepwise: bool = False) -> None:
        self.info = FOR_STEPS if is_stepwise else FOR_VOICE

    def judge(self, case: VoiceCase | StepCase) -> Verdict:
        if isinstance(case, StepCase):
            return match_step(case)
        if isinstance(case, Answer):
            reading = match_answer(case)
            label = "correct" if reading.label == "current" else "incorrect"
            return Verdict(label=label, reason=f"Offline answer match: {reading.reason}.")
        share = CHRF(lowercase=True).sentence_score(case.attempt, [case.reference]).score / 100
        return Verdict(label="rated", credit=share, reason="chrF")

    def close(self) -> None:
        """Does nothing, since this judge holds no resources."""
