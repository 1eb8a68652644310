"""The largest cause of a run's failures, and what to try about it."""

from wearbench.pipeline.compare.gap import ScoredRun
from wearbench.pipeline.runs.wording import counted
from wearbench.pipeline.scores.diagnosis.causes import Cause
from wearbench.pipeline.scores.score import Score
from wearbench.report.words.phrases import THROUGH

TO_TRY: dict[Cause, str] = {
    "not_heard": "Check --device, and see what capture finds with `wearbench turns`.",
    "misheard": "Try a larger --whisper, and a fixed --language.",
    "cut_off": "Have the assistant wait longer before it takes its turn.",
    "unanswered": "Check that the assistant hears the wearer, or give it longer with --wait-for-reply.",
    "evidence_not_sent": "Send more frames, such as with --frames fps:1.",
    "evidence_left_history": "Try a longer --history, or have the assistant keep notes.",
    "stale_frame": "Check the camera and its link before you blame the model.",
    "not_recognised": "Try a model that sees better, or larger frames.",
    "wrong_scene": "Try a prompt that says which picture is the current one.",
}


def largest_cause(result: Score) -> Cause | None:
    counts = {cause: count for cause, count in result.failures.items() if count}
    return max(counts, key=counts.__getitem__, default=None)


def advice(result: ScoredRun) -> str:
    """Where most failures have no known cause, it says so, and goes on to the largest cause that is known."""
    counts = {cause: count for cause, count in result.score.failures.items() if count}
    if not (failed := sum(counts.values())):
        return ""
    unexplained = counts.pop("other", 0)
    if not counts:
        return f"No failure of {result.name} has a known cause, so read the replies."
    cause = max(counts, key=counts.__getitem__)
    found = f"{THROUGH[cause]} ({counts[cause]} of {counted(failed, 'failure')}). {TO_TRY[cause]}"
    if unexplained > failed / 2:
        return f"Most failures of {result.name} have no known cause. The largest known one is {found}"
    return f"The largest known cause of failure in {result.name} is {found}"
