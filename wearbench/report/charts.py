"""Lays out the points and axes of the SVG in templates/chart.html."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from wearbench.pipeline.stats.estimates import Interval

LEFT, RIGHT, TOP, BOTTOM = 52, 520, 12, 232
_INSET = 28


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    interval: Interval | None = None


@dataclass(frozen=True)
class Chart:
    x_label: str
    y_label: str
    x_ticks: dict[float, str]
    y_ticks: dict[float, str]
    series: dict[str, list[Point]]
    dodge: float = 5
    """How far series stand apart, so that their intervals at one level do not hide each other."""
    frame = (LEFT, RIGHT, TOP, BOTTOM)

    def x_at(self, x: float, series: int | None = None) -> float:
        dodge = 0 if series is None else self.dodge * (series - (len(self.series) - 1) / 2)
        return _scale(x, self.x_ticks, LEFT + _INSET, RIGHT - _INSET) + dodge

    def y_at(self, y: float) -> float:
        return _scale(y, self.y_ticks, BOTTOM, TOP)


def ticks_from_zero(values: Sequence[float]) -> dict[float, str]:
    """Returns up to six round ticks, from zero to the largest value or beyond, with their labels."""
    most = max([*values, 1])
    power = 10 ** math.floor(math.log10(most / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if 5 * power * factor >= most)
    return {step * index: f"{step * index:,g}" for index in range(math.ceil(most / step) + 1)}


def _scale(value: float, ticks: dict[float, str], start: float, end: float) -> float:
    low, high = min(ticks), max(ticks)
    return round(start + (end - start) * ((value - low) / (high - low) if high > low else 0.5), 1)
