"""Figures and runs in words, the same in warnings, in the terminal and on the page."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from wearbench.pipeline.mode import mode_name
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.sameness import model_differences
from wearbench.pipeline.stats.estimates import Interval

UNDEFINED = "n/a"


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


def some_of(names: Sequence[str]) -> str:
    """The first three, and how many more there are."""
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)


def run_names(runs: Sequence[Run]) -> list[str]:
    """By input mode where that tells the runs apart, and otherwise by folder."""
    if any(run.is_imported for run in runs):
        names = [run.manifest.model.name if run.is_imported else run.folder.stem for run in runs]
    elif any(model_differences(runs[0], run) for run in runs):
        names = []
    else:
        modes = [mode_name(run.manifest.mode, run.is_voice, run.manifest.channels) for run in runs]
        names = [", ".join(filter(None, [mode, run.manifest.control])) for mode, run in zip(modes, runs, strict=True)]
    return names if len(set(names)) == len(runs) else [str(run.folder) for run in runs]
