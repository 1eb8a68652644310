"""What a turn costs: the bytes sent up, the tokens that the model reported, and money."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from wearbench.pipeline.config.mode import Control, Speech
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.scores.resources.prices import tariff_of


@dataclass(frozen=True)
class Cost:
    """Means over the same `turns`. A figure is None unless it is known for every one of them."""

    bytes_per_turn: float | None = None
    tokens_per_turn: float | None = None
    usd_per_1000_turns: float | None = None
    price_source: str | None = None
    price_date: str | None = None
    turns: int = 0
    unknown: dict[str, str] = field(default_factory=dict)
    """Why each figure that is None is so."""


@dataclass(frozen=True)
class TurnCost:
    """One request, as it would be in a conversation of its own."""

    sent_bytes: int | None
    usage: Usage
    frame_files: tuple[str, ...]
    """Those of the history too, in the order in which they were sent."""


class Ledger:
    """The cost of each of a run's turns.

    A shared turn is charged what its twin was. Leaving it out would tilt the mean to the later turns, which carry the
    history, and by more for a model that can share more.
    """

    def __init__(self, run: Run) -> None:
        self._hears_audio = run.manifest.speech is Speech.AUDIO
        has_shared = any(one.is_shared for trial in run.trials for one in trial.exchanges)
        self._paid = {
            self._conversation(trial, one): one.usage
            for trial in (run.trials if has_shared else ())
            for one in trial.exchanges
            if one.usage and not one.is_shared
        }

    def of(self, trial: Trial, exchange: Exchange) -> TurnCost:
        usage = self._paid.get(self._conversation(trial, exchange)) if exchange.is_shared else exchange.usage
        frames = tuple(frame.file for one in _up_to(trial, exchange) for frame in one.frames)
        return TurnCost(exchange.sent_bytes, usage or Usage(), frames)

    def _conversation(self, trial: Trial, last: Exchange) -> Hashable:
        return trial.slot.condition, *(
            (
                one.prompt,
                tuple(frame.file for frame in one.frames),
                tuple(heard.audio for heard in one.heard) if self._hears_audio else (),
                one.reply,
            )
            for one in _up_to(trial, last)
        )


def cost(run: Run) -> Cost:
    ledger = Ledger(run)
    turns = [ledger.of(trial, exchange) for trial in run.trials for exchange in _counted(trial, run)]
    if not turns:
        return Cost(unknown=dict.fromkeys(("bytes", "tokens", "usd"), "no turn counts yet"))
    tariff, has_audio = tariff_of(run), run.manifest.speech is Speech.AUDIO
    sent, tokens = [one.sent_bytes for one in turns], [one.usage.tokens for one in turns]
    usd = [
        tariff.usd(one.usage, has_audio, bool(one.frame_files)) if tariff and one.usage.tokens else None
        for one in turns
    ]
    unknown = {"bytes": _lacking(sent, "not recorded"), "tokens": _lacking(tokens, "not reported")}
    if tariff is None:
        unknown["usd"] = "no price is known"
    else:
        unknown["usd"] = _lacking(tokens, "no tokens") or _lacking(usd, "no count of tokens by medium")
    return Cost(
        bytes_per_turn=_mean(sent),
        tokens_per_turn=_mean(tokens),
        usd_per_1000_turns=_mean(usd, times=1000),
        price_source=tariff.source if tariff else None,
        price_date=tariff.date if tariff else None,
        turns=len(turns),
        unknown={name: reason for name, reason in unknown.items() if reason},
    )


def _counted(trial: Trial, run: Run) -> Iterator[Exchange]:
    """The lines that the model answered, but for those that would tilt the mean.

    Those are the repairs, which a weaker model gets more of, and the first turns of a trial that broke off.
    """
    if trial.outcome == "unscored":
        return
    scenario = run.scenarios.get(trial.slot.scenario_id)
    for exchange in trial.exchanges:
        is_fixed = run.manifest.control is Control.NEUTRAL_REPLY and scenario and exchange.turn < scenario.judged_turn
        if exchange.reply is not None and not (exchange.style or is_fixed or exchange.window):
            yield exchange


def _up_to(trial: Trial, last: Exchange) -> Iterator[Exchange]:
    return (one for one in trial.exchanges if one.turn <= last.turn)


def _mean(values: Sequence[float | None], times: int = 1) -> float | None:
    known = [value for value in values if value is not None]
    return times * fmean(known) if len(known) == len(values) else None


def _lacking(values: Sequence[float | None], reason: str) -> str:
    missing = values.count(None)
    if missing in (0, len(values)):
        return reason if missing else ""
    return f"{reason} for {missing} of {len(values)} turns"
