"""What a set of runs shows as a whole: the lead gap, and whether ears or eyes lose the points."""

from collections.abc import Sequence
from dataclasses import dataclass

from wearbench.pipeline.mode import BLIND, EARS_ONLY, EYES_ONLY, FULL_MEDIA, TEXT_PROXY, Mode
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.gap import Gap, compare, compare_all
from wearbench.pipeline.stats.profile import Profile, profile
from wearbench.pipeline.stats.ranking import rank
from wearbench.pipeline.stats.score import Score, score
from wearbench.report import phrases
from wearbench.report.hearing import hearing_rows


@dataclass(frozen=True, eq=False)
class Result:
    name: str
    run: Run
    score: Score
    profile: Profile
    gap: Gap | None
    """Against the first run."""


class Summary:
    def __init__(self, runs: Sequence[Run], condition: str | None = None) -> None:
        gaps = [None, *compare_all(runs[0], runs[1:], condition)]
        self.results = [
            Result(name, run.under(condition), score(run, condition), profile(run), gap)
            for name, run, gap in zip(phrases.run_names(list(runs)), runs, gaps, strict=True)
        ]
        self.ranking = rank([result.run for result in self.results])
        self.hearing = hearing_rows([result.run for result in self.results])
        self.first, *others = self.results
        self.cells: dict[Mode, Result] = {}
        """The first run's model in each input mode."""
        for result in self.results:
            if all(
                getattr(result.run.manifest, name) == getattr(self.first.run.manifest, name)
                for name in ("model", "control", "prompts")
            ) and not (result.run.is_imported or result.run.is_voice):
                self.cells.setdefault(result.run.manifest.mode, result)
        full_media = self.cells.get(FULL_MEDIA)
        self.lead = full_media if full_media in others else next(iter(others), None)
        """The run whose gap the page leads with."""

    def against_text(self, mode: Mode) -> Gap | None:
        if mode == TEXT_PROXY or not {mode, TEXT_PROXY} <= self.cells.keys():
            return None
        if self.cells[TEXT_PROXY] is self.first:
            return self.cells[mode].gap
        return compare(self.cells[TEXT_PROXY].run, self.cells[mode].run)

    def ears_or_eyes(self) -> list[str]:
        changes = {
            EARS_ONLY: "Ears: Whisper in place of the script",
            EYES_ONLY: "Eyes: frames in place of the descriptions",
            BLIND: "Control: no scene at all",
        }
        findings = []
        for mode, change in changes.items():
            gap = self.against_text(mode)
            if gap and gap.value is not None:
                moves = (
                    f"moves the score by {phrases.signed(gap.value)} points"
                    if round(gap.value, 1)
                    else "leaves the score as it is"
                )
                findings.append(f"{change} {moves} ({gap.verdict}).")
        return findings
