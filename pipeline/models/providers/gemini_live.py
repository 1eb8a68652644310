"""Gemini Live: turn by turn with the server's voice detection off, or as a session in which it takes its own turns."""

import asyncio
import io
import re
import time
import wave
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from typing import Any

from google.genai import errors, live, types
from websockets import ConnectionClosed

from wearbench.device.source import Samples
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import (
    Capabilities,
    Message,
    ModelError,
    NoAnswerError,
    StreamEvent,
    TryAgainError,
    Usage,
)
from wearbench.pipeline.models.providers import gemini
from wearbench.pipeline.models.providers.gemini_live_reply import ModelTurn, is_transcript_alone, parts_of
from wearbench.pipeline.models.providers.hosted import Adaptation
from wearbench.pipeline.models.providers.socket_session import SocketSession
from wearbench.pipeline.models.providers.sockets import Conversing, SocketModel, to_pcm
from wearbench.pipeline.models.request.tools import NativeTools, result_as_text
from wearbench.pipeline.models.response.events import (
    CallReceipt,
    EndedEarly,
    Filler,
    LateWords,
    PartBegan,
    Thinking,
)
from wearbench.pipeline.models.response.replies import MALFORMED_CALL
from wearbench.pipeline.models.session import SessionOutput

# Newer models close on any other use of `send_client_content`, and do not say why.
SEEDED = Adaptation("the history was seeded through history_config", "invalid argument|history|client.?content")
# Models that think have no default level, and refuse any under this one.
LOW_THINKING = Adaptation("the thinking level was set to low, since the model needs one", "thinking")
LOW_THINKING_BY_NAME = replace(LOW_THINKING, refusal="thinking|invalid argument")
ALL_INPUT = Adaptation("a turn was set to cover all input, and not all frames and speech", "turn.?coverage")

# By default a turn holds only the frames that came while the wearer spoke.
_TURN_COVERAGE = "TURN_INCLUDES_AUDIO_ACTIVITY_AND_ALL_VIDEO"
# The transcript is in no order with the sound. More of it is awaited this long, and its start four times as long.
LATE_WORDS_S = 1.5

_INVALID, _POLICY, _TOO_BIG = 1007, 1008, 1009
# 1008 also comes at random, so only these words make it final.
_BAD_KEY_OR_NAME = re.compile(
    r"api key|unregistered caller|permission|authenticat|no such model|model\S* .*not found|bidiGenerateContent", re.I
)
_PCM_IN, _USUAL_RATE_OUT = "audio/pcm;rate=16000", 24_000


class GeminiLiveModel(gemini.GeminiBase, SocketModel):
    """A Live model. Turn by turn, each line has a connection of its own and is sent the history.

    The server takes a result only on the connection that made the call, so in the history a round of calls is text.
    """

    capabilities = Capabilities(speaks_only=True)
    _provider, _config_class, _own_adaptation = "gemini-live", types.LiveConnectConfig, SEEDED

    def __init__(self, model: str, options: ModelOptions) -> None:
        super().__init__(model, options)
        self.info = self.info.model_copy(update={"settings": {"turn_coverage": _TURN_COVERAGE, **self.info.settings}})
        # Version 2 ignores its history before streamed sound, and later ones answer only streamed input. Of a name
        # that tells neither, version 2 is assumed, since that mistake shows.
        self._streams_turns = "gemini" in model and not re.search(r"-2\.\d", model)

    def new_session(self) -> "GeminiLiveSession":
        return GeminiLiveSession(self)

    def connect(
        self, messages: Sequence[Message], adapted: Collection[Adaptation], **settings: Any
    ) -> AbstractAsyncContextManager[live.AsyncSession]:
        if LOW_THINKING in adapted or LOW_THINKING_BY_NAME in adapted:
            settings["thinking_config"] = {"thinking_level": "low"}
        config = self._config(
            adapted,
            tools=gemini.to_tools(NativeTools(messages)),
            response_modalities=[types.Modality.AUDIO],
            output_audio_transcription={},
            system_instruction=gemini.system_prompt(messages),
            **settings,
        )
        return self._client.aio.live.connect(model=self._model, config=config)

    def _possible_adaptations(self, messages: Sequence[Message]) -> list[Adaptation]:
        is_turn = messages[-1].role != "system"
        thinking = LOW_THINKING_BY_NAME if "thinking" in self._model else LOW_THINKING
        own = [thinking] * (self._options.reasoning is None) + [ALL_INPUT] * (not is_turn)
        return [*own, *(one for one in super()._possible_adaptations(messages) if is_turn or one is not SEEDED)]

    def _failure_of(self, error: Exception) -> ModelError:
        if isinstance(error, errors.APIError):
            return self._failure(_as_status(error.code, str(error.details)), error.details)
        if isinstance(error, ConnectionClosed) and error.rcvd:
            return self._failure(_as_status(error.rcvd.code, error.rcvd.reason), error.rcvd)
        return super()._failure_of(error)

    async def _converse(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Conversing:
        *earlier, turn = messages
        if turn.images[1:]:  # Only one frame a second may be streamed.
            earlier, turn = [*earlier, Message("user", "", turn.images[:-1])], replace(turn, images=turn.images[-1:])
        is_seeded, history = SEEDED in adapted, gemini.to_contents(earlier)
        async with self.connect(
            messages,
            adapted,
            realtime_input_config={"automatic_activity_detection": {"disabled": True}},
            history_config={"initial_history_in_client_content": True} if is_seeded and history else None,
        ) as link:
            if is_seeded or self._streams_turns or (turn.audio and not history):
                if history:
                    await link.send_client_content(turns=[*history], turn_complete=is_seeded)
                await _stream(link, turn)
            else:
                await link.send_client_content(turns=[*gemini.to_contents(messages)], turn_complete=True)
            tools, received = NativeTools(messages), _messages(link)
            async for event in _read_reply(received, reply := ModelTurn(tools)):
                if isinstance(event, Usage) and turn.audio and event.input_audio_tokens == 0:
                    raise ModelError(f"{self.info.name} counted none of the wearer's speech. Use --speech whisper.")
                yield event
            while reply.calls:
                results = yield None
                await _send_results(link, list(zip(reply.calls, results or (), strict=True)))
                async for event in _read_reply(received, reply := ModelTurn(tools)):
                    yield event
                if not (reply.has_sounded or reply.has_words or reply.calls):  # That may have been the call's own end.
                    async for event in _read_reply(received, reply := ModelTurn(tools), may_not_come=True):
                        yield event


async def _messages(link: live.AsyncSession) -> AsyncIterator[types.LiveServerMessage]:
    """All that the server sends. The SDK's own iterator ends with each turn."""
    while True:
        async for message in link.receive():
            yield message


async def _send_results(link: live.AsyncSession, results: Sequence[tuple[CallReceipt, object]]) -> None:
    responses = [gemini.to_response(call.name, call.id or "", result) for call, result in results]
    await link.send_tool_response(function_responses=responses)


async def _read_reply(
    messages: AsyncIterator[types.LiveServerMessage], turn: "ModelTurn", may_not_come: bool = False
) -> AsyncIterator[StreamEvent]:
    if may_not_come:
        try:
            async with asyncio.timeout(4 * LATE_WORDS_S):
                first = await anext(messages)
        except TimeoutError:
            return
        for event in turn.read(first):
            yield event
    while not turn.is_over:
        for event in turn.read(await anext(messages)):
            yield event
    with suppress(TimeoutError, ConnectionClosed, errors.APIError):
        while turn.lacks_words:
            async with asyncio.timeout(LATE_WORDS_S * (1 if turn.has_words else 4)):
                message = await anext(messages)
            for event in turn.read(message):
                yield event


class GeminiLiveSession(SocketSession[GeminiLiveModel]):
    """A session in which the server finds the ends of turns and interruptions. It is resumed on each new connection."""

    async def _connect(self, briefing: Message, adapted: Collection[Adaptation]) -> None:
        self._results: list[tuple[CallReceipt, object]] = []
        coverage = "TURN_INCLUDES_ALL_INPUT" if ALL_INPUT in adapted else _TURN_COVERAGE
        connecting = self._model.connect(
            [briefing],
            adapted,
            realtime_input_config={"turn_coverage": coverage},
            context_window_compression={"sliding_window": {}},  # Without it, a session with video lasts two minutes.
            session_resumption={"handle": self._handover.handle},
        )
        self._link = await self._closing.enter_async_context(connecting)

    async def _send_sound(self, samples: Samples) -> None:
        await self._link.send_realtime_input(audio=types.Blob(data=to_pcm(samples), mime_type=_PCM_IN))

    async def _send_frame(self, jpeg: bytes) -> None:
        await self._link.send_realtime_input(video=types.Blob(data=jpeg, mime_type="image/jpeg"))

    async def _send_result(self, name: str, result: object, receipt: CallReceipt | None) -> None:
        if receipt is None:
            await self._link.send_realtime_input(text=result_as_text(name, result))
            return
        self._results.append((receipt, result))
        if not self._open_calls:
            await _send_results(self._link, self._results)

    def _has_expired(self, error: ModelError) -> bool:
        return self._handover.has_notice and isinstance(error, TryAgainError)

    async def _listen(self, output: SessionOutput) -> None:
        turn, ended, ended_s, handover = ModelTurn(self._tools), None, 0.0, self._handover
        async for message in _messages(self._link):
            self._heard_at = time.monotonic()
            is_late = handover.now_s - ended_s <= LATE_WORDS_S and not turn.has_sounded
            if ended and ended.lacks_words and is_late and is_transcript_alone(message):
                self._pass_on(ended, message, output, is_late=True)
                continue
            self._pass_on(turn, message, output)
            if turn.calls:
                self._open_calls, self._results = list(turn.calls), []
            if turn.is_over:
                handover.note_reply(is_over=True)
                output.end_reply(Usage(is_cut=True) if turn.is_cut else None)
                self._report_usage(turn.usage)
                turn, ended, ended_s = ModelTurn(self._tools), turn, handover.now_s
            if (update := message.session_resumption_update) and update.resumable and update.new_handle:
                handover.note_handle(update.new_handle)
            if message.go_away:
                handover.note_end(float((message.go_away.time_left or "0s").removesuffix("s")))

    def _pass_on(
        self, turn: "ModelTurn", message: types.LiveServerMessage, output: SessionOutput, is_late: bool = False
    ) -> None:
        for event in turn.read(message):
            match event:
                case EndedEarly("aborted"):
                    output.interrupt()
                case EndedEarly("malformed_call"):
                    output.text(MALFORMED_CALL)
                case EndedEarly("blocked", reason):
                    raise NoAnswerError(f"{self._model.info.name}: its reply was blocked ({reason}).")
                case _ if turn.was_interrupted:  # The transcript may lag behind the sound that was dropped.
                    pass
                case str() if is_late:
                    output.report(LateWords(event))
                case str():
                    output.text(event)
                    self._handover.note_reply(is_over=False)
                case Thinking() | PartBegan() | Filler():
                    output.report(event)
                    self._handover.note_reply(is_over=False)
        for sound in (part.inline_data for part in parts_of(message) if part.inline_data and not turn.was_interrupted):
            named = re.search(r"rate=([1-9]\d*)", sound.mime_type or "")
            pcm, rate = sound.data or b"", int(named[1]) if named else _USUAL_RATE_OUT
            output.sound(pcm, rate)
            self._handover.note_reply(is_over=False, sound_s=len(pcm) / 2 / rate)


def _as_status(close_code: int, reason: str) -> int | None:
    """The HTTP status that is equivalent to a WebSocket's close code."""
    if close_code == _POLICY and _BAD_KEY_OR_NAME.search(reason):
        return 403
    if close_code == _TOO_BIG:
        return 413
    return 400 if close_code == _INVALID or (close_code == _POLICY and "thinking" in reason.lower()) else None


async def _stream(link: live.AsyncSession, turn: Message) -> None:
    is_activity = bool(turn.audio or turn.images)
    if is_activity:
        await link.send_realtime_input(activity_start=types.ActivityStart())
    for jpeg in turn.images:
        await link.send_realtime_input(video=types.Blob(data=jpeg, mime_type="image/jpeg"))
    if turn.text:
        await link.send_realtime_input(text=turn.text)
    if turn.audio:
        with wave.open(io.BytesIO(turn.audio)) as speech:
            pcm = speech.readframes(speech.getnframes())
        await link.send_realtime_input(audio=types.Blob(data=pcm, mime_type=_PCM_IN))
    if is_activity:
        await link.send_realtime_input(activity_end=types.ActivityEnd())
