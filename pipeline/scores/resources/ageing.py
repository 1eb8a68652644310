"""Whether the pause and the cost of a turn grow as a session ages."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run

QUARTERS, MIN_TURNS = 4, 8
MIN_GROWTH = 1.2
"""The last quarter's median must be this many times the first's, and the trend more than chance."""
MIN_PAUSE_GROWTH_MS = 20


@dataclass(frozen=True)
class Quarter:
    """The medians over a quarter of a session's turns."""

    up_to_turn: int
    up_to_s: float | None
    pause_ms: float | None
    tokens: float | None
    bytes: float | None


@dataclass(frozen=True)
class Ageing:
    quarters: list[Quarter]
    pause_grows: bool | None
    cost_grows: bool | None
    """By tokens, or by bytes where the model reports none."""


class _Turn(NamedTuple):
    number: int
    time_s: float | None
    exchange: Exchange


def ageing(run: Run) -> Ageing | None:
    """Over the run's long conversations together, or None if it has none."""
    sessions = [_turns(run, trials) for trials in run.conversations()] if run.scenarios else [_turns(run, run.trials)]
    turns = sorted((turn for own in sessions if len(own) >= MIN_TURNS for turn in own), key=lambda turn: turn.number)
    if not turns:
        return None
    parts = [turns[len(turns) * index // QUARTERS : len(turns) * (index + 1) // QUARTERS] for index in range(QUARTERS)]

    def middle(part: Sequence[_Turn], figure: _Figure) -> float | None:
        known = [value for turn in part if (value := figure(turn.exchange)) is not None]
        return median(known) if known else None

    def grows(figure: _Figure, by_at_least: float = 0) -> bool | None:
        from scipy.stats import kendalltau

        first, last = middle(parts[0], figure), middle(parts[-1], figure)
        known = [(turn.number, value) for turn in turns if (value := figure(turn.exchange)) is not None]
        if first is None or last is None or len(known) < MIN_TURNS - 1:
            return None
        is_more = last > max(MIN_GROWTH * first, first + by_at_least)
        return is_more and bool(kendalltau(*zip(*known, strict=True), alternative="greater").pvalue < 0.05)

    quarters = [
        Quarter(part[-1].number, part[-1].time_s, *(middle(part, one) for one in (_pause_ms, _tokens, _bytes)))
        for part in parts
    ]
    by_tokens = grows(_tokens)
    # A session's bytes go by the time between its lines, and say nothing of what its service counts.
    by_bytes = None if run.takes_own_turns else grows(_bytes)
    return Ageing(quarters, grows(_pause_ms, MIN_PAUSE_GROWTH_MS), by_bytes if by_tokens is None else by_tokens)


def _turns(run: Run, trials: Sequence[Trial]) -> list[_Turn]:
    turns = []
    for trial in trials:
        unit = run.scenarios.get(trial.slot.scenario_id)
        span_s = unit.questions[-1].span_s if unit else None
        for exchange in (one for one in trial.exchanges if one.reply and not one.window):
            time_s = (
                exchange.heard[-1].end_s if exchange.heard else span_s[1] if span_s and span_s[1] < math.inf else None
            )
            turns.append(_Turn(exchange.turn, time_s, exchange))
    return turns


_Figure = Callable[[Exchange], float | None]


def _pause_ms(exchange: Exchange) -> float | None:
    return exchange.marks.first_token if exchange.marks and not exchange.marks.cold else None


def _tokens(exchange: Exchange) -> float | None:
    return exchange.usage.tokens if exchange.usage else None


def _bytes(exchange: Exchange) -> float | None:
    return exchange.sent_bytes
