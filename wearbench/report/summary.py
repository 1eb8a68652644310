"""What a set of runs shows as a whole: the lead gap, and where the points are lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wearbench.pipeline.mode import BLIND, EARS_ONLY, EYES_ONLY, FULL_MEDIA, TEXT_PROXY, Mode, Scene
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.sameness import model_differences
from wearbench.pipeline.stats.gap import Gap, ScoredRun, compare_all, score_all
from wearbench.pipeline.stats.profile import Profile, profile
from wearbench.pipeline.stats.ranking import rank
from wearbench.pipeline.tasks.registry import task_of
from wearbench.pipeline.wording import signed
from wearbench.report import phrases
from wearbench.report.hearing import hearing_rows


@dataclass(frozen=True, eq=False)
class Result(ScoredRun):
    profile: Profile
    gap: Gap | None
    """Its gap to the first run."""


class Summary:
    def __init__(self, runs: Sequence[Run], condition: str | None = None) -> None:
        scored = score_all(runs, condition)
        gaps = [None, *compare_all(scored[0], scored[1:])]
        self.results = [
            Result(one.name, one.run, one.score, profile(run), gap)
            for one, run, gap in zip(scored, runs, gaps, strict=True)
        ]
        self.task = task_of(runs[0].scenarios.values())
        self.ranking = rank([result.run for result in self.results])
        self.hearing = hearing_rows([result.run for result in self.results])
        self.first, *others = self.results
        self.cells: dict[Mode, Result] = {}
        """The first run's model in each input mode."""
        for result in self.results:
            ours, theirs = self.first.run.manifest, result.run.manifest
            is_alike = ours.control == theirs.control and ours.prompts == theirs.prompts
            is_same_model = not (result.run.is_imported or model_differences(self.first.run, result.run))
            if is_alike and is_same_model and result.run.has_scenes:
                self.cells.setdefault(theirs.mode, result)
        full_media = self.cells.get(FULL_MEDIA)
        self.lead = full_media if full_media in others else next(iter(others), None)
        """The run whose gap the page leads with."""

    @property
    def task_rows(self) -> list[tuple[str, list[str]]]:
        """The task's own table, with a cell for each run. A row that none of them has is left out."""
        columns = [self.task.summary(result.score) for result in self.results]
        return [(name, cells) for name in columns[0] if any(cells := [column[name] for column in columns])]

    @property
    def warnings(self) -> list[str]:
        """The warnings about any gap, any score and the ranking, each once."""
        of_gaps = [warning for result in self.results if result.gap for warning in result.gap.warnings]
        return list(dict.fromkeys([*of_gaps, *self.first.warnings, *(self.ranking.warnings if self.ranking else ())]))

    @property
    def lead_warnings(self) -> list[str]:
        """The warnings about the lead gap and about any score."""
        of_lead = self.lead.gap.warnings if self.lead and self.lead.gap else []
        return list(dict.fromkeys([*of_lead, *(warning for result in self.results for warning in result.warnings)]))

    def against_text(self, mode: Mode) -> Gap | None:
        return self._gaps_to_text.get(self.cells[mode]) if mode in self.cells else None

    @cached_property
    def _gaps_to_text(self) -> dict[Result, Gap | None]:
        """Each run's gap as if the text proxy were first, so that the order of the runs changes no verdict."""
        if (text := self.cells.get(TEXT_PROXY)) is None:
            return {}
        if text is self.first:
            return {result: result.gap for result in self.results}
        names = text.run.scenarios.keys()
        others = [one for one in self.results if one is not text and names & one.run.scenarios.keys()]
        return dict(zip(others, compare_all(text, others), strict=True))

    @cached_property
    def control(self) -> tuple[Result, Gap] | None:
        """The run that sees, and the blind control's gap to it. Text is no yardstick where it scores near zero."""
        seeing, blind = self.cells.get(EYES_ONLY) or self.cells.get(FULL_MEDIA), self.cells.get(BLIND)
        if seeing and blind and seeing.run.scenarios.keys() & blind.run.scenarios.keys():
            return seeing, compare_all(seeing, [blind])[0]
        return None

    def by_mode(self) -> list[str]:
        """What each change of input does to the score, and through which cause."""
        changes = {
            "Whisper in place of the script": self.against_text(EARS_ONLY),
            "Showing frames in place of the descriptions": self.against_text(EYES_ONLY),
            "The blind control: taking the descriptions away": self.against_text(BLIND),
            "The blind control: taking the frames away": self.control and self.control[1],
        }
        findings = []
        for change, gap in changes.items():
            if gap and gap.value is not None:
                moves = f"moves the score by {signed(gap.value)} points ({gap.verdict})"
                cause = "" if "blind" in change else phrases.main_cause(gap)
                findings.append(f"{change} {moves + cause if round(gap.value, 1) else 'leaves the score as it is'}.")
        return findings

    def causes(self) -> list[str]:
        """Why the two sides of the lead gap failed their trials, with the later one first."""
        sides = [side for side in (self.lead, self.first) if side]
        found = [sentence for side in sides if (sentence := phrases.causes(side))]
        could_be_probed = sides[0].score.floors.constant is not None and sides[0].run.manifest.scene is not Scene.NONE
        if found and could_be_probed and not sides[0].score.things["probed"]:
            found.append("Run with --probe to tell things that were not recognised from scenes that were mixed up.")
        return found
