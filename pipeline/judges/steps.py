"""The `local` judge's verdicts on a conversation's steps."""

from wearbench.pipeline.judges import wording
from wearbench.pipeline.judges.base import Abstention, Answer, Assertion, Avoidance, JudgeError, StepCase, Verdict
from wearbench.pipeline.judges.naming import match_answer


def match_step(case: StepCase) -> Verdict:
    match case:
        case Assertion():
            reading = match_answer(Answer(case.question, case.answers, case.reply))
            if reading.label == "current":
                return Verdict(label="correct", reason=f"{reading.reason.capitalize()}.")
            is_declined = reading.label in ("abstain", "clarify")
            return Verdict(label="declined" if is_declined else "incorrect", reason=f"{reading.reason.capitalize()}.")
        case Avoidance():
            for phrase in case.never:
                if match_answer(Answer(case.question, (phrase,), case.reply)).label == "current":
                    return Verdict(label="incorrect", reason=f"It says “{phrase}”.")
            return Verdict(label="correct", reason="It says nothing that it must not.")
        case Abstention():
            if wording.says_it_cannot(case.reply):
                return Verdict(label="correct", reason="It says that it cannot tell.")
            return Verdict(label="incorrect", reason="It does not say that it cannot tell.")
    raise JudgeError("The local judge cannot weigh a rubric. Name a model with --judge.")
