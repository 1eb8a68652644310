"""A running Pipecat bot, reached through the eval transport that Pipecat's own test harness uses.

The messages are RTVI's, as JSON. Pipecat itself is not needed here.
"""

import asyncio
import base64
import json
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from websockets.asyncio.client import connect

from wearbench.device.source import Samples
from wearbench.errors import InputError
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import Capabilities, Message, ModelError, RefusedError
from wearbench.pipeline.models.providers.hosted import Adaptation
from wearbench.pipeline.models.providers.socket_session import SocketSession
from wearbench.pipeline.models.providers.sockets import Conversing, SocketModel, to_pcm
from wearbench.pipeline.models.providers.transport import socket_options
from wearbench.pipeline.models.session import SessionOutput

RTVI_VERSION = "2.3.0"
_KEEP_PROMPT = "keep_prompt"
# Most of Pipecat's services drop a system message if the bot has a `system_instruction`. None drops this role.
_PROMPT_ROLE = "developer"
# RTVI has no word for the end of a reply. It is over once the bot has neither written nor spoken for this long.
BEFORE_SPEECH_S, AFTER_SPEECH_S = 10.0, 1.0


class PipecatModel(SocketModel):
    """A bot. Its name is only the user's label for it, and its models and settings are its own affair."""

    capabilities = Capabilities(takes_tools=False, takes_messages=False)

    def __init__(self, label: str, options: ModelOptions) -> None:
        super().__init__("pipecat", label, options)
        flags = {
            "--temperature": options.temperature,
            "--max-tokens": options.max_tokens,
            "--reasoning": options.reasoning,
        }
        given = [flag for flag, value in flags.items() if value]
        given += [f"--model-option {key}" for key in options.extra if key != _KEEP_PROMPT]
        if given:
            raise InputError(f"{self.info.name}: has settings of its own. Leave out {given[0]}, and set it in the bot.")
        self.keeps_prompt = bool(options.extra.get(_KEEP_PROMPT))
        role = {} if self.keeps_prompt else {"prompt_role": _PROMPT_ROLE}
        self.info = self.info.model_copy(update={"settings": {**options.on_record, **role}})

    def new_session(self) -> "PipecatSession":
        return PipecatSession(self)

    def connect(self) -> connect:
        address, key = self._server.address, self._server.key
        headers = {"Authorization": f"Bearer {key}"} if key else None
        url = "ws" + address.url.removeprefix("http")
        return connect(url, additional_headers=headers, **socket_options(address) | {"ping_interval": None})

    def failure(self, words: object) -> ModelError:
        return self._failure(None, words)

    def _possible_adaptations(self, messages: Sequence[Message]) -> list[Adaptation]:
        return []

    def _converse(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Conversing:
        raise ModelError(f"{self.info.name}: takes a stream of sound, and no messages.")


class PipecatSession(SocketSession[PipecatModel]):
    """One connection, for which Pipecat's runner starts the bot afresh."""

    async def _connect(self, briefing: Message, adapted: Collection[Adaptation]) -> None:
        if briefing.tools:
            raise RefusedError(f"{self._model.info.name} has tools of its own. Leave out --native-tools.")
        self._ids = count()
        self._socket = await self._closing.enter_async_context(self._model.connect())
        await self._send_eval("eval-connect", capture_bot_audio=True)
        self._closing.push_async_callback(self._send_eval, "eval-cancel")
        await self._send("client-ready", {"version": RTVI_VERSION, "about": {"library": "wearbench"}})
        while (message := await self._receive())[0] != "bot-ready":
            pass
        self._lacks = {name for name, has in (message[1].get("capabilities") or {}).items() if has is False}
        if "audio_in" in self._lacks:
            raise RefusedError(f"{self._model.info.name} takes no sound. Set audio_in_enabled in its eval transport.")
        await self._send_eval("eval-configure", function_call_report_level={"*": "full"})
        if not self._model.keeps_prompt:
            await self._send_eval("eval-context", messages=[{"role": _PROMPT_ROLE, "content": briefing.text}])

    async def _send_sound(self, samples: Samples) -> None:
        sound = base64.b64encode(to_pcm(samples)).decode()
        await self._send("raw-audio", {"base64Audio": sound, "sampleRate": self.sample_rate, "numChannels": 1})

    async def _send_frame(self, jpeg: bytes) -> None:
        if "video_in" in self._lacks:
            fix = "Set video_in_enabled in its eval transport, or add --scene none."
            raise RefusedError(f"{self._model.info.name} takes no frames. {fix}")
        await self._send_eval("eval-image", image=base64.b64encode(jpeg).decode(), format="image/jpeg")

    async def _listen(self, output: SessionOutput) -> None:
        replies = _BotReplies(output, speaks="audio_out" not in self._lacks)
        while True:
            replies.read(*await self._receive())

    async def _receive(self) -> tuple[str, Any]:
        message = json.loads(await self._socket.recv())
        kind, data = message["type"], message.get("data") or {}
        if kind in ("error", "error-response"):
            raise self._model.failure(data.get("error"))
        return kind, data

    async def _send(self, kind: str, data: dict[str, object]) -> None:
        await self._socket.send(
            json.dumps({"label": "rtvi-ai", "type": kind, "id": str(next(self._ids)), "data": data})
        )

    async def _send_eval(self, kind: str, **data: object) -> None:
        await self._send("client-message", {"t": kind, "d": data})


class _BotReplies:
    """Passes a bot's replies on. Its writing and its speech are reported apart, and either may end first."""

    def __init__(self, output: SessionOutput, speaks: bool) -> None:
        self._output, self._speaks = output, speaks
        self._is_writing = self._is_speaking = self._has_spoken = False
        self._ending: asyncio.TimerHandle | None = None

    def read(self, kind: str, data: Any) -> None:
        match kind:
            case "bot-llm-text":
                self._output.text(data["text"])
            case "eval-bot-audio":
                self._output.sound(base64.b64decode(data["audio"]), data["sampleRate"])
            case "llm-function-call-in-progress":
                self._output.tool_call(data.get("function_name") or "", data.get("arguments"))
            case "bot-llm-started" | "bot-llm-stopped":
                self._is_writing = kind == "bot-llm-started"
                if self._is_writing and self._has_spoken and not self._is_speaking:
                    self._end()
            case "bot-started-speaking" | "bot-stopped-speaking":
                self._is_speaking = kind == "bot-started-speaking"
                self._has_spoken |= self._is_speaking
            case "bot-interrupted":
                self._output.interrupt()
                self._is_writing = self._is_speaking = self._has_spoken = False
            case _:
                return
        if self._ending:
            self._ending.cancel()
        if not (self._is_writing or self._is_speaking):
            wait_s = (AFTER_SPEECH_S if self._has_spoken else BEFORE_SPEECH_S) if self._speaks else 0
            self._ending = asyncio.get_running_loop().call_later(wait_s, self._end)

    def _end(self) -> None:
        self._has_spoken = False
        self._output.end_reply()
