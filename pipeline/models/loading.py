"""From a name such as `hf:ID` to a loaded model."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from wearbench.errors import InputError
from wearbench.pipeline.models.options import ModelOptions

if TYPE_CHECKING:
    from wearbench.pipeline.models.base import Model

DEFAULT_MODEL = "hf:HuggingFaceTB/SmolVLM-500M-Instruct"

_CLASSES = {
    "hf": ("hf.model", "HfModel"),
    "gemini": ("gemini", "GeminiModel"),
    "gemini-live": ("gemini_live", "GeminiLiveModel"),
    "openai": ("openai", "OpenAiModel"),
    "py": ("prototype", "Prototype"),
}


def is_model_name(name: str) -> bool:
    provider, _, rest = name.partition(":")
    return provider in _CLASSES and bool(rest)


def check_model_name(name: str) -> None:
    if not is_model_name(name):
        raise InputError(
            f"{name}: is not a model name that wearbench knows. Write hf:ID, gemini:NAME, gemini-live:NAME, "
            f"openai:NAME or py:module:object, such as {DEFAULT_MODEL}."
        )


def load_model(name: str, options: ModelOptions) -> "Model":
    check_model_name(name)
    provider, _, rest = name.partition(":")
    module, class_name = _CLASSES[provider]
    model = getattr(import_module(f"wearbench.pipeline.models.{module}"), class_name)(rest, options)
    if options.audio_limit_s:
        limit_s = min(options.audio_limit_s, model.info.audio_limit_s or options.audio_limit_s)
        model.info = model.info.model_copy(update={"audio_limit_s": limit_s})
    return cast("Model", model)
