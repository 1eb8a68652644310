"""The runs whose replies stand beside a step, and keeping their scores in step with its file."""

import logging
import re
import threading
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from wearbench.errors import InputError, WearbenchError
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.grading.accepting import calls_made
from wearbench.pipeline.grading.checks import Evidence
from wearbench.pipeline.grading.grader import Grader, Transcript
from wearbench.pipeline.judges.matching import OfflineMatch
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.pipeline.running.loading import load_judge_for
from wearbench.pipeline.running.rescoring import rescore, window_trials
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.relabelling import carried_over, relabelled, same_conversations, with_steps
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage import v1
from wearbench.pipeline.runs.storage.store import open_run, stored_plans
from wearbench.pipeline.runs.watching import Watched
from wearbench.pipeline.runs.wording import run_names
from wearbench.scenarios.calls import Call
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import PrivateStep

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Matched:
    """A run as it was last read, and its trials by the ids of the file's steps."""

    run: Run
    inputs: list[tuple[str, str]]
    trials: dict[str, list[Trial]]


class Build:
    def __init__(self, run: Run, name: str, scenarios: ScenarioSet) -> None:
        """Raises InputError if the run is of other media."""
        self.run, self.name = run, name
        self.problem: str | None = None
        """Why its stored scores are behind the file."""
        self._matched = _match(run, scenarios)
        stored = stored_plans(run.folder)[-1].scenarios
        self._erased = private_steps(stored)
        self._own_ids = {unit.script_id for unit in run.scenarios.values()}
        written = {one.model_dump_json() for one in scenarios.scenarios}
        is_current = stored and all(one.model_dump_json() in written for one in stored)
        is_judged = not any(run.lacks_score(trial) and trial.has_every_reply for trial in run.trials)
        self._scored_by = scenarios if is_current and is_judged else None
        if self._would_lose_replies() and not self.holds_private(scenarios):
            self._scored_by = scenarios  # Merely looking at an old run must not take its scores away.
            log.warning(
                "%s: was asked other steps than %s now has. From the first label on, it counts only those that match.",
                *(run.folder, scenarios.name),
            )

    def is_behind(self, scenarios: ScenarioSet) -> bool:
        return self._scored_by is not scenarios

    def holds_private(self, scenarios: ScenarioSet) -> bool:
        """Whether a private step has yet to be erased from it. Until then, none of it is shown."""
        own = [one for one in scenarios.scenarios if one.id in self._own_ids] or scenarios.scenarios
        return not private_steps(own) <= self._erased

    def catch_up(self, scenarios: ScenarioSet, own_tools: Collection[str]) -> None:
        try:
            run = rescore(open_run(self.run.folder), scenarios, own_tools=own_tools)
            self._matched, self.run = _match(run, scenarios), run
            self._scored_by, self._erased, self.problem = scenarios, private_steps(scenarios.scenarios), None
        except (WearbenchError, OSError) as error:
            cause = re.sub(r" (Wait, or pass|Pass) another --out\.", "", str(error))
            if isinstance(error, OSError):
                cause = f"{self.run.folder}: cannot be written to ({error.strerror})."
            held = " It still holds a private step." * self.holds_private(scenarios)
            self.problem = f"{cause}{held} Your labels are safe in the file, and the run is not scored by them yet."

    def trials_at(self, unit: Scenario, scenarios: ScenarioSet, own_tools: Collection[str]) -> list[Trial]:
        """Its trials of a step, with any verdict that still holds."""
        if self.holds_private(scenarios):
            return []
        if unit.window_s:
            return self._window_trials(unit, scenarios)
        if (matched := self._matched).inputs != _inputs(scenarios):
            try:
                matched = self._matched = _match(self.run, scenarios, own_tools)
            except InputError:
                return []
        trials = matched.trials.get(unit.id, [])
        return [carried_over(one, matched.run.scenarios[one.slot.scenario_id], unit) for one in trials]

    def watched(self, conversation: str, scenarios: ScenarioSet) -> list[Watched]:
        """Its playings of one of the file's conversations, if it could speak unasked."""
        run = self._matched.run
        names = [name for name, one in _scripts(run, scenarios).items() if one.id == conversation]
        return [] if self.holds_private(scenarios) else [one for one in run.watched if one.slot.scenario_id in names]

    def _window_trials(self, unit: Scenario, scenarios: ScenarioSet) -> list[Trial]:
        run = self._matched.run
        stored = {(one.slot.inputs, one.window): one for one in run.trials if one.is_scored}
        anew = (one for one in window_trials(run, _scripts(run, scenarios)) if one.slot.scenario_id == unit.id)
        return [stored.get((one.slot.inputs, one.window), one) for one in anew]

    def graded(self, trial: Trial, unit: Scenario) -> Trial:
        return self._grader.grade(Transcript.of(trial), unit) if trial.has_every_reply else trial

    @cached_property
    def calls(self) -> list[Call]:
        run = self._matched.run
        found = (evidence_of(one, run.scenarios[one.slot.scenario_id]) for one in run.trials if one.exchanges)
        return [call for evidence in found if evidence for call in calls_made(evidence)]

    @cached_property
    def _grader(self) -> Grader:
        name, task = self.run.manifest.judge.name, next(iter(self._matched.run.scenarios.values())).task
        try:
            judge = load_judge_for(name, RunConfig(), task)
        except WearbenchError as error:
            log.warning("%s So the page shows what the local judge makes of %s.", error, self.run.folder)
            judge = OfflineMatch(is_stepwise=True)
        return Grader(judge, self.run.manifest.timing, self.run.read_frame)

    def _would_lose_replies(self) -> bool:
        kept = {trial.slot for trials in self._matched.trials.values() for trial in trials}
        kept |= {trial.slot for trial in self.run.trials if trial.window}
        return not self.run.is_unscripted and any(one.is_scored and one.slot not in kept for one in self.run.trials)


class OpenBuilds:
    """The open runs. Only one thread scores them at a time."""

    def __init__(self, source: EditableSet, runs: Sequence[Run]) -> None:
        names = run_names(runs) if runs else []
        self.each = [Build(run, name, source.read()[0]) for run, name in zip(runs, names, strict=True)]
        self._source = source
        self._scoring = threading.Lock()

    @property
    def calls(self) -> list[Call]:
        return [call for build in self.each for call in build.calls]

    @property
    def problems(self) -> list[str]:
        return [build.problem for build in self.each if build.problem]

    @property
    def own_tools(self) -> set[str]:
        return {call.name for call in self.calls}

    def catch_up(self) -> ScenarioSet:
        """Score them by the file as it is, and return that."""
        with self._scoring:
            scenarios = self._source.read()[0]  # Read any earlier, it might bring a private line back.
            for build in (one for one in self.each if one.is_behind(scenarios)):
                build.catch_up(scenarios, self.own_tools)
        return scenarios


def private_steps(scripts: Sequence[Scenario]) -> set[PrivateStep]:
    return {step for script in scripts for step in script.private_steps}


def evidence_of(trial: Trial, unit: Scenario) -> Evidence | None:
    reply = next((v1.answer_in(one.reply) for one in trial.exchanges if one.reply), None)
    return Evidence(unit.steps[0], reply, unit.questions[0].scene, tools=unit.briefing.tools) if reply else None


def _scripts(run: Run, scenarios: ScenarioSet) -> dict[str, Scenario]:
    try:
        return same_conversations(run, scenarios.scenarios)
    except InputError:  # The file has lost them for now.
        return {}


def _inputs(scenarios: ScenarioSet) -> list[tuple[str, str]]:
    return [(unit.id, unit.input_identity) for unit in scenarios.units]


def _match(run: Run, scenarios: ScenarioSet, own_tools: Collection[str] = ()) -> _Matched:
    run, trials = with_steps(run), defaultdict(list)
    for slot, trial in relabelled(run, scenarios.scenarios, own_tools).sources.items():
        trials[slot.scenario_id].append(trial)
    return _Matched(run, _inputs(scenarios), trials)
