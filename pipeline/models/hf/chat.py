"""Messages in the form that a model's chat template takes."""

import io
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import soundfile
from PIL import Image

from wearbench.pipeline.models.base import Message


class Chat:
    def __init__(self, processor: Any) -> None:
        self.processor = processor
        self.tokenizer = getattr(processor, "tokenizer", processor)
        self.sees, self.hears = hasattr(processor, "image_processor"), hasattr(processor, "feature_extractor")
        controls = [token.content for token in self.tokenizer.added_tokens_decoder.values() if token.special]
        self._control_tokens = re.compile("|".join(map(re.escape, controls)) or "(?!)")

    def inputs(self, messages: Sequence[Message]) -> Any:
        """Tensors of tokens, pictures and sound."""
        return self.processor.apply_chat_template(
            self._entries(messages), add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
        )

    def text(self, messages: Sequence[Message]) -> str:
        """With one placeholder for each picture."""
        return str(
            self.processor.apply_chat_template(self._entries(messages), add_generation_prompt=True, tokenize=False)
        )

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
