"""One model in each input mode: its gaps to the text proxy, and where the points go."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wearbench.pipeline.compare.candidates import plainest
from wearbench.pipeline.compare.choice import bases
from wearbench.pipeline.compare.gap import Gap, ScoredRun, compare_all
from wearbench.pipeline.config.mode import BLIND, EARS_ONLY, EYES_ONLY, FULL_MEDIA, Mode, headline_modes
from wearbench.pipeline.runs.wording import mode_of, signed, signed_interval
from wearbench.pipeline.scores.resources.profile import Profile
from wearbench.report.words import phrases


@dataclass(frozen=True, eq=False)
class Result(ScoredRun):
    profile: Profile
    gap: Gap | None
    """Its gap to the first run."""
    model: str
    """The model's name, with whatever sets it apart from another of that name."""

    @property
    def mode(self) -> str:
        run, manifest = self.run, self.run.manifest
        name = "imported" if run.is_imported else mode_of(run)
        return ", ".join(filter(None, [name, *manifest.variant, "own turns" * run.takes_own_turns]))


@dataclass(frozen=True)
class Comparison:
    first: Result
    later: Result
    gap: Gap


class Modes:
    """A model's runs by input mode. Where a mode has several, that with the first folder name stands for it.

    A degraded run stands for none, so its gap is never taken for the one from text to media.
    """

    def __init__(self, results: Sequence[Result]) -> None:
        standing = {run.folder for run in plainest([one.run for one in results])}
        in_order = sorted(results, key=lambda one: (bool(one.run.manifest.control), one.run.folder))
        self._results = [one for one in in_order if one.run.folder in standing]
        self._has_scenes = results[0].run.has_scenes
        self._text_mode = headline_modes(self._has_scenes)[0]
        plain = next(
            (one for one in self._results if one.run.manifest.mode == self._text_mode), (self._results or in_order)[0]
        )
        self.cells: dict[Mode, Result] = {}
        for result in self._results:
            ours, theirs = plain.run.manifest, result.run.manifest
            if ours.control == theirs.control and ours.prompts == theirs.prompts and not result.run.is_imported:
                self.cells.setdefault(theirs.mode, result)

    def against_text(self, mode: Mode) -> Gap | None:
        return self._gaps_to_text.get(self.cells[mode]) if mode in self.cells else None

    @cached_property
    def headline(self) -> Comparison | None:
        """The text proxy against the most real input that the model was given."""
        for modes in bases(self._has_scenes).values():
            for mode in modes:
                if gap := self.against_text(mode):
                    return Comparison(self.cells[self._text_mode], self.cells[mode], gap)
        return None

    @cached_property
    def control(self) -> Comparison | None:
        """The blind control against the run that sees. Text is no yardstick where it scores near zero itself."""
        seeing, blind = self.cells.get(EYES_ONLY) or self.cells.get(FULL_MEDIA), self.cells.get(BLIND)
        if seeing and blind and _can_be_paired(seeing, blind):
            return Comparison(seeing, blind, compare_all(seeing, [blind])[0])
        return None

    def findings(self) -> list[str]:
        """What each change of input does to the score, and through which cause."""
        changes = {
            "Whisper in place of the script": self.against_text(EARS_ONLY),
            "Showing frames in place of the descriptions": self.against_text(EYES_ONLY),
        }
        controls = {
            "The blind control: taking the descriptions away": self.against_text(BLIND),
            "The blind control: taking the frames away": self.control.gap if self.control else None,
        }
        findings = []
        for change, gap in (changes | controls).items():
            if gap and gap.value is not None:
                cause = phrases.main_cause(gap) if change in changes else ""
                reach = signed_interval(gap.ci95)
                moves = f"moves the score by {signed(gap.value)} points ({reach}, {gap.verdict}){cause}"
                findings.append(f"{change} {moves if round(gap.value, 1) else 'leaves the score as it is'}.")
        return findings

    @cached_property
    def _gaps_to_text(self) -> dict[Result, Gap]:
        """Each run's gap as if the text proxy were first, so that the order of the runs changes no verdict."""
        if (text := self.cells.get(self._text_mode)) is None:
            return {}
        others = [one for one in self._results if one is not text and _can_be_paired(text, one)]
        return dict(zip(others, compare_all(text, others), strict=True))


def _can_be_paired(one: Result, other: Result) -> bool:
    return bool(one.run.scenarios.keys() & other.run.scenarios.keys())
