"""Whether a run is shown to lose no more than a margin against a reference. Margins are in points."""

from collections.abc import Sequence

from wearbench.pipeline.compare.gap import Gap
from wearbench.pipeline.runs.comparability import joined_scenarios, on_other_legs
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.scores.bounds import ANYTHING, rate_bounds
from wearbench.pipeline.scores.rows import primary_clusters
from wearbench.pipeline.stats.estimates import Cluster
from wearbench.pipeline.stats.paired_test import holm, non_inferiority_p


def non_inferiority(reference: Run, later: Sequence[tuple[Run, Gap]], margin: float) -> list[float]:
    """The p-value of each run's losing the margin or more, with Holm's correction among them all.

    No run passes whose gap has an interval or a worst case that reaches the margin, so the two never disagree.
    """
    return holm(
        [
            non_inferiority_p(worst_differences(reference, run), margin / 100) if _is_clear_of(gap, margin) else 1.0
            for run, gap in later
        ]
    )


def worst_differences(reference: Run, later: Run) -> list[Cluster]:
    """The paired differences if every unscored trial had passed in the reference, and failed in the later run.

    A scenario that neither run scored tells nothing about either, and is left out.
    """
    unlike = on_other_legs(reference, later)
    runs = reference.without(unlike), later.without(unlike)
    scored = {name for run in runs for name in pass_rates(run.trials)}
    before, after = map(rate_bounds, runs)
    scenarios = joined_scenarios(*runs)
    worst = {name: after.get(name, ANYTHING)[0] - before.get(name, ANYTHING)[1] for name in sorted(scored)}
    return primary_clusters([(scenarios[name], difference) for name, difference in worst.items()])


def _is_clear_of(gap: Gap, margin: float) -> bool:
    return all(bounds and bounds[0] > -margin for bounds in (gap.ci95, gap.worst_case))
