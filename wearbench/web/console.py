"""The console's routes: one page, a socket for its cards and keys, and one for a browser's own media."""

import asyncio
import json
import logging
import ssl
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from starlette.routing import WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from wearbench.device.live.access import AccessPolicy, new_token
from wearbench.device.live.websocket import RateLimiter, WebSocketFeed
from wearbench.errors import InputError
from wearbench.pipeline.live.loop import CaptureLoop
from wearbench.pipeline.stats.paired_test import detectable_gap
from wearbench.pipeline.wording import detectable
from wearbench.replay.guide.guide import GuideKey
from wearbench.scenarios.requirements import Requirements, played, without
from wearbench.scenarios.schema import Scenario
from wearbench.web.board import Board, data_url
from wearbench.web.server import BlockingSocket, next_message, page_route, serve

log = logging.getLogger(__name__)

REFRESH_S = 0.1
MAX_COMMANDS_A_SECOND = 10
MAX_COMMAND_BYTES = 64 * 2**10
# The page counts as open for this long after it was last seen, which outlasts a reload.
AWAY_S = 3.0


class _PressCommand(BaseModel):
    command: Literal["press"]
    key: GuideKey


class _StopCommand(BaseModel):
    command: Literal["stop"]


class _StartCommand(BaseModel):
    command: Literal["start", "tick"]
    lacking: list[str]


class _ReviewCommand(BaseModel):
    command: Literal["review"]
    take: int
    scenes: dict[str, str]
    key: dict[str, list[str]]


_Command = _PressCommand | _StopCommand | _StartCommand | _ReviewCommand
_COMMAND: TypeAdapter[_Command] = TypeAdapter(Annotated[_Command, Field(discriminator="command")])


class _NoticeHandler(logging.Handler):
    def __init__(self, board: Board) -> None:
        super().__init__(logging.INFO)
        self._board = board

    def emit(self, record: logging.LogRecord) -> None:
        self._board.put("notice", text=record.getMessage(), is_warning=record.levelno >= logging.WARNING)


class Console:
    """The web page that shows and steers a live session. It is served while the `with` block lasts."""

    def __init__(self, host: str, port: int, browser: WebSocketFeed | None, tls: ssl.SSLContext | None = None) -> None:
        self.policy, self._port, self._browser = AccessPolicy(host, new_token(), tls), port, browser
        self._board = Board()
        self._stack = ExitStack()
        self._session: CaptureLoop | None = None
        self._offered: Sequence[Scenario] = ()
        self._lacking: SimpleQueue[list[str]] = SimpleQueue()
        self._seen_at = -AWAY_S
        self.show = self._board.show
        self.url = ""

    def __enter__(self) -> Self:
        routes = [page_route("/", "console.html"), WebSocketRoute("/cards", self._serve_cards)]
        if feed := self._browser:
            routes.append(WebSocketRoute("/media", lambda socket: BlockingSocket(socket).run(feed.handle)))
        self.url = self._stack.enter_context(serve(routes, self.policy, self._port))
        logger, notices = logging.getLogger("wearbench"), _NoticeHandler(self._board)
        logger.addHandler(notices)
        self._stack.callback(logger.removeHandler, notices)
        self._set_stage("waiting")
        return self

    def __exit__(self, *_: object) -> None:
        self._set_stage("over")
        if self.is_attended:
            time.sleep(3 * REFRESH_S)  # Let the page get its last cards.
        self._stack.close()

    @property
    def is_attended(self) -> bool:
        return time.monotonic() - self._seen_at < AWAY_S

    def ask_what_is_lacking(self, scenarios: Sequence[Scenario]) -> list[str]:
        needs, self._offered = Requirements.of(scenarios), scenarios
        self._board.put("needs", places=needs.places, props=needs.props)
        self._show_power([])
        self._set_stage("choosing")
        log.info("Untick what you lack on the console's page, and press Start.")
        lacking = self._lacking.get()
        self._set_stage("waiting")
        return lacking

    def attach(self, session: CaptureLoop, is_guided: bool) -> None:
        self._session = session
        self._board.put("notice", text="", is_warning=False)
        self._set_stage("guided" if is_guided else "open")

    def _show_power(self, lacking: list[str]) -> None:
        chosen = played(without(self._offered, lacking))
        counts = {"chosen": len(chosen), "offered": len(played(self._offered))}
        self._board.put("power", 0, text=detectable(detectable_gap(chosen)), **counts)

    def _set_stage(self, stage: str) -> None:
        self._board.put("stage", stage=stage, sends_media=self._browser is not None)

    async def _serve_cards(self, socket: WebSocket) -> None:
        await socket.accept()
        limiter, version, previewed = RateLimiter(MAX_COMMANDS_A_SECOND), 0, None
        with suppress(ConnectionError, WebSocketDisconnect):
            while True:
                self._seen_at = time.monotonic()
                version, cards = self._board.since(version)
                if session := self._session:
                    is_speaking = session.is_speaking(self._seen_at)
                    cards.append({"kind": "meter", "levels": session.levels_dbfs, "speaking": is_speaking})
                    if session.preview and session.preview is not previewed:
                        previewed = session.preview
                        image = await asyncio.to_thread(data_url, previewed.jpeg)
                        cards.append({"kind": "preview", "image": image, "rotation": session.rotation})
                await socket.send_text(json.dumps(cards))
                with suppress(TimeoutError):
                    message = await next_message(socket, REFRESH_S)
                    if len(message) > MAX_COMMAND_BYTES or not limiter.allows(1):
                        await socket.close(WS_1008_POLICY_VIOLATION, "Commands are too large or too many.")
                        return
                    await asyncio.to_thread(self._run_command, message)  # A review waits for the disk.

    def _run_command(self, message: str | bytes) -> None:
        session = self._session
        try:
            match _COMMAND.validate_json(message):
                case _StartCommand(command="tick", lacking=lacking):
                    self._show_power(lacking)
                case _StartCommand(lacking=lacking):
                    without(self._offered, lacking)
                    self._lacking.put(lacking)
                case _PressCommand(key=key) if session:
                    session.press(key)
                case _StopCommand() if session:
                    session.stop()
                case _ReviewCommand(take=take, scenes=scenes, key=answers) if session:
                    session.review(take, scenes, answers)
                    self._board.show_scenario(take, session.as_reviewed(take))
        except ValidationError:
            log.warning("The console's page sent a command that is not known. Reload it.")
        except (InputError, OSError) as error:
            log.warning("%s", error)
