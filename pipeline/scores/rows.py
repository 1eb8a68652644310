"""Scenarios' results as the plain rows that statistics take, and the estimates that rest on them."""

from collections.abc import Iterable, Mapping, Sequence

from wearbench.pipeline.runs.comparability import joined_clusters
from wearbench.pipeline.stats.estimates import Cluster, Interval, Row, class_weights, clusters_of, mean, share_interval
from wearbench.pipeline.stats.paired_test import detectable_in
from wearbench.scenarios.script import Scenario

Results = Sequence[tuple[Scenario, float]]


def rows_of(results: Results, by_class: bool = True) -> list[Row]:
    """The rows of the primary score, or none if one of its classes is empty. Without `by_class`, all are of one."""
    if by_class:
        results = [(one, value) for one, value in results if one.score_class]
        if results and len({one.score_class for one, _ in results}) < len(results[0][0].score_classes):
            return []
    named = [(one.id, one.cluster) for one, _ in results if one.cluster]
    filmed = [(one.id, f"footage {one.footage}") for one, _ in results if one.footage]
    clusters = joined_clusters(named + filmed) if named and filmed else dict(named + filmed)
    return [
        Row(
            one.id,
            value,
            score_class=str(one.score_class) if by_class else "",
            cluster=clusters.get(one.id),
            neighbours=(one.script_id, *one.stop_ids) if one.stop_ids else None,
            position=one.position,
        )
        for one, value in results
    ]


def primary_clusters(results: Results) -> list[Cluster]:
    return clusters_of(rows_of(results))


def even_clusters(results: Results) -> list[Cluster]:
    return clusters_of(rows_of(results, by_class=False))


def primary_weights(scenarios: Iterable[Scenario]) -> dict[str, float]:
    """Each scenario's share of the primary score, by id."""
    return class_weights(rows_of([(one, 0.0) for one in scenarios]))


def primary_estimate(
    scenarios: Mapping[str, Scenario], rates: Mapping[str, float]
) -> tuple[float, Interval] | tuple[None, None]:
    """The score that these pass rates give, and its interval, in percent."""
    if not (clusters := primary_clusters([(scenarios[name], rate) for name, rate in rates.items()])):
        return None, None
    low, high = share_interval(clusters)
    return 100 * mean(clusters), (100 * low, 100 * high)


def detectable_gap(scenarios: Iterable[Scenario], comparisons: int = 1) -> float | None:
    """The smallest gap, in points, that these scenarios detect with 80% power, or None if there is none."""
    return detectable_in(primary_clusters([(unit, 0.0) for one in scenarios for unit in one.units]), comparisons)


def interval_scope(scenarios: Iterable[Scenario]) -> str | None:
    """What an interval over the steps of conversations does and does not hold for."""
    recordings = {one.position[0] for one in scenarios if one.position and not one.cluster}
    if len(recordings) == 1:
        return (
            "Intervals allow for neighbouring steps going the same way. They hold for more of this one conversation, "
            "and not for another wearer, place or day."
        )
    few = " So few say little about others, which makes intervals wide." * (len(recordings) < 4)
    return f"Intervals allow for the {len(recordings)} conversations differing as wholes.{few}" if recordings else None
