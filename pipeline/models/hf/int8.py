"""Linear layers in 8-bit integers, on an x86 processor.

Weights have a scale for each output and inputs one for each token. A scale for the whole input, as in torch's own
dynamic quantisation, would make a token's result depend on the tokens that happen to be read with it.

The kernel is FBGEMM's, whose weights are quantised tensors, which torch has deprecated. oneDNN's takes plain integers,
but on AVX2 it is no quicker than float32 for one token.
"""

import logging
import math
import warnings
from collections.abc import Collection
from functools import cache, partial
from typing import Any

import torch
from scipy.linalg import hadamard

from wearbench.base.warning_log import NOT_FOR_THE_RUN

log = logging.getLogger(__name__)

# Without VNNI, two products are added in 16 bits, and 2 × 255 × 63 is the most that fits.
_MAX_WEIGHT, _MAX_INPUT, _ZERO_INPUT = 63, 127, 128
_ROTATED_AT_ONCE = 64
_LEAST = 1e-30


@cache
def is_available() -> bool:
    """Whether this torch has all that a layer needs, which only trying one shows."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            _linear(_packed(torch.eye(2)), None, _InputScaler(), torch.ones(1, 2))
        except (AttributeError, RuntimeError, TypeError):
            return False
    if torch.backends.quantized.engine not in ("x86", "fbgemm"):
        return False
    if any("deprecated" in str(one.message) for one in caught):
        log.warning(
            "int8 uses quantised tensors, which torch %s has deprecated. Under a torch without them, "
            "--precision int8 is refused.",
            torch.__version__,
            extra=NOT_FOR_THE_RUN,
        )
    return True


class _InputScaler:
    """Rotates inputs and scales each token into -1 to 1. A query, a key and a value share an input, and so the work."""

    def __init__(self) -> None:
        self._latest: tuple[torch.Tensor, int, tuple[torch.Tensor, torch.Tensor]] | None = None

    def __call__(self, inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        if not (self._latest and self._latest[0] is inputs and self._latest[1] == inputs._version):
            rows = _rotated(inputs)
            scales = torch.maximum(rows.amax(1, keepdim=True), rows.amin(1, keepdim=True).neg_()).clamp_min_(_LEAST)
            self._latest = inputs, inputs._version, (rows.mul_(scales.reciprocal()), scales)
        return self._latest[2]


def quantise(*layers: torch.nn.Linear, keeping: Collection[torch.nn.Linear] = ()) -> None:
    """Make layers compute in int8, for one thread at a time, and free the float weights of all but `keeping`.

    A transformer has a few channels that dwarf the rest, which would be rounded to nothing. So weights and inputs
    are rotated alike, which spreads those out and leaves the product as it was (QuaRot, Ashkboos et al. 2024).
    """
    scaled = _InputScaler()
    for layer in layers:
        layer.forward = partial(_linear, _packed(layer.weight.detach()), layer.bias, scaled)
        if layer not in keeping:
            layer.weight = torch.nn.Parameter(layer.weight.new_empty(0), requires_grad=False)


def _packed(weight: torch.Tensor) -> Any:
    rows = _rotated(weight)
    scales = rows.abs().amax(dim=1).clamp_min(_LEAST) / _MAX_WEIGHT
    integers = torch.quantize_per_channel(rows, scales, torch.zeros(len(scales), dtype=torch.long), 0, torch.qint8)
    return torch.ops.quantized.linear_prepack(integers, None)


def _linear(packed: Any, bias: torch.Tensor | None, scaled: _InputScaler, inputs: torch.Tensor) -> torch.Tensor:
    rows, scales = scaled(inputs)
    product: torch.Tensor = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32.default(
        rows, 1 / _MAX_INPUT, _ZERO_INPUT, packed
    )
    outputs = product.mul_(scales) if bias is None else torch.addcmul(bias, product, scales, out=product)
    return outputs.view(*inputs.shape[:-1], product.shape[-1])


def _rotated(vectors: torch.Tensor) -> torch.Tensor:
    """Return the vectors rotated, as the rows of a new matrix."""
    width = vectors.shape[-1]
    block = math.gcd(width, _ROTATED_AT_ONCE)
    return (vectors.reshape(-1, block) @ _rotation(block)).view(-1, width)


@cache
def _rotation(size: int) -> torch.Tensor:
    return torch.tensor(hadamard(size) / math.sqrt(size), dtype=torch.float32)
