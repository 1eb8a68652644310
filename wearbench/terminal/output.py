"""Prints results to standard output, and all else to standard error. No text is ever read as markup."""

import json
import logging
import os
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import TextIO

from rich.console import Console

from wearbench.base.process_state import undo_with
from wearbench.base.shell import command_line

_out = Console(markup=False, highlight=False, emoji=False)
_err = Console(markup=False, highlight=False, emoji=False, stderr=True)
_json_stream: TextIO | None = None
_lock = threading.RLock()
_is_mid_line = False
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# A device may drop again, and that is news each time. Any other warning is given once in a command.
_OF_LIVE_EVENTS = re.compile(r"wearbench\.(device\.(live|speaker)|pipeline\.live)\b")
_warned: set[str] = set()


def _plain(text: str) -> str:
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


def note_piece(text: str, starts_line: bool = False) -> None:
    """Print the next piece of a text that streams out, with no line break."""
    global _is_mid_line
    with _on_a_new_line() if starts_line else _lock:
        _is_mid_line = True
        _err.print(_plain(text), end="", soft_wrap=True)


@contextmanager
def _on_a_new_line() -> Iterator[None]:
    global _is_mid_line
    with _lock:
        if _is_mid_line:
            _is_mid_line = False
            _err.print()
        yield


def say(text: str = "", style: str | None = None) -> None:
    with _on_a_new_line():
        _out.print(_plain(text), style=style, soft_wrap=True)


def note(text: str, style: str = "dim") -> None:
    with _on_a_new_line():
        _err.print(_plain(text), style=style, soft_wrap=True)


def announce(text: str) -> None:
    note(text, "bold")


def warn(text: str) -> None:
    if text not in _warned:
        _warned.add(text)
        note(f"warning: {text}", "yellow")


def complain(text: str) -> None:
    for line in text.splitlines():
        note(f"error: {line}", "red")


def print_json(value: object) -> None:
    with _on_a_new_line():
        print(json.dumps(value), file=_json_stream or sys.stdout, flush=True)


@contextmanager
def only_json_on_stdout() -> Iterator[None]:
    """Send all but `print_json` to standard error, whatever a user's model, its libraries or its workers print."""
    global _json_stream
    _json_stream = sys.stdout
    if _json_stream is sys.__stdout__:  # This lasts for the process, since C libraries flush only as it ends.
        sys.stdout.flush()
        _json_stream = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _json_stream = None


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.table import Column, Table

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*map(_plain, row))
    _out.print(table)


def print_rows(rows: Mapping[str, str]) -> None:
    """Print figures beside their names, after an empty line."""
    if rows:
        width = max(map(len, rows))
        say("".join(f"\n  {name:<{width}}  {cell}" for name, cell in rows.items()))


def show_next(purpose: str, *command: object) -> None:
    say(f"\nNext, {purpose}: {command_line(*command)}")


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Show a bar, and yield the function that moves it on by one."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    title = TextColumn("{task.description:<34}", markup=False)
    columns = (title, BarColumn(24), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=_err, redirect_stdout=False) as bar:
        task = bar.add_task(_plain(label), total=total)
        yield lambda: bar.advance(task)


class _LogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if _OF_LIVE_EVENTS.match(record.name):
            _warned.discard(message)
        {logging.ERROR: complain, logging.WARNING: warn}.get(record.levelno, note)(message)


@contextmanager
def without_notes(name: str) -> Iterator[None]:
    """Show only the warnings of one logger for a while."""
    logger = logging.getLogger(name)
    logger.setLevel(logging.WARNING)
    try:
        yield
    finally:
        logger.setLevel(logging.NOTSET)


def show_log() -> None:
    """Show wearbench's notes and warnings on standard error."""
    logger = logging.getLogger("wearbench")
    _warned.clear()
    undo_with(partial(logger.setLevel, logger.level))
    undo_with(partial(setattr, logger, "handlers", logger.handlers))
    logger.handlers = [*(one for one in logger.handlers if not isinstance(one, _LogHandler)), _LogHandler()]
    logger.setLevel(logging.INFO)
