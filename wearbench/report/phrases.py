"""Figures and verdicts in words, the same in the terminal and on the page."""

from decimal import ROUND_HALF_UP, Decimal

from wearbench.pipeline.mode import mode_name
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.estimates import Interval
from wearbench.pipeline.stats.gap import Gap
from wearbench.pipeline.stats.ranking import Ranking
from wearbench.pipeline.stats.score import Score

UNDEFINED = "n/a"
TIMING = {
    "unpaced": "compute times of an unpaced run, not the pause that a wearer would feel",
    "realtime": "pauses in real time, from the wearer's last speech sample",
}


def _to_tenths(value: float) -> Decimal:
    """Halves round away from zero, as readers expect: 31.25 is 31.3."""
    return Decimal(f"{value:.6f}").quantize(Decimal("0.1"), ROUND_HALF_UP)


def figure(value: float | None, unit: str = "") -> str:
    return UNDEFINED if value is None else f"{_to_tenths(value)}{unit}"


def signed(value: float | None) -> str:
    if value is None:
        return UNDEFINED
    return f"{_to_tenths(value):+}".replace("-", "−") if _to_tenths(value) else "0.0"


def interval(bounds: Interval | None) -> str:
    return f"{figure(bounds[0])} to {figure(bounds[1])}" if bounds else UNDEFINED


def signed_interval(bounds: Interval | None) -> str:
    return f"{signed(bounds[0])} to {signed(bounds[1])}" if bounds else UNDEFINED


def p_value(p: float | None) -> str:
    if p is None:
        return UNDEFINED
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def milliseconds(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:,.0f} ms"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def run_names(runs: list[Run]) -> list[str]:
    """By input mode where that tells the runs apart, and otherwise by folder."""
    names = [
        ", ".join(
            filter(None, [mode_name(run.manifest.mode, run.is_voice, run.manifest.channels), run.manifest.control])
        )
        for run in runs
    ]
    if any(run.is_imported for run in runs):
        return (
            [run.folder.stem for run in runs]
            if len({run.folder.stem for run in runs}) == len(runs)
            else [str(run.folder) for run in runs]
        )
    is_one_model = len({run.manifest.model.name for run in runs}) == 1
    return names if is_one_model and len(set(names)) == len(runs) else [str(run.folder) for run in runs]


def verdict(gap: Gap, first: str, later: str) -> str:
    if gap.value is None:
        return f"No verdict: {later} and {first} have too little in common to give a gap."
    if gap.verdict == "inconclusive":
        return f"Inconclusive: {counted(gap.pairs, 'scenario')} do not show that {later} and {first} differ."
    return f"{gap.verdict.capitalize()}: {later} scores {gap.verdict} than {first}, by more than chance explains."


def cautions(gap: Gap, first: str, later: str) -> list[str]:
    if not any(gap.lost.values()):
        return gap.warnings
    return [
        f"Left out for want of a score: {counted(gap.lost['first'], 'scenario')} in {first} and "
        f"{gap.lost['later']} in {later}. With them, the gap could be anywhere from {signed_interval(gap.worst_case)}.",
        *gap.warnings,
    ]


def detectable(points: float | None) -> str:
    if points is None:
        return "These scenarios are too few to show any gap reliably."
    return f"These scenarios can reliably show a gap of {points:.0f} points or more."


def ranking(result: Ranking) -> str:
    if result.same_order:
        return f"Text and media put the models in the same order, over {counted(result.scenarios, 'scenario')}."
    pairs = "; ".join(f"{one} and {other}" for one, other in result.swapped)
    return f"Text and media order the models differently, over {counted(result.scenarios, 'scenario')}: {pairs}."


def score_cautions(result: Score) -> list[str]:
    cautions = []
    if result.placeholders:
        cautions.append(
            f"{result.placeholders} of the {result.scored} labels were the judge's parse failures, and count as "
            f"published. Without them the score is {figure(result.primary_without_placeholders, '%')}."
        )
    if result.audio_cut:
        cautions.append(f"The speech of {counted(result.audio_cut, 'trial')} was cut at the model's limit on audio.")
    if voice := result.voice:
        if result.replies_cut:
            cautions.append(f"The reply reached --max-tokens in {counted(result.replies_cut, 'trial')}.")
        if result.primary.value is not None and voice.task_mean is None:
            cautions.append("Not all four turn-based tasks are scored, so the primary score is not WearVox's.")
        if voice.without_search_results:
            cautions.append(
                f"No search results were joined to {counted(voice.without_search_results, 'search question')}. "
                "Pass --search-results, unless their prompts hold them."
            )
        if voice.side_talk_unheard:
            cautions.append(
                f"No words were heard in {counted(voice.side_talk_unheard, 'trial')} of side talk. "
                "The model was not asked, and that silence passes."
            )
    if result.overrides:
        cautions.append(f"A person overrode {counted(result.overrides, 'verdict')}.")
    if len(result.model_versions) > 1:
        cautions.append(f"The replies came from several versions of the model: {', '.join(result.model_versions)}.")
    return cautions
