"""A run's latency, per turn and per stage."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, fields
from statistics import fmean

import numpy as np

from wearbench.pipeline.runs.latency import STAGES, Marks
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Exchange
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import milliseconds
from wearbench.pipeline.scores.resources.ageing import Ageing, ageing
from wearbench.pipeline.scores.resources.lapses import Lapses, count_lapses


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
    frame_wait_ms: float | None
    link_delay_ms: float | None
    ahead_ms: float
    retry_wait_ms: float
    input_tokens: int | None
    cached_tokens: int
    output_tokens: int | None
    cpu_percent: float | None
    peak_memory_mb: float | None
    model_cpu_ms: float | None
    model_memory_mb: float | None
    cold: bool
    capture_reused: bool
    new_frame: bool = False
    """Whether it brought a frame that the model had not been shown."""


_FIELDS = [one.name for one in fields(TurnTime)]
BESIDE = _FIELDS[_FIELDS.index("first_sentence_ms") : _FIELDS.index("cold")]
"""The figures of a turn that are shown beside its stages."""


@dataclass(frozen=True)
class TurnTakingCounts:
    """How an assistant took its turns. All are None where capture took them for it."""

    cut_offs: int | None = None
    """The replies that began while the wearer was still saying a line."""
    unanswered: int | None = None
    false_replies: int | None = None
    """The replies to a bystander, to side talk or to noise."""
    stop_p50_ms: float | None = None
    """For how long a reply went on after the wearer began to speak over it."""
    lines: int | None = None
    talked_over: int | None = None
    """How many replies `stop_p50_ms` rests on."""

    def rows(self) -> dict[str, str]:
        """The figures in words, for a table. There are none where capture took the turns."""
        stop = f"{milliseconds(self.stop_p50_ms)}, the median of {self.talked_over}"
        rows = {
            "replies that cut the wearer off": str(self.cut_offs),
            "lines unanswered": f"{self.unanswered} of {self.lines}",
            "false replies": str(self.false_replies),
            "time to stop talking": stop if self.talked_over else "never talked over",
        }
        return {} if self.lines is None else rows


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
    turn_taking: TurnTakingCounts = field(default_factory=TurnTakingCounts)
    new_frame_p50_ms: float | None = None
    """The median of the turns that bring a new frame, which the median of all would hide."""
    no_new_frame_p50_ms: float | None = None
    lapses: Lapses | None = None
    ageing: Ageing | None = None

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def profile(run: Run) -> Profile:
    """Returns the run's latency profile, which says where the time of each answered turn went."""
    turns = list(_turn_times(run))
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
        fix_first=max(STAGES, key=lambda stage: fmean(by_stage[stage])) if warm and not run.takes_own_turns else None,
        turns=turns,
        lapses=count_lapses(run),
        turn_taking=_turn_taking(run) if run.takes_own_turns else TurnTakingCounts(),
        ageing=ageing(run),
        new_frame_p50_ms=_percentile((turn.total_ms for turn in warm if turn.new_frame), 50),
        no_new_frame_p50_ms=_percentile((turn.total_ms for turn in warm if not turn.new_frame), 50),
    )


def _turn_taking(run: Run) -> TurnTakingCounts:
    played = [trial for trial in run.trials if trial.outcome != "unscored"]
    replies = [reply for trial in played for reply in trial.spoken]
    lines = [one for trial in played for one in trial.exchanges if (one.reply or one.miss) and not one.window]
    return TurnTakingCounts(
        cut_offs=sum(reply.role == "cut_off" for reply in replies),
        unanswered=sum(line.miss_cause == "unanswered" for line in lines),
        false_replies=sum(reply.role == "false" for reply in replies),
        stop_p50_ms=_percentile((reply.stop_ms for reply in replies), 50),
        lines=len(lines),
        talked_over=sum(reply.stop_ms is not None for reply in replies),
    )


def _turn_times(run: Run) -> Iterator[TurnTime]:
    shown: set[tuple[object, str]] = set()
    for trial in run.trials:
        # Along a live walk, the model keeps a stop's frame from one trial to the next.
        scope = trial.slot.media if trial.slot.media and trial.slot.media.is_live else trial.slot.key
        for exchange in trial.exchanges:
            frames = {(scope, frame.file) for frame in exchange.frames}
            if exchange.marks:
                yield _turn_time(trial.slot, exchange, exchange.marks, new_frame=not frames <= shown)
            shown |= frames


def _turn_time(slot: Slot, exchange: Exchange, marks: Marks, new_frame: bool) -> TurnTime:
    return TurnTime(
        **slot.key._asdict(),
        turn=exchange.turn,
        new_frame=new_frame,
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
