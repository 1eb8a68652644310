"""Verdicts in words, the same in the terminal and on the page."""

from wearbench.pipeline.stats.gap import Gap
from wearbench.pipeline.stats.ranking import Ranking
from wearbench.pipeline.wording import counted, figure

TIMING = {
    "unpaced": "compute times of an unpaced run, not the pause that a wearer would feel",
    "realtime": "pauses in real time, from the wearer's last speech sample",
}


def verdict(gap: Gap, first: str, later: str) -> str:
    if gap.value is None:
        return f"No verdict: {later} and {first} have too little in common to give a gap."
    if gap.verdict == "inconclusive":
        return f"Inconclusive: {counted(gap.pairs, 'scenario')} do not show that {later} and {first} differ."
    return f"{gap.verdict.capitalize()}: {later} scores {gap.verdict} than {first}, by more than chance explains."


def paired_scores(gap: Gap) -> str:
    return f"{figure(gap.paired['first'], '%')} to {figure(gap.paired['later'], '%')}"


def correction(gap: Gap) -> str:
    return f" Its p-value has Holm's correction for {gap.comparisons} comparisons." * (gap.comparisons > 1)


def ranking(result: Ranking) -> str:
    if result.same_order:
        return f"Text and media put the models in the same order, over {counted(result.scenarios, 'scenario')}."
    pairs = "; ".join(f"{one} and {other}" for one, other in result.swapped)
    return f"Text and media order the models differently, over {counted(result.scenarios, 'scenario')}: {pairs}."
