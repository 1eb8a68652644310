"""From a judge's name to a loaded judge."""

import logging
import os
import re
from dataclasses import replace
from typing import Any

from wearbench.errors import InputError
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.judges.llm import LlmJudge
from wearbench.pipeline.models.hosted import KEY_VARIABLES, find_key
from wearbench.pipeline.models.loading import is_model_name, load_model
from wearbench.pipeline.models.options import ModelOptions

log = logging.getLogger(__name__)

POOL_VARIABLE = "WEARBENCH_JUDGES"
MAX_TOKENS = 2048
_FAMILIES = {"gemini": "google", "gemma": "google", "gpt": "openai", "o": "openai", "claude": "anthropic"}


def load_judge(name: str, options: ModelOptions, is_voice: bool = False) -> Judge[Any]:
    if name == "local" and is_voice:
        from wearbench.pipeline.judges.matching import OfflineMatch

        return OfflineMatch()
    if name == "local":
        from wearbench.pipeline.judges.local import LocalJudge

        return LocalJudge()
    if not is_model_name(name):
        raise InputError(f"--judge {name}: is not a judge that wearbench knows. Use --judge local, or a model's name.")
    max_tokens = 160 if name.startswith("hf:") else MAX_TOKENS
    # The settings of the model under test must not reach its judge, or two runs would be judged differently.
    own = replace(options, max_tokens=max_tokens, temperature=0, reasoning=None, extra={})
    return LlmJudge(load_model(name, own))


def default_judge(model: str) -> str:
    """A model tends to favour its own family. Hosted names change often, so the user lists those to choose from."""
    pool = [name.strip() for name in os.environ.get(POOL_VARIABLE, "").split(",") if name.strip()]
    for name in pool:
        provider = name.partition(":")[0]
        if family(name) != family(model) and (provider not in KEY_VARIABLES or find_key(provider)):
            return name
    if pool:
        log.warning("No judge in $%s has a key and another family than the model, so `local` judges.", POOL_VARIABLE)
    elif any(map(find_key, KEY_VARIABLES)):
        log.info(
            "The `local` judge is used. For a model as the judge, pass --judge or list some in $%s.", POOL_VARIABLE
        )
    return "local"


def family(name: str) -> str:
    """By the first word of the model's own name, since one server can carry many families."""
    word = re.match(r"[a-z]*", name.partition(":")[2].rpartition("/")[2].lower())
    return _FAMILIES.get(word[0], word[0]) if word else name
