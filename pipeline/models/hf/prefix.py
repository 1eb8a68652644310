"""Reading a prompt in pieces, and keeping the KV cache of those that the next prompt starts with.

In bfloat16 a result depends on where the pieces end. So they end in the same places whether or not a cache is
kept: after each picture, and where each earlier reply began. The cache then cannot change an answer.
"""

import inspect
import io
import time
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

# These have plain attention and positions, and a picture is a fixed run of tokens. Others could be misread.
_FAMILIES = ("idefics3", "smolvlm", "llama", "mistral", "qwen2", "qwen3")


@dataclass(frozen=True)
class _Piece:
    tokens: tuple[int, ...]
    picture: bytes | None = None
    """The JPEG whose tokens it ends with."""


def can_keep_prefix(model: Any) -> bool:
    if model.config.model_type not in _FAMILIES:
        return False
    return all(type(layer) is DynamicLayer for layer in transformers.DynamicCache(config=model.config).layers)


class PrefixCache:
    """Used from one thread. A call that is broken off leaves it sound."""

    def __init__(self, model: Any, chat: Chat) -> None:
        self._model, self._chat = model, chat
        # transformers is renaming this argument.
        self._cache_name = "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"
        self._picture_text = self._text_of_a_picture() if chat.sees else ""
        self._pieces: list[_Piece] = []
        self._layers: list[tuple[torch.Tensor, torch.Tensor]] = []
        self._features: dict[bytes, torch.Tensor] = {}
        self.encoded_at = 0.0
        """When a picture last came out of the vision tower."""

    def forget(self) -> None:
        self._pieces, self._layers, self._features = [], [], {}

    def read_ahead(self, messages: Sequence[Message]) -> None:
        self._read(self._split(messages)[:-1])

    def generate(self, messages: Sequence[Message], **options: Any) -> tuple[int, int]:
        """Returns how many tokens the prompt has, and how many of those were in the cache."""
        pieces = self._split(messages)
        cached = _length(self._shared_with(pieces[:-1]))
        cache = self._read(pieces[:-1])
        tokens = torch.tensor([[token for piece in pieces for token in piece.tokens]], device=self._model.device)
        self._model.generate(
            input_ids=tokens, attention_mask=torch.ones_like(tokens), **{self._cache_name: cache}, **options
        )
        self._keep(pieces, cache)
        return tokens.shape[1], cached

    def _read(self, pieces: list[_Piece]) -> Any:
        pictures = [piece.picture for piece in pieces if piece.picture]
        self._features = {jpeg: features for jpeg, features in self._features.items() if jpeg in pictures}
        for jpeg in pictures:
            if jpeg not in self._features:
                self._features[jpeg] = self._encode(jpeg)
        shared = self._shared_with(pieces)
        cache = transformers.DynamicCache(config=self._model.config)
        for index, (keys, values) in enumerate(self._layers if shared else []):
            cache.update(keys[:, :, : _length(shared)], values[:, :, : _length(shared)], index)
        for count, piece in enumerate(pieces[len(shared) :], start=len(shared) + 1):
            self._model.base_model(**self._inputs(piece), use_cache=True, **{self._cache_name: cache})
            self._keep(pieces[:count], cache)
        return cache

    def _inputs(self, piece: _Piece) -> dict[str, torch.Tensor]:
        tokens = torch.tensor([piece.tokens], device=self._model.device)
        if piece.picture is None:
            return {"input_ids": tokens}
        embedded = self._model.get_input_embeddings()(tokens)
        embedded[tokens == self._model.config.image_token_id] = self._features[piece.picture]
        return {"inputs_embeds": embedded}

    def _keep(self, pieces: list[_Piece], cache: Any) -> None:
        self._pieces, self._layers = pieces, [(layer.keys, layer.values) for layer in cache.layers]

    def _shared_with(self, pieces: list[_Piece]) -> list[_Piece]:
        return [ours for ours, _ in takewhile(lambda both: both[0] == both[1], zip(self._pieces, pieces, strict=False))]

    def _split(self, messages: Sequence[Message]) -> list[_Piece]:
        tokens = self._tokens(self._chat.text(messages))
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
        return [_Piece(tuple(tokens[start:end]), ends[end]) for start, end in pairwise(sorted(ends))]

    def _tokens(self, text: str) -> list[int]:
        if self._picture_text:
            text = text.replace(str(self._chat.processor.image_token), self._picture_text)
        return list(self._chat.tokenizer(text, add_special_tokens=False)["input_ids"])

    def _text_of_a_picture(self) -> str:
        processor = self._chat.processor
        inputs = processor(
            text=str(processor.image_token), images=[Image.new("RGB", (64, 64))], add_special_tokens=False
        )
        return str(self._chat.tokenizer.decode(inputs["input_ids"][0]))

    def _encode(self, jpeg: bytes) -> torch.Tensor:
        pixels = self._chat.processor.image_processor(
            [[Image.open(io.BytesIO(jpeg)).convert("RGB")]], return_tensors="pt"
        )
        pixels = pixels.to(self._model.device)
        seen = self._model.base_model.get_image_features(pixels["pixel_values"], pixels.get("pixel_attention_mask"))
        self.encoded_at = time.monotonic()
        return seen.pooler_output[0]


def _length(pieces: list[_Piece]) -> int:
    return sum(len(piece.tokens) for piece in pieces)
