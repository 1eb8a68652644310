"""Choosing how many threads read a few tokens in int8. Sums of integers are exact, so that cannot change a reply.

Such a pass is hundreds of short steps. Where threads are slow to wake, as in many virtual machines, one thread does
it in less than half the time of two.
"""

import time
from functools import partial
from statistics import median
from typing import Any

import torch

MAX_TOKENS = 128
_TRIAL_TOKENS, _TRIALS = 16, 3


def is_quicker_alone(decoder: Any, threads: int) -> bool:
    """Return whether a language model reads a short question sooner on one thread than on so many."""
    trial = partial(_seconds_to_read, decoder, torch.zeros((1, _TRIAL_TOKENS), dtype=torch.long))
    return threads > 1 and median(trial(1) / trial(threads) for _ in range(_TRIALS)) < 1


def read_few_tokens_alone(decoder: Any, threads: int) -> None:
    """Have a language model take one thread for a few tokens. It leaves torch on that count, for its output layer."""

    def choose(_: object, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        given = (keywords.get("inputs_embeds"), keywords.get("input_ids"), *arguments)
        tokens = next(one for one in given if one is not None).shape[1]
        use(1 if tokens <= MAX_TOKENS else threads)

    decoder.register_forward_pre_hook(choose, with_kwargs=True)


def use(threads: int) -> None:
    if torch.get_num_threads() != threads:  # Setting it empties torch's caches.
        torch.set_num_threads(threads)


def _seconds_to_read(decoder: Any, tokens: torch.Tensor, threads: int) -> float:
    use(threads)
    started_at = time.perf_counter()
    decoder(input_ids=tokens, use_cache=False)
    return time.perf_counter() - started_at
