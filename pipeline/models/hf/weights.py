"""Loading a model's weights in the form that suits the hardware."""

import ctypes
import platform
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers

from wearbench.errors import InputError
from wearbench.pipeline.models.loading import Compute

_X86 = ("x86_64", "AMD64")


def load(folder: Path, dtype: torch.dtype) -> tuple[Any, Any]:
    config = transformers.AutoConfig.from_pretrained(folder)
    if type(config) not in transformers.MODEL_FOR_MULTIMODAL_LM_MAPPING:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        return tokenizer, transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=dtype)
    processor = transformers.AutoProcessor.from_pretrained(folder)
    if hasattr(getattr(processor, "image_processor", None), "do_image_splitting"):
        processor.image_processor.do_image_splitting = False  # Tiles cost 15 times the time of one frame.
    return processor, transformers.AutoModelForMultimodalLM.from_pretrained(folder, dtype=dtype)


def check_available(compute: Compute) -> None:
    if compute is not Compute.CPU and not getattr(torch, compute.value).is_available():
        raise InputError(
            f"--compute {compute}: torch {torch.__version__} finds no such device. "
            "Install a build of torch for it, or use --compute cpu."
        )


def precision_for(compute: Compute) -> str:
    """bfloat16 halves the time where the hardware has it, and is very slow where it is emulated."""
    if compute is Compute.CUDA:
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = compute is Compute.CPU and torch.cpu._is_avx512_bf16_supported()
    return "bfloat16" if native else "float32"


def pack(model: Any) -> None:
    """Lay the language model's matrices out once, which the maths library otherwise does for every token."""
    if not (torch.backends.mkldnn.is_available() and platform.machine() in _X86 and model.device.type == "cpu"):
        return
    for layer in (*model.get_decoder().modules(), model.get_output_embeddings()):
        if type(layer) is torch.nn.Linear:
            packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), 16)
            layer.forward = partial(_multiply, packed, layer.bias)
            layer.weight = torch.nn.Parameter(layer.weight.new_empty(0), requires_grad=False)  # Frees the first copy.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)  # It would keep the holes that those copies leave.


def _multiply(weight: torch.Tensor, bias: torch.Tensor | None, inputs: torch.Tensor) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
