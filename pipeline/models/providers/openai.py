"""OpenAI's chat completions, and any server that speaks them."""

import base64
import json
import logging
import os
from collections.abc import Collection, Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import openai

from wearbench.errors import InputError, first_line
from wearbench.pipeline.config.model_options import EFFORTS, ModelOptions
from wearbench.pipeline.models.base import Capabilities, Message, ModelError, StreamEvent, Usage
from wearbench.pipeline.models.providers.hosted import (
    NO_SYSTEM_ROLE,
    NO_TEMPERATURE,
    Adaptation,
    HostedModel,
    refusal_of,
)
from wearbench.pipeline.models.providers.server import Server
from wearbench.pipeline.models.request.roles import by_role, without_system_role
from wearbench.pipeline.models.request.tools import NativeTools, ToolRound, as_json
from wearbench.pipeline.models.request.truncation import TruncatedError, TruncationCheck
from wearbench.pipeline.models.response.events import AnswerBegan, CallReceipt, EndedEarly, Thinking
from wearbench.pipeline.models.response.replies import try_request

log = logging.getLogger(__name__)

_OPENAIS_HOSTS = (".openai.com", ".azure.com")
_SET_BY_US = ("messages", "stream", "n")
# Anthropic's compatibility layer takes these without a word, and does nothing with them. It drops sound too.
_ANTHROPIC = "api.anthropic.com"
_IGNORED_BY_ANTHROPIC = (
    "reasoning_effort",
    "response_format",
    "seed",
    "presence_penalty",
    "frequency_penalty",
    "logit_bias",
    "service_tier",
    "modalities",
    "audio",
)

NEW_CAP = Adaptation("max_tokens was sent as max_completion_tokens", refusal_of("max_tokens") + "|use .?max_completion")
OLD_CAP = Adaptation("max_completion_tokens was sent as max_tokens", refusal_of("max_completion_tokens"))
NO_USAGE = Adaptation("stream_options was left out", refusal_of("stream_options"))
NO_THINKING = Adaptation("reasoning_effort was set to none, to allow tools", "reasoning_effort")
SPOKEN = Adaptation("the reply was asked for as speech, and its transcript counts", "output modality contains? audio")
THINKING_BACK = Adaptation("the model's thinking was sent back with its tool calls", "reasoning_content")

# Servers have their own words for a natural end. Any other word leaves the reply in doubt.
_COMPLETE = ("stop", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence", "end_turn", "tool_use")
_CUT = ("length", "max_tokens", "model_length")


def client_options(server: Server) -> dict[str, Any]:
    """The arguments of the SDK's client. Left alone, it would send any server the account's headers."""
    headers: dict[str, Any] = {}
    if not server.is_trusted:
        custom = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
        names = [name for name in custom if name and name.lower() != "authorization"]
        headers = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *names], openai.omit)
        headers["Authorization"] = f"Bearer {server.key or 'none'}"
    return {"api_key": server.key or "none", "base_url": server.address.url, "default_headers": headers}


class OpenAiModel(HostedModel):
    """A model behind a chat-completions server."""

    capabilities = Capabilities(needs_probing=True, takes_schemas=True)

    def __init__(self, model: str, options: ModelOptions) -> None:
        super().__init__("openai", model, options)
        if options.reasoning not in (None, *EFFORTS):
            raise InputError(f"{self.info.name}: takes no budget of tokens. Give --reasoning {', '.join(EFFORTS)}.")
        if taken := [key for key in options.extra if key in _SET_BY_US]:
            raise InputError(f"--model-option {taken[0]}: is set by wearbench itself. Leave it out.")
        if self.info.host == _ANTHROPIC:
            _check_for_anthropic(options)
            self.info = self.info.model_copy(update={"hears": False})
        self._client = openai.OpenAI(
            **client_options(self._server),
            timeout=options.timeout_s,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(event_hooks=self._http.event_hooks),
        )
        self._truncation = TruncationCheck(lambda messages: try_request(self, messages).input_tokens)
        self._has_warned = False
        # OpenAI's own newer models refuse the old name, and many other servers know only that one.
        self._has_new_cap = str(self.info.host).endswith(_OPENAIS_HOSTS)

    def close(self) -> None:
        super().close()
        self._client.close()

    def _possible_adaptations(self, messages: Sequence[Message]) -> list[Adaptation]:
        is_effort_chosen = self._options.reasoning or "reasoning_effort" in self._options.extra
        applies = {
            OLD_CAP if self._has_new_cap else NEW_CAP: True,
            NO_TEMPERATURE: True,
            NO_USAGE: True,
            THINKING_BACK: any(message.calls for message in messages),
            NO_THINKING: any(message.tools for message in messages) and not is_effort_chosen,
            SPOKEN: not any(message.audio for message in messages),
            NO_SYSTEM_ROLE: any(message.role == "system" for message in messages),
        }
        return [one for one in applies if applies[one]]

    def _request(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Iterator[StreamEvent]:
        tools = NativeTools(messages)
        chat: Any = []
        for part in tools.in_rounds(without_system_role(messages) if NO_SYSTEM_ROLE in adapted else messages):
            if isinstance(part, ToolRound):
                chat += _tool_messages(part, has_thinking=THINKING_BACK in adapted)
            else:
                chat += [{"role": role, "content": _content(group)} for role, group in by_role(part)]
        settings = self._settings(tools, adapted)
        if schema := messages[0].reply_schema:
            shape = {"name": "reply", "strict": True, "schema": schema}
            settings["response_format"] = {"type": "json_schema", "json_schema": shape}
        try:
            with self._client.chat.completions.create(
                model=self._model, messages=chat, stream=True, extra_body=settings
            ) as stream:
                usage = yield from self._read(self._chunks(stream), tools)
        except openai.APIStatusError as error:
            raise self._failure(error.status_code, error.message, error.response.headers.get("retry-after")) from None
        except ModelError:
            raise
        except Exception as error:  # A stream that breaks raises the HTTP library's own errors.
            raise self._failure(None, getattr(error, "body", None) or first_line(error)) from None
        tokens = usage.input_tokens
        if tokens and not self._server.is_vendor and not self._truncation.is_whole(messages, tokens):
            raise TruncatedError(
                f"{self.info.name}: its server read only {tokens:,} tokens, and dropped the start of the conversation. "
                "Give it a longer context ($OLLAMA_CONTEXT_LENGTH in Ollama), or send fewer or smaller frames."
            )
        yield usage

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

    def _chunks(self, stream: Any) -> Iterator[dict[str, Any]]:
        """The chunks of a stream. A server that ignores `stream` sends the whole reply, which is then the one chunk."""
        yield from (chunk.to_dict(warnings=False) for chunk in stream)
        if not self._http.body.lstrip().startswith(b"{"):
            return
        whole = json.loads(self._http.body)
        if not whole.get("choices"):
            raise self._failure(400, whole.get("error") or whole)
        if not self._has_warned:
            self._has_warned = True
            log.warning(
                "%s does not stream, so its time to the first token is that of the whole reply.", self.info.name
            )
        choice = whole["choices"][0]
        yield whole | {
            "choices": [{"delta": choice["message"], "finish_reason": choice.get("finish_reason") or "stop"}]
        }

    def _read(self, chunks: Iterator[dict[str, Any]], tools: NativeTools) -> Generator[StreamEvent, None, Usage]:
        finish, version, usage, has_ended = None, None, Usage(), False
        calls: list[_StreamedCall] = []
        thinking = ""
        for chunk in chunks:
            version = chunk.get("model") or version
            usage = _usage(chunk["usage"]) if chunk.get("usage") else usage
            for choice in chunk.get("choices") or ():
                finish, delta = choice.get("finish_reason") or finish, choice.get("delta") or {}
                has_ended |= set(delta.get("audio") or ()) - {"id"} == {"expires_at"}  # This ends a spoken reply.
                for event in _events(delta):
                    thinking += event.text if isinstance(event, Thinking) else ""
                    yield event
                for piece in delta.get("tool_calls") or ():
                    _add_piece(calls, piece)
                    yield AnswerBegan()  # A call can be written out only once it is whole.
        if finish is None:
            if not (has_ended or self._http.body.rstrip().endswith(b"[DONE]")):
                raise self._failure(None, "the reply broke off")
            finish = "length" if usage.output_tokens == self._max_tokens else "stop"
        for call in calls:
            yield CallReceipt(call.name, call.id, call.signature, thinking)
            yield tools.as_text(call.name, call.arguments)
        if (word := str(finish).lower()) not in _COMPLETE:
            yield EndedEarly("cut" if word in _CUT else "blocked" if word == "content_filter" else "aborted", word)
        return usage.model_copy(update={"version": version})


def _check_for_anthropic(options: ModelOptions) -> None:
    ignored = ["--reasoning"] if options.reasoning else []
    ignored += [f"--model-option {key}" for key in options.extra if key.partition(".")[0] in _IGNORED_BY_ANTHROPIC]
    if ignored:
        raise InputError(
            f"{ignored[0]}: is ignored by Anthropic's server, so the run's record would be false. Leave it out. "
            "Thinking is set there with --model-option thinking.type=… and thinking.budget_tokens=…."
        )
    if options.temperature > 1:
        raise InputError("--temperature: Anthropic's server takes anything over 1 as 1. Lower it.")


def _usage(counts: dict[str, Any]) -> Usage:
    read, written = (counts.get(f"{way}_tokens_details") or {} for way in ("prompt", "completion"))
    usage = Usage(
        input_tokens=counts.get("prompt_tokens"),
        output_tokens=counts.get("completion_tokens"),
        thinking_tokens=written.get("reasoning_tokens"),
        input_audio_tokens=read.get("audio_tokens"),
        input_image_tokens=read.get("image_tokens"),
        output_audio_tokens=written.get("audio_tokens"),
        cache_read_tokens=read.get("cached_tokens"),
        cache_write_tokens=read.get("cache_write_tokens"),
    )
    return usage.reconciled(counts.get("total_tokens"))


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
    signature: object = None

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
    call.signature = piece.get("extra_content") or call.signature  # Gemini's compatible server puts it there.
    call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)


def _tool_messages(round_: ToolRound, has_thinking: bool) -> Iterator[dict[str, Any]]:
    calls = []
    for call in round_.calls:
        function = {"name": call.name, "arguments": as_json(call.arguments)}
        signed = {"extra_content": call.receipt.signature} if call.receipt and call.receipt.signature else {}
        calls.append({"id": call.id, "type": "function", "function": function, **signed})
    first = round_.calls[0].receipt
    thinking = {"reasoning_content": first.thinking if first else ""} if has_thinking else {}
    yield {"role": "assistant", "content": round_.words or None, "tool_calls": calls, **thinking}
    yield from ({"role": "tool", "tool_call_id": call.id, "content": as_json(call.result)} for call in round_.calls)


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
