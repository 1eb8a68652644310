"""What a set of runs shows as a whole: the lead gap, and whether ears or eyes lose the points."""

from collections.abc import Sequence
from dataclasses import dataclass

from wearbench.pipeline.mode import BLIND, EARS_ONLY, EYES_ONLY, FULL_MEDIA, TEXT_PROXY, Mode
from wearbench.pipeline.runs.store import Run
from wearbench.pipeline.stats.gap import Gap, compare
from wearbench.pipeline.stats.profile import Profile, profile
from wearbench.pipeline.stats.score import Score, score
from wearbench.report import phrases


@dataclass(frozen=True, eq=False)
class Result:
    name: str
    run: Run
    score: Score
    profile: Profile
    gap: Gap | None
    """Against the first run."""


class Summary:
    def __init__(self, runs: Sequence[Run]) -> None:
        self.results = [
            Result(name, run, score(run), profile(run), compare(runs[0], run) if index else None)
            for index, (name, run) in enumerate(zip(phrases.run_names(list(runs)), runs, strict=True))
        ]
        self.first, *others = self.results
        self.cells: dict[Mode, Result] = {}
        """The first run's model in each input mode."""
        for result in self.results:
            if result.run.manifest.model == self.first.run.manifest.model:
                self.cells.setdefault(result.run.manifest.mode, result)
        full_media = self.cells.get(FULL_MEDIA)
        self.lead = full_media if full_media in others else next(iter(others), None)
        """The run whose gap the page leads with."""

    def against_text(self, mode: Mode) -> Gap | None:
        if mode == TEXT_PROXY or not {mode, TEXT_PROXY} <= self.cells.keys():
            return None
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
