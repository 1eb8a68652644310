"""Messages in the form that a model's chat template takes."""

import io
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import soundfile
from PIL import Image

from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.tools import NativeTools

_GEMMA_AUDIO_LIMIT_S = 30


class Chat:
    def __init__(self, processor: Any) -> None:
        self.processor = processor
        self.tokenizer = getattr(processor, "tokenizer", processor)
        self.sees, self.hears = hasattr(processor, "image_processor"), hasattr(processor, "feature_extractor")
        self.takes_tools = "tools" in str(processor.chat_template)
        controls = [token.content for token in self.tokenizer.added_tokens_decoder.values() if token.special]
        self._control_tokens = re.compile("|".join(map(re.escape, controls)) or "(?!)")

    @property
    def audio_limit_s(self) -> float | None:
        """Past this, the processor would drop sound without a word."""
        if not self.hears:
            return None
        if type(self.processor).__name__.startswith("Gemma"):
            return _GEMMA_AUDIO_LIMIT_S
        return getattr(self.processor.feature_extractor, "chunk_length", None)

    def inputs(self, messages: Sequence[Message]) -> Any:
        """Tensors of tokens, pictures and sound."""
        return self._apply_template(messages, tokenize=True, return_dict=True, return_tensors="pt")

    def text(self, messages: Sequence[Message]) -> str:
        """With one placeholder for each picture."""
        return str(self._apply_template(messages, tokenize=False))

    def _apply_template(self, messages: Sequence[Message], **options: object) -> Any:
        if tools := NativeTools(messages, keeps_names=True).declarations:
            options["tools"] = [{"type": "function", "function": tool} for tool in tools]
        return self.processor.apply_chat_template(self._entries(messages), add_generation_prompt=True, **options)

    def _entries(self, messages: Sequence[Message]) -> list[dict[str, Any]]:
        entries = []
        # Many templates insist that roles alternate, so neighbours with one role are joined.
        for role, group in groupby(messages, key=lambda message: message.role):
            parts = [part for message in group for part in self._parts(message)]
            content = parts if self.sees or self.hears else "\n".join(part["text"] for part in parts)
            entries.append({"role": role, "content": content})
        return entries

    def _parts(self, message: Message) -> list[dict[str, Any]]:
        images = [{"type": "image", "image": Image.open(io.BytesIO(jpeg))} for jpeg in message.images]
        # A zero-width space keeps someone's "<image>" as text, and not a command to the model.
        text = self._control_tokens.sub(lambda found: f"{found[0][0]}\u200b{found[0][1:]}", message.text)
        sounds = [soundfile.read(io.BytesIO(message.audio), dtype="float32")[0]] if message.audio else []
        return [
            *images,
            *([{"type": "text", "text": text}] if text else []),
            *({"type": "audio", "audio": one} for one in sounds),
        ]
