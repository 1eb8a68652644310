"""The one cause of each failed trial."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import Literal

from wearbench.base.word_errors import words_of
from wearbench.pipeline.config.mode import Speech
from wearbench.pipeline.judges.text.terms import stems
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage import v1
from wearbench.pipeline.scores.answers import answer_class
from wearbench.pipeline.scores.diagnosis.memory import Loss, lost_evidence
from wearbench.pipeline.scores.diagnosis.probes import asked_probe

Cause = Literal[
    "not_heard", "misheard", "cut_off", "unanswered", Loss, "stale_frame", "not_recognised", "wrong_scene", "other"
]

CAUSES: dict[Cause, str] = {
    "not_heard": "line not heard",
    "misheard": "line misheard",
    "cut_off": "wearer cut off",
    "unanswered": "line unanswered",
    "evidence_not_sent": "evidence never sent",
    "evidence_left_history": "evidence had left the history",
    "stale_frame": "stale frame",
    "not_recognised": "thing not recognised",
    "wrong_scene": "wrong scene",
    "other": "other",
}
"""Each cause in words, in the order in which they are tried."""

# A question means the same without these, or with one of them in place of another.
_SLIGHT_WORDS = "a an the this that these those it of to and so now just please okay ok oh well hey"


def cause_of(trial: Trial, run: Run) -> Cause | None:
    """The first of `CAUSES` that fits a failed trial, or None if the trial did not fail."""
    if trial.outcome != "fail":
        return None
    scenario = run.scenarios[trial.slot.scenario_id]
    question = trial.exchange(scenario.judged_turn) or Exchange(turn=0, script="")
    misses = {v1.miss_cause(one) for one in trial.exchanges if one.miss and not one.style}
    probe = asked_probe(trial, scenario)
    label = question.verdict and question.verdict.label
    # A step that gave the right answer, and failed another of its checks, was heard and seen well enough.
    is_astray = answer_class(trial, scenario) != "right"
    is_garbled = is_astray and run.manifest.speech is Speech.WHISPER and _lost_a_word(question)
    loss = lost_evidence(trial, run) if is_astray else None
    fits: dict[Cause, bool] = {
        "evidence_not_sent": loss == "evidence_not_sent",
        "evidence_left_history": loss == "evidence_left_history",
        "not_heard": "not_heard" in misses,
        "cut_off": "cut_off" in misses,
        "unanswered": "unanswered" in misses,
        "misheard": "misheard" in misses or is_garbled,
        "stale_frame": is_astray and _missed_its_view(trial, run),
        "not_recognised": is_astray and probe is not None and not probe.is_passed,
        "wrong_scene": {label, scenario.passing_label} == {"current", "prior"},
        "other": True,
    }
    return next(cause for cause in CAUSES if fits[cause])


def causes_by_scenario(run: Run) -> dict[str, Counter[Cause]]:
    found: dict[str, Counter[Cause]] = defaultdict(Counter)
    for trial in run.trials:
        if cause := cause_of(trial, run):
            found[trial.slot.scenario_id][cause] += 1
    return found


def failures(run: Run) -> dict[Cause, int | None]:
    """How many trials failed for each cause. Without probes, `not_recognised` is unknown."""
    counts = Counter(cause_of(trial, run) for trial in run.trials)
    is_probed = any(probe.verdict for trial in run.trials for probe in trial.probes)
    return {cause: counts[cause] if is_probed or cause != "not_recognised" else None for cause in CAUSES}


def stale_frame_s(trial: Trial) -> float | None:
    """The age of the oldest stale frame that the model was shown."""
    return max((frame.stale_s for one in trial.exchanges for frame in one.frames if frame.stale_s), default=None)


def lacks_a_fresh_frame(trial: Trial) -> bool:
    return any(map(_lacks_a_fresh_frame, trial.exchanges))


def _missed_its_view(trial: Trial, run: Run) -> bool:
    """Whether a picture that the answer rests on was stale. For a window, no picture of it can have come in time."""
    scenario, degradation = run.scenarios[trial.slot.scenario_id], run.manifest.degradation
    if window := next((one.window for one in trial.exchanges), None):
        return degradation is not None and degradation.shown_at(window.end_s) < window.start_s
    needed = (one for one in trial.exchanges if not scenario.step_of(one.turn).may_lack_frame)
    return scenario.evidence_s is None and any(map(_lacks_a_fresh_frame, needed))


def _lacks_a_fresh_frame(exchange: Exchange) -> bool:
    return exchange.lacks_frame or any(frame.stale_s for frame in exchange.frames)


def _lost_a_word(question: Exchange) -> bool:
    """Whether the transcript lacks a word that matters. A word that was only split or joined is not lost."""
    if not question.heard or question.transcript == question.script:
        return False
    said, heard = (words_of(text) for text in (question.script, question.transcript))
    kept = set(stems(" ".join([*heard, *map("".join, pairwise(heard)), _SLIGHT_WORDS])))
    joined = {word for pair in pairwise(said) if "".join(pair) in heard for word in pair}
    return any(not kept.issuperset(stems(word)) for word in said if word not in joined)
