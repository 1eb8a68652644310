"""Runs as builds of one assistant: what changed from the first to the last, and the score along the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from wearbench.pipeline.compare.changes import Change, Kind
from wearbench.pipeline.compare.gap import Gap, compare_pairs
from wearbench.pipeline.runs.wording import counted, unit_of
from wearbench.report.charts import Chart, Point, ticks_from_zero
from wearbench.report.modes import Comparison, Result

MIN_HISTORY = 3


@dataclass(frozen=True)
class Builds:
    """Two runs or more, in the order in which they were given."""

    results: Sequence[Result]

    @classmethod
    def among(cls, results: Sequence[Result]) -> "Builds | None":
        """Runs are builds if each has its own label or model, in one input mode. With no score, any are.

        Text runs of labelled builds may follow those on media. They stand beside the builds, and are none of them.
        """
        on_media = [one for one in results if one.run.manifest.mode.needs_media]
        labels = {one.run.manifest.label for one in on_media}
        is_beside = None not in labels and all(one.run.manifest.label in labels for one in results)
        if 1 < len(labels) == len(on_media) and is_beside and results[0] is on_media[0]:
            results = on_media
        are_builds = len({one.mode for one in results}) == 1 and len({one.model for one in results}) == len(results)
        has_scores = any(one.run.has_checks for one in results)
        return cls(results) if len(results) > 1 and (are_builds or not has_scores) else None

    @property
    def are_labelled(self) -> bool:
        return all(one.run.manifest.label for one in self.results)

    @property
    def is_history(self) -> bool:
        return self.are_labelled and len(self.results) >= MIN_HISTORY

    @property
    def lead(self) -> Comparison:
        """The last build against the first, which is the baseline of a gate too."""
        first, last = self.results[0], self.results[-1]
        assert last.gap
        return Comparison(first, last, last.gap)

    @cached_property
    def arrivals(self) -> dict[Result, Comparison]:
        """How each later build came about: from the one before it in a history, and otherwise from the first."""
        if not self.is_history:
            return {one: Comparison(self.results[0], one, one.gap) for one in self.results if one.gap}
        pairs = list(pairwise(self.results))
        return {pair[1]: Comparison(*pair, gap) for pair, gap in zip(pairs, compare_pairs(pairs), strict=True)}

    @property
    def chart(self) -> Chart:
        scores = dict(enumerate((one.score.primary for one in self.results), start=1))
        points = [Point(place, one.value, one.ci95) for place, one in scores.items() if one.value is not None]
        ticks = {float(place): str(place) for place in scores}
        return Chart("build", "score, %", ticks, ticks_from_zero([100]), {"score": points})

    def headline(self, first: str, later: str) -> str:
        """What changed between the first build and the last. Nothing is said to hold that could not be compared."""
        changes, unit = self.lead.gap.changes, unit_of(self.results[0].run)
        compared, between = len(changes.all) - len(changes.unscored), f"from {first} to {later}"
        if not any(one.run.has_checks for one in self.results):
            reworded = f"{len(changes.reworded)} of {counted(compared, unit)} got another reply {between}."
            return reworded if compared else f"No {unit} got a reply from both {first} and {later}."
        if self.lead.gap.pairs == 0:
            return f"No verdict: no {unit} has a score in both {first} and {later}."
        broke, fixed = len(changes.broke), len(changes.fixed)
        sentences = [
            f"{counted(broke, unit) if broke else 'Nothing'} broke and {fixed or 'nothing'} "
            f"{'were' if fixed > 1 else 'was'} fixed {between}."
        ]
        if flaky := sum(one.became_flaky for one in changes.all):
            sentences.append(f"{counted(flaky, unit)} became flaky.")
        if lost := len(lost_scores(self.lead.gap)):
            sentences.append(f"{counted(lost, unit)} can no longer be scored, and may have broken.")
        return " ".join(sentences)


def lost_scores(gap: Gap) -> list[Change]:
    """What earned something in the first run, and has no score in the later one."""
    return [one for one in gap.changes.of(Kind.UNSCORED) if one.lost_its_score]
