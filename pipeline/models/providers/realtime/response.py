"""Reading what a Realtime server says in a response."""

import base64
from collections.abc import Iterator
from typing import Any

from wearbench.pipeline.models.request.tools import NativeTools
from wearbench.pipeline.models.response.events import AnswerBegan, CallReceipt, Filler, PartBegan

# Some servers take the current settings, and still answer under the beta's names, which lack `output_`.
_WORDS = [f"response.{prefix}{kind}.delta" for prefix in ("output_", "") for kind in ("text", "audio_transcript")]
_SOUND = ("response.output_audio.delta", "response.audio.delta")


class ResponseReader:
    """Turns the server's events into those of a reply, with sound as bytes. Each item of output is a part of it."""

    def __init__(self, tools: NativeTools) -> None:
        self._tools = tools
        self._part = ""
        self._said: set[str] = set()

    def read(self, event: dict[str, Any]) -> Iterator[str | bytes | AnswerBegan | PartBegan | Filler | CallReceipt]:
        kind, item_id = event["type"], event.get("item_id") or ""
        if kind in _WORDS and event["delta"]:
            yield from self._say(item_id, str(event["delta"]))
        elif kind in _SOUND:
            yield from self._enter(item_id)
            yield base64.b64decode(event["delta"])
        elif kind == "response.function_call_arguments.delta":
            yield from self._enter(item_id)
            yield AnswerBegan()
        elif kind == "response.function_call_arguments.done" and event.get("name"):
            yield CallReceipt(event["name"], event.get("call_id"))
            yield from self._say(item_id, self._tools.as_text(event["name"], event["arguments"]))
        elif kind in ("response.output_item.added", "response.output_item.done"):
            yield from _as_filler(event["item"])
        elif kind == "response.done":
            for item in event["response"].get("output") or ():
                yield from _as_filler(item)
                if self._said.isdisjoint(["", item.get("id") or ""]):  # Its words came in no event that we know.
                    if item.get("type") == "function_call":
                        yield CallReceipt(item["name"], item.get("call_id"))
                    yield from self._say(item.get("id") or "", self._words_of(item))
            self._part, self._said = "", set()

    def _enter(self, item_id: str) -> Iterator[PartBegan]:
        if item_id != self._part:
            self._part = item_id
            yield PartBegan(item_id)

    def _say(self, item_id: str, words: str) -> Iterator[str | PartBegan]:
        if words:
            self._said.add(item_id)
            yield from self._enter(item_id)
            yield words

    def _words_of(self, item: dict[str, Any]) -> str:
        if item.get("type") == "function_call":
            return self._tools.as_text(item["name"], item.get("arguments"))
        words = (part.get("text") or part.get("transcript") for part in item.get("content") or ())
        return " ".join(dict.fromkeys(filter(None, words))) if item.get("type") == "message" else ""


def _as_filler(item: dict[str, Any]) -> Iterator[Filler]:
    """A reasoning model may speak a preamble first. A tool call can have the same phase, and is no filler."""
    if item.get("phase") == "commentary" and item.get("type") != "function_call":
        yield Filler(item.get("id") or "")
