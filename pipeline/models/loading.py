"""Loading a model from a name such as `hf:ID`, or from the caller's own function or object."""

from importlib import import_module
from typing import TYPE_CHECKING

from wearbench.errors import InputError
from wearbench.pipeline.config.model_options import DEFAULT_MODEL, ModelOptions, ModelSpec

if TYPE_CHECKING:
    from wearbench.pipeline.models.base import Model

# Each back end, by the prefix of its names: its module in this package, and its class.
_BACK_ENDS = {
    "hf": ("hf.model", "HfModel"),
    "gemini": ("providers.gemini", "GeminiModel"),
    "gemini-live": ("providers.gemini_live", "GeminiLiveModel"),
    "openai": ("providers.openai", "OpenAiModel"),
    "realtime": ("providers.realtime.model", "RealtimeModel"),
    "pipecat": ("providers.pipecat", "PipecatModel"),
    "py": ("user.prototype", "Prototype"),
}


def name_of(model: ModelSpec) -> str:
    if isinstance(model, str):
        return model
    named = model if hasattr(model, "__qualname__") else type(model)
    return f"py:{named.__module__}:{named.__qualname__}"


def is_model_name(name: str) -> bool:
    provider, _, rest = name.partition(":")
    return provider in _BACK_ENDS and bool(rest)


def check_model_name(name: str) -> None:
    if not is_model_name(name):
        raise InputError(
            f"{name}: is not a model name that wearbench knows. Write hf:ID, gemini:NAME, gemini-live:NAME, "
            f"openai:NAME, realtime:NAME, pipecat:LABEL or py:module:object, such as {DEFAULT_MODEL}."
        )


def load_model(spec: ModelSpec, options: ModelOptions) -> "Model":
    check_model_name(name := name_of(spec))
    provider, _, rest = name.partition(":")
    if options.precision and provider != "hf":
        raise InputError(f"--precision is for hf: models, and wearbench does not do the sums of {name}. Leave it out.")
    module, class_name = _BACK_ENDS[provider]
    back_end = getattr(import_module(f"wearbench.pipeline.models.{module}"), class_name)
    model: Model = back_end(rest if isinstance(spec, str) else spec, options)
    if options.audio_limit_s:
        limit_s = min(options.audio_limit_s, model.info.audio_limit_s or options.audio_limit_s)
        model.info = model.info.model_copy(update={"audio_limit_s": limit_s})
    return model
