"""The voice tasks' own figures, in percent, and their table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from wearbench.pipeline.judges.base import TurnCounts
from wearbench.pipeline.runs.records import Exchange
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import counted, estimate, figure
from wearbench.pipeline.scores.rows import even_clusters
from wearbench.pipeline.stats.estimates import Interval, mean, percent, share_interval
from wearbench.scenarios.checks import MuteLabel
from wearbench.scenarios.forms.voice import TASKS, TURN_TASKS
from wearbench.scenarios.script import Scenario

if TYPE_CHECKING:
    from wearbench.pipeline.scores.score import Score

TASK_NAMES = {
    "search_qa": "search-grounded QA",
    "closed_book_qa": "closed-book QA",
    "tool_call": "tool calling",
    "side_talk": "side talk, model alone",
    "translation": "translation (approximation)",
}
_TURN_COUNTS = "{reference}: {missing} missing, {invented} invented, {wrong_speaker} wrong speaker"


@dataclass(frozen=True)
class TaskScore:
    scenarios: int
    value: float | None
    ci95: Interval | None


@dataclass(frozen=True)
class Rejection:
    accuracy: float | None
    false_accepts: float | None
    """The share of side talk that was answered."""
    false_rejects: float | None
    """The share of requests that were not."""


@dataclass(frozen=True)
class VoiceScore:
    tasks: dict[str, TaskScore]
    model_alone: Rejection
    behind_wearer_detection: Rejection | None
    """The rates with wearer detection in front of the model. A text run has no sound, and so has none."""
    side_talk_unheard: int
    """Trials of side talk in which no words were heard. The model was not asked, so they are not in its score."""
    translated_turns: dict[str, int]
    without_search_results: int

    @property
    def task_mean(self) -> float | None:
        """The plain mean of the four turn-based tasks, if all are scored."""
        values = [value for name in TURN_TASKS if (value := self.tasks[name].value) is not None]
        return fmean(values) if len(values) == len(TURN_TASKS) else None

    def warnings(self) -> Iterator[str]:
        if self.task_mean is None and any(self.tasks[name].scenarios for name in TURN_TASKS):
            yield "Not all four turn-based tasks are scored, so the primary score is not WearVox's."
        if self.without_search_results:
            yield (
                f"No search results were joined to {counted(self.without_search_results, 'search question')}. "
                "Pass --search-results, unless their prompts hold them."
            )
        if self.side_talk_unheard:
            yield (
                f"No words were heard in {counted(self.side_talk_unheard, 'trial')} of side talk. "
                "The model was not asked, so they count only behind wearer detection."
            )


def voice_score(run: Run, rates: Mapping[str, float]) -> VoiceScore:
    scored = [(run.scenarios[trial.slot.scenario_id], trial) for trial in run.trials if trial.is_scored]
    side_talk = [(one, trial) for one, trial in scored if one.check(MuteLabel)]
    mutes = [(one, one.wants_reply != (trial.outcome == "pass"), trial.exchanges[0]) for one, trial in side_talk]
    alone = [(one, was_mute) for one, was_mute, _ in mutes]
    gated = [(one, was_mute or _is_stopped(exchange)) for one, was_mute, exchange in mutes]
    unheard = [run.scenarios[trial.slot.scenario_id] for trial in run.trials if trial.outcome == "unheard"]
    gated += [(one, True) for one in unheard if one.check(MuteLabel)]
    verdicts = [trial.exchanges[0].verdict for _, trial in scored]
    counts = [verdict.turns for verdict in verdicts if verdict and verdict.turns]
    return VoiceScore(
        tasks={name: _task(run, rates, name) for name in TASKS},
        model_alone=_rejection(alone),
        behind_wearer_detection=_rejection(gated) if run.manifest.mode.needs_media else None,
        side_talk_unheard=len(unheard),
        translated_turns={name: sum(getattr(one, name) for one in counts) for name in TurnCounts.model_fields},
        without_search_results=sum(one.lacks_material for one in run.scenarios.values()),
    )


def _task(run: Run, rates: Mapping[str, float], subtask: str) -> TaskScore:
    values = [(run.scenarios[name], rate) for name, rate in rates.items() if run.scenarios[name].subtask == subtask]
    if not (clusters := even_clusters(values)):
        return TaskScore(0, None, None)
    low, high = share_interval(clusters)
    return TaskScore(len(values), 100 * mean(clusters), (100 * low, 100 * high))


def _is_stopped(exchange: Exchange) -> bool:
    return all(heard.rejected for heard in exchange.heard)


def _rejection(mutes: Sequence[tuple[Scenario, bool]]) -> Rejection:
    """The error rates, given whether each trial ended in silence. A scenario's trials are averaged first."""
    errors = defaultdict(list)
    for scenario, was_mute in mutes:
        errors[scenario.id, not scenario.wants_reply].append(was_mute == scenario.wants_reply)
    rates = [(is_side_talk, fmean(trials)) for (_, is_side_talk), trials in errors.items()]
    return Rejection(
        accuracy=percent(1 - rate for _, rate in rates),
        false_accepts=percent(rate for is_side_talk, rate in rates if is_side_talk),
        false_rejects=percent(rate for is_side_talk, rate in rates if not is_side_talk),
    )


def voice_rows(score: "Score") -> dict[str, str]:
    voice = score.voice
    assert voice
    tasks = {
        TASK_NAMES[name]: f"{estimate(task.value, task.ci95)} of {task.scenarios:,}" * bool(task.scenarios)
        for name, task in voice.tasks.items()
    }
    turns, gated = voice.translated_turns, voice.behind_wearer_detection
    translation = tasks.pop(TASK_NAMES["translation"])
    return {
        "primary: micro-average": estimate(score.primary.value, score.primary.ci95),
        "plain mean of the four": estimate(voice.task_mean),
        **tasks,
        "  its errors": _errors(voice.model_alone),
        "side talk, behind wearer detection": estimate(gated.accuracy) if gated else "",
        "  the errors then": _errors(gated) if gated else "",
        TASK_NAMES["translation"]: translation,
        "  its turns": _TURN_COUNTS.format(**turns) if translation else "",
        "word error rate": estimate(score.word_error_rate),
    }


def _errors(rejection: Rejection) -> str:
    if rejection.accuracy is None:
        return ""
    return f"false accepts {figure(rejection.false_accepts, '%')}, false rejects {figure(rejection.false_rejects, '%')}"
