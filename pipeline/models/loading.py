"""From a name such as `hf:ID` to a loaded model."""

from enum import StrEnum
from typing import TYPE_CHECKING

from wearbench.errors import InputError

if TYPE_CHECKING:
    from wearbench.pipeline.models.base import Model

DEFAULT_MODEL = "hf:HuggingFaceTB/SmolVLM-500M-Instruct"
DEFAULT_MAX_TOKENS = 48


class Compute(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"
    MPS = "mps"


def load_model(name: str, compute: Compute = Compute.CPU, max_tokens: int = DEFAULT_MAX_TOKENS) -> "Model":
    provider, _, model_id = name.partition(":")
    if provider != "hf" or not model_id:
        raise InputError(
            f"--model {name}: is not a model name that wearbench knows. "
            f"Write hf: and then a Hugging Face id or a folder, such as {DEFAULT_MODEL}."
        )
    from wearbench.pipeline.models.hf import HfModel

    return HfModel(model_id, compute, max_tokens)
