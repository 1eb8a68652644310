"""The events of the Realtime protocol, and a connection that carries them."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from openai.resources.realtime.realtime import AsyncRealtimeConnection
from websockets import ConnectionClosed

from wearbench.pipeline.models.base import ModelError, RefusedError, Usage
from wearbench.pipeline.models.request.tools import as_json
from wearbench.pipeline.models.response.events import EndedEarly

PCM_RATE = 24_000
PCM_FORMAT = {"type": "audio/pcm", "rate": PCM_RATE}

OPTIONAL = "optional"
"""The start of the id of an event of ours that the server may refuse without harm."""
_STATUSES = {
    "invalid_api_key": 401,
    "authentication_error": 401,
    "model_not_found": 404,
    "session_expired": 408,
    "rate_limit_exceeded": 429,
    "session_limit_reached": 429,
    "server_error": 500,
}


class RealtimeLink:
    """A connection. Events are plain JSON both ways, since the SDK's typed path would add to each timing."""

    def __init__(
        self, connection: AsyncRealtimeConnection, name: str, failure: Callable[[int, str], ModelError]
    ) -> None:
        self._connection, self._name, self._failure = connection, name, failure
        self._version: str | None = None
        self.expires_at: float | None = None
        """When the server will end the session, in seconds since 1970, if it says."""

    async def set_up(self, settings: dict[str, Any]) -> None:
        with suppress(ConnectionClosed):  # A server that refuses the key says so, and closes at once.
            await self.send("session.update", session=settings)
        ends = None
        while (event := await self.receive())["type"] != "session.updated":
            ends = (event.get("session") or {}).get("expires_at", ends)
        session = event["session"]
        if "input_audio_format" in session and "audio" not in session:
            raise RefusedError(
                f"{self._name}: its server speaks the beta of the Realtime protocol, and has ignored the session's "
                "settings, among them the sound's rate. Reach it as openai:NAME, or through a py: session."
            )
        self._version, ends = session.get("model"), session.get("expires_at") or ends
        self.expires_at = ends if isinstance(ends, int | float) else None

    async def send(self, kind: str, **fields: object) -> None:
        await self._connection.send_raw(json.dumps({"type": kind, **fields}))

    async def send_sound(self, pcm: bytes) -> None:
        await self.send("input_audio_buffer.append", audio=to_base64(pcm))

    async def send_message(self, role: str, content: list[dict[str, str]]) -> None:
        await self.send_item("message", role=role, content=content)

    async def send_result(self, call_id: str | None, result: object) -> None:
        await self.send_item("function_call_output", call_id=call_id, output=as_json(result))

    async def send_item(self, kind: str, **fields: object) -> None:
        await self.send("conversation.item.create", item={"type": kind, **fields})

    async def receive(self) -> dict[str, Any]:
        """The next event. The connection outlives most errors, but one may mean a lost frame, so each is raised."""
        while (event := json.loads(await self._connection.recv_bytes()))["type"] == "error":
            error = event.get("error") or {}
            if not isinstance(error, dict):  # vLLM sends only the message here.
                error = {"message": error, "code": event.get("code")}
            is_busy = error.get("code") == "conversation_already_has_active_response"
            if not (is_busy or str(error.get("event_id")).startswith(OPTIONAL)):
                raise self._failure_of(error)
        return dict(event)

    def ending(self, response: dict[str, Any]) -> EndedEarly | None:
        """Why a finished response is not whole, if it is not. Raises ModelError if the server failed at it."""
        status, details = response.get("status") or "completed", response.get("status_details") or {}
        if status == "failed":
            raise self._failure_of(details.get("error") or {"type": "server_error"})
        reason = details.get("reason") or status
        if reason in ("max_output_tokens", "length"):
            return EndedEarly("cut", reason)
        if reason == "content_filter":
            return EndedEarly("blocked", reason)
        return None if status == "completed" else EndedEarly("aborted", reason)

    def usage(self, response: dict[str, Any]) -> Usage:
        counts = response.get("usage") or {}
        taken, given = (counts.get(f"{way}_token_details") or {} for way in ("input", "output"))
        cached = taken.get("cached_tokens_details") or {}
        usage = Usage(
            version=self._version,
            input_tokens=counts.get("input_tokens"),
            output_tokens=counts.get("output_tokens"),
            input_audio_tokens=taken.get("audio_tokens"),
            input_image_tokens=taken.get("image_tokens"),
            output_audio_tokens=given.get("audio_tokens"),
            thinking_tokens=given.get("reasoning_tokens"),
            cache_read_tokens=taken.get("cached_tokens"),
            cache_audio_read_tokens=cached.get("audio_tokens"),
            cache_image_read_tokens=cached.get("image_tokens"),
        )
        return usage.reconciled(counts.get("total_tokens"))

    def _failure_of(self, error: dict[str, Any]) -> ModelError:
        name = error.get("code") or error.get("type")
        status = _STATUSES.get(str(name)) or _STATUSES.get(str(error.get("type")), 400)
        return self._failure(status, f"{error.get('message') or 'the response failed'} ({name})")


def to_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def picture(jpeg: bytes) -> dict[str, str]:
    return {"type": "input_image", "image_url": f"data:image/jpeg;base64,{to_base64(jpeg)}"}
