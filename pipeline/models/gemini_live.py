"""Gemini Live. It gets the same turns as any other model, so the server's own voice detection is off."""

import asyncio
import io
import re
import wave
from collections.abc import AsyncGenerator, Collection, Iterator, Sequence

from google.genai import errors, live, types

from wearbench.errors import first_line
from wearbench.pipeline.models import gemini
from wearbench.pipeline.models.base import Capabilities, Message, ModelError, StreamEvent, Usage
from wearbench.pipeline.models.events import AnswerBegan, EndedEarly, FillerEnded, Thinking
from wearbench.pipeline.models.hosted import Adaptation
from wearbench.pipeline.models.tools import NativeTools

# Newer models close on any other use of `send_client_content`, and do not say why.
SEEDED = Adaptation("the history was seeded through history_config", "invalid argument|history|client.?content")

_INVALID, _POLICY = 1007, 1008
# 1008 also comes at random, so only these words make it final.
_BAD_KEY_OR_NAME = re.compile(
    r"api key|unregistered caller|permission|authenticat|no such model|model\S* .*not found|bidiGenerateContent", re.I
)
_CHOSE_TO_END = (None, "TURN_COMPLETE_REASON_UNSPECIFIED", "RESPONSE_REJECTED", "NEED_MORE_INPUT")


class GeminiLiveModel(gemini.GeminiBase):
    """A Live model. Each reply has a connection of its own and is sent the history, so no session limit is reached."""

    capabilities = Capabilities(speaks_only=True)
    _provider, _config_class, _own_adaptation = "gemini-live", types.LiveConnectConfig, SEEDED

    def _request(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Iterator[StreamEvent]:
        events = self._converse(messages, adapted)

        async def next_event() -> StreamEvent | None:
            async with asyncio.timeout(self._options.timeout_s):
                return await anext(events, None)

        with asyncio.Runner() as runner:
            try:
                usage = Usage()
                while (event := runner.run(next_event())) is not None:
                    if isinstance(event, Usage):
                        usage = event
                    else:
                        yield event
                yield usage
            except errors.APIError as error:
                raise self._failure(_as_status(error.code, str(error.details)), error.details) from None
            except ModelError:
                raise
            except Exception as error:  # The SDK lets its socket library's errors through.
                response = getattr(error, "response", None)
                delay = response.headers.get("retry-after") if response else None
                raise self._failure(getattr(response, "status_code", None), first_line(error), delay) from None

    async def _converse(
        self, messages: Sequence[Message], adapted: Collection[Adaptation]
    ) -> AsyncGenerator[StreamEvent]:
        tools, is_seeded = NativeTools(messages), SEEDED in adapted
        has_history = bool(gemini.to_contents(messages[:-1]))
        config = self._config(
            adapted,
            tools=gemini.to_tools(tools),
            response_modalities=[types.Modality.AUDIO],
            output_audio_transcription={},
            system_instruction=gemini.system_prompt(messages),
            realtime_input_config={"automatic_activity_detection": {"disabled": True}},
            history_config={"initial_history_in_client_content": True} if is_seeded and has_history else None,
        )
        async with self._client.aio.live.connect(model=self._model, config=config) as session:
            await _send(session, messages, is_seeded)
            turn = _ModelTurn(tools)
            async for message in session.receive():
                for event in turn.read(message):
                    yield event
                if turn.is_over:
                    return
        raise self._failure(None, "the reply broke off")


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
        parts = (content.model_turn and content.model_turn.parts) or []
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


def _as_status(close_code: int, reason: str) -> int | None:
    """The HTTP status that is equivalent to a WebSocket's close code."""
    if close_code == _POLICY and _BAD_KEY_OR_NAME.search(reason):
        return 403
    return 400 if close_code == _INVALID else None


async def _send(session: live.AsyncSession, messages: Sequence[Message], is_seeded: bool) -> None:
    *history, turn = messages
    if turn.audio is None and not is_seeded:
        await session.send_client_content(turns=[*gemini.to_contents(messages)], turn_complete=True)
        return
    if earlier := gemini.to_contents(history):
        await session.send_client_content(turns=[*earlier], turn_complete=is_seeded)
    is_activity = bool(turn.audio or turn.images)
    if is_activity:
        await session.send_realtime_input(activity_start=types.ActivityStart())
    for jpeg in turn.images:
        await session.send_realtime_input(video=types.Blob(data=jpeg, mime_type="image/jpeg"))
    if turn.text:
        await session.send_realtime_input(text=turn.text)
    if turn.audio:
        with wave.open(io.BytesIO(turn.audio)) as speech:
            pcm = speech.readframes(speech.getnframes())
        await session.send_realtime_input(audio=types.Blob(data=pcm, mime_type="audio/pcm;rate=16000"))
    if is_activity:
        await session.send_realtime_input(activity_end=types.ActivityEnd())
