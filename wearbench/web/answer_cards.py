"""The console's card for each question. Once its trial is stored, a card says only what the run holds."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from wearbench.device.images import thumbnail
from wearbench.pipeline.live.updates import Asked, Planned, ReplyGrew, Stored, Update
from wearbench.pipeline.runs.records import Exchange, Slot, Trial
from wearbench.scenarios.script import Scenario
from wearbench.web.board import Board

_Playing = tuple[str, int, str]


def _playing_of(slot: Slot) -> _Playing:
    """What a trial keeps through any correction: its scenario, its number and its take."""
    return slot.scenario_id, slot.trial, slot.media.digest if slot.media else ""


@dataclass
class _AnswerCard:
    number: int
    title: str
    asked: str = ""
    picture: int | None = None
    reply: str = ""
    state: str = "answering"
    reason: str = ""
    remark: str = ""
    spans: dict[str, float] | None = None


@dataclass
class _ShownTrial:
    cards: dict[int, _AnswerCard] = field(default_factory=dict)
    """By turn."""
    trial: Trial | None = None
    judged_turn: int | None = None
    """It is known once the run has planned the trial."""
    has_checks: bool = False
    before_correction: Trial | None = None


class AnswerCards:
    def __init__(self, board: Board) -> None:
        self._board, self._lock = board, threading.Lock()
        self._shown: dict[_Playing, _ShownTrial] = defaultdict(_ShownTrial)
        self._planned: dict[_Playing, Slot] = {}
        self._growing: _AnswerCard | None = None
        self._count = 0

    def show(self, update: Update) -> None:
        with self._lock:
            match update:
                case Asked(message, slot, turn):
                    card = self._growing = self._card(slot, turn)
                    card.asked, card.reply, card.state, card.spans = message.text, "", "answering", None
                    card.reason, card.picture = (
                        "",
                        self._picture(lambda: message.images[-1]) if message.images else None,
                    )
                    self._put(card)
                case ReplyGrew(text) if self._growing:
                    card = self._growing
                    card.reply, card.state, card.reason = card.reply + text, "answering", ""
                    self._put(card)
                case Stored(trial, folder):
                    self._show_stored(trial, folder)
                case Planned(slots, units):
                    self._show_plan(slots, {unit.id: unit for unit in units})

    def _show_stored(self, trial: Trial, folder: Path) -> None:
        shown = self._shown[playing := _playing_of(trial.slot)]
        if shown.trial and shown.trial.is_scored and shown.trial.slot.inputs != trial.slot.inputs:
            shown.before_correction = shown.trial
        shown.trial = trial
        for exchange in trial.exchanges:
            is_twins = exchange.is_shared and exchange.turn not in shown.cards and exchange.turn != shown.judged_turn
            if exchange.turn and not is_twins:
                card = self._card(trial.slot, exchange.turn)
                card.asked, card.reply = exchange.prompt or exchange.script or exchange.transcript, exchange.reply or ""
                card.spans = exchange.marks.spans_ms if exchange.marks else None
                card.state = "answered"
                if exchange.frames and card.picture is None:
                    card.picture = self._picture((folder / exchange.frames[-1].file).read_bytes)
        self._redraw(playing)
        self._show_tally()

    def _show_plan(self, slots: tuple[Slot, ...], units: dict[str, Scenario]) -> None:
        earlier, self._planned = self._planned, {_playing_of(slot): slot for slot in slots}
        for playing, slot in self._planned.items():
            shown, unit = self._shown[playing], units[slot.scenario_id]
            shown.judged_turn, shown.has_checks = unit.judged_turn, bool(unit.checks)
        for playing in [one for one in self._shown if earlier.get(one) != self._planned.get(one)]:
            self._redraw(playing)
        self._show_tally()

    def _redraw(self, playing: _Playing) -> None:
        shown, slot = self._shown[playing], self._planned.get(playing)
        if (trial := shown.trial) is None:
            return
        for turn, card in shown.cards.items():
            if card.state == "answering":
                continue
            card.state, card.reason = _state_of(trial, trial.exchange(turn), turn == shown.judged_turn)
            card.remark = ""
            if slot is None and (shown.judged_turn or trial.is_scored):
                card.state, card.remark = "replaced", "This no longer counts, as it was retaken or left out."
            elif slot and slot.inputs != trial.slot.inputs and card.state in ("pass", "fail", "rated"):
                card.state, card.reason = "to judge again", "It has been corrected."
            elif shown.before_correction and turn == shown.judged_turn:
                card.remark = f"Judged again after a correction. Before, it was a {shown.before_correction.outcome}."
            self._put(card)

    def _show_tally(self) -> None:
        trials = [(slot, self._shown[one].trial) for one, slot in self._planned.items() if self._shown[one].has_checks]
        counts = Counter(one.outcome if one and one.slot.inputs == slot.inputs else "unscored" for slot, one in trials)
        parts = [f"{counts[name]} {name}" for name in ("pass", "fail", "rated", "unheard", "unscored") if counts[name]]
        self._board.put("tally", text=" · ".join(parts))

    def _card(self, slot: Slot, turn: int) -> _AnswerCard:
        cards = self._shown[_playing_of(slot)].cards
        if turn not in cards:
            self._count += 1
            cards[turn] = _AnswerCard(self._count, f"{slot.scenario_id}, turn {turn}")
        return cards[turn]

    def _picture(self, to_jpeg: Callable[[], bytes]) -> int:
        return self._board.add_picture(lambda: thumbnail(to_jpeg()))

    def _put(self, card: _AnswerCard) -> None:
        self._board.put("exchange", **asdict(card))


def _state_of(trial: Trial, exchange: Exchange | None, decides: bool) -> tuple[str, str]:
    """A word for how an exchange stands in its trial, and the reason."""
    if exchange is None:
        return "not used", "The trial no longer holds this answer."
    if exchange.reply is None and exchange.verdict is None and not exchange.miss:
        return "not answered", trial.cause or ""
    judged = f"judged {exchange.verdict.label}: {exchange.verdict.reason}" if exchange.verdict else ""
    if exchange.style and trial.repair:
        return trial.repair, judged or exchange.miss or trial.cause or ""
    if decides:
        own_cause = None if trial.repair == "unscored" else trial.cause
        return trial.outcome, own_cause or judged or exchange.miss or ""
    return ("missed", exchange.miss) if exchange.miss else ("answered", "")
