"""What a set of runs shows as a whole: the model to choose or the lead gap, and why trials failed."""

from collections.abc import Sequence
from functools import cached_property

from wearbench.pipeline.compare.candidates import by_model, plainest
from wearbench.pipeline.compare.choice import AS_TEXT, choose
from wearbench.pipeline.compare.gap import Gap, ScoredRun, compare_all, score_all
from wearbench.pipeline.compare.ranking import rank
from wearbench.pipeline.compare.trade_off import TradeOff, trade_offs, without_a_clean_run
from wearbench.pipeline.config.mode import Mode, Scene
from wearbench.pipeline.config.settings import MARGIN, MarginSetting
from wearbench.pipeline.config.values import checked
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import estimate, some_of
from wearbench.pipeline.scores.resources.profile import profile
from wearbench.pipeline.scores.reviewing import reviewer_agreement
from wearbench.pipeline.scores.score import breakdown_labels
from wearbench.pipeline.scores.summary import summary_rows
from wearbench.report.builds import Builds
from wearbench.report.hearing import hearing_rows
from wearbench.report.modes import Comparison, Modes, Result
from wearbench.report.words import phrases
from wearbench.report.words.figures import every_figure
from wearbench.scenarios.kinds import task_of

MAX_SIDES = 3
MAX_GROUPS = 40
"""A step's tag that has more values names things, such as videos, and sorts nothing."""


def _side_by_side(columns: Sequence[dict[str, str]]) -> list[tuple[str, list[str]]]:
    """Each row with a cell for each run. A row that none of them has is left out."""
    names = dict.fromkeys(name for column in columns for name in column)
    return [(name, cells) for name in names if any(cells := [column.get(name, "") for column in columns])]


class Summary:
    def __init__(self, runs: Sequence[Run], condition: str | None = None, margin: float = MARGIN) -> None:
        checked(MarginSetting, margin, "margin")
        scored = score_all(runs, condition)
        gaps = [None, *compare_all(scored[0], scored[1:])]
        models = by_model([one.run for one in scored])
        model_of = {run.folder: name for name, its_runs in models.items() for run in its_runs}
        self.results = [
            Result(one.name, one.run, one.score, one.whole, profile(run), gap, model_of[run.folder])
            for one, run, gap in zip(scored, runs, gaps, strict=True)
        ]
        self.first = self.results[0]
        self.task = task_of(self.first.run.scenarios.values())
        self.breakdown_by = breakdown_labels(self.first.run.scenarios.values())
        self.builds = Builds.among(self.results)
        self.choice = choose(self.results)
        self.trade_offs = trade_offs(self.results, margin)
        plain = plainest([result.run for result in self.results])
        self.ranking = rank(plain) if plain else None
        self.hearing = hearing_rows(plain)
        ranked = [one.model for one in self.choice.models]
        self.models = {
            name: Modes([one for one in self.results if one.model == name])
            for name in sorted(models, key=lambda name: ([*ranked, name].index(name), name))
        }
        """Each model in its input modes, with the best first."""
        self.modes = next(iter(self.models.values()))

    @property
    def has_checks(self) -> bool:
        return any(result.run.has_checks for result in self.results)

    @property
    def is_contest(self) -> bool:
        """Whether several models were run in the same way. The choice among them then leads, and no gap does."""
        return len(self.choice.models) + len(self.choice.left_out) > 1

    @property
    def offers_choice(self) -> bool:
        """Whether the page ranks the contenders. Labelled builds follow one another, and nobody chooses among them."""
        return self.is_contest and self.has_checks and not (self.builds and self.builds.are_labelled)

    @property
    def leading_trade_off(self) -> TradeOff | None:
        """The trade-off to lead with, where there is no choice of model, no headline, and more than one gap."""
        is_led = self.is_contest or self.modes.headline or len(self.results) < 3
        return None if is_led else next(iter(self.trade_offs), None)

    @cached_property
    def lead(self) -> Comparison | None:
        """The gap to lead with: from text to media if there is one, and otherwise that of the first two runs."""
        if self.is_contest or self.leading_trade_off:
            return None
        as_given = (Comparison(self.first, one, one.gap) for one in self.results if one.gap)
        return self.modes.headline or next(as_given, None)

    @cached_property
    def sides(self) -> list[Result]:
        """The runs that the lead is about."""
        if self.builds:
            return [self.first, self.builds.results[-1]]
        if self.is_contest:
            entered = [*(one.pooled for one in self.choice.models), *self.choice.left_out.values()][:MAX_SIDES]
            return [self.result_of(one) for one in entered]
        if found := self.leading_trade_off:
            other = found.cheapest or min(found.settings, key=lambda one: (one.value is None, one.value))
            return [self.result_of(one.pooled) for one in (found.clean, other)]
        return [self.lead.first, self.lead.later] if self.lead else [self.first]

    @cached_property
    def in_order(self) -> list[Result]:
        """The runs as they were given, or in a contest, by their model's place."""
        places = list(self.models)
        by_place = sorted(
            self.results, key=lambda one: (places.index(one.model), one.run.manifest.mode.needs_media, one.name)
        )
        return by_place if self.is_contest and not self.builds else self.results

    @property
    def has_modes_to_show(self) -> bool:
        """Whether a table of input modes would add to the lead. A contest's own table has text and media already."""
        is_told = self.is_contest and self.choice.basis != AS_TEXT
        has_more = not is_told or any(modes.findings() for modes in self.models.values())
        told = int(bool(self.leading_trade_off) or self.task.is_stepwise)  # The lead has one mode's score already.
        return self.first.run.has_scenes and len(self.modes.cells) > told and has_more and not self.builds

    @property
    def sides_in_words(self) -> str:
        return phrases.listed([side.model if self.is_contest else side.name for side in self.sides])

    @cached_property
    def unscored(self) -> dict[Result, list[Trial]]:
        """The unscored trials of each run that has any, under whichever condition."""
        found = {result: list(filter(result.whole.lacks_score, result.whole.trials)) for result in self.in_order}
        return {result: trials for result, trials in found.items() if trials}

    @property
    def trial_count(self) -> int:
        return sum(self.due(result.whole) for result in self.results)

    @staticmethod
    def due(run: Run) -> int:
        """How many of a run's trials could have had a score. That leaves out the steps that expect nothing."""
        return sum(not run.has_checks or bool(run.scenarios[one.slot.scenario_id].checks) for one in run.trials)

    @property
    def groups(self) -> list[tuple[str, str]]:
        """Each label and value that scores are broken down by, even one whose trials are all unscored."""
        scenarios = [scenario for result in self.results for scenario in result.run.scenarios.values()]
        scenarios = [scenario for scenario in scenarios if scenario.checks]
        names = {
            label: sorted(filter(None, {one.groups.get(label) for one in scenarios})) for label in self.breakdown_by
        }
        is_long = {label: self.task.is_stepwise and len(names[label]) > MAX_GROUPS for label in names}
        return [(label, name) for label in names if not is_long[label] for name in names[label]]

    @property
    def controls(self) -> list[Comparison]:
        return [modes.control for modes in self.models.values() if modes.control]

    @property
    def task_rows(self) -> list[tuple[str, list[str]]]:
        """The task's own table."""
        return _side_by_side([summary_rows(result.score, self.task) for result in self.in_order])

    @property
    def figure_rows(self) -> list[tuple[str, list[str]]]:
        return _side_by_side([every_figure(result, result.profile) for result in self.in_order])

    @property
    def warnings(self) -> list[str]:
        """The warnings about any gap, any score and the order of the models, each once."""
        if self.leading_trade_off:
            return self.lead_warnings
        of_gaps = [warning for result in self.results if result.gap for warning in result.gap.warnings]
        if not self.has_checks:  # Nothing could be ranked or chosen.
            return list(dict.fromkeys([*of_gaps, *self.first.warnings]))
        return list(
            dict.fromkeys(
                [*of_gaps, *self.first.warnings, *self.choice.warnings, *self._ranking_warnings, *self._unplaced]
            )
        )

    @property
    def lead_warnings(self) -> list[str]:
        """The warnings about the choice or the lead gap, and about any score."""
        gaps = [self.lead.gap] if self.lead else [one.gap for one in self.choice.models if one.gap]
        gaps += [self.builds.lead.gap] if self.builds else []
        of_choice = self.choice.warnings if self.offers_choice or not self.builds else []
        of_lead = [*of_choice, *self._unplaced, *(warning for gap in gaps for warning in gap.warnings)]
        return list(dict.fromkeys([*of_lead, *(warning for result in self.in_order for warning in result.warnings)]))

    def merged(self, warnings: Sequence[str]) -> list[str]:
        """The warnings, with one that several runs share given once, after all their names."""
        names: dict[str, list[str]] = {}
        for warning in warnings:
            name = next((one.name for one in self.results if warning in one.warnings), None)
            names.setdefault(warning.removeprefix(f"{name}: "), []).extend([name] if name else [])
        return [f"{', '.join(its)}: {text}" if its else text for text, its in names.items()]

    @property
    def _unplaced(self) -> list[str]:
        if not (names := some_of([one.name for one in without_a_clean_run(self.results, self.trade_offs)])):
            return []
        return [
            f"There is no clean run of the same model, mode and options for {names}, so what the degradation costs is "
            "unknown. Add one without --degrade."
        ]

    @property
    def _ranking_warnings(self) -> list[str]:
        return self.ranking.warnings if self.ranking else []

    def result_of(self, pooled: ScoredRun) -> Result:
        """The first of the runs that were pooled."""
        return next(one for one in self.results if one.run.folder == pooled.run.folder)

    def title(self, result: Result) -> str:
        """What the page calls a run. Among several models, that is its model and mode if those tell which it is."""
        if self.builds and self.is_contest:
            return result.model if result in self.builds.results else result.name
        alike = [one for one in self.results if (one.model, one.mode) == (result.model, result.mode)]
        return f"{result.model}, {result.mode}" if self.is_contest and len(alike) == 1 else result.name

    def against_text(self, mode: Mode) -> Gap | None:
        return self.modes.against_text(mode)

    def reviews(self) -> list[str]:
        """How often each run's judge agreed with a reviewer, for the runs that had one."""
        return [
            f"In {self.title(result)}, the judge agreed with a reviewer on {found.agreed} of {found.reviewed} replies "
            f"drawn at random: {estimate(found.value, found.ci95)}."
            for result in self.in_order
            if (found := reviewer_agreement(result.whole))
        ]

    def causes(self) -> list[str]:
        """Why the runs that the lead is about failed their trials, with media before text."""
        sides = sorted(self.sides, key=lambda side: not side.run.manifest.mode.needs_media)
        found = [sentence for side in sides if (sentence := phrases.causes(side.score, self.title(side), self.task))]
        scene, units = sides[0].run.manifest.scene, sides[0].run.scenarios.values()
        could_be_probed = scene is not Scene.NONE and any(unit.probes(scene is Scene.FRAMES) for unit in units)
        if self.task.is_stepwise:  # A question that stands alone is its own probe.
            could_be_probed &= any(unit.position for unit in units)
        if found and could_be_probed and not any(trial.probes for trial in sides[0].run.trials):
            other = "those lost in the conversation" if self.task.is_stepwise else "scenes that were mixed up"
            found.append(f"Run with --probe to tell things that were not recognised from {other}.")
        return found
