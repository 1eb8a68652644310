"""Memory: the score by the age of the evidence, and whether the model still had that evidence when it was asked."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean
from typing import Literal

from wearbench.pipeline.config.frame_policy import SESSION_FPS
from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run

AGES_S = (10, 30, 60, 120, 300, 600, 1800, 3600)
"""Where each group of steps ends. Past these, they go by whole hours."""
IN_VIEW_BEFORE_S, IN_VIEW_AFTER_S = 3.0, 0.5
"""A script says only when the answer was last in view, so it is taken to have been there for this long."""
_SAME_CLOCK_S = 1.0

Loss = Literal["evidence_not_sent", "evidence_left_history"]


@dataclass(frozen=True)
class Recall:
    """The steps whose evidence was older than the group before allows, and at most `up_to_s` old."""

    up_to_s: int
    steps: int
    value: float


def memory(run: Run) -> list[Recall] | None:
    credits_: dict[int, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for trial in run.trials:
        if trial.is_scored and (age_s := evidence_age_s(trial, run)) is not None:
            up_to_s = next((one for one in AGES_S if age_s <= one), AGES_S[-1] * math.ceil(age_s / AGES_S[-1]))
            credits_[up_to_s][trial.slot.scenario_id].append(trial.credit)
    groups = sorted(credits_.items())
    return [Recall(up_to_s, len(steps), 100 * fmean(map(fmean, steps.values()))) for up_to_s, steps in groups] or None


def evidence_age_s(trial: Trial, run: Run) -> float | None:
    """How long before its line began a step's answer was last in view."""
    if (evidence_s := _evidence_s(trial, run)) is None or (asked_s := _start_s(trial, run)) is None:
        return None
    return max(round(asked_s - evidence_s, 3), 0)


def lost_evidence(trial: Trial, run: Run) -> Loss | None:
    """Why the model did not have what a step asks about, if it did not."""
    trials, watched = run.playing_of(trial)
    manifest, window = run.manifest, next((one.window for one in trial.exchanges), None)
    polls_s = [poll.polled_s or 0 for poll in watched.polls if not poll.fault] if watched else []
    if window and manifest.poll_s and not any(window.start_s <= time_s <= window.end_s for time_s in polls_s):
        return "evidence_not_sent"
    unit = run.scenarios[trial.slot.scenario_id]
    if unit.stop_ids and not unit.score_class:  # A walk's look back, which is about its first line.
        is_cut = manifest.history is not None and manifest.history < len(unit.stop_ids) - 1
        return "evidence_left_history" if is_cut else None
    if (evidence_s := _evidence_s(trial, run)) is None or (asked_s := _start_s(trial, run)) is None:
        return None

    def shows(start_s: float, end_s: float | None = None) -> bool:
        return start_s <= evidence_s + IN_VIEW_AFTER_S and evidence_s - IN_VIEW_BEFORE_S <= (end_s or start_s)

    def showed_at(time_s: float) -> bool:
        return shows(manifest.degradation.shown_at(time_s) if manifest.degradation else time_s)

    def holds(step: Trial) -> bool:
        if manifest.scene is Scene.FRAMES:
            return any(shows(frame.time_s) for one in step.exchanges for frame in one.frames)
        line, start_s = run.scenarios[step.slot.scenario_id].questions[-1], _start_s(step, run)
        length_s = line.span_s[1] - line.span_s[0] if line.span_s else 0
        return bool(
            manifest.scene is Scene.TEXT and line.scene and start_s is not None and shows(start_s, start_s + length_s)
        )

    if run.takes_own_turns:
        per_s = manifest.frame_policy.fps or SESSION_FPS
        sees = any(one.frames for step in trials for one in step.exchanges)
        lapses = (lapse for step in trials for lapse in step.lapses if lapse.forgot_media)
        if sees and any(evidence_s < lapse.time_s < asked_s for lapse in lapses):
            return "evidence_left_history"
        since_s, until_s = evidence_s - IN_VIEW_BEFORE_S, max(asked_s, evidence_s + IN_VIEW_AFTER_S)
        sent_s = (count / per_s for count in range(max(int(since_s * per_s), 0), int(until_s * per_s) + 1))
        return None if sees and any(map(showed_at, sent_s)) else "evidence_not_sent"
    earlier = takewhile(lambda step: step.slot.scenario_id != trial.slot.scenario_id, trials)
    lines = [step for step in earlier if step.exchanges and step.exchanges[-1].prompt is not None]
    remarks_s = [one.time_s for one in (watched.remarks if watched else ()) if one.time_s < asked_s]

    def start_of(step: Trial) -> float:
        return _start_s(step, run) or 0

    # An hour has hundreds of lines, and only those around the evidence can hold it.
    shown_s = list(filter(showed_at, remarks_s))
    for step in lines[max(bisect_left(lines, evidence_s - IN_VIEW_BEFORE_S, key=start_of) - 1, 0) :]:
        if (start_s := _start_s(step, run)) is None:
            return None
        if holds(step):
            shown_s.append(start_s)
        if min([start_s, *(frame.time_s for frame in step.exchanges[-1].frames)]) > evidence_s + IN_VIEW_AFTER_S:
            break
    last_s = max(shown_s, default=math.inf)
    since = len(lines) - bisect_right(lines, last_s, key=start_of) + sum(time_s > last_s for time_s in remarks_s)
    if holds(trial) or (shown_s and (manifest.history is None or since < manifest.history)):
        return None
    was_sent = bool(shown_s) or any(map(showed_at, polls_s))
    return "evidence_left_history" if was_sent else "evidence_not_sent"


def _evidence_s(trial: Trial, run: Run) -> float | None:
    """The evidence on the clock that the run went by. It keeps its distance from the step before it."""
    unit = run.scenarios.get(trial.slot.scenario_id)
    if unit is None or (evidence_s := unit.evidence_s) is None:
        return None
    timed = ((written_s, step) for step in run.playing_of(trial)[0] if (written_s := _written_s(step, run)) is not None)
    before = list(takewhile(lambda one: one[0] <= evidence_s, timed))
    written_s, step = before[-1] if before else (0, None)
    return evidence_s + ((_start_s(step, run) or 0) - written_s if step else 0)


def _start_s(trial: Trial, run: Run) -> float | None:
    """When a step began. That is the script's own time, unless it has none or the take has another clock."""
    written_s, exchanges = _written_s(trial, run), trial.exchanges[-1:]
    found: Sequence[float] = [
        *(heard.start_s for one in exchanges for heard in one.heard),
        *(one.window.start_s for one in exchanges if one.window),
        *(frame.time_s for one in exchanges for frame in one.frames[-1:] if written_s is None),
    ]
    return found[0] if found and (written_s is None or abs(found[0] - written_s) > _SAME_CLOCK_S) else written_s


def _written_s(trial: Trial, run: Run) -> float | None:
    span_s = run.scenarios[trial.slot.scenario_id].questions[-1].span_s
    return span_s[0] if span_s and math.isfinite(span_s[0]) else None
