"""Verdicts in words, the same in the terminal and on the page."""

from wearbench.pipeline.stats.causes import Cause
from wearbench.pipeline.stats.floors import Floors
from wearbench.pipeline.stats.gap import Gap, ScoredRun
from wearbench.pipeline.stats.ranking import Ranking
from wearbench.pipeline.wording import counted, figure, signed, signed_interval

TIMING = {
    "unpaced": "compute times of an unpaced run, not the pause that a wearer would feel",
    "realtime": "pauses in real time, from the wearer's last speech sample",
}

_THROUGH: dict[Cause, str] = {
    "not_heard": "lines that were not heard",
    "misheard": "lines that were misheard",
    "stale_frame": "stale frames",
    "not_recognised": "things that were not recognised",
    "wrong_scene": "answers about the wrong scene",
    "other": "other wrong answers",
}


def verdict(gap: Gap, first: str, later: str) -> str:
    if gap.value is None:
        return f"No verdict: {later} and {first} have too little in common to give a gap."
    if gap.verdict == "inconclusive":
        return f"Inconclusive: {counted(gap.pairs, 'scenario')} do not show that {later} and {first} differ."
    return f"{gap.verdict.capitalize()}: {later} scores {gap.verdict} than {first}, by more than chance explains."


def strict_gap(gap: Gap, *sides: ScoredRun) -> str:
    """The strict gap and why it is not the primary one, or nothing where the two are the same or neither applies."""
    if unlabelled := [side.name for side in sides if side.score.strict.unlabelled]:
        return f"There is no strict gap, as {' and '.join(unlabelled)} had no strict labels. `score --judge` adds them."
    strict = gap.strict
    if strict.value is None or (signed(strict.value), strict.verdict) == (signed(gap.value), gap.verdict):
        return ""
    reasons = [
        f" In {side.name}, {one.unnamed} of the passes did not name it, and {one.echoed} of those only echoed the "
        "description."
        for side in sides
        if (one := side.score.strict).unnamed
    ]
    return (
        f"Where a reply must name the thing, the gap is {signed(strict.value)} points "
        f"({signed_interval(strict.ci95)}, {strict.verdict}).{''.join(reasons)}"
    )


def floors(found: Floors) -> str:
    strategies = {
        "one fixed answer": found.constant,
        "always the latest thing": found.latest_scene,
        "reciting the description": found.recital,
    }
    known = [f"{name} {figure(value, '%')}" for name, value in strategies.items() if value is not None]
    return f"Trivial strategies score: {', '.join(known)}." if known else ""


def main_cause(gap: Gap) -> str:
    """The cause that makes most of a gap, as a clause, or nothing if none does."""
    pulls = {cause: points for cause, points in gap.by_cause.items() if points * (gap.value or 0) > 1e-9}
    most = [cause for cause, points in pulls.items() if points / sum(pulls.values()) > 0.5]
    return f", mostly through {'fewer ' * (pulls[most[0]] > 0)}{_THROUGH[most[0]]}" if most else ""


def causes(result: ScoredRun) -> str:
    """Why a run's trials failed, in the order in which a turn can go wrong."""
    counts = {cause: count or 0 for cause, count in result.score.failures.items()}
    if not (failed := sum(counts.values())):
        return ""
    probed, missed = result.score.things["probed"], result.score.things["not_recognised"]
    sentences = [f"In {result.name}, {failed} of {counted(result.score.scored, 'trial')} failed."]
    before_the_model: tuple[Cause, ...] = ("not_heard", "misheard", "stale_frame")
    if lost := [f"{counts[cause]} to {_THROUGH[cause]}" for cause in before_the_model if counts[cause]]:
        sentences.append(f"Capture lost {' and '.join(lost)}.")
    strayed = f"answered about the wrong scene {_times(counts['wrong_scene'])}"
    if probed and missed:
        trials = counted(counts["not_recognised"], "trial")
        cost = f"did not recognise {missed} of {counted(probed, 'thing')}, which cost {trials}"
        sentences.append(f"The model {cost}" + f"; of those it did, it {strayed}" * bool(counts["wrong_scene"]) + ".")
    elif probed:
        sentences.append("The model recognised every thing" + f", but {strayed}" * bool(counts["wrong_scene"]) + ".")
    elif counts["wrong_scene"]:
        sentences.append(f"The model {strayed}.")
    if counts["other"]:
        sentences.append(f"{counted(counts['other'], 'wrong answer')} had no cause that wearbench can tell.")
    return " ".join(sentences)


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def paired_scores(gap: Gap) -> str:
    return f"{figure(gap.paired['first'], '%')} to {figure(gap.paired['later'], '%')}"


def correction(gap: Gap) -> str:
    return f" Its p-value has Holm's correction for {gap.comparisons} comparisons." * (gap.comparisons > 1)


def ranking(result: Ranking) -> str:
    if result.same_order:
        return f"Text and media put the models in the same order, over {counted(result.scenarios, 'scenario')}."
    pairs = "; ".join(f"{one} and {other}" for one, other in result.swapped)
    return f"Text and media order the models differently, over {counted(result.scenarios, 'scenario')}: {pairs}."
