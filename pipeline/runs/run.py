"""A run as it is read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from statistics import fmean

from wearbench.errors import InputError
from wearbench.pipeline.config.mode import BASELINE, TurnTaking
from wearbench.pipeline.config.price import Price, read_price
from wearbench.pipeline.judges.base import JudgeError, JudgeInfo, Verdict
from wearbench.pipeline.runs.manifest import Manifest
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.plan import Inputs, TrialKey
from wearbench.pipeline.runs.records import OVERRIDE, AddedVerdict, BlindLabel, Exchange, Trial
from wearbench.pipeline.runs.watching import Watched
from wearbench.scenarios.checks import RightScene
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import PrivateStep

IMPORTED = "published"


def pass_rates(trials: Iterable[Trial]) -> dict[str, float]:
    """For each scenario with a score, the mean credit of its trials and takes."""
    earned = defaultdict(list)
    for trial in trials:
        if trial.is_scored:
            earned[trial.slot.scenario_id].append(trial.credit)
    return {name: fmean(shares) for name, shares in earned.items()}


@dataclass(frozen=True)
class Run:
    """One model's trials in one input mode. A planned trial that has not run is here too, as unscored."""

    folder: Path
    manifest: Manifest
    scenario_set: str
    """Empty for an open conversation."""
    scenarios: Mapping[str, Scenario]
    trials: tuple[Trial, ...]
    added: tuple[AddedVerdict, ...] = ()
    reviewed: tuple[BlindLabel, ...] = ()
    started_at: datetime | None = field(default=None, compare=False)
    price: Price | None = None
    setting_name: str | None = None
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What was logged while it was made."""
    scenario_file: str | None = field(default=None, compare=False)
    private_steps: Mapping[str, tuple[PrivateStep, ...]] = field(default_factory=dict, compare=False)
    """The names and times of what each of its scenarios keeps out."""
    offered_tools: frozenset[str] = field(default=frozenset(), compare=False)
    """The tools that its model was told of. Its scenarios may since have come to list others."""
    watched: tuple[Watched, ...] = ()
    """Each playing of a conversation in which the assistant could speak unasked."""

    @property
    def origin(self) -> str:
        """Where the model's input came from: 'script', 'recorded', 'simulated', or the last two mixed."""
        origins = sorted({trial.slot.media.origin for trial in self.trials if trial.slot.media})
        return " and ".join(origins) or "script"

    @property
    def media_kinds(self) -> list[str]:
        """The origins of its media in words, which tell a dubbed video from a take that is all simulated."""
        return sorted({trial.slot.media.kind for trial in self.trials if trial.slot.media})

    @property
    def has_scenes(self) -> bool:
        return not self.scenarios or any(scenario.views for scenario in self.scenarios.values())

    @property
    def is_unscripted(self) -> bool:
        return not self.scenario_set

    @cached_property
    def has_checks(self) -> bool:
        return any(scenario.checks for scenario in self.scenarios.values())

    @property
    def takes_own_turns(self) -> bool:
        return self.manifest.turn_taking is TurnTaking.MODEL

    @property
    def is_finished(self) -> bool:
        return all(trial.is_finished for trial in self.trials) and all(one.is_whole for one in self.watched)

    @property
    def is_imported(self) -> bool:
        return self.manifest.model.revision == IMPORTED

    @property
    def condition(self) -> str:
        """The condition that is scored: `baseline`, or else the run's first."""
        return BASELINE if BASELINE in self.manifest.prompts else next(iter(self.manifest.prompts))

    @property
    def model_versions(self) -> list[str]:
        """What the server called the model in its replies."""
        return sorted({version for trial in self.trials for version in trial.model_versions})

    def lacks_score(self, trial: Trial) -> bool:
        """Whether a trial counts as unscored. Beside steps that have checks, one that has none does not."""
        scenario = self.scenarios.get(trial.slot.scenario_id)
        return trial.outcome == "unscored" and (scenario is None or bool(scenario.checks) or not self.has_checks)

    def conversations(self) -> list[list[Trial]]:
        """Each playing of a conversation that has several steps, as the trials of its steps in their order."""
        return [trials for trials in self._playings.values() if self.scenarios[trials[0].slot.scenario_id].position]

    def playing_of(self, trial: Trial) -> tuple[list[Trial], Watched | None]:
        """The trials that were played in one context with this one, in order, and what was said unasked there."""
        key = self._playing_key(trial)
        return self._playings[key], next((one for one in self.watched if one.slot.key == key), None)

    def trials_of(self, watched: Watched) -> list[Trial]:
        return self._playings.get(watched.slot.key, [])

    @cached_property
    def _playings(self) -> dict[TrialKey, list[Trial]]:
        played = defaultdict(list)
        for trial in self.trials:
            if unit := self.scenarios.get(trial.slot.scenario_id):
                played[self._playing_key(trial)].append(((unit.judged_turn, unit.window_s or ()), trial))
        return {key: [trial for _, trial in sorted(steps, key=lambda step: step[0])] for key, steps in played.items()}

    def _playing_key(self, trial: Trial) -> TrialKey:
        unit = self.scenarios[trial.slot.scenario_id]
        return trial.slot.key._replace(scenario_id=unit.script_id if unit.task.is_stepwise else unit.id)

    def read_frame(self, name: str) -> bytes:
        """A frame in its folder. Raises JudgeError if that is gone, since a judge is what needs one."""
        try:
            return (self.folder / "media" / Path(name).name).read_bytes()
        except OSError as error:
            raise JudgeError(f"{self.folder / name}: cannot be read. Restore it from a copy.") from error

    def under(self, condition: str | None = None) -> "Run":
        """The run with only the trials of one prompt condition."""
        condition, prompts = condition or self.condition, self.manifest.prompts
        if condition not in prompts:
            raise InputError(f"{self.folder}: did not run the condition '{condition}'. It has: {', '.join(prompts)}.")
        return replace(
            self,
            manifest=self.manifest.model_copy(update={"prompts": {condition: prompts[condition]}}),
            trials=tuple(trial for trial in self.trials if trial.slot.condition == condition),
            watched=tuple(one for one in self.watched if one.slot.condition == condition),
        )

    def without(self, scenario_ids: Collection[str]) -> "Run":
        scenarios = {name: one for name, one in self.scenarios.items() if name not in scenario_ids}
        trials = tuple(trial for trial in self.trials if trial.slot.scenario_id not in scenario_ids)
        return replace(self, scenarios=scenarios, trials=trials)

    def with_price(self, price: str) -> "Run":
        """The run at a price of `IN,OUT[,AUDIO_IN[,AUDIO_OUT]][@DATE]`, in US dollars for a million tokens."""
        return replace(self, price=read_price(price))

    def with_verdicts(self, judge: JudgeInfo, only: bool = False) -> "Run":
        """The run with this judge's added verdicts in force. Under `only`, any other reply is unscored."""
        verdicts = {(added.slot.inputs, added.turn): added.verdict for added in self.added if added.judge == judge}
        if not (verdicts or only):
            return self
        return replace(self, trials=tuple(self._judged(trial, judge, verdicts, only) for trial in self.trials))

    def _judged(
        self, trial: Trial, judge: JudgeInfo, verdicts: Mapping[tuple[Inputs, int], Verdict], only: bool
    ) -> Trial:
        scenario = self.scenarios.get(trial.slot.scenario_id)
        is_by_a_person = judge == OVERRIDE and scenario and scenario.check(RightScene)

        def judged(exchange: Exchange) -> Exchange:
            if exchange.reply is None:
                return exchange
            verdict = verdicts.get((trial.slot.inputs, exchange.turn), None if only else exchange.verdict)
            if verdict == exchange.verdict:
                return exchange
            if verdict and is_by_a_person:
                verdict = _with_strict_label(verdict, exchange.verdict)
            first = exchange.first_verdict or exchange.verdict
            return exchange.model_copy(update={"verdict": verdict, "first_verdict": first})

        changed = trial.model_copy(update={"exchanges": tuple(map(judged, trial.exchanges))})
        if changed == trial:
            return trial
        return concluded(changed, self.scenarios[trial.slot.scenario_id], "A reply has no verdict by this judge.")


def _with_strict_label(override: Verdict, judged: Verdict | None) -> Verdict:
    """An override that changes the label stands for both scores. One that confirms it leaves the strict label."""
    named = judged.named if judged and judged.label == override.label else override.label
    return override.model_copy(update={"named": override.named or named})
