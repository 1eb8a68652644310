"""Loads a model's weights in the form that suits the hardware."""

import ctypes
import gc
import inspect
import logging
import platform
import re
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
import transformers

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.errors import InputError, first_line, missing_package
from wearbench.pipeline.config.model_options import Compute, Precision
from wearbench.pipeline.models.hf import int8

log = logging.getLogger(__name__)

_X86 = ("x86_64", "AMD64")
_VISION_TOWERS = ("vision_model", "vision_tower", "visual")
_VISION_EXTRA = ("torchvision", "timm", "num2words")


def load(folder: Path, dtype: torch.dtype) -> tuple[Any, Any]:
    config = transformers.AutoConfig.from_pretrained(folder)
    if type(config) not in transformers.MODEL_FOR_MULTIMODAL_LM_MAPPING:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        return tokenizer, transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=dtype)
    if config.model_type == "voxtral" and not transformers.utils.is_mistral_common_available():
        raise ImportError(name="mistral_common")  # A tokenizer that cannot lay out a chat would load in its place.
    processor = transformers.AutoProcessor.from_pretrained(folder)
    _turn_off_tiles(processor)
    if not hasattr(config, "thinker_config"):
        return processor, transformers.AutoModelForMultimodalLM.from_pretrained(folder, dtype=dtype)
    # Qwen Omni's thinker is the part that writes. The rest only speaks, and needs a file of voices.
    thinker = transformers.AutoModelForImageTextToText.from_pretrained(
        folder, config=config.thinker_config, dtype=dtype
    )
    thinker.generation_config.eos_token_id = thinker.generation_config.eos_token_id or processor.tokenizer.eos_token_id
    return processor, thinker


def has_limit_on_tiles(processor: Any) -> bool:
    return hasattr(getattr(processor, "image_processor", None), "crop_to_patches")


def _turn_off_tiles(processor: Any) -> None:
    """Has a frame seen whole, since its tiles take many times as long."""
    if hasattr(getattr(processor, "image_processor", None), "do_image_splitting"):
        processor.image_processor.do_image_splitting = False
    if has_limit_on_tiles(processor):
        # InternVL's processor turns `crop_to_patches` on again at each call, and leaves these alone.
        processor.image_processor.min_patches = processor.image_processor.max_patches = 1


def not_loadable(name: str, error: Exception) -> InputError:
    """Returns the error for a model that failed to load, naming the missing package if there is one."""
    said = str(error).lower()
    if "torchvision::" in said:
        return InputError(
            f"{name}: needs a torchvision that was built for torch {torch.__version__}. "
            "Install the two together with: python -m pip install --force-reinstall torch torchvision"
        )
    # transformers names what it lacks only in prose, and sometimes only as a processor that it cannot find.
    named = {*re.findall(r"[\w-]+", said), *(["torchvision"] if re.search("(?:image|video).?process", said) else [])}
    if named.intersection(lacking := [package for package in _VISION_EXTRA if not find_spec(package)]):
        return InputError(
            f"{name} needs {min(named.intersection(lacking))}, which is in wearbench's `vision` extra. "
            f"Install that with: python -m pip install {' '.join(lacking)}"
        )
    if isinstance(error, ImportError) and (error.name == "mistral_common" or "mistral-common" in named):
        return InputError(
            f'{name} needs a recent mistral-common. Install it with: python -m pip install -U "mistral-common[audio]"'
        )
    if isinstance(error, ImportError) and (command := re.search(r"pip install (?:-U )?([\w.\[\]-]*[\w\]])", said)):
        return missing_package(name, command[1])
    return InputError(
        f"{name}: cannot be loaded as a chat model ({first_line(error)}). "
        "Choose an instruction-tuned model with safetensors weights."
    )


def check_available(compute: Compute) -> None:
    if compute is not Compute.CPU and not getattr(torch, compute.value).is_available():
        raise InputError(
            f"--compute {compute}: torch {torch.__version__} finds no such device. "
            "Install a build of torch for it, or use --compute cpu."
        )


def precision_for(compute: Compute, asked: Precision | None) -> Precision:
    """Returns the precision that was asked for, or else bfloat16 where it is native and float32 elsewhere."""
    if compute is Compute.CUDA:
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = compute is Compute.CPU and torch.cpu._is_avx512_bf16_supported()
    if asked is Precision.INT8 and not (compute is Compute.CPU and int8.is_available()):
        raise InputError(
            f"--precision int8: needs --compute cpu on an x86 processor, and a torch that still has FBGEMM's "
            f"quantised tensors. This is {compute} on {platform.machine()}, with torch {torch.__version__}. "
            "Use float32 or bfloat16, or serve a quantised model to openai:NAME."
        )
    if asked is Precision.BFLOAT16 and not is_native and compute is not Compute.MPS:
        log.warning(
            "--precision bfloat16: may have to be emulated on this hardware, which is far slower than float32.",
            extra=NOT_FOR_THE_RUN,
        )
    return asked or (Precision.BFLOAT16 if is_native else Precision.FLOAT32)


def quantise(name: str, model: Any) -> None:
    """Turns the linear layers of the language model and the vision tower to int8. The rest stays in float32."""
    decoder = model.get_decoder()
    in_layers = sum(layer.weight.numel() for layer in _linear_layers(decoder))
    if 2 * in_layers < decoder.num_parameters(exclude_embeddings=True):
        raise InputError(
            f"--precision int8: most of the weights of {name} are not in plain linear layers, so it would still "
            "compute in float32. Leave the option out."
        )
    layers = _linear_layers(decoder, model.get_output_embeddings(), *vision_layers(model))
    int8.quantise(*layers, keeping=_read_directly(model))
    free_memory()


def vision_layers(model: Any) -> list[Any]:
    """Returns the linear layers of the vision tower, if there is one."""
    return _linear_layers(*(part for path, part in model.named_modules() if path.split(".")[-1] in _VISION_TOWERS))


def pack(model: Any) -> None:
    """Prepacks the language model's weights for oneDNN, which would otherwise reorder them for every token."""
    if not (torch.backends.mkldnn.is_available() and platform.machine() in _X86 and model.device.type == "cpu"):
        return
    if model.dtype is torch.bfloat16 and not torch.ops.mkldnn._is_mkldnn_bf16_supported():
        return
    keeping = _read_directly(model)
    for layer in _linear_layers(model.get_decoder(), model.get_output_embeddings()):
        packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), 16)
        layer.forward = partial(_packed_linear, packed, layer.bias)
        if layer not in keeping:
            layer.weight = torch.nn.Parameter(layer.weight.new_empty(0), requires_grad=False)  # Frees the first copy.
    free_memory()


def free_memory() -> None:
    """Returns unused memory to the system, which the allocators would otherwise keep."""
    gc.collect()
    if torch.cuda.is_initialized():
        torch.cuda.empty_cache()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _linear_layers(*parts: Any) -> list[Any]:
    """Returns each plain linear layer of these parts once."""
    layers = dict.fromkeys(layer for part in filter(None, parts) for layer in part.modules())
    return [layer for layer in layers if type(layer) is torch.nn.Linear]


def _read_directly(model: Any) -> set[Any]:
    """Returns the layers whose weights the model's code multiplies by itself, as Jamba's does. Those must stay."""
    files = {sys.modules[type(part).__module__] for part in model.modules()}
    code = "".join(inspect.getsource(one) for one in files if one.__name__.startswith("transformers.models."))
    names = set(re.findall(r"\bself\.(?:\w+\.)*(\w+)\.weight\b(?!\.(?:dtype|device))", code))
    return {part for path, part in model.named_modules() if path.rpartition(".")[2] in names}


def _packed_linear(weight: torch.Tensor, bias: torch.Tensor | None, inputs: torch.Tensor) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
