"""Gemini Live: turn by turn with the server's voice detection off, or as a session in which it takes its own turns."""

import io
import re
import wave
from collections.abc import AsyncGenerator, Collection, Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any

from google.genai import errors, live, types
from websockets import ConnectionClosed

from wearbench.device.source import Samples
from wearbench.pipeline.models import gemini
from wearbench.pipeline.models.base import Capabilities, Message, ModelError, NoAnswerError, StreamEvent, Usage
from wearbench.pipeline.models.events import AnswerBegan, EndedEarly, FillerEnded, Thinking
from wearbench.pipeline.models.hosted import Adaptation, with_adaptations
from wearbench.pipeline.models.replies import MALFORMED_CALL
from wearbench.pipeline.models.sockets import SocketModel, SocketSession, to_pcm
from wearbench.pipeline.models.tools import NativeTools
from wearbench.pipeline.sessions.protocol import SessionOutput

# Newer models close on any other use of `send_client_content`, and do not say why.
SEEDED = Adaptation("the history was seeded through history_config", "invalid argument|history|client.?content")

_INVALID, _POLICY = 1007, 1008
# 1008 also comes at random, so only these words make it final.
_BAD_KEY_OR_NAME = re.compile(
    r"api key|unregistered caller|permission|authenticat|no such model|model\S* .*not found|bidiGenerateContent", re.I
)
_CHOSE_TO_END = (None, "TURN_COMPLETE_REASON_UNSPECIFIED", "RESPONSE_REJECTED", "NEED_MORE_INPUT")
_PCM_IN, _USUAL_RATE_OUT = "audio/pcm;rate=16000", 24_000


class GeminiLiveModel(gemini.GeminiBase, SocketModel):
    """A Live model. Turn by turn, each reply has a connection of its own and is sent the history."""

    capabilities = Capabilities(speaks_only=True)
    _provider, _config_class, _own_adaptation = "gemini-live", types.LiveConnectConfig, SEEDED

    def new_session(self) -> "GeminiLiveSession":
        return GeminiLiveSession(self)

    def connect(
        self, messages: Sequence[Message], adapted: Collection[Adaptation], **settings: Any
    ) -> AbstractAsyncContextManager[live.AsyncSession]:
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
        return [one for one in super()._possible_adaptations(messages) if is_turn or one is not SEEDED]

    def _failure_of(self, error: Exception) -> ModelError:
        if isinstance(error, errors.APIError):
            return self._failure(_as_status(error.code, str(error.details)), error.details)
        if isinstance(error, ConnectionClosed) and error.rcvd:
            return self._failure(_as_status(error.rcvd.code, error.rcvd.reason), error.rcvd)
        return super()._failure_of(error)

    async def _converse(
        self, messages: Sequence[Message], adapted: Collection[Adaptation]
    ) -> AsyncGenerator[StreamEvent]:
        is_seeded, has_history = SEEDED in adapted, bool(gemini.to_contents(messages[:-1]))
        async with self.connect(
            messages,
            adapted,
            realtime_input_config={"automatic_activity_detection": {"disabled": True}},
            history_config={"initial_history_in_client_content": True} if is_seeded and has_history else None,
        ) as link:
            await _send(link, messages, is_seeded)
            turn = _ModelTurn(NativeTools(messages))
            async for message in link.receive():
                for event in turn.read(message):
                    yield event
                if turn.is_over:
                    return
        raise self._failure(None, "the reply broke off")


class GeminiLiveSession(SocketSession[GeminiLiveModel]):
    """One connection for a whole trial, in which the server finds the ends of turns and interruptions."""

    async def _connect(self, briefing: Message, adapted: Collection[Adaptation]) -> None:
        self._briefing, self._adapted = briefing, adapted
        # Without compression, the service ends a session with video after two minutes.
        connecting = self._model.connect([briefing], adapted, context_window_compression={"sliding_window": {}})
        self._link = await self._closing.enter_async_context(connecting)

    async def _send_sound(self, samples: Samples) -> None:
        await self._link.send_realtime_input(audio=types.Blob(data=to_pcm(samples), mime_type=_PCM_IN))

    async def _send_frame(self, jpeg: bytes) -> None:
        await self._link.send_realtime_input(video=types.Blob(data=jpeg, mime_type="image/jpeg"))

    async def _listen(self, output: SessionOutput) -> None:
        while True:
            await self._hear_reply(output)

    async def _hear_reply(self, output: SessionOutput) -> None:
        """Passes on one reply. The wearer hears a filler too, so here it is a part of the reply."""
        turn, usage, is_cut, is_interrupted = _ModelTurn(NativeTools([self._briefing])), Usage(), False, False
        async for message in self._link.receive():
            for event in turn.read(message):
                match event:
                    case Usage():
                        usage = event
                    case str() if not is_interrupted:  # The transcript may lag behind the sound that was dropped.
                        output.text(event)
                    case FillerEnded() if not is_interrupted:
                        output.text(" ")
                    case EndedEarly("aborted"):
                        is_interrupted = True
                        output.interrupt()
                    case EndedEarly("cut"):
                        is_cut = True
                    case EndedEarly("malformed_call"):
                        output.text(MALFORMED_CALL)
                    case EndedEarly("blocked", reason):
                        raise NoAnswerError(f"{self._model.info.name}: its reply was blocked ({reason}).")
            for sound in (part.inline_data for part in _parts(message) if part.inline_data and not is_interrupted):
                rate = re.search(r"rate=(\d+)", sound.mime_type or "")
                output.sound(sound.data or b"", int(rate[1]) if rate else _USUAL_RATE_OUT)
            if turn.is_over:
                break
        output.end_reply(with_adaptations(usage, self._adapted).model_copy(update={"is_cut": is_cut}))


class _ModelTurn:
    """The server's messages for one reply. While it thinks, it may speak several times; the last is the answer."""

    def __init__(self, tools: NativeTools) -> None:
        self._tools = tools
        self._has_paused = False
        self.is_over = False

    def read(self, message: types.LiveServerMessage) -> Iterator[StreamEvent]:
        if counts := message.usage_metadata:
            yield gemini.to_usage(counts, counts.response_token_count, counts.response_tokens_details)
        content = message.server_content or types.LiveServerContent()
        parts = _parts(message)
        yield from (Thinking(part.text) for part in parts if part.thought and part.text)

        said: list[StreamEvent] = [AnswerBegan() for part in parts if part.inline_data]
        if content.output_transcription and content.output_transcription.text:
            said.append(content.output_transcription.text)
        if message.tool_call:
            said += [self._tools.as_text(call.name or "", call.args) for call in message.tool_call.function_calls or ()]
        if said and self._has_paused:
            self._has_paused = False
            yield FillerEnded()
        yield from said

        if content.interrupted:
            yield EndedEarly("aborted", "interrupted")
        if content.turn_complete_reason and content.turn_complete_reason not in _CHOSE_TO_END:
            yield gemini.ended_early(content.turn_complete_reason.value)
        status = content.interaction_status
        if status is types.InteractionStatus.IN_PROGRESS:
            self._has_paused |= bool(content.turn_complete)
        else:
            self.is_over = bool(content.turn_complete or content.waiting_for_input or status == "IDLE")
        self.is_over |= bool(message.tool_call)  # The server now waits for the tools' results, and there are none.


def _parts(message: types.LiveServerMessage) -> list[types.Part]:
    content = message.server_content
    return (content and content.model_turn and content.model_turn.parts) or []


def _as_status(close_code: int, reason: str) -> int | None:
    """The HTTP status that is equivalent to a WebSocket's close code."""
    if close_code == _POLICY and _BAD_KEY_OR_NAME.search(reason):
        return 403
    return 400 if close_code == _INVALID else None


async def _send(link: live.AsyncSession, messages: Sequence[Message], is_seeded: bool) -> None:
    *history, turn = messages
    if turn.audio is None and not is_seeded:
        await link.send_client_content(turns=[*gemini.to_contents(messages)], turn_complete=True)
        return
    if earlier := gemini.to_contents(history):
        await link.send_client_content(turns=[*earlier], turn_complete=is_seeded)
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
