"""Figures and runs in words, the same in warnings, in the terminal and on the page."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from wearbench.pipeline.config.mode import mode_name
from wearbench.pipeline.runs.comparability import model_differences
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.estimates import Interval
from wearbench.scenarios.kinds import task_of

UNDEFINED = "n/a"


def _to_tenths(value: float) -> Decimal:
    """The value to one decimal, with halves rounded away from zero, as readers expect."""
    return Decimal(f"{value:.6f}").quantize(Decimal("0.1"), ROUND_HALF_UP)


def figure(value: float | None, unit: str = "") -> str:
    return UNDEFINED if value is None else f"{_to_tenths(value)}{unit}"


def signed(value: float | None) -> str:
    if value is None:
        return UNDEFINED
    return f"{_to_tenths(value):+}".replace("-", "−") if _to_tenths(value) else "0.0"


def interval(bounds: Interval | None) -> str:
    return f"{figure(bounds[0])} to {figure(bounds[1])}" if bounds else UNDEFINED


def estimate(value: float | None, bounds: Interval | None = None) -> str:
    """A percentage with its interval, or nothing where it is undefined."""
    return "" if value is None else figure(value, "%") + (f" ({interval(bounds)})" if bounds else "")


def signed_interval(bounds: Interval | None) -> str:
    return f"{signed(bounds[0])} to {signed(bounds[1])}" if bounds else UNDEFINED


def p_value(p: float | None) -> str:
    if p is None:
        return UNDEFINED
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def milliseconds(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:,.0f} ms"


def dollars(usd: float) -> str:
    """An amount with two significant digits at least, so that a small one does not read as free."""
    return f"${usd:,.2f}" if usd >= 0.1 or not usd else f"${float(f'{usd:.2g}'):.10f}".rstrip("0")


def duration(seconds: float) -> str:
    return (
        f"{seconds:g} s"
        if seconds < 120
        else f"{seconds / 60:.0f} min"
        if seconds < 7200
        else f"{seconds / 3600:.0f} h"
    )


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def unit_of(run: Run) -> str:
    """What a run's score counts: a scenario or a step."""
    return task_of(run.scenarios.values()).unit


def trial_noun(run: Run) -> str:
    """What its trials are called. Steps that are each played once are just steps."""
    is_repeated = len({trial.slot.scenario_id for trial in run.trials}) < len(run.trials)
    return "trial" if is_repeated or unit_of(run) == "scenario" else unit_of(run)


def detectable(points: float | None, unit: str = "scenario") -> str:
    if points is None:
        return f"These {unit}s are too few to show any gap reliably."
    return (
        f"These {unit}s can reliably show a gap of {points:.0f} points or more: "
        "four times in five, if no more than a fifth of them also differ by chance."
    )


def some_of(names: Sequence[str]) -> str:
    """The first three names, and how many more there are."""
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)


def mode_of(run: Run) -> str:
    return mode_name(run.manifest.mode, run.has_scenes, run.manifest.channels)


def _history(run: Run, among: Sequence[Run]) -> list[str]:
    history = run.manifest.history
    return [f"history {history}"] * (history is not None and any(one.manifest.history != history for one in among))


def run_names(runs: Sequence[Run]) -> list[str]:
    """A name for each run: its label, with whatever tells it from others of that label."""
    names: dict[int, str] = {}
    for label in dict.fromkeys(run.manifest.label for run in runs):
        places = [place for place, run in enumerate(runs) if run.manifest.label == label]
        own = _unlabelled_names([runs[place] for place in places])
        if label:
            on_media = [place for place in places if runs[place].manifest.mode.needs_media]
            # Among several builds, one that has a text run beside it keeps its plain name on media.
            plain = places if len(places) == 1 else on_media if len(on_media) == 1 and len(places) < len(runs) else []
            own = [label if place in plain else f"{label}, {name}" for place, name in zip(places, own, strict=True)]
        elif len(places) < len(runs):
            own = [str(runs[place].folder) for place in places]
        names |= dict(zip(places, own, strict=True))
    in_order = [names[place] for place in range(len(runs))]
    return in_order if len(set(in_order)) == len(runs) else [str(run.folder) for run in runs]


def _unlabelled_names(runs: Sequence[Run]) -> list[str]:
    """Each run's input mode where that tells them apart, and otherwise its folder."""
    if any(run.is_imported for run in runs):
        names = [run.manifest.model.name if run.is_imported else run.folder.stem for run in runs]
    elif any(model_differences(runs[0], run) for run in runs):
        names = []
    else:
        names = [", ".join([mode_of(run), *run.manifest.variant, *_history(run, runs)]) for run in runs]
    return names if len(set(names)) == len(runs) else [str(run.folder) for run in runs]
