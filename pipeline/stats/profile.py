"""A run's latency, per turn and per stage."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from statistics import fmean

import numpy as np

from wearbench.pipeline.latency import STAGES, Marks
from wearbench.pipeline.runs.records import Exchange, Slot
from wearbench.pipeline.runs.run import Run


@dataclass(frozen=True)
class TurnTime:
    scenario_id: str
    condition: str
    take: int
    trial: int
    turn: int
    total_ms: float
    spans_ms: dict[str, float]
    first_sentence_ms: float | None
    first_audio_ms: float | None
    last_token_ms: float
    frame_age_ms: float | None
    ahead_ms: float
    retry_wait_ms: float
    input_tokens: int | None
    cached_tokens: int
    output_tokens: int | None
    cpu_percent: float | None
    peak_memory_mb: float | None
    cold: bool
    capture_reused: bool


_FIELDS = [one.name for one in fields(TurnTime)]
BESIDE = _FIELDS[_FIELDS.index("first_sentence_ms") : _FIELDS.index("cold")]
"""The figures of a turn that are shown beside its stages."""


@dataclass(frozen=True)
class Profile:
    """A run's latency profile. Its percentiles cover the answered turns, without cold starts."""

    timing: str
    p50_ms: float | None
    p95_ms: float | None
    stages_p50_ms: dict[str, float | None]
    stages_p95_ms: dict[str, float | None]
    beside_p50: dict[str, float | None]
    beside_p95: dict[str, float | None]
    fix_first: str | None
    """The stage with the highest mean duration."""
    turns: list[TurnTime]

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def profile(run: Run) -> Profile:
    """Returns the run's latency profile, which says where the time of each answered turn went."""
    turns = [_turn_time(trial.slot, one, one.marks) for trial in run.trials for one in trial.exchanges if one.marks]
    warm = [turn for turn in turns if not turn.cold]
    totals = [turn.total_ms for turn in warm]
    by_stage = {stage: [turn.spans_ms[stage] for turn in warm] for stage in STAGES}
    beside = {name: [getattr(turn, name) for turn in warm] for name in BESIDE}
    return Profile(
        timing=run.manifest.timing,
        p50_ms=_percentile(totals, 50),
        p95_ms=_percentile(totals, 95),
        stages_p50_ms={stage: _percentile(spans, 50) for stage, spans in by_stage.items()},
        stages_p95_ms={stage: _percentile(spans, 95) for stage, spans in by_stage.items()},
        beside_p50={name: _percentile(values, 50) for name, values in beside.items()},
        beside_p95={name: _percentile(values, 95) for name, values in beside.items()},
        fix_first=max(STAGES, key=lambda stage: fmean(by_stage[stage])) if warm else None,
        turns=turns,
    )


def _turn_time(slot: Slot, exchange: Exchange, marks: Marks) -> TurnTime:
    return TurnTime(
        **slot.key._asdict(),
        turn=exchange.turn,
        total_ms=marks.first_token,
        spans_ms=marks.spans_ms,
        first_sentence_ms=marks.first_sentence,
        first_audio_ms=marks.first_audio,
        last_token_ms=marks.last_token,
        input_tokens=exchange.usage.input_tokens if exchange.usage else None,
        output_tokens=exchange.usage.output_tokens if exchange.usage else None,
        **marks.model_dump(exclude={*STAGES, "first_sentence", "first_audio", "last_token"}),
    )


def _percentile(values: Iterable[float | None], rank: int) -> float | None:
    known = [value for value in values if value is not None]
    return float(np.percentile(known, rank)) if known else None
