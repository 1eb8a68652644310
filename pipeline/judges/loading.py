"""Choosing and loading a judge."""

import logging
import os
import re
from dataclasses import replace
from typing import Any

from wearbench.errors import InputError
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.judges.llm import LlmJudge
from wearbench.pipeline.models.hosted import KEY_VARIABLES, find_key
from wearbench.pipeline.models.loading import ModelSpec, is_model_name, load_model, name_of
from wearbench.pipeline.models.options import ModelOptions
from wearbench.pipeline.tasks.base import Task

log = logging.getLogger(__name__)

POOL_VARIABLE = "WEARBENCH_JUDGES"
LOCAL_MAX_TOKENS = 160
_FAMILIES = {"gemini": "google", "gemma": "google", "gpt": "openai", "o": "openai", "claude": "anthropic"}


def load_judge(spec: ModelSpec, options: ModelOptions, task: Task) -> Judge[Any]:
    if spec == "local":
        return task.local_judge()
    if not is_model_name(name_of(spec)):
        raise InputError(f"--judge {spec}: is not a judge that wearbench knows. Use --judge local, or a model's name.")
    # The settings of the model under test must not reach its judge, or two runs would be judged differently.
    own = replace(options, max_tokens=None, local_max_tokens=LOCAL_MAX_TOKENS, temperature=0, reasoning=None, extra={})
    return LlmJudge(load_model(spec, own))


def default_judge(model: str) -> str:
    """The first judge that the user lists which has a key and is not of the model's family, which it would favour."""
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
    """A model's family, by the first word of its own name, since one server can carry many families."""
    word = re.match(r"[a-z]*", name.partition(":")[2].rpartition("/")[2].lower())
    return _FAMILIES.get(word[0], word[0]) if word else name
