"""A model behind a Realtime server: its settings, and asking it turn by turn."""

import io
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import openai
import soundfile
import soxr

from wearbench.errors import InputError
from wearbench.pipeline.config.model_options import EFFORTS, ModelOptions
from wearbench.pipeline.models.base import Capabilities, Message
from wearbench.pipeline.models.providers.hosted import Adaptation
from wearbench.pipeline.models.providers.openai import client_options
from wearbench.pipeline.models.providers.realtime import link as wire
from wearbench.pipeline.models.providers.realtime.link import RealtimeLink
from wearbench.pipeline.models.providers.realtime.response import ResponseReader
from wearbench.pipeline.models.providers.realtime.session import RealtimeSession
from wearbench.pipeline.models.providers.sockets import Conversing, SocketModel, to_pcm
from wearbench.pipeline.models.providers.transport import socket_options
from wearbench.pipeline.models.request.tools import NativeTools, ToolRound, as_json
from wearbench.pipeline.models.response.events import AnswerBegan

MAX_TOKENS = 4096
_EFFORTS = EFFORTS[1:]
_SET_BY_US = ("type", "instructions", "audio.input.format", "audio.output.format")
_SECOND_BYTES = 2 * wire.PCM_RATE
# OpenAI refuses to commit less than a tenth of a second.
_LEAST_BYTES = _SECOND_BYTES // 10


class RealtimeModel(SocketModel):
    """A Realtime model. Turn by turn, each reply has a connection of its own and is sent the history."""

    def __init__(self, model: str, options: ModelOptions) -> None:
        super().__init__("realtime", model, options)
        _check(self.info.name, options)
        self._max_tokens = min(self._max_tokens, MAX_TOKENS)
        self.info = self.info.model_copy(update={"settings": {"max_tokens": self._max_tokens, **options.on_record}})
        speaks = options.extra.get("output_modalities") != ["text"]
        self.capabilities = Capabilities(speaks_only=speaks, needs_probing=True)
        self._client = openai.AsyncOpenAI(**client_options(self._server))

    def new_session(self) -> RealtimeSession:
        return RealtimeSession(self)

    def settings(self, messages: Sequence[Message]) -> dict[str, Any]:
        """The session's settings, with the server's own voice detection on."""
        settings = {
            "type": "realtime",
            "instructions": next((message.text for message in messages if message.role == "system"), None),
            "output_modalities": ["audio"],
            "max_output_tokens": self._max_tokens,
            "reasoning": self._options.reasoning and {"effort": self._options.reasoning},
            "tools": [{"type": "function", **tool} for tool in NativeTools(messages).declarations] or None,
            "audio": {
                "input": {"format": wire.PCM_FORMAT, "turn_detection": {"type": "server_vad"}},
                "output": {"format": wire.PCM_FORMAT},
            },
        }
        return self._options.extra_over({name: value for name, value in settings.items() if value is not None})

    @asynccontextmanager
    async def connect(self, settings: dict[str, Any]) -> AsyncIterator[RealtimeLink]:
        limits = socket_options(self._server.address)
        async with self._client.realtime.connect(model=self._model, websocket_connection_options=limits) as connection:
            link = RealtimeLink(connection, self.info.name, self._failure)
            await link.set_up(settings)
            yield link

    def _possible_adaptations(self, messages: Sequence[Message]) -> list[Adaptation]:
        return []

    async def _converse(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Conversing:
        settings, reader = self.settings(messages), ResponseReader(NativeTools(messages))
        settings["audio"]["input"]["turn_detection"] = None
        async with self.connect(settings) as link:
            await _ask(link, messages)
            event: dict[str, Any] = {"type": None}
            while event["type"] != "response.done":
                for piece in reader.read(event := await link.receive()):
                    yield AnswerBegan() if isinstance(piece, bytes) else piece
            if ending := link.ending(event["response"]):
                yield ending
            yield link.usage(event["response"])


def _check(name: str, options: ModelOptions) -> None:
    if name.startswith("realtime:gpt-live"):
        raise InputError(f"{name}: speaks OpenAI's Live protocol, and not Realtime. Reach it through a py: session.")
    if options.temperature:
        raise InputError(f"{name}: the Realtime protocol has no temperature. Leave out --temperature.")
    if (options.max_tokens or 0) > MAX_TOKENS:
        raise InputError(f"{name}: takes at most {MAX_TOKENS} for --max-tokens. Lower it.")
    if options.reasoning not in (None, *_EFFORTS):
        raise InputError(f"{name}: takes no --reasoning {options.reasoning}. Choose from {', '.join(_EFFORTS)}.")
    for key in options.extra:
        if any(f"{key}.".startswith(f"{ours}.") for ours in _SET_BY_US):
            raise InputError(f"--model-option {key}: is set by wearbench itself. Leave it out.")
        if key in ("audio", "audio.input", "audio.output"):
            raise InputError(
                f"--model-option {key}: would replace the sound's format. Set one field: {key}.NAME=VALUE."
            )


async def _ask(link: RealtimeLink, messages: Sequence[Message]) -> None:
    """Sends the history as items, and the last speech through the input buffer, as a push-to-talk client does."""
    *history, turn = messages
    for part in NativeTools(messages).in_rounds([*history, replace(turn, audio=None)]):
        await (_send_round(link, part) if isinstance(part, ToolRound) else _send_messages(link, part))
    if turn.audio:
        pcm = _from_wav(turn.audio)
        for start in range(0, len(pcm), _SECOND_BYTES):
            await link.send_sound(pcm[start : start + _SECOND_BYTES])
        await link.send("input_audio_buffer.commit")
    await link.send("response.create")


async def _send_messages(link: RealtimeLink, messages: Sequence[Message]) -> None:
    for message in messages:
        if message.role != "system" and (content := _content(message)):
            await link.send_message(message.role, content)


async def _send_round(link: RealtimeLink, round_: ToolRound) -> None:
    await _send_messages(link, [Message("assistant", round_.words)])
    for call in round_.calls:
        await link.send_item("function_call", call_id=call.id, name=call.name, arguments=as_json(call.arguments))
    for call in round_.calls:
        await link.send_result(call.id, call.result)


def _content(message: Message) -> list[dict[str, str]]:
    content = [wire.picture(jpeg) for jpeg in message.images]
    if message.text:
        content.append({"type": "output_text" if message.role == "assistant" else "input_text", "text": message.text})
    if message.audio:
        content.append({"type": "input_audio", "audio": wire.to_base64(_from_wav(message.audio))})
    return content


def _from_wav(wav: bytes) -> bytes:
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return to_pcm(soxr.resample(samples, rate, wire.PCM_RATE)).ljust(_LEAST_BYTES, b"\0")
