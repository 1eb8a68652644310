"""Reading one reply out of Gemini Live's messages."""

from collections.abc import Iterator

from google.genai import types

from wearbench.pipeline.models.base import (
    StreamEvent,
    Usage,
)
from wearbench.pipeline.models.providers import gemini
from wearbench.pipeline.models.request.tools import NativeTools
from wearbench.pipeline.models.response.events import AnswerBegan, CallReceipt, EndedEarly, Filler, PartBegan, Thinking
from wearbench.pipeline.models.response.replies import SENTENCE_END

_CHOSE_TO_END = (None, "TURN_COMPLETE_REASON_UNSPECIFIED", "RESPONSE_REJECTED", "NEED_MORE_INPUT")


class ModelTurn:
    """The server's messages for one reply. While it thinks, it may speak several times; the last is the answer."""

    def __init__(self, tools: NativeTools) -> None:
        self._tools, self._part, self._latest_words = tools, "", ""
        self._has_paused = self._is_transcribed = False
        self.has_sounded = self.was_interrupted = self.is_cut = self.is_over = False
        self.usage = Usage()
        self.calls: list[CallReceipt] = []

    @property
    def has_words(self) -> bool:
        return bool(self._latest_words)

    @property
    def lacks_words(self) -> bool:
        """Whether more of its transcript may come."""
        return self.has_sounded and not self._is_transcribed

    def read(self, message: types.LiveServerMessage) -> Iterator[StreamEvent]:
        if counts := message.usage_metadata:
            self.usage = gemini.to_usage(counts, counts.response_token_count, counts.response_tokens_details)
            yield self.usage
        yield from (Thinking(part.text) for part in parts_of(message) if part.thought and part.text)
        yield from self._read_speech(message)

        content = message.server_content or types.LiveServerContent()
        if content.interrupted:
            self.was_interrupted = True
            yield EndedEarly("aborted", "interrupted")
        if content.turn_complete_reason and content.turn_complete_reason not in _CHOSE_TO_END:
            yield (ending := gemini.ended_early(content.turn_complete_reason.value))
            self.is_cut = ending.how == "cut"
        status = content.interaction_status
        if status is types.InteractionStatus.IN_PROGRESS:
            self._has_paused |= bool(content.turn_complete)
        else:
            self.is_over |= bool(content.turn_complete or content.waiting_for_input or status == "IDLE")
        self.is_over |= bool(message.tool_call)  # The server now waits for the tools' results.

    def _read_speech(self, message: types.LiveServerMessage) -> Iterator[StreamEvent]:
        transcript = (message.server_content and message.server_content.output_transcription) or types.Transcription()
        has_sound = any(part.inline_data for part in parts_of(message))
        calls = (message.tool_call and message.tool_call.function_calls) or ()
        is_in_mid_sentence = self.lacks_words and not SENTENCE_END.search(self._latest_words[-1:])
        is_fillers_tail = is_in_mid_sentence and not (has_sound or calls)
        if self._has_paused and (has_sound or calls or transcript.text) and not is_fillers_tail:
            yield Filler(self._part)
            self._part, self._latest_words = f"{self._part}+", ""
            self._has_paused = self._is_transcribed = False
            yield PartBegan(self._part)
        self.has_sounded |= has_sound
        self._latest_words = (transcript.text or "").strip() or self._latest_words
        self._is_transcribed |= bool(transcript.finished or calls)
        if has_sound:
            yield AnswerBegan()
        yield from filter(None, [transcript.text])
        for call in calls:
            self.calls.append(CallReceipt(call.name or "", call.id))
            yield self.calls[-1]
            yield self._tools.as_text(call.name or "", call.args)


def is_transcript_alone(message: types.LiveServerMessage) -> bool:
    content = message.server_content
    return bool(content and content.output_transcription and not (content.model_turn or content.turn_complete))


def parts_of(message: types.LiveServerMessage) -> list[types.Part]:
    content = message.server_content
    return (content and content.model_turn and content.model_turn.parts) or []
