"""The console's card for each question. Once its trial is stored, a card says only what the run holds."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from wearbench.device.images import thumbnail
from wearbench.errors import InputError
from wearbench.pipeline.live.reply_words import as_shown
from wearbench.pipeline.live.updates import Abandoned, Asked, Markable, Planned, ReplyGrew, Stored, Update
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.replay.guide.updates import LeftOut
from wearbench.replay.recording.journal import MarkVerdict
from wearbench.scenarios.script import Scenario
from wearbench.web.board import Board

_Playing = tuple[str, int, str]
_VERDICTS = ("pass", "fail", "rated")
_REPLACED = "This no longer counts, as it was retaken or left out."


def _playing_of(slot: Slot) -> _Playing:
    """What a trial keeps through any correction: its scenario, its number and its take."""
    return slot.scenario_id, slot.trial, slot.media.digest if slot.media else ""


@dataclass
class _AnswerCard:
    number: int
    scenario_id: str
    title: str
    asked: str = ""
    picture: int | None = None
    reply: str = ""
    state: str = "answering"
    reason: str = ""
    remark: str = ""
    spans: dict[str, float] | None = None
    offer: int | None = None
    """The number by which its reply can be marked. Another reply gets another, so a late key cannot mark that."""
    mark: MarkVerdict | None = None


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
        self._answering: dict[int, _AnswerCard] = {}
        """By number, each card that may still be waiting for the model."""
        self._latest: _AnswerCard | None = None
        self._latest_judged: _AnswerCard | None = None
        self._offers: dict[object, int] = {}
        self._markable: dict[int, Markable] = {}

    def show(self, update: Update) -> None:
        with self._lock:
            match update:
                case Asked(message, slot, turn):
                    card = self._growing = self._latest = self._card(slot, turn)
                    card.asked, card.reply, card.remark = message.text, "", ""
                    card.spans = card.offer = card.mark = None
                    card.picture = self._picture(lambda: message.images[-1]) if message.images else None
                    self._wait_for(card)
                case ReplyGrew(text) if (growing := self._growing) and growing.state not in ("replaced", "cut off"):
                    growing.reply += text
                    self._wait_for(growing)
                case Abandoned() if self._growing and self._growing.state == "answering":
                    self._stop_waiting_for(self._growing, "cut off", "You went on speaking.")
                case LeftOut(name):
                    for card in list(self._answering.values()):
                        if f"{card.scenario_id}.".startswith(f"{name}."):
                            self._stop_waiting_for(card, "replaced", _REPLACED)
                case Stored(trial, folder):
                    self._show_stored(trial, folder)
                case Planned(slots, units):
                    self._show_plan(slots, {unit.id: unit for unit in units})
                case Markable():
                    self._show_mark(update)

    def settle(self, is_answering: Callable[[], bool]) -> None:
        """Once the model is idle, no card waits for it, though its trial was dropped or is not stored yet."""
        with self._lock:
            for card in [] if is_answering() else list(self._answering.values()):
                self._stop_waiting_for(card, "answered" if card.reply else "not answered")

    def mark(self, offer: int, verdict: MarkVerdict | None) -> None:
        if offer not in self._markable:
            raise InputError("There is no such answer to mark. Reload the page.")
        self._markable[offer].give(verdict)

    def _wait_for(self, card: _AnswerCard) -> None:
        card.state, card.reason, self._answering[card.number] = "answering", "", card
        self._put(card)

    def _stop_waiting_for(self, card: _AnswerCard, state: str, remark: str = "") -> None:
        self._answering.pop(card.number, None)
        if card.state == "answering":
            card.state, card.remark = state, remark
            self._put(card)

    def _show_mark(self, markable: Markable) -> None:
        offer = self._offers.setdefault(markable.mark.subject, len(self._offers) + 1)
        self._markable[offer], card = markable, self._card(markable.slot, markable.turn)
        if card.reply == markable.mark.reply:
            card.offer, card.mark = offer, markable.mark.verdict
            self._put(card)

    def _show_stored(self, trial: Trial, folder: Path) -> None:
        shown = self._shown[playing := _playing_of(trial.slot)]
        if shown.trial and shown.trial.is_scored and shown.trial.slot.inputs != trial.slot.inputs:
            shown.before_correction = shown.trial
        shown.trial = trial
        for exchange in trial.exchanges:
            is_twins = exchange.is_shared and exchange.turn not in shown.cards and exchange.turn != shown.judged_turn
            if exchange.turn and not is_twins:
                is_new = exchange.turn not in shown.cards
                card = self._card(trial.slot, exchange.turn)
                if is_new and (exchange.reply or exchange.miss):
                    self._latest = card
                if card.reply != exchange.reply:
                    card.offer = card.mark = None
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
                card.state, card.remark = "replaced", _REPLACED
            elif slot and slot.inputs != trial.slot.inputs and card.state in _VERDICTS:
                card.state, card.reason = "to judge again", "It has been corrected."
            elif shown.before_correction and turn == shown.judged_turn:
                card.remark = f"Judged again after a correction. Before, it was a {shown.before_correction.outcome}."
            if card.state in _VERDICTS and card.number >= (self._latest_judged or card).number:
                self._latest_judged = card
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
            cards[turn] = _AnswerCard(self._count, slot.scenario_id, f"{slot.scenario_id}, turn {turn}")
        return cards[turn]

    def _picture(self, to_jpeg: Callable[[], bytes]) -> int:
        return self._board.add_picture(lambda: thumbnail(to_jpeg()))

    def _put(self, card: _AnswerCard) -> None:
        """Put a card up, and on the first screen too if it is the latest answer or the latest verdict."""
        fields: dict[str, Any] = {**asdict(card), "reply": as_shown(card.reply)}
        self._board.put("exchange", **fields)
        if card is self._latest:
            self._board.put("latest", **{**fields, "number": 0})
        judged = self._latest_judged  # On a walk, the next reply comes right behind a verdict.
        if judged and judged is not self._latest and judged.state in _VERDICTS:
            self._board.put("verdict", state=judged.state, title=judged.title)
        else:
            self._board.put("verdict", state="", title="")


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
