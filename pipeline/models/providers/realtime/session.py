"""A Realtime model that takes its own turns, by the server's voice detection."""

import re
import time
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wearbench.device.source import Samples
from wearbench.pipeline.models.base import Message, ModelError, NoAnswerError, RefusedError, Usage
from wearbench.pipeline.models.providers.hosted import Adaptation
from wearbench.pipeline.models.providers.realtime import link as wire
from wearbench.pipeline.models.providers.realtime.response import ResponseReader
from wearbench.pipeline.models.providers.socket_session import SocketSession
from wearbench.pipeline.models.providers.sockets import to_pcm
from wearbench.pipeline.models.request.tools import result_as_text
from wearbench.pipeline.models.response.events import CallReceipt, Filler, Kept, PartBegan
from wearbench.pipeline.models.session import SessionOutput

if TYPE_CHECKING:
    from wearbench.pipeline.models.providers.realtime.model import RealtimeModel

_EXPIRED = re.compile("session_expired|maximum duration")
_TRANSCRIBED = "conversation.item.input_audio_transcription.completed"
MOST_MESSAGES = 200
"""How many of the latest messages a new session is told."""


@dataclass
class _Said:
    """The words of a message. The wearer's come late, so each takes its place as its sound is committed."""

    role: str
    item_id: str | None = None
    text: str = ""


@dataclass
class _PlayedItem:
    """The sound of the latest item, which the server sends faster than it is played."""

    item_id: str | None = None
    length_s: float = 0
    ends_at: float = 0

    def add(self, item_id: str, length_s: float) -> None:
        self.length_s = length_s + (self.length_s if item_id == self.item_id else 0)
        self.item_id, self.ends_at = item_id, max(self.ends_at, time.monotonic()) + length_s

    @property
    def unplayed_s(self) -> float:
        return max(self.ends_at - time.monotonic(), 0)


class RealtimeSession(SocketSession["RealtimeModel"]):
    """A session that cannot be resumed, so one that expires is followed by a new one.

    The protocol leaves it to the client to stop the sound on an interruption.
    """

    sample_rate = wire.PCM_RATE

    def __init__(self, model: "RealtimeModel") -> None:
        super().__init__(model)
        self._said: deque[_Said] = deque(maxlen=MOST_MESSAGES)

    async def _connect(self, briefing: Message, adapted: Collection[Adaptation]) -> None:
        settings = self._model.settings([briefing])
        detection = settings["audio"]["input"]["turn_detection"]
        if not isinstance(detection, dict) or detection.get("create_response") is False:
            raise RefusedError(
                f"{self._model.info.name} would never reply with this turn_detection. "
                "Leave out that --model-option, or --turn-taking model."
            )
        self._yields = detection.get("interrupt_response") is not False
        self._playback, self._reader = _PlayedItem(), ResponseReader(self._tools)
        self._is_responding = self._has_results = False
        self._link = await self._closing.enter_async_context(self._model.connect(settings))
        # A time that has passed only shows that the two clocks differ.
        if (left_s := (self._link.expires_at or 0) - time.time()) > 0:
            self._handover.note_end(left_s)

    def _has_expired(self, error: ModelError) -> bool:
        return bool(_EXPIRED.search(str(error)))

    async def _send_past(self) -> Kept:
        """Sends the conversation's words, if the server has transcribed the wearer's. Replies alone would mislead."""
        if not any(one.text for one in self._said if one.role == "user"):
            return "nothing"
        for one in self._said:
            if one.text:
                kind = "input_text" if one.role == "user" else "output_text"
                await self._link.send_message(one.role, [{"type": kind, "text": one.text}])
        return "text"

    async def _send_sound(self, samples: Samples) -> None:
        await self._link.send_sound(to_pcm(samples))

    async def _send_frame(self, jpeg: bytes) -> None:
        await self._link.send_message("user", [wire.picture(jpeg)])

    async def _send_result(self, name: str, result: object, receipt: CallReceipt | None) -> None:
        if receipt:
            await self._link.send_result(receipt.id, result)
        else:
            await self._link.send_message("user", [{"type": "input_text", "text": result_as_text(name, result)}])
        self._has_results = True
        await self._go_on()

    async def _go_on(self) -> None:
        """Asks for the answer once every call has its result. The server refuses that during a response."""
        if self._has_results and not (self._is_responding or self._open_calls):
            self._has_results = False
            await self._link.send("response.create")

    async def _listen(self, output: SessionOutput) -> None:
        latest, interrupted = None, set()  # By id, since pieces of an interrupted response may still be on their way.
        was_trimmed = False
        while True:
            event, self._heard_at = await self._link.receive(), time.monotonic()
            self._note_speech(event)
            was_trimmed |= event["type"] == "conversation.item.deleted"  # We delete none ourselves.
            response_id = event.get("response_id") or event.get("response", {}).get("id")
            if event["type"] == "response.created":
                self._is_responding, self._has_results, self._open_calls = True, False, []
                self._handover.note_reply(is_over=False)
                self._said.append(_Said("assistant"))
            if event["type"] == "input_audio_buffer.speech_started" and self._yields:
                self._has_results = False
                interrupted |= {latest} - {None}
                await self._stop_talking(output)
            elif response_id not in interrupted:
                latest = response_id or latest
                await self._pass_on(event, output)
            if event["type"] == "response.done":  # A response that was interrupted is billed too.
                self._report_usage(self._link.usage(event["response"]), was_trimmed)
                self._is_responding = was_trimmed = False
                self._handover.note_reply(is_over=True)
                await self._go_on()

    def _note_speech(self, event: dict[str, Any]) -> None:
        if event["type"] == "input_audio_buffer.committed":
            self._said.append(_Said("user", event.get("item_id")))
        for one in self._said if event["type"] == _TRANSCRIBED else ():
            if one.role == "user" and one.item_id == event.get("item_id"):
                one.text = event.get("transcript") or ""

    async def _pass_on(self, event: dict[str, Any], output: SessionOutput) -> None:
        for piece in self._reader.read(event):
            if isinstance(piece, str):
                output.text(piece)
                if reply := next((one for one in reversed(self._said) if one.role == "assistant"), None):
                    reply.text += piece
            elif isinstance(piece, bytes):
                output.sound(piece, wire.PCM_RATE)
                self._playback.add(event.get("item_id", ""), length_s := len(piece) / 2 / wire.PCM_RATE)
                self._handover.note_reply(is_over=False, sound_s=length_s)
            elif isinstance(piece, CallReceipt):
                self._open_calls.append(piece)
            elif isinstance(piece, PartBegan | Filler):
                output.report(piece)
        if event["type"] == "response.done":
            ending = self._link.ending(event["response"])
            if ending and ending.how == "blocked":
                raise NoAnswerError(f"{self._model.info.name}: its reply was blocked ({ending.detail}).")
            if ending and ending.how == "aborted":
                await self._stop_talking(output)
            else:
                output.end_reply(Usage(is_cut=True) if ending else None)

    async def _stop_talking(self, output: SessionOutput) -> None:
        """Drops the sound that is still to be played, and has the model forget that it said it."""
        output.interrupt()
        playback, self._playback = self._playback, _PlayedItem()
        if unplayed_s := playback.unplayed_s:
            await self._link.send(
                "conversation.item.truncate",
                event_id=f"{wire.OPTIONAL}-{playback.item_id}",
                item_id=playback.item_id,
                content_index=0,
                audio_end_ms=int(1000 * max(playback.length_s - unplayed_s, 0)),
            )
