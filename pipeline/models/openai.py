"""OpenAI's chat completions, and any server that speaks them."""

import base64
import json
import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import openai

from wearbench.errors import InputError, first_line
from wearbench.pipeline.models.base import Capabilities, Message, ModelError, StreamEvent, Usage
from wearbench.pipeline.models.events import AnswerBegan, EndedEarly, Thinking
from wearbench.pipeline.models.hosted import NO_SYSTEM_ROLE, NO_TEMPERATURE, Adaptation, HostedModel, refusal_of
from wearbench.pipeline.models.options import EFFORTS, ModelOptions
from wearbench.pipeline.models.roles import by_role, without_system_role
from wearbench.pipeline.models.tools import NativeTools

DEFAULT_URL = "https://api.openai.com/v1"
_OPENAIS_HOSTS = (".openai.com", ".azure.com")
_SET_BY_US = ("messages", "stream", "n")

NEW_CAP = Adaptation("max_tokens was sent as max_completion_tokens", refusal_of("max_tokens") + "|use .?max_completion")
OLD_CAP = Adaptation("max_completion_tokens was sent as max_tokens", refusal_of("max_completion_tokens"))
NO_USAGE = Adaptation("stream_options was left out", refusal_of("stream_options"))
NO_THINKING = Adaptation("reasoning_effort was set to none, to allow tools", "reasoning_effort")
SPOKEN = Adaptation("the reply was asked for as speech, and its transcript counts", "output modality contains? audio")

# Servers have their own words for a natural end. Any other word leaves the reply in doubt.
_COMPLETE = ("stop", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence", "end_turn", "tool_use")
_CUT = ("length", "max_tokens", "model_length")


class OpenAiModel(HostedModel):
    """A model behind a chat-completions server."""

    capabilities = Capabilities(needs_probing=True)

    def __init__(self, model: str, options: ModelOptions) -> None:
        url = options.base_url or os.environ.get("OPENAI_BASE_URL") or DEFAULT_URL
        super().__init__("openai", model, DEFAULT_URL, replace(options, base_url=url))
        if options.reasoning not in (None, *EFFORTS):
            raise InputError(f"{self.info.name}: takes no budget of tokens. Give --reasoning {', '.join(EFFORTS)}.")
        if taken := [key for key in options.extra if key in _SET_BY_US]:
            raise InputError(f"--model-option {taken[0]}: is set by wearbench itself. Leave it out.")
        self._client = openai.OpenAI(
            api_key=self._key or "none",
            base_url=url,
            timeout=options.timeout_s,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(event_hooks={"response": [self._keep_deadline]}),
        )
        # OpenAI's own newer models refuse the old name, and many other servers know only that one.
        self._has_new_cap = str(self.info.host).endswith(_OPENAIS_HOSTS)

    def _possible_adaptations(self, messages: Sequence[Message]) -> list[Adaptation]:
        is_effort_chosen = self._options.reasoning or "reasoning_effort" in self._options.extra
        applies = {
            OLD_CAP if self._has_new_cap else NEW_CAP: True,
            NO_TEMPERATURE: True,
            NO_USAGE: True,
            NO_THINKING: any(message.tools for message in messages) and not is_effort_chosen,
            SPOKEN: not any(message.audio for message in messages),
            NO_SYSTEM_ROLE: any(message.role == "system" for message in messages),
        }
        return [one for one in applies if applies[one]]

    def _request(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Iterator[StreamEvent]:
        tools = NativeTools(messages)
        grouped = by_role(without_system_role(messages) if NO_SYSTEM_ROLE in adapted else messages)
        chat: Any = [{"role": role, "content": _content(group)} for role, group in grouped]
        try:
            with self._client.chat.completions.create(
                model=self._model, messages=chat, stream=True, extra_body=self._settings(tools, adapted)
            ) as chunks:
                yield from self._read(chunks, tools)
        except openai.APIStatusError as error:
            raise self._failure(error.status_code, error.message, error.response.headers.get("retry-after")) from None
        except ModelError:
            raise
        except Exception as error:  # A stream that breaks raises the HTTP library's own errors.
            raise self._failure(None, getattr(error, "body", None) or first_line(error)) from None

    def _settings(self, tools: NativeTools, adapted: Collection[Adaptation]) -> dict[str, Any]:
        has_new_cap = NEW_CAP in adapted or (self._has_new_cap and OLD_CAP not in adapted)
        settings = {
            "max_completion_tokens" if has_new_cap else "max_tokens": self._max_tokens,
            "temperature": None if NO_TEMPERATURE in adapted else self._options.temperature,
            "stream_options": None if NO_USAGE in adapted else {"include_usage": True},
            "reasoning_effort": "none" if NO_THINKING in adapted else self._options.reasoning,
            "tools": [{"type": "function", "function": tool} for tool in tools.declarations] or None,
            "modalities": ["text", "audio"] if SPOKEN in adapted else None,
            "audio": {"voice": "alloy", "format": "pcm16"} if SPOKEN in adapted else None,
        }
        return self._options.extra_over({name: value for name, value in settings.items() if value is not None})

    def _read(self, chunks: Any, tools: NativeTools) -> Iterator[StreamEvent]:
        finish, usage = None, Usage()
        calls: list[_StreamedCall] = []
        for chunk in chunks:
            usage = usage.model_copy(update={"version": chunk.model or usage.version, **_counts(chunk.usage)})
            for choice in chunk.choices or ():
                finish = choice.finish_reason or finish
                delta = choice.delta.to_dict(warnings=False) if choice.delta else {}
                yield from _events(delta)
                for piece in delta.get("tool_calls") or ():
                    _add_piece(calls, piece)
                    yield AnswerBegan()  # A call can be written out only once it is whole.
        if finish is None:
            raise self._failure(None, "the reply broke off")
        yield from (tools.as_text(call.name, call.arguments) for call in calls)
        if (word := str(finish).lower()) not in _COMPLETE:
            yield EndedEarly("cut" if word in _CUT else "blocked" if word == "content_filter" else "aborted", word)
        yield usage


def _counts(usage: Any) -> dict[str, int | None]:
    if usage is None:
        return {}
    return {
        "input_tokens": usage.prompt_tokens,
        "output_tokens": usage.completion_tokens,
        "thinking_tokens": getattr(usage.completion_tokens_details, "reasoning_tokens", None),
        "input_audio_tokens": getattr(usage.prompt_tokens_details, "audio_tokens", None),
        "output_audio_tokens": getattr(usage.completion_tokens_details, "audio_tokens", None),
    }


def _events(delta: dict[str, Any]) -> Iterator[StreamEvent]:
    if isinstance(thought := delta.get("reasoning_content") or delta.get("reasoning"), str):
        yield Thinking(thought)
    audio, content = delta.get("audio") or {}, delta.get("content")
    if audio.get("data"):
        yield AnswerBegan()
    if isinstance(content, list):  # Mistral sends parts, and thinking is one kind of them.
        yield from (Thinking(one.get("text", "")) for part in content for one in part.get("thinking") or ())
        content = "".join(part.get("text", "") for part in content)
    yield from filter(None, [content or audio.get("transcript"), delta.get("refusal")])


@dataclass
class _StreamedCall:
    index: int | None
    id: str | None
    name: str = ""
    arguments: str = ""

    @property
    def is_whole(self) -> bool:
        try:
            json.loads(self.arguments)
        except ValueError:
            return False
        return True


def _add_piece(calls: list[_StreamedCall], piece: dict[str, Any]) -> None:
    """Add a piece to its tool call. Where a server gives calls no index of their own, a new name starts the next."""
    index, call_id, function = piece.get("index"), piece.get("id"), piece.get("function") or {}
    name, arguments = function.get("name"), function.get("arguments") or ""
    call = next((one for one in reversed(calls) if index in (None, one.index)), None)
    has_other_id = call and call_id and call_id != call.id
    if call is None or (name and call.name and (name != call.name or has_other_id or (arguments and call.is_whole))):
        calls.append(call := _StreamedCall(index, call_id))
    call.name = call.name or name or ""
    call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)


def _content(messages: Sequence[Message]) -> str | list[dict[str, object]]:
    if not any(message.images or message.audio for message in messages):
        return "\n".join(message.text for message in messages)
    return [part for message in messages for part in _parts(message)]


def _parts(message: Message) -> Iterator[dict[str, object]]:
    for jpeg in message.images:
        yield {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"}}
    if message.text:
        yield {"type": "text", "text": message.text}
    if message.audio:
        speech = base64.b64encode(message.audio).decode()
        yield {"type": "input_audio", "input_audio": {"data": speech, "format": "wav"}}
