"""Splits a user's options into those for `generate` and those for the chat template."""

import re
from typing import Any

import transformers

from wearbench.errors import InputError, did_you_mean
from wearbench.pipeline.config.model_options import EFFORTS, LOCAL_MAX_TOKENS_FOR_THINKING, ModelOptions
from wearbench.pipeline.models.base import ContextOverflowError

# Tokens are streamed one at a time, which these would not allow.
_NOT_STREAMED = ("num_beams", "num_return_sequences", "prompt_lookup_num_tokens", "return_dict_in_generate")


def max_tokens(options: ModelOptions) -> int:
    usual_cap = LOCAL_MAX_TOKENS_FOR_THINKING if options.asks_for_thinking else options.local_max_tokens
    return options.max_tokens or usual_cap


def check_fits(model: Any, tokens: int, what: str = "the request") -> None:
    """Raises ContextOverflowError past the model's context, where it would give nonsense and no error."""
    config = model.config.get_text_config()
    limit, rope = getattr(config, "max_position_embeddings", None), getattr(config, "rope_parameters", None) or {}
    if limit and rope.get("rope_type") in ("dynamic", "linear", "yarn"):
        trained = rope.get("original_max_position_embeddings") or limit
        limit = max(limit, round(trained * (rope.get("factor") or 1)))
    if limit and tokens >= limit:
        raise ContextOverflowError(
            f"{what} has {tokens:,} tokens, and its context holds {limit:,}. Send fewer --frames, or a shorter prompt."
        )


def sort_options(name: str, options: ModelOptions, template: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Returns the arguments of `generate` and the template's variables. An unknown option raises InputError."""
    sampling = {"temperature": options.temperature} if options.temperature else {}
    decoding = {"max_new_tokens": max_tokens(options), "do_sample": bool(sampling), "num_beams": 1, **sampling}
    in_template = set(re.findall(r"\w+", " ".join(re.findall(r"\{[{%].*?[%}]\}", template, re.DOTALL))))
    variables = _reasoning_variables(name, options, in_template)
    known = [key for key in vars(transformers.GenerationConfig()) if key not in _NOT_STREAMED]
    for key, value in options.extra.items():
        if key not in known and key not in in_template:
            raise InputError(
                f"--model-option {key}: is neither a setting of a streamed `generate` nor a variable of {name}'s "
                f"chat template.{did_you_mean(key, known) or ' Leave it out.'}"
            )
        (decoding if key in known else variables)[key] = value
    return decoding, variables


def _reasoning_variables(name: str, options: ModelOptions, in_template: set[str]) -> dict[str, Any]:
    if options.reasoning is None:
        return {}
    if options.reasoning not in EFFORTS:
        raise InputError(f"{name}: takes no budget of tokens. Give --reasoning {', '.join(EFFORTS)}.")
    switches = {"enable_thinking": options.asks_for_thinking, "reasoning_effort": options.reasoning}
    if not (variables := {key: value for key, value in switches.items() if key in in_template}):
        raise InputError(f"{name}: its chat template has no switch for thinking. Leave out --reasoning.")
    return variables
