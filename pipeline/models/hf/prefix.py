"""A prefix cache, which prefills a prompt in chunks and keeps their KV cache for the next prompt.

In bfloat16 a result depends on where the chunks end. So they end in the same places whether or not a cache is
kept: after each picture, and where each earlier reply began. The cache then cannot change an answer.
"""

import inspect
import io
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Any

import torch
import transformers
from PIL import Image
from transformers.cache_utils import DynamicLayer

from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.hf.chat import Chat
from wearbench.pipeline.models.hf.settings import check_fits

# These have plain attention and positions, and a picture is a fixed run of tokens. Others could be misread.
_FAMILIES = ("idefics3", "smolvlm", "llama", "mistral", "qwen2", "qwen3")
# Along a walk, a probe or the next conversation comes between two prompts that share a prefix or a picture.
PROMPTS_KEPT, SPARE_PICTURES_KEPT = 2, 3


@dataclass(frozen=True)
class _Chunk:
    tokens: tuple[int, ...]
    picture: bytes | None = None
    """The JPEG whose tokens end the chunk, if any."""


@dataclass(frozen=True, eq=False)
class _ReadPrompt:
    chunks: list[_Chunk]
    layers: list[tuple[torch.Tensor, torch.Tensor]]

    def common_prefix(self, chunks: list[_Chunk]) -> list[_Chunk]:
        return [ours for ours, _ in takewhile(lambda both: both[0] == both[1], zip(self.chunks, chunks, strict=False))]


_NOTHING_READ = _ReadPrompt([], [])


def can_keep_prefix(model: Any) -> bool:
    if model.config.model_type not in _FAMILIES:
        return False
    return all(type(layer) is DynamicLayer for layer in transformers.DynamicCache(config=model.config).layers)


class PrefixCache:
    """The KV caches of the last prompts. It is for one thread, and stays valid if a call is interrupted."""

    def __init__(self, model: Any, chat: Chat) -> None:
        self._model, self._chat = model, chat
        # transformers is renaming this argument.
        self._cache_name = "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"
        self._image_text = self._image_placeholder() if chat.sees else ""
        self._prompts: list[_ReadPrompt] = []
        self._features: dict[bytes, torch.Tensor] = {}
        self.encoded_at = 0.0
        """The monotonic time at which the vision encoder last finished an image."""

    def forget(self) -> None:
        self._prompts, self._features = [], {}

    def read_ahead(self, messages: Sequence[Message]) -> None:
        self._read(self._split(messages)[:-1])

    def generate(self, messages: Sequence[Message], **options: Any) -> tuple[int, int]:
        """Generates a reply, and returns how many tokens the prompt has and how many of those were cached."""
        chunks = self._split(messages)
        cached = _token_count(self._nearest(chunks[:-1]).common_prefix(chunks[:-1]))
        cache = self._read(chunks[:-1])
        tokens = torch.tensor([[token for chunk in chunks for token in chunk.tokens]], device=self._model.device)
        self._model.generate(
            input_ids=tokens, attention_mask=torch.ones_like(tokens), **{self._cache_name: cache}, **options
        )
        self._store(chunks, cache)
        return tokens.shape[1], cached

    def _read(self, chunks: list[_Chunk]) -> Any:
        pictures = [chunk.picture for chunk in chunks if chunk.picture]
        spare = deque((jpeg for jpeg in self._features if jpeg not in pictures), maxlen=SPARE_PICTURES_KEPT)
        self._features = {jpeg: self._features[jpeg] for jpeg in (*spare, *pictures) if jpeg in self._features}
        for jpeg in pictures:
            if jpeg not in self._features:
                self._features[jpeg] = self._encode(jpeg)
        nearest = self._nearest(chunks)
        shared = nearest.common_prefix(chunks)
        cache = transformers.DynamicCache(config=self._model.config)
        for index, (keys, values) in enumerate(nearest.layers if shared else []):
            cache.update(keys[:, :, : _token_count(shared)], values[:, :, : _token_count(shared)], index)
        for count, chunk in enumerate(chunks[len(shared) :], start=len(shared) + 1):
            self._model.base_model(**self._inputs(chunk), use_cache=True, **{self._cache_name: cache})
            self._store(chunks[:count], cache)
        return cache

    def _inputs(self, chunk: _Chunk) -> dict[str, torch.Tensor]:
        tokens = torch.tensor([chunk.tokens], device=self._model.device)
        if chunk.picture is None:
            return {"input_ids": tokens}
        embedded = self._model.get_input_embeddings()(tokens)
        embedded[tokens == self._model.config.image_token_id] = self._features[chunk.picture]
        return {"inputs_embeds": embedded}

    def _store(self, chunks: list[_Chunk], cache: Any) -> None:
        """Keep a prompt's cache, in place of any that starts as it does."""
        others = [prompt for prompt in self._prompts if not prompt.common_prefix(chunks)]
        read = _ReadPrompt(chunks, [(layer.keys, layer.values) for layer in cache.layers])
        self._prompts = [*others, read][-PROMPTS_KEPT:]

    def _nearest(self, chunks: list[_Chunk]) -> _ReadPrompt:
        return next((prompt for prompt in self._prompts if prompt.common_prefix(chunks)), _NOTHING_READ)

    def _split(self, messages: Sequence[Message]) -> list[_Chunk]:
        tokens = self._tokens(self._chat.text(messages))
        check_fits(self._model, len(tokens))
        ends: dict[int, bytes | None] = {0: None, len(tokens): None}
        for index, message in enumerate(messages):
            if index and message.role == "assistant":
                asked = self._tokens(self._chat.text(messages[:index]))
                if tokens[: len(asked)] == asked:
                    ends[len(asked)] = None
        if pictures := [jpeg for message in messages for jpeg in message.images]:
            image = self._model.config.image_token_id
            after = [index for index, (one, other) in enumerate(pairwise(tokens), 1) if one == image != other]
            ends |= zip(after, pictures, strict=True)
        return [_Chunk(tuple(tokens[start:end]), ends[end]) for start, end in pairwise(sorted(ends))]

    def _tokens(self, text: str) -> list[int]:
        if self._image_text:
            text = text.replace(str(self._chat.processor.image_token), self._image_text)
        return list(self._chat.tokenizer(text, add_special_tokens=False)["input_ids"])

    def _image_placeholder(self) -> str:
        processor = self._chat.processor
        blank = Image.new("RGB", (64, 64))
        inputs = processor(text=str(processor.image_token), images=[blank], add_special_tokens=False)
        return str(self._chat.tokenizer.decode(inputs["input_ids"][0]))

    def _encode(self, jpeg: bytes) -> torch.Tensor:
        picture = Image.open(io.BytesIO(jpeg)).convert("RGB")
        pixels = self._chat.processor.image_processor([[picture]], return_tensors="pt").to(self._model.device)
        seen = self._model.base_model.get_image_features(pixels["pixel_values"], pixels.get("pixel_attention_mask"))
        self.encoded_at = time.monotonic()
        return seen.pooler_output[0]


def _token_count(chunks: list[_Chunk]) -> int:
    return sum(len(chunk.tokens) for chunk in chunks)
