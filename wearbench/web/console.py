"""The console's routes: one page, its pictures, a socket for its cards and keys, and one for a browser's own media."""

import asyncio
import base64
import json
import logging
import secrets
import ssl
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Self

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.status import HTTP_404_NOT_FOUND, WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.device.images import thumbnail
from wearbench.device.live.access import AccessPolicy, new_token
from wearbench.device.live.websocket import TAKEN_OVER, RateLimiter, WebSocketFeed
from wearbench.errors import InputError, WearbenchError
from wearbench.pipeline.live.checklist import Checklist
from wearbench.pipeline.live.loop import CaptureLoop
from wearbench.pipeline.live.plan import SessionPlan
from wearbench.pipeline.live.updates import Finishing, OnlyChecking, Update
from wearbench.web.address import phone_advice, qr_image, with_token
from wearbench.web.answer_cards import AnswerCards
from wearbench.web.board import Board, BoardEntry
from wearbench.web.console_commands import (
    COMMAND,
    Command,
    MarkCommand,
    PlainCommand,
    PressCommand,
    ReviewCommand,
    StartCommand,
)
from wearbench.web.guide_cards import GuideCards
from wearbench.web.notices import Notices
from wearbench.web.result_card import result_card
from wearbench.web.server import BlockingSocket, next_message, page_route, serve

log = logging.getLogger(__name__)

REFRESH_S = 0.1
MAX_COMMANDS_A_SECOND = 10
MAX_COMMAND_BYTES = 64 * 2**10
# The page counts as open for this long after it was last seen, which outlasts a reload on a phone.
AWAY_S = 5.0


class Console:
    """The web page that shows and steers a live session. It is served while the `with` block lasts."""

    def __init__(
        self,
        host: str,
        port: int,
        browser: WebSocketFeed | None,
        tls: ssl.SSLContext | None = None,
        plan: SessionPlan | None = None,
    ) -> None:
        self.policy, self._port, self._browser, self._plan = AccessPolicy(host, new_token(), tls), port, browser, plan
        self._board = board = Board()
        self._answers, self._notices = AnswerCards(board), Notices(board)
        self._guide = GuideCards(board, plan.scenarios.folder if plan and plan.scenarios else Path())
        self._stack = ExitStack()
        self._loop: CaptureLoop | None = None
        self._stop: Callable[[], None] | None = None
        self._finishing: Finishing | None = None
        self._checklist: Checklist | None = None
        self._lacking: SimpleQueue[list[str]] = SimpleQueue()
        self._sender: str | None = None
        self._seen_at, self._is_over = -AWAY_S, False
        self.url = ""

    def __enter__(self) -> Self:
        pictures = Route("/pictures/{number:int}", self._serve_picture)
        media = [WebSocketRoute("/media", self._serve_media)] if self._browser else []
        routes = [page_route("/", "console.html"), pictures, WebSocketRoute("/cards", self._serve_cards), *media]
        self.url = self._stack.enter_context(serve(routes, self.policy, self._port))
        self._stack.enter_context(self._notices.from_log())
        address = {"address": self.url, "qr": qr_image(with_token(self.url, self.policy))}
        advice = phone_advice(self.policy)
        self._board.put("setup", 0, id=secrets.token_hex(8), sends_media=bool(media), advice=advice, **address)
        self._set_stage("waiting")
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        with self._stack:
            self.show_the_end(error)
            if self.is_attended:
                time.sleep(3 * REFRESH_S)  # Let the page get its last cards.

    def show_the_end(self, error: BaseException | None) -> None:
        """Put up the last screen, unless it is up. It is served until the `with` block ends."""
        if self._is_over:
            return
        self._is_over = True
        try:
            if self._plan and self.is_attended:
                is_all_recorded = bool(self._finishing and self._finishing.is_all_recorded)
                with suppress(WearbenchError, OSError):  # The terminal reports a run that cannot be read.
                    self._board.put("result", 0, **result_card(self._plan, is_all_recorded))
        finally:
            self._set_stage("over", self._failure(error))

    @property
    def is_attended(self) -> bool:
        return time.monotonic() - self._seen_at < AWAY_S

    def ask_what_is_lacking(self, checklist: Checklist) -> list[str]:
        needs, self._checklist = checklist.needs, checklist
        self._board.put("needs", places=needs.places, props=needs.props, unticked=checklist.unticked)
        self._show_power(checklist, checklist.unticked)
        log.info("Untick what you lack on the console's page, and press Start.")
        self._set_stage("choosing")
        lacking = self._lacking.get()
        self._set_stage("waiting")
        return lacking

    def attach(self, loop: CaptureLoop, is_guided: bool) -> None:
        self._loop, self._stop = loop, loop.stop
        self._set_stage("guided" if is_guided else "open")

    def show(self, update: Update) -> None:
        match update:
            case OnlyChecking(stop):
                self._stop = stop
                self._set_stage("checking")
            case Finishing():
                self._loop, self._finishing = None, update
                self._set_stage("finishing")
        self._guide.show(update)
        self._answers.show(update)

    def _failure(self, error: BaseException | None) -> str:
        if isinstance(error, KeyboardInterrupt):
            return "It was interrupted in the terminal."
        if error:
            return str(error) if isinstance(error, WearbenchError | OSError) else "wearbench failed. See its terminal."
        return "The source dropped, and did not come back." if self._finishing and self._finishing.was_lost else ""

    def _show_power(self, checklist: Checklist, lacking: list[str]) -> None:
        counts = {"chosen": len(checklist.units(lacking)), "offered": len(checklist.units([]))}
        self._board.put("power", 0, text=checklist.power(lacking), unit=checklist.unit, **counts)

    def _set_stage(self, stage: str, failure: str = "") -> None:
        self._notices.clear()
        self._board.put("stage", stage=stage, failure=failure)

    def _serve_picture(self, request: Request) -> Response:
        try:
            if to_jpeg := self._board.pictures.get(request.path_params["number"]):
                return Response(to_jpeg(), media_type="image/jpeg", headers={"Cache-Control": "no-store"})
        except (InputError, OSError) as error:
            log.warning("The console cannot show a picture: %s", error, extra=NOT_FOR_THE_RUN)
        return PlainTextResponse("There is no such picture.\n", HTTP_404_NOT_FOUND)

    async def _serve_media(self, socket: WebSocket) -> None:
        """A page that comes back by itself must not take over from one that someone has chosen since."""
        assert self._browser
        resumed = socket.query_params.get("resume")
        if resumed and self._sender not in (None, resumed):
            await socket.accept()
            await socket.close(reason=TAKEN_OVER)
        else:
            self._sender = resumed or socket.query_params.get("sender", "")
            await BlockingSocket(socket).run(self._browser.handle)

    async def _serve_cards(self, socket: WebSocket) -> None:
        await socket.accept()
        limiter, version, previewed = RateLimiter(MAX_COMMANDS_A_SECOND), 0, None
        replies: list[BoardEntry] = []
        with suppress(ConnectionError, WebSocketDisconnect):
            while True:
                self._seen_at = time.monotonic()
                self._notices.clear_if_old()
                if loop := self._loop:
                    self._answers.settle(loop.is_answering)
                version, cards = self._board.since(version)
                if loop := self._loop:
                    cards.append(_meter(loop))
                    if loop.preview and loop.preview is not previewed:
                        previewed = loop.preview
                        cards.append(await asyncio.to_thread(_preview, previewed.jpeg, loop.rotation))
                await socket.send_text(json.dumps([*cards, *replies]))
                replies = []
                with suppress(TimeoutError):
                    message = await next_message(socket, REFRESH_S)
                    if len(message) > MAX_COMMAND_BYTES or not limiter.allows(1):
                        await socket.close(WS_1008_POLICY_VIOLATION, "Commands are too large or too many.")
                        return
                    if command := _parsed(message):
                        version = 0 if command.command == "redraw" else version
                        replies = await asyncio.to_thread(self._run_command, command)  # A review waits for the disk.

    def _run_command(self, command: Command) -> list[BoardEntry]:
        """Carry a command out, and return the cards for only the page that gave it."""
        problem = ""
        try:
            match command:
                case StartCommand(command="tick", lacking=lacking) if self._checklist:
                    self._show_power(self._checklist, lacking)
                case StartCommand(lacking=lacking) if self._checklist:
                    self._checklist.left(lacking)
                    self._lacking.put(lacking)
                case MarkCommand(offer=offer, verdict=verdict):
                    self._answers.mark(offer, verdict)
                case PressCommand(key=key, cue=cue) if (loop := self._loop) and cue in (None, self._guide.cue_serial):
                    loop.press(key)
                case PlainCommand(command="stop") if self._stop:
                    self._stop()
                case PlainCommand(command="abandon") if self._finishing:
                    self._finishing.stop_waiting()
                case ReviewCommand(form=form, scenes=scenes, key=words):
                    self._guide.review(form, scenes, words)
        except (InputError, OSError) as error:
            problem = str(error)
        if isinstance(command, ReviewCommand):
            return [{"kind": "saved", "form": command.form, "problem": problem}]
        if problem:
            log.warning("%s", problem, extra=NOT_FOR_THE_RUN)
        return []


def _parsed(message: str | bytes) -> Command | None:
    try:
        return COMMAND.validate_json(message)
    except ValidationError:
        log.warning("The console's page sent a command that is not known. Reload it.", extra=NOT_FOR_THE_RUN)
        return None


def _meter(loop: CaptureLoop) -> BoardEntry:
    now, source = time.monotonic(), loop.source
    ages = {"quiet_s": now - source.sound_at, "picture_age_s": source.picture_at and now - source.picture_at}
    ages["behind_s"] = loop.behind_ms / 1000
    return {"kind": "meter", "levels": loop.levels_dbfs, "speaking": loop.is_speaking(now), **ages}


def _preview(jpeg: bytes, rotation: int) -> BoardEntry:
    image = f"data:image/jpeg;base64,{base64.b64encode(thumbnail(jpeg)).decode()}"
    return {"kind": "preview", "image": image, "rotation": rotation}
