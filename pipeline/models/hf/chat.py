"""Converts messages to the inputs of a local model, through its chat template."""

import base64
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import jinja2
import soundfile
from PIL import Image

from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.request.roles import by_role, without_system_role
from wearbench.pipeline.models.request.tools import NativeTools, ToolRound, as_json
from wearbench.pipeline.models.response import thinking

_GEMMA_AUDIO_LIMIT_S = 30


def is_mistrals_own(processor: Any) -> bool:
    """Whether the processor is Mistral's own, which formats a chat in code and so has no template."""
    return type(getattr(processor, "tokenizer", processor)).__name__.startswith("MistralCommon")


class Chat:
    def __init__(self, processor: Any, variables: Mapping[str, Any]) -> None:
        self.processor, self._variables = processor, variables
        self.tokenizer = getattr(processor, "tokenizer", processor)
        self.sees, self.hears = hasattr(processor, "image_processor"), hasattr(processor, "feature_extractor")
        self.has_template = not is_mistrals_own(processor)
        self.takes_tools = not self.has_template or "tools" in str(processor.chat_template)
        # Some templates list tools, and would drop a call that is not written out in the message's text.
        self._takes_calls = not self.has_template or "tool_calls" in str(processor.chat_template)

        # Mistral's tokenizer never reads text as a control token.
        added = self.tokenizer.added_tokens_decoder if self.has_template else {}
        controls = {number: token.content for number, token in added.items() if token.special}
        self._control_tokens = re.compile("|".join(map(re.escape, controls.values())) or "(?!)")
        specials = controls or dict(
            zip(self.tokenizer.all_special_ids, self.tokenizer.all_special_tokens, strict=False)
        )
        self._hidden_tokens = {number for number, token in specials.items() if not thinking.is_part_of_a_tag(token)}

        self.has_system_role = self.has_template or not self.hears
        try:
            opening = [Message("system", "Be brief."), Message("user", "Hello.")]
            prompt = self.text(opening) if self.has_template else ""
        except jinja2.TemplateError:
            self.has_system_role = False
            prompt = self.text(opening)
        self.opened_tag = thinking.tag_left_open(prompt)
        """The tag with which the template starts the model's thinking for it, if it does."""

    @property
    def audio_limit_s(self) -> float | None:
        """The longest audio that the processor takes, in seconds. It silently drops the rest."""
        if not (self.hears and self.has_template):
            return None
        if type(self.processor).__name__.startswith("Gemma"):
            return _GEMMA_AUDIO_LIMIT_S
        return getattr(self.processor.feature_extractor, "chunk_length", None)

    def inputs(self, messages: Sequence[Message]) -> Any:
        """Returns the prompt as tensors of tokens, images and audio."""
        return self._apply_template(messages, tokenize=True, return_dict=True, return_tensors="pt")

    def text(self, messages: Sequence[Message]) -> str:
        """Returns the prompt as text, with one placeholder for each image."""
        return str(self._apply_template(messages, tokenize=False))

    def decode(self, tokens: Sequence[int]) -> str:
        """Returns a reply's text without control tokens, except those that mark its thinking."""
        written = [token for token in tokens if token not in self._hidden_tokens]
        return str(self.tokenizer.decode(written, skip_special_tokens=False, clean_up_tokenization_spaces=False))

    def _apply_template(self, messages: Sequence[Message], **options: object) -> Any:
        if tools := NativeTools(messages, keeps_names=True).declarations:
            options["tools"] = [{"type": "function", "function": tool} for tool in tools]
        if self.has_template:
            options |= {"add_generation_prompt": True, **self._variables}
        return self.processor.apply_chat_template(self._template_messages(messages), **options)

    def _template_messages(self, messages: Sequence[Message]) -> list[dict[str, Any]]:
        messages = messages if self.has_system_role else without_system_role(messages)
        entries: list[dict[str, Any]] = []
        for part in NativeTools(messages if self._takes_calls else [], keeps_names=True).in_rounds(messages):
            if isinstance(part, ToolRound):
                entries += self._tool_messages(part)
            else:
                entries += [{"role": role, "content": self._content(*group)} for role, group in by_role(part)]
        return entries

    def _tool_messages(self, round_: ToolRound) -> Iterator[dict[str, Any]]:
        calls = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in round_.calls
        ]
        yield {"role": "assistant", "content": self._content(Message("assistant", round_.words)), "tool_calls": calls}
        for call in round_.calls:
            result = self._content(Message("user", as_json(call.result)))
            yield {"role": "tool", "tool_call_id": call.id, "name": call.name, "content": result}

    def _content(self, *messages: Message) -> str | list[dict[str, Any]]:
        parts = [part for message in messages for part in self._content_parts(message)]
        return parts if self.sees or self.hears else "\n".join(part["text"] for part in parts)

    def _content_parts(self, message: Message) -> list[dict[str, Any]]:
        images = [{"type": "image", "image": Image.open(io.BytesIO(jpeg))} for jpeg in message.images]
        # A zero-width space keeps someone's "<image>" as text, and not a command to the model.
        text = self._control_tokens.sub(lambda found: f"{found[0][0]}\u200b{found[0][1:]}", message.text)
        parts: list[dict[str, Any]] = [*images, *([{"type": "text", "text": text}] if text else [])]
        if message.audio and self.has_template:
            parts.append({"type": "audio", "audio": soundfile.read(io.BytesIO(message.audio), dtype="float32")[0]})
        elif message.audio:
            parts.append({"type": "audio", "base64": base64.b64encode(message.audio).decode()})
        return parts
