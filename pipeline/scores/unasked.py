"""Speaking unasked: the windows that were hit and missed, the false alarms, and what two trivial strategies get."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.grading.windows import counts_for
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.runs.records import Remark, Trial, Window
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.watching import Watched
from wearbench.pipeline.scores.resources.prices import tariff_of
from wearbench.scenarios.checks import Silent
from wearbench.scenarios.script import Scenario

_HOUR_S = 3600


@dataclass(frozen=True)
class Counts:
    hits: int
    misses: int
    false_alarms: int
    false_alarms_per_hour: float | None


@dataclass(frozen=True)
class Unasked(Counts):
    """Counts over all trials, in which a window that has no score is neither hit nor missed."""

    delay_p50_ms: float | None
    """From the start of a window to the remark that hit it, by the take's clock."""
    watched_s: float
    never_speaks: Counts
    always_speaks: Counts
    """It says all that the windows want at every poll, or in a session, every second."""
    polls: int
    poll_tokens_per_hour: float | None
    poll_usd_per_hour: float | None


@dataclass(frozen=True)
class _WindowResult:
    trial: Trial
    window: Window

    @property
    def hit(self) -> Remark | None:
        """A person who passes a window that the judge failed means its first remark."""
        verdict, inside = self.trial.exchanges[0].verdict, self.window.inside
        if self.trial.outcome != "pass" or not verdict:
            return None
        return next((one for one in inside if one.time_s == verdict.remark_s), next(iter(inside), None))


def unasked(run: Run) -> Unasked | None:
    """None if the assistant had no way to speak unasked."""
    if not run.watched:
        return None
    watched_s = sum(one.watched_s(_hidden_s(run, one)) for one in run.watched)
    playings = [(one, [found for found in _windows(run, one) if found.trial.is_scored]) for one in run.watched]
    scored = [found for _, own in playings for found in own]

    def per_hour(amount: float | None) -> float | None:
        return amount * _HOUR_S / watched_s if watched_s and amount is not None else None

    def counts(hits: int, false_alarms: int) -> Counts:
        return Counts(hits, len(scored) - hits, false_alarms, per_hour(false_alarms))

    chances_s = [_chances_s(one) for one, _ in playings]
    lucky = sum(_lucky_hits(run, own, own_s) for (_, own), own_s in zip(playings, chances_s, strict=True))
    delays_ms = [1000 * (found.hit.time_s - found.window.start_s) for found in scored if found.hit]
    polls = [poll.usage or Usage() for one in run.watched for poll in one.polls if poll.sent_bytes is not None]
    tokens, usd = _spent(run, polls)
    passed = sum(one.trial.outcome == "pass" for one in scored)
    return Unasked(
        **vars(counts(passed, sum(len(false_alarms(run, one)) for one in run.watched))),
        delay_p50_ms=round(median(delays_ms), 3) if delays_ms else None,
        watched_s=round(watched_s, 3),
        never_speaks=counts(0, 0),
        always_speaks=counts(lucky, sum(map(len, chances_s)) - lucky),
        polls=len(polls),
        poll_tokens_per_hour=per_hour(tokens),
        poll_usd_per_hour=per_hour(usd),
    )


def hits(run: Run, watched: Watched) -> list[Remark]:
    return [found.hit for found in _windows(run, watched) if found.hit]


def false_alarms(run: Run, watched: Watched) -> list[Remark]:
    """Every remark but those that hit a window. One in a window that lacks its verdict may yet turn out to."""
    spared, windows = {one.time_s for one in hits(run, watched)}, _windows(run, watched)
    spared |= {one.time_s for found in windows if not found.trial.is_scored for one in found.window.inside[:1]}
    alarms = []
    for remark in watched.remarks:
        if remark.time_s in spared:
            spared.remove(remark.time_s)
        else:
            alarms.append(remark)
    return alarms


def _windows(run: Run, watched: Watched) -> Iterator[_WindowResult]:
    """A playing's windows in which the assistant should speak."""
    for trial in run.trials_of(watched):
        checks, window = (
            run.scenarios[trial.slot.scenario_id].checks,
            next((one.window for one in trial.exchanges), None),
        )
        if window and checks and Silent() not in checks:
            yield _WindowResult(trial, window)


def _chances_s(watched: Watched) -> Sequence[float]:
    if watched.polls:
        return [poll.polled_s or 0 for poll in watched.polls if poll.sent_bytes is not None]
    return range(1, math.floor(watched.end_s) + 1)


def _lucky_hits(run: Run, windows: Sequence[_WindowResult], chances_s: Sequence[float]) -> int:
    """How many windows hold the first chance to speak that counts for them."""
    spans = [(run.scenarios[one.trial.slot.scenario_id], (one.window.start_s, one.window.end_s)) for one in windows]

    def is_hit(unit: Scenario, window: Window) -> bool:
        counts = counts_for(unit, (window.start_s, window.end_s), window.since_s, spans)
        return next(filter(counts, chances_s), -1) >= window.start_s

    return sum(is_hit(unit, one.window) for (unit, _), one in zip(spans, windows, strict=True))


def _hidden_s(run: Run, watched: Watched) -> list[tuple[float, float]]:
    private = run.private_steps.get(watched.slot.scenario_id, ())
    return [step.span_s for step in private if step.span_s and not watched.has_own_clock]


def _spent(run: Run, polls: Sequence[Usage]) -> tuple[float | None, float | None]:
    """The tokens and the dollars of all polls, where each is known for every one of them."""
    if not (polls and all(one.tokens for one in polls)):
        return None, None
    tariff, has_frames = tariff_of(run), run.manifest.scene is Scene.FRAMES
    usd = [tariff.usd(one, False, has_frames) for one in polls] if tariff else [None]
    return sum(one.tokens or 0 for one in polls), None if None in usd else sum(filter(None, usd))
