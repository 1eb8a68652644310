"""Lays out the points and axes of the SVG in page/templates/chart.html."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from wearbench.pipeline.stats.estimates import Interval

LEFT, RIGHT, TOP, BOTTOM = 52, 520, 12, 232
_INSET = 28
# The room that a character takes at a phone's size of type.
_CHARACTER, _LINE = 10, 17


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    interval: Interval | None = None
    label: str = ""
    is_filled: bool = True
    """A series' line passes only through the points that are."""


@dataclass(frozen=True)
class Chart:
    x_label: str
    y_label: str
    x_ticks: dict[float, str]
    y_ticks: dict[float, str]
    series: dict[str, list[Point]]
    dodge: float = 5
    """How far series stand apart, so that their intervals at one level do not hide each other."""
    is_joined: bool = True
    frame = (LEFT, RIGHT, TOP, BOTTOM)

    @property
    def tick_rows(self) -> int:
        """Over how many rows the labels of the x axis take turns, so that they do not run into each other."""
        room = (RIGHT - LEFT - 2 * self._inset) / max(len(self.x_ticks) - 1, 1)
        return min(math.ceil((self._widest_tick + _CHARACTER / 2) / room), 4)

    @property
    def _widest_tick(self) -> float:
        return _CHARACTER * max(map(len, self.x_ticks.values()))

    @property
    def _inset(self) -> float:
        return min(max(_INSET, self._widest_tick / 2 - 10), 100)

    def x_at(self, x: float, series: int | None = None) -> float:
        dodge = 0 if series is None else self.dodge * (series - (len(self.series) - 1) / 2)
        return _scale(x, self.x_ticks, LEFT + self._inset, RIGHT - self._inset) + dodge

    def y_at(self, y: float) -> float:
        return _scale(y, self.y_ticks, BOTTOM, TOP)

    def labels(self) -> list[tuple[float, float, str]]:
        """The middle and the text of each label, clear of the others. Points that hide each other share one."""
        spots: dict[tuple[float, float], list[str]] = {}
        for point in (point for points in self.series.values() for point in points if point.label):
            spot = self.x_at(point.x), self.y_at(point.y)
            spots.setdefault(next((one for one in spots if math.dist(one, spot) < 9), spot), []).append(point.label)
        placed = [(x, y, "●") for x, y in spots]
        for (x, y), names in spots.items():
            text = ",".join(sorted(names, key=lambda name: (len(name), name)))
            aside = _CHARACTER * len(text) / 2 + 11
            places = [(x + side * aside, y + row * _LINE, text) for row in (0, -1, 1, -2, 2) for side in (1, -1)]
            placed.append(min(places, key=lambda place: _clashes(place, placed)))
        return [(round(x, 1), round(y, 1), text) for x, y, text in placed[len(spots) :]]


def _clashes(label: tuple[float, float, str], others: Sequence[tuple[float, float, str]]) -> int:
    x, y, text = label
    half = _CHARACTER * len(text) / 2
    is_outside = not (x - half >= LEFT and x + half <= RIGHT + 10 and TOP <= y <= BOTTOM)
    covered = (abs(x - at) < half + _CHARACTER * len(its) / 2 + 2 and abs(y - up) < _LINE - 2 for at, up, its in others)
    return 2 * is_outside + sum(covered)


def ticks_from_zero(values: Sequence[float], at_least: float = 1) -> dict[float, str]:
    """Returns up to six round ticks, from zero to the largest value or beyond, with their labels."""
    most = max([*values, at_least])
    power = 10 ** math.floor(math.log10(most / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if 5 * power * factor >= most)
    return {step * index: f"{step * index:,g}" for index in range(math.ceil(most / step) + 1)}


def _scale(value: float, ticks: dict[float, str], start: float, end: float) -> float:
    low, high = min(ticks), max(ticks)
    return round(start + (end - start) * ((value - low) / (high - low) if high > low else 0.5), 1)
