"""A live session in the terminal: cue cards and answers going out, typed keys coming in."""

import os
import select
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Event, Thread

from wearbench.capture.turn import Turn
from wearbench.cli.media import show_turn
from wearbench.errors import InputError
from wearbench.pipeline.live.loop import CaptureLoop
from wearbench.pipeline.live.updates import Answered, Asked, ReplyGrew, Update
from wearbench.pipeline.wording import counted, milliseconds
from wearbench.replay.guide.guide import AllDone, CueCard, GuideKey, NotTheLine, TakeGrew
from wearbench.replay.guide.quality import cue_name
from wearbench.replay.recording.journal import Review
from wearbench.scenarios.requirements import Requirements, without
from wearbench.scenarios.schema import Scenario
from wearbench.terminal.output import complain, note, note_piece, warn

_KEYS: dict[str, GuideKey] = {"": "next", "n": "next", "r": "retake", "s": "skip"}
_POLL_S = 0.1
_HELP = "Type a letter and Enter: n next, r retake, s skip, y confirm the last take, c correct it, q stop."


class Prompter:
    def __init__(self, as_json: bool, reads_pipes: bool = True) -> None:
        """Unless it `reads_pipes`, standard input is left alone where it is not a terminal."""
        self._as_json, self._reads_pipes = as_json, reads_pipes
        self._closed = Event()
        self._lines = _typed_lines(self._closed)
        self._keys: Thread | None = None
        self._clip = 0
        self._last_take: int | None = None
        self.is_attended = _is_foreground_terminal()

    def list_needs(self, needs: Requirements) -> None:
        for kind, counts in (("Places", needs.places), ("Props", needs.props)):
            if counts:
                note(f"{kind}: {', '.join(f'{name} ({count})' for name, count in counts.items())}", "bold")

    def ask_what_is_lacking(self, scenarios: Sequence[Scenario]) -> list[str]:
        while self.is_attended:
            note("Type what you lack, with commas between, or just Enter to start.")
            lacking = _split(next(self._lines, ""))
            try:
                without(scenarios, lacking)
            except InputError as error:
                complain(str(error))
            else:
                return lacking
        return []

    def attach(self, session: CaptureLoop, clip: int, is_guided: bool) -> None:
        self._clip = clip
        note(_HELP if is_guided else "Talk as you like. Type q and Enter, or Ctrl-C, to stop.")
        # A background job that reads its terminal is suspended.
        if self.is_attended or (self._reads_pipes and not os.isatty(0)):
            self._keys = Thread(target=self._obey, args=(session,), name="keys", daemon=True)
            self._keys.start()

    def close(self) -> None:
        """Stop reading standard input, so that the next line typed is the caller's."""
        self._closed.set()
        if self._keys:
            self._keys.join(10 * _POLL_S)

    def show(self, update: Update) -> None:
        match update:
            case Turn():
                show_turn(update, self._as_json, clip=self._clip)
            case CueCard():
                place = f", {update.scenario.place}" if update.scenario.place else ""
                note(
                    f"\n{update.scenario.id}{place}: {update.title} ({counted(update.takes_left, 'take')} to go)",
                    "cyan",
                )
                note(f"  Do:  {update.do}\n  Say: {update.say}", "bold")
            case NotTheLine():
                warn("That was not the line. Say it again, or go on with n.")
            case Asked():
                note_piece("assistant:")
            case ReplyGrew(text):
                note_piece(text)
            case Answered():
                _show_answer(update)
            case TakeGrew(is_over=True):
                self._last_take = update.number
                note(f"Take {update.number} of {update.scenario.id} is recorded.", "green")
                for warning in update.warnings:
                    warn(warning)
            case Review():
                note(f"{update.scenario_id}: {'corrected' if update.scenes or update.key else 'confirmed'}.", "green")
            case AllDone():
                note("\nThat was the last take." + " Correct or retake it, or stop with q." * self.is_attended, "bold")

    def _obey(self, session: CaptureLoop) -> None:
        for line in self._lines:
            letter = line.lower()
            try:
                if letter == "q":
                    session.stop()
                elif letter in _KEYS:
                    session.press(_KEYS[letter])
                elif letter == "y" and self._last_take:
                    session.review(self._last_take, {}, {})
                elif letter == "c" and self._last_take:
                    self._correct(session, self._last_take)
                else:
                    note(_HELP)
            except InputError as error:
                complain(str(error))
        self.is_attended = False

    def _correct(self, session: CaptureLoop, take: int) -> None:
        def ask(label: str, now: str) -> str:
            note(f"{label}: {now}\nType a new one, or just Enter to keep it.", "bold")
            return next(self._lines, "") or now

        scenario = session.as_reviewed(take)
        scenes = {str(cue): ask(f"{cue_name(cue)} shows", view.scene) for cue, view in scenario.views.items()}
        key = {label: _split(ask(f"Key for {label}", ", ".join(words))) for label, words in scenario.key_words.items()}
        if not self._closed.is_set():
            session.review(take, scenes, key)


def _show_answer(answered: Answered) -> None:
    exchange = answered.exchange
    remarks = [f"judged {exchange.verdict.label}: {answered.outcome}"] if exchange.verdict else []
    if exchange.marks and answered.is_new:
        spans = ", ".join(f"{stage.replace('_', ' ')} {span:,.0f}" for stage, span in exchange.marks.spans_ms.items())
        remarks.append(f"pause {milliseconds(exchange.marks.first_token)} ({spans})")
    style = {"pass": "green", "fail": "red"}.get(answered.outcome or "", "dim")
    note(f"  {answered.slot.scenario_id}, turn {exchange.turn}: {'; '.join(remarks) or 'answered'}", style)


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _is_foreground_terminal() -> bool:
    return os.isatty(0) and (not hasattr(os, "tcgetpgrp") or os.tcgetpgrp(0) == os.getpgrp())


def _typed_lines(closed: Event) -> Iterator[str]:
    """Read past sys.stdin, whose lock a waiting thread would still hold when the process ends."""
    pending = b""
    with suppress(OSError):
        while not closed.is_set():
            if _has_input():
                if not (chunk := os.read(0, 4096)):
                    return
                *lines, pending = (pending + chunk).split(b"\n")
                yield from (line.decode(errors="replace").strip() for line in lines)


def _has_input() -> bool:
    """Waits for it a short while."""
    if sys.platform == "win32":  # It can poll a console, but not a pipe.
        import msvcrt

        time.sleep(_POLL_S)
        return msvcrt.kbhit() or not os.isatty(0)
    return bool(select.select([0], [], [], _POLL_S)[0])
