"""Finding out whether a server read the whole of a request. Ollama drops the oldest messages, and does not say so."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from PIL import Image

from wearbench.pipeline.models.base import ContextOverflowError, Message, RejectedError, content_hash
from wearbench.pipeline.models.request.wav import wav_seconds

# Rough sizes in tokens, on the high side. They only decide which requests are worth a check.
_CHARACTERS_PER_TOKEN, _PIXELS_PER_TOKEN, _LEAST_PER_PICTURE, _PER_SECOND = 3, 784, 1000, 32
_FITS_ANY_CONTEXT = 1500
_FULL_GROWTH = 0.9
# A system prompt and a line take more tokens than this, so such a count is made up.
_TOO_FEW_TOKENS = 16

SHORTEST = Message("user", "Say OK.")
_PADDING = "Here is what I have to ask you about today.\n"


class TruncatedError(ContextOverflowError):
    """The error for a request that the server took, and read only a part of."""


class TruncationCheck:
    """The test is a second request, with a few more words at its start. A server that reads them counts more tokens."""

    def __init__(self, count_tokens: Callable[[Sequence[Message]], int | None]) -> None:
        self._count_tokens = count_tokens
        self._whole_counts: dict[int, int] = {}
        self._largest_whole = _FITS_ANY_CONTEXT

    def is_whole(self, messages: Sequence[Message], tokens: int) -> bool:
        size, is_a_test = _size(messages), any(message.text.startswith(_PADDING) for message in messages)
        if size > self._largest_whole and not (is_a_test or self._grew_in_full(messages, tokens)):
            if self._ignores_the_start(messages, tokens):
                return False
            self._largest_whole = max(self._largest_whole, size + len(_PADDING) // _CHARACTERS_PER_TOKEN)
        self._whole_counts[content_hash(messages)] = tokens
        return True

    def _grew_in_full(self, messages: Sequence[Message], tokens: int) -> bool:
        """Whether the count has grown since the conversation's last request as much as the conversation has."""
        if not (earlier := self._whole_counts.get(content_hash(messages[:-2]))):
            return False
        return tokens - earlier >= _FULL_GROWTH * earlier * _size(messages[-2:]) / _size(messages[:-2])

    def _ignores_the_start(self, messages: Sequence[Message], tokens: int) -> bool:
        if tokens <= _TOO_FEW_TOKENS:
            return False
        padded, oldest = list(messages), [message.role for message in messages].index("user")
        padded[oldest] = replace(messages[oldest], text=_PADDING + messages[oldest].text)
        with suppress(ContextOverflowError, RejectedError):  # A server that refuses what does not fit drops nothing.
            padded_tokens = self._count_tokens(padded)
            # A server that gives every request the same count shows nothing by it.
            return bool(padded_tokens and padded_tokens <= tokens and self._count_tokens([SHORTEST]) != tokens)
        return False


def _size(messages: Sequence[Message]) -> int:
    size = 1.0
    for message in messages:
        size += replace(message, images=(), audio=None).size_bytes / _CHARACTERS_PER_TOKEN
        size += _PER_SECOND * wav_seconds(message.audio)
        for jpeg in message.images:
            width, height = Image.open(io.BytesIO(jpeg)).size
            size += max(width * height / _PIXELS_PER_TOKEN, _LEAST_PER_PICTURE)
    return round(size)
