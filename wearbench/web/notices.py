"""The log's latest line on the console's page. It goes after a while, since it may no longer be true."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from wearbench.web.board import Board

SHOWN_S = 12.0


class Notices(logging.Handler):
    def __init__(self, board: Board) -> None:
        super().__init__(logging.INFO)
        self._board, self._shown_at = board, 0.0

    @contextmanager
    def from_log(self) -> Iterator[None]:
        logging.getLogger("wearbench").addHandler(self)
        try:
            yield
        finally:
            logging.getLogger("wearbench").removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        self._shown_at = time.monotonic()
        first_line = record.getMessage().partition("\n")[0]
        self._board.put("notice", text=first_line, is_warning=record.levelno >= logging.WARNING)

    def clear(self) -> None:
        self._board.put("notice", text="", is_warning=False)

    def clear_if_old(self) -> None:
        if time.monotonic() - self._shown_at > SHOWN_S:
            self.clear()
