"""Verdicts in words, the same in the terminal and on the page."""

from collections.abc import Sequence

from wearbench.pipeline.compare.choice import AS_TEXT, Choice
from wearbench.pipeline.compare.gap import Gap, ScoredRun
from wearbench.pipeline.compare.ranking import Ranking
from wearbench.pipeline.runs.wording import counted, figure, signed, signed_interval
from wearbench.pipeline.scores.diagnosis.causes import Cause
from wearbench.pipeline.scores.floors import Floors
from wearbench.pipeline.scores.score import Score
from wearbench.scenarios.task import Task

TIMING = {
    "unpaced": "compute times of an unpaced run, not the pause that a wearer would feel",
    "realtime": "pauses in real time, from the wearer's last speech sample",
}

THROUGH: dict[Cause, str] = {
    "not_heard": "lines that were not heard",
    "misheard": "lines that were misheard",
    "cut_off": "replies that cut the wearer off",
    "unanswered": "lines that got no reply",
    "evidence_not_sent": "questions whose evidence was never sent",
    "evidence_left_history": "questions whose evidence had left the history",
    "stale_frame": "stale frames",
    "not_recognised": "things that were not recognised",
    "wrong_scene": "answers about the wrong scene",
    "other": "other wrong answers",
}


def verdict(gap: Gap, first: str, later: str, unit: str = "scenario") -> str:
    if gap.value is None:
        return f"No verdict: {later} and {first} have too little in common to give a gap."
    if gap.verdict == "inconclusive":
        return f"Inconclusive: {counted(gap.rests_on, unit)} do not show that {later} and {first} differ."
    return f"{gap.verdict.capitalize()}: {later} scores {gap.verdict} than {first}, by more than chance explains."


def decision(choice: Choice, unit: str = "scenario") -> str:
    """The model to choose, with any that the choice says nothing about."""
    unranked = [*choice.left_out, *choice.absent] if choice.models else []
    caution = f" {listed(unranked)} could not be ranked, and may be better." if unranked else ""
    return _among_the_ranked(choice, unit) + caution


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _among_the_ranked(choice: Choice, unit: str) -> str:
    if not choice.models:
        return f"No choice: the models have too few scores in common {choice.basis}."
    best = choice.models[0]
    scores = f"{best.model} scores highest {choice.basis}, at {figure(best.value, '%')}"
    if len(choice.models) == 1:
        return f"Only {best.model} can be ranked. It scores {figure(best.value, '%')} {choice.basis}."
    if choice.tied_with:
        tied = " or ".join(choice.tied_with)
        return f"No clear winner: {scores}, but {counted(choice.scenarios, unit)} cannot tell it from {tied}."
    if choice.basis != AS_TEXT:
        scores = f"Choose {best.model}: it scores {figure(best.value, '%')} {choice.basis}"
    others = "the other" if len(choice.models) == 2 else "the others"
    if choice.left_out or choice.absent:
        others = listed([one.model for one in choice.models[1:]])
    return f"{scores}, ahead of {others} by more than chance explains."


def proxy_pick(choice: Choice) -> str:
    """Whether the text proxy would have led to the same choice."""
    if choice.basis == AS_TEXT:
        return "No model was run on media, where the order may be another."
    if len(choice.models) < 2:
        return ""
    if not choice.best_on_text:
        return "Not every model has a text score, so what the text proxy would have picked is unknown."
    best, picked = choice.models[0].model, " or ".join(choice.best_on_text)
    if choice.best_on_text == [best]:
        return "The text proxy would have picked the same model."
    if best in choice.best_on_text:
        return f"The text proxy would not have decided: it scores {' and '.join(choice.best_on_text)} alike."
    is_close = set(choice.best_on_text) <= set(choice.tied_with)
    return f"The text proxy would have picked {picked}, which is {'not clearly ' * is_close}worse {choice.basis}."


def pairs(gap: Gap) -> str:
    beside = gap.pairs - gap.rests_on
    return counted(gap.rests_on, "pair") + f", and {beside} more beside the score" * bool(beside)


def strict_gap(gap: Gap, *sides: ScoredRun) -> str:
    """The strict gap and why it is not the primary one, or nothing where the two are the same or neither applies."""
    if unlabelled := [side.name for side in sides if side.score.strict.unlabelled]:
        return (
            f"There is no strict gap without strict labels. Add them to {' and '.join(unlabelled)} with score --judge."
        )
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
    if found.constant_strategy:
        return f"The floor is {figure(found.constant, '%')}, the score of one fixed reply: {found.constant_strategy}."
    strategies = {
        "one fixed answer": found.constant,
        "always the latest thing": found.latest_scene,
        "reciting the description": found.recital,
    }
    known = [f"{name} {figure(value).removesuffix('.0')}%" for name, value in strategies.items() if value is not None]
    return f"Trivial strategies score: {', '.join(known)}." if known else ""


def main_cause(gap: Gap) -> str:
    """The cause that makes most of a gap, as a clause, or nothing if none does."""
    pulls = {cause: points for cause, points in gap.by_cause.items() if points * (gap.value or 0) > 1e-9}
    most = [cause for cause, points in pulls.items() if points / sum(pulls.values()) > 0.5]
    return f", mostly through {'fewer ' * (pulls[most[0]] > 0)}{THROUGH[most[0]]}" if most else ""


def causes(score: Score, name: str, task: Task | None = None) -> str:
    """Why a run's trials failed, in the order in which a turn can go wrong."""
    counts = {cause: count or 0 for cause, count in score.failures.items()}
    if not (failed := sum(counts.values())):
        return ""
    probed, missed = score.things["probed"], score.things["not_recognised"]
    sentences = [f"In {name}, {failed} of {counted(score.scored, 'trial')} failed."]
    before_the_model: tuple[Cause, ...] = ("not_heard", "misheard", "stale_frame")
    if lost := [f"{counts[cause]} to {THROUGH[cause]}" for cause in before_the_model if counts[cause]]:
        sentences.append(f"Capture lost {' and '.join(lost)}.")
    if counts["cut_off"]:
        sentences.append(f"The assistant cut the wearer off {_times(counts['cut_off'])}.")
    if counts["unanswered"]:
        sentences.append(f"The assistant left a line unanswered {_times(counts['unanswered'])}.")
    if count := counts["evidence_not_sent"]:
        sentences.append(f"The model was never sent the evidence for {count} of them.")
    if count := counts["evidence_left_history"]:
        sentences.append(f"The evidence for {count} of them had left the model's history.")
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
        other = "other " * (counts["other"] < failed)
        what = "failure" if task and task.is_stepwise else "wrong answer"  # A step may fail by declining.
        sentences.append(f"There is no known cause for {counted(counts['other'], f'{other}{what}')}.")
    return " ".join(sentences)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def correction(gap: Gap) -> str:
    return f" Its p-value has Holm's correction for {gap.comparisons} comparisons." * (gap.comparisons > 1)


def ranking(result: Ranking, unit: str = "scenario") -> str:
    if result.same_order:
        return f"Text and media put the models in the same order, over {counted(result.scenarios, unit)}."
    swaps = "; ".join(f"{one} and {other}" for one, other in result.swapped)
    return f"Text and media order the models differently, over {counted(result.scenarios, unit)}: {swaps}."
