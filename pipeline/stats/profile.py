"""A run's latency, per turn and per stage."""

from dataclasses import asdict, dataclass

import numpy as np

from wearbench.pipeline.latency import STAGES
from wearbench.pipeline.runs.run import Run


@dataclass(frozen=True)
class TurnTime:
    scenario_id: str
    turn: int
    total_ms: float
    spans_ms: dict[str, float]
    last_token_ms: float
    cold: bool


@dataclass(frozen=True)
class Profile:
    """Percentiles cover the answered turns, without cold starts."""

    timing: str
    p50_ms: float | None
    p95_ms: float | None
    stages_p50_ms: dict[str, float | None]
    stages_p95_ms: dict[str, float | None]
    turns: list[TurnTime]

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def profile(run: Run) -> Profile:
    turns = [
        TurnTime(trial.slot.scenario_id, exchange.turn, marks.first_token, marks.spans_ms, marks.last_token, marks.cold)
        for trial in run.trials
        for exchange in trial.exchanges
        if (marks := exchange.marks)
    ]
    warm = [turn for turn in turns if not turn.cold]
    totals = [turn.total_ms for turn in warm]
    by_stage = {stage: [turn.spans_ms[stage] for turn in warm] for stage in STAGES}
    return Profile(
        timing=run.manifest.timing,
        p50_ms=_percentile(totals, 50),
        p95_ms=_percentile(totals, 95),
        stages_p50_ms={stage: _percentile(spans, 50) for stage, spans in by_stage.items()},
        stages_p95_ms={stage: _percentile(spans, 95) for stage, spans in by_stage.items()},
        turns=turns,
    )


def _percentile(values: list[float], rank: int) -> float | None:
    return float(np.percentile(values, rank)) if values else None
