"""A live session in the terminal: cue cards and answers going out, typed keys coming in."""

import os
import select
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from threading import Event, Thread

from wearbench.capture.turn import Turn
from wearbench.errors import InputError
from wearbench.pipeline.live.checklist import Checklist
from wearbench.pipeline.live.loop import CaptureLoop
from wearbench.pipeline.live.next_steps import next_steps
from wearbench.pipeline.live.plan import SessionPlan
from wearbench.pipeline.live.reply_words import as_shown
from wearbench.pipeline.live.session import SessionView
from wearbench.pipeline.live.updates import Abandoned, Answered, Asked, Checkable, Markable, ReplyGrew, Update
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.wording import counted, milliseconds
from wearbench.replay.guide.guide import GuideKey
from wearbench.replay.guide.quality import key_caption, scene_caption
from wearbench.replay.guide.updates import AllDone, CueCard, LeftOut, NotTheLine, RetakeGivenUp, SectionFilmed
from wearbench.replay.recording.journal import MarkVerdict, Review
from wearbench.replay.recording.reader import is_recording
from wearbench.terminal.address import show_address
from wearbench.terminal.output import announce, complain, note, note_piece, warn
from wearbench.terminal.turn_lines import show_turn
from wearbench.web.address import console_tls
from wearbench.web.console import Console

_KEYS: dict[str, GuideKey] = {"n": "next", "r": "retake", "s": "skip"}
_MARKS: dict[str, MarkVerdict | None] = {"g": "right", "b": "wrong", "u": None}
_POLL_S = 0.1
_RETAKE = "This is a retake. The earlier try counts again only if you cancel it, with s."
_HELP = "Type a letter and Enter: n next, r retake, s skip, y confirm the last take, c correct it, q stop."
_OPEN_HELP = "Talk as you like. Type q and Enter, or Ctrl-C, to stop."
_MARK_HELP = "To mark the last answer, type g for right (good) or b for wrong (bad). u takes the mark back."


def open_views(
    plan: SessionPlan, prompter: "Prompter | None", afterwards: ExitStack | None = None
) -> AbstractContextManager[list[SessionView]]:
    """A session's views: the console if the plan has one, and then any terminal. Bad options are refused at once.

    The console's last screen is served until `afterwards` ends, and then for as long as someone is reading it.
    """
    live = plan.live
    console = Console(live.host, live.port, plan.sources.browser, console_tls(live), plan) if live.console else None

    @contextmanager
    def opened() -> Iterator[list[SessionView]]:
        with ExitStack() as serving, ExitStack() as stack:
            views: list[SessionView] = [stack.enter_context(closing(prompter))] if prompter else []
            if console:
                views.insert(0, serving.enter_context(console))
                show_address("Console", console.url, console.policy)
            yield views
            if console and afterwards:
                console.show_the_end(None)
                afterwards.enter_context(serving.pop_all())
                afterwards.callback(_stay_while_read, console)

    return opened()


def _stay_while_read(console: Console) -> None:
    """Go on serving an open page, so that it can be reloaded. A script has nobody to end that, and never waits."""
    if console.is_attended and _is_foreground_terminal():
        note("\nThe console shows this until you close its page, or press Enter here.")
        with suppress(KeyboardInterrupt, OSError):
            while console.is_attended and not _has_input():
                pass
            if _has_input():
                os.read(0, 4096)


class Prompter:
    """The view of a session in a terminal."""

    def __init__(self, as_json: bool, reads_pipes: bool = True) -> None:
        """`reads_pipes` says whether keys are read from a standard input that is not a terminal."""
        self._as_json, self._reads_pipes = as_json, reads_pipes
        self._closed = Event()
        self._lines = _typed_lines(self._closed)
        self._keys: Thread | None = None
        self._clip = 0
        self._answer_label = ""
        self._last_take: str | None = None
        self._markable: dict[Slot, Markable] = {}
        self._last_answer: Markable | None = None
        self._help = _HELP
        self.is_attended = _is_foreground_terminal()

    def ask_what_is_lacking(self, checklist: Checklist) -> list[str]:
        before = checklist.unticked
        while self.is_attended:
            if before:
                note(f"You lacked {', '.join(before)}. Press Enter to keep that, or type a new list, or 'nothing'.")
            else:
                note("Type what you lack, with commas between, or just Enter to start.")
            typed = next(self._lines, "")
            lacking = [] if typed.lower() == "nothing" else _split(typed) or before
            try:
                checklist.left(lacking)
            except InputError as error:
                complain(str(error))
            else:
                return lacking
        return before

    def attach(self, loop: CaptureLoop, is_guided: bool) -> None:
        self._clip, self._help = loop.clip_number, _HELP if is_guided else _OPEN_HELP
        note(self._help)
        # A background job that reads its terminal is suspended.
        if self.is_attended or (self._reads_pipes and not os.isatty(0)):
            self._keys = Thread(target=self._obey, args=(loop,), name="keys", daemon=True)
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
                note(f"\n{_heading(update)}", "cyan")
                note(f"  Do:  {update.do}\n  {update.lead} {update.say}", "bold")
                if update.correction:
                    note(f"  {update.correction}")
                if update.is_retake:
                    note(f"  {_RETAKE}")
                elif update.is_recorded:
                    note("  This was recorded before. To keep that, type s.")
                elif update.is_anothers and update.section.id:
                    note("  If the card stays after that, type n. If nobody says it, type s.")
            case RetakeGivenUp(name):
                note(f"The retake of {name} is cancelled, so its earlier try counts.", "green")
            case NotTheLine():
                warn("That was not the line. Say it again, or go on with n.")
            case Asked():
                # On a walk, an answer may come some lines after its question.
                self._answer_label = f"assistant ({update.slot.scenario_id}, turn {update.turn}): "
            case ReplyGrew(text):
                note_piece(self._answer_label + text, starts_line=bool(self._answer_label))
                self._answer_label = ""
            case Abandoned():
                note("You went on, so the answer starts over.")
            case Answered():
                _show_answer(update)
                if update.is_new and update.exchange.reply and (markable := self._markable.get(update.slot)):
                    if self._last_answer is None:
                        note(_MARK_HELP)
                    self._last_answer = markable
            case Markable():
                self._markable[update.slot] = update
            case Checkable(outcome="corrected"):
                for fault in update.faults:
                    warn(f"{update.section.name}: {fault}")
            case LeftOut(name):
                note(f"{name} is left out.")
            case SectionFilmed(number, section=section):
                self._last_take = section.name
                what = f"The {section.noun}" if section.id else f"Take {number} of"
                note(f"{what} {section.name} is recorded.", "green")
                for warning in update.warnings:
                    warn(warning)
            case Review():
                name = ".".join(filter(None, [update.scenario_id, update.stop]))
                note(f"{name}: {'corrected' if update.scenes or update.key else 'confirmed'}.", "green")
            case AllDone():
                note("\nThat was the last take." + " Correct or retake it, or stop with q." * self.is_attended, "bold")

    def _obey(self, loop: CaptureLoop) -> None:
        for line in self._lines:
            letter = line.lower()
            try:
                if letter == "q":
                    loop.stop()
                elif letter in _KEYS:
                    loop.press(_KEYS[letter])
                elif letter == "y" and self._last_take:
                    loop.checks.review(self._last_take, {}, {})
                elif letter == "c" and self._last_take:
                    self._correct(loop, self._last_take)
                elif letter in _MARKS:
                    self._mark(_MARKS[letter])
                else:
                    note(f"{self._help} {_MARK_HELP}" if self._last_answer else self._help)
            except InputError as error:
                complain(str(error))
        self.is_attended = False

    def _mark(self, verdict: MarkVerdict | None) -> None:
        if not (answer := self._last_answer):
            raise InputError("There is no answer to mark yet. Only a conversation's answers can be marked.")
        answer.give(verdict)
        note(f"{f'Marked {verdict}' if verdict else 'Not marked'}: {as_shown(answer.mark.reply)}", "green")

    def _correct(self, loop: CaptureLoop, take: str) -> None:
        def ask(label: str, now: str) -> str:
            note(f"{label}: {now}\nType a new one, or just Enter to keep it.", "bold")
            return next(self._lines, "") or now

        section = loop.checks.as_reviewed(take)
        scenes = {cue: ask(scene_caption(section, cue), view.scene) for cue, view in section.views.items()}
        shown = {label: ", ".join(words) for label, words in section.key.items()}
        typed = {label: ask(key_caption(section, label), text) for label, text in shown.items()}
        key = {label: _split(text) for label, text in typed.items() if text != shown[label]}  # One may hold a comma.
        if not self._closed.is_set():
            loop.checks.review(take, scenes, key)


def show_next_step(plan: SessionPlan) -> None:
    for purpose, commands in next_steps(plan) if is_recording(plan.recording) else ():
        note(f"\n{purpose}:", "bold")
        for command in commands:
            announce(f"  {command}")


def _heading(card: CueCard) -> str:
    if card.section.id:
        return f"{card.title}: {card.where}"
    place = f", {card.section.place}" if card.section.place else ""
    return f"{card.section.name}{place}: {card.title} ({counted(card.left, 'take')} to go)"


def _show_answer(answered: Answered) -> None:
    exchange = answered.exchange
    remarks = [f"judged {exchange.verdict.label}: {answered.outcome}"] if exchange.verdict else []
    if exchange.miss and not exchange.verdict:
        remarks.append(f"{'kept out by capture' if answered.outcome == 'pass' else 'missed'}: {answered.outcome}")
    if exchange.marks and answered.is_new:
        spans = ", ".join(f"{stage.replace('_', ' ')} {span:,.0f}" for stage, span in exchange.marks.spans_ms.items())
        has_stages = exchange.marks.queue > 0
        remarks.append(f"pause {milliseconds(exchange.marks.first_token)}" + f" ({spans})" * has_stages)
    style = {"pass": "green", "fail": "red"}.get(answered.outcome or "", "dim")
    note(f"  {answered.slot.scenario_id}, turn {exchange.turn}: {'; '.join(remarks) or 'answered'}", style)


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _is_foreground_terminal() -> bool:
    return os.isatty(0) and (not hasattr(os, "tcgetpgrp") or os.tcgetpgrp(0) == os.getpgrp())


def _typed_lines(closed: Event) -> Iterator[str]:
    """Each typed line. It reads past sys.stdin, whose lock a waiting thread would hold as the process ends."""
    pending = b""
    with suppress(OSError):
        while not closed.is_set():
            if _has_input():
                if not (chunk := os.read(0, 4096)):
                    return
                *lines, pending = (pending + chunk).split(b"\n")
                yield from (line.decode(errors="replace").strip() for line in lines)


def _has_input() -> bool:
    """Whether standard input has something to read, within a short wait."""
    if sys.platform == "win32":  # It can poll a console, but not a pipe.
        import msvcrt

        time.sleep(_POLL_S)
        return msvcrt.kbhit() or not os.isatty(0)
    return bool(select.select([0], [], [], _POLL_S)[0])
