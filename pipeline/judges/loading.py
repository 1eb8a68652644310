"""Choosing and loading a judge."""

import logging
import os
import re
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Any

from wearbench.errors import InputError
from wearbench.pipeline.config.model_options import ModelOptions, ModelSpec
from wearbench.pipeline.config.settings import ModelConfig, RunConfig
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.judges.llm import LlmJudge
from wearbench.pipeline.models.capabilities import check_judge_sees
from wearbench.pipeline.models.loading import is_model_name, load_model, name_of
from wearbench.pipeline.models.providers.server import SERVICES, Server, address_of
from wearbench.scenarios.task import Task

log = logging.getLogger(__name__)

POOL_VARIABLE = "WEARBENCH_JUDGES"
LOCAL_MAX_TOKENS = 160
_FAMILIES = {"gemini": "google", "gemma": "google", "gpt": "openai", "o": "openai", "claude": "anthropic"}


def load_judge(spec: ModelSpec, options: ModelOptions, task: Task, gets_frames: bool = False) -> Judge[Any]:
    if spec == "local":
        return _local_judge(task)
    if not is_model_name(name_of(spec)):
        raise InputError(f"--judge {spec}: is not a judge that wearbench knows. Use --judge local, or a model's name.")
    # The settings of the model under test must not reach its judge, or two runs would be judged differently.
    own = replace(options, max_tokens=None, local_max_tokens=LOCAL_MAX_TOKENS, temperature=0, reasoning=None, extra={})
    with ExitStack() as on_failure:
        model = on_failure.enter_context(
            closing(load_model(spec, replace(own, precision=None, flag_prefix="--judge-")))
        )
        if gets_frames:
            check_judge_sees(model)
        on_failure.pop_all()
    return LlmJudge(model, task.is_stepwise)


def _local_judge(task: Task) -> Judge[Any]:
    if task.judges_grounding:
        from wearbench.pipeline.judges.local import LocalJudge

        return LocalJudge()
    from wearbench.pipeline.judges.matching import OfflineMatch

    return OfflineMatch(task.is_stepwise)


def judge_server(judge: ModelSpec, config: RunConfig) -> tuple[str | None, str | None]:
    """A judge's base URL, and the variable that holds its key. A key goes only to the server that it was named for."""
    models, name = config.models, name_of(judge)
    base_url = _base_url(name, models)
    if (address := address_of(name, base_url)) is None:
        return None, None
    if variable := models.judge_api_key_env:
        # Two judges may be of two vendors, and the key is then the first one's.
        named = [name_of(one) for one in (models.judge, config.trials.second_judge, judge) if one]
        if address == next(filter(None, (address_of(one, _base_url(one, models)) for one in named))):
            if not models.judge_base_url and address == address_of(name_of(models.model), models.base_url):
                _check_shared_server(name, models)
            return base_url, variable
    # Beside a model that runs here, --base-url and its key can only be meant for the judge.
    models_address = address_of(name_of(models.model), models.base_url)
    is_models_server = address == (models_address or (models.base_url and address_of(name, models.base_url)))
    return base_url, models.api_key_env if is_models_server else None


def _base_url(judge: str, models: ModelConfig) -> str | None:
    provider, model_provider = (one.partition(":")[0].removesuffix("-live") for one in (judge, name_of(models.model)))
    return models.judge_base_url or (models.base_url if model_provider in (provider, "hf", "py") else None)


def _check_shared_server(judge: str, models: ModelConfig) -> None:
    """Refuse to take a vendor's key to the server under test, which the judge uses only for want of its own."""
    server = Server(judge.partition(":")[0], models.base_url, models.judge_api_key_env, "--judge-")
    if not server.is_trusted and any(server.key in service.keys for service in SERVICES.values()):
        raise InputError(
            f"--judge-api-key-env: holds a vendor's key, and {judge} would take it to the server under test. "
            f"Say where the judge is, such as --judge-base-url {server.service.default_url}."
        )


def chosen_judge(config: RunConfig) -> ModelSpec:
    models = config.models
    return models.judge or default_judge(name_of(models.model), bool(models.judge_base_url))


def default_judge(model: str, has_own_server: bool = False) -> str:
    """The first judge that the user lists which has a key and is not of the model's family, which it would favour."""
    pool = [name.strip() for name in os.environ.get(POOL_VARIABLE, "").split(",") if name.strip()]
    for name in pool:
        service = SERVICES.get(name.partition(":")[0])
        if family(name) != family(model) and (service is None or service.keys or has_own_server):
            return name
    if pool:
        log.warning("No judge in $%s has a key and another family than the model, so `local` judges.", POOL_VARIABLE)
    elif any(service.keys for service in SERVICES.values()):
        log.info(
            "The `local` judge is used. For a model as the judge, pass --judge or list some in $%s.", POOL_VARIABLE
        )
    return "local"


def family(name: str) -> str:
    """A model's family, by the first word of its own name, since one server can carry many families."""
    word = re.match(r"[a-z]*", name.partition(":")[2].rpartition("/")[2].lower())
    return _FAMILIES.get(word[0], word[0]) if word else name
