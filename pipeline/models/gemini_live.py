"""Gemini Live. It gets the same turns as any other model, so the server's own voice detection is off."""

import asyncio
import io
import wave
from collections.abc import AsyncGenerator, Iterator, Sequence

from google.genai import errors, live, types

from wearbench.errors import first_line
from wearbench.pipeline.models.base import Message, ModelError, Usage
from wearbench.pipeline.models.gemini import DEFAULT_URL, connect, system_prompt, to_contents, to_tools
from wearbench.pipeline.models.hosted import Service
from wearbench.pipeline.models.loading import ModelOptions
from wearbench.pipeline.models.tools import NativeTools

# WebSocket close codes, as the HTTP statuses that mean the same.
_STATUSES = {1007: 400, 1008: 403}


class GeminiLiveModel:
    """Each reply has a connection of its own and is sent the history, so no session limit is ever reached."""

    def __init__(self, model: str, options: ModelOptions) -> None:
        self._model, self._options = model, options
        self._service = Service("gemini-live", model, DEFAULT_URL, options)
        self._client = connect(self._service, options)
        self.info = self._service.info

    def stream(self, messages: Sequence[Message]) -> Iterator[str | Usage]:
        pieces = self._converse(messages)

        async def next_piece() -> str | Usage | None:
            async with asyncio.timeout(self._options.timeout_s):
                return await anext(pieces, None)

        with asyncio.Runner() as runner:
            try:
                while (piece := runner.run(next_piece())) is not None:
                    yield piece
            except errors.APIError as error:
                raise self._service.failure(_STATUSES.get(error.code), error.details) from None
            except ModelError:
                raise
            except Exception as error:  # The SDK lets its socket library's errors through.
                response = getattr(error, "response", None)
                delay = response.headers.get("retry-after") if response else None
                raise self._service.failure(getattr(response, "status_code", None), first_line(error), delay) from None

    async def _converse(self, messages: Sequence[Message]) -> AsyncGenerator[str | Usage]:
        tools = NativeTools(messages)
        config = types.LiveConnectConfig(
            tools=to_tools(tools),
            response_modalities=[types.Modality.AUDIO],
            output_audio_transcription=types.AudioTranscriptionConfig(),
            system_instruction=system_prompt(messages),
            temperature=self._options.temperature,
            max_output_tokens=self._service.max_tokens,
            realtime_input_config=types.RealtimeInputConfig(
                automatic_activity_detection=types.AutomaticActivityDetection(disabled=True)
            ),
        )
        async with self._client.aio.live.connect(model=self._model, config=config) as session:
            await _send(session, messages)
            has_begun = False
            async for event in session.receive():
                if counts := event.usage_metadata:
                    yield Usage(input_tokens=counts.prompt_token_count, output_tokens=counts.response_token_count)
                if event.tool_call:  # The server now waits for the tools' results, and there are none.
                    for call in event.tool_call.function_calls or ():
                        yield tools.as_text(call.name or "", call.args)
                    return
                if (content := event.server_content) is None:
                    continue
                if content.model_turn and not has_begun:
                    has_begun = True
                    yield " "  # The wearer's pause ends at the first sound, which comes before its transcript.
                if content.output_transcription and content.output_transcription.text:
                    yield content.output_transcription.text
                if content.turn_complete:
                    return
        raise self._service.failure(None, "the reply broke off")


async def _send(session: live.AsyncSession, messages: Sequence[Message]) -> None:
    *history, turn = messages
    if turn.audio is None:
        await session.send_client_content(turns=[*to_contents(messages)], turn_complete=True)
        return
    if earlier := to_contents(history):
        await session.send_client_content(turns=[*earlier], turn_complete=False)
    await session.send_realtime_input(activity_start=types.ActivityStart())
    for jpeg in turn.images:
        await session.send_realtime_input(video=types.Blob(data=jpeg, mime_type="image/jpeg"))
    if turn.text:
        await session.send_realtime_input(text=turn.text)
    with wave.open(io.BytesIO(turn.audio)) as speech:
        pcm = speech.readframes(speech.getnframes())
    await session.send_realtime_input(audio=types.Blob(data=pcm, mime_type="audio/pcm;rate=16000"))
    await session.send_realtime_input(activity_end=types.ActivityEnd())
