"""Linear layers in 8-bit integers, on an x86 processor.

Weights have a scale for each output and inputs one for each token. A scale for the whole input, as in torch's own
dynamic quantisation, would make a token's result depend on the tokens that happen to be read with it.
"""

import math
import warnings
from functools import cache, partial
from typing import Any

import torch
from scipy.linalg import hadamard

# Without VNNI, two products are added in 16 bits, and 2 × 255 × 63 is the most that fits.
_MAX_WEIGHT, _MAX_INPUT, _ZERO_INPUT = 63, 127, 128
_ROTATED_AT_ONCE = 64
_LEAST = 1e-30


def is_available() -> bool:
    has_kernel = hasattr(torch.ops.quantized, "linear_with_input_q_dq_qweight_dq_output_fp32")
    return has_kernel and torch.backends.quantized.engine in ("x86", "fbgemm")


def quantise(layer: torch.nn.Linear) -> None:
    """Make a layer compute in int8, and free its float weights.

    A transformer has a few channels that dwarf the rest, which would be rounded to nothing. So weights and inputs
    are rotated alike, which spreads those out and leaves the product as it was (QuaRot, Ashkboos et al. 2024).
    """
    block = math.gcd(layer.in_features, _ROTATED_AT_ONCE)
    weight = _rotated(layer.weight.detach(), block)
    scales = weight.abs().amax(dim=1).clamp_min(_LEAST) / _MAX_WEIGHT
    with warnings.catch_warnings(action="ignore"):  # torch deprecates its quantised tensors, and FBGEMM takes no other.
        integers = torch.quantize_per_channel(
            weight, scales, torch.zeros(len(scales), dtype=torch.long), 0, torch.qint8
        )
        packed = torch.ops.quantized.linear_prepack(integers, None)
    layer.forward = partial(_linear, packed, layer.bias, block)
    layer.weight = torch.nn.Parameter(layer.weight.new_empty(0), requires_grad=False)


def _linear(packed: Any, bias: torch.Tensor | None, block: int, inputs: torch.Tensor) -> torch.Tensor:
    rows = _rotated(inputs.reshape(-1, inputs.shape[-1]), block)
    scales = torch.maximum(rows.amax(dim=1, keepdim=True), -rows.amin(dim=1, keepdim=True)).clamp_min_(_LEAST)
    product: torch.Tensor = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32(
        rows / scales, 1 / _MAX_INPUT, _ZERO_INPUT, packed
    )
    outputs = product.mul_(scales) if bias is None else torch.addcmul(bias, product, scales, out=product)
    return outputs.view(*inputs.shape[:-1], product.shape[-1])


def _rotated(rows: torch.Tensor, block: int) -> torch.Tensor:
    return (rows.reshape(-1, block) @ _rotation(block)).view(rows.shape)


@cache
def _rotation(size: int) -> torch.Tensor:
    return torch.tensor(hadamard(size) / math.sqrt(size), dtype=torch.float32)
