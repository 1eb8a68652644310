"""The settings of a model. Nothing heavy is imported here, since `--help` reads them."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from wearbench.base.tuning import Tuning
from wearbench.errors import InputError

LOCAL_MAX_TOKENS = 48
# Hosted models may spend part of this on thinking.
HOSTED_MAX_TOKENS = 2048
LOCAL_MAX_TOKENS_FOR_THINKING, HOSTED_MAX_TOKENS_FOR_THINKING = 2048, 16_384

EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh")
_OWN_FLAGS = {
    "--temperature": ("temperature",),
    "--max-tokens": ("max_tokens", "max_completion_tokens", "max_output_tokens", "max_new_tokens"),
    "--model": ("model",),
    "--native-tools": ("tools",),
}
_SECRET = re.compile(r"(?:\b|_)(?:(?:api|access|secret|private)[_-]?key|token|secret|password|authorization)\b", re.I)


DEFAULT_MODEL = "hf:HuggingFaceTB/SmolVLM-500M-Instruct"

ModelSpec = str | Callable[..., Any]


class Compute(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"
    MPS = "mps"


class Precision(StrEnum):
    FLOAT32 = "float32"
    BFLOAT16 = "bfloat16"
    INT8 = "int8"


@dataclass(frozen=True)
class ModelOptions:
    compute: Compute = Compute.CPU
    max_tokens: int | None = None
    temperature: float = 0.0
    base_url: str | None = field(default=None, repr=False)
    timeout_s: float = 60.0
    tuning: Tuning = field(default_factory=Tuning)
    audio_limit_s: float | None = None
    reasoning: str | None = None
    """One of EFFORTS, or a budget of tokens in digits. With None the model's own default holds."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Options that go to the back end as they are. A dot in a key reaches into a nested setting."""
    local_max_tokens: int = LOCAL_MAX_TOKENS
    """The cap for a local model, where `max_tokens` is None."""
    precision: Precision | None = None
    """A local model's arithmetic. With None, it is the float type that suits the hardware."""
    api_key_env: str | None = None
    """The environment variable that holds the server's key. With None, only a vendor's own server gets one."""
    flag_prefix: str = "--"
    """How the flags for its server begin, for messages. A judge's begin with --judge-."""

    def __post_init__(self) -> None:
        if self.reasoning not in (None, *EFFORTS) and not str(self.reasoning).isdecimal():
            raise InputError(
                f"--reasoning {self.reasoning}: is not an effort. Choose from {', '.join(EFFORTS)}, "
                "or give Gemini a number of tokens."
            )
        for key, value in self.extra.items():
            if flag := next((flag for flag, keys in _OWN_FLAGS.items() if key in keys), None):
                raise InputError(f"--model-option {key}: has a flag of its own. Use {flag}.")
            if _SECRET.search(" ".join([key, *re.findall(r'"([^"]*)":', json.dumps(value))])):
                raise InputError(
                    f"--model-option {key}: looks like a secret, and options are stored in the run. "
                    "Put it in an environment variable."
                )

    @property
    def asks_for_thinking(self) -> bool:
        return self.reasoning not in (None, "none", "0")

    @property
    def on_record(self) -> dict[str, str | int | float | bool]:
        """The reasoning and the extra options, as a run's manifest holds them."""
        given = {**({"reasoning": self.reasoning} if self.reasoning else {}), **self.extra}
        return {
            key: value if isinstance(value, str | int | float) else json.dumps(value, sort_keys=True)
            for key, value in sorted(given.items())
        }

    def extra_over(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """A copy of the settings with the extra options put in, each at the depth that its dots say."""
        merged = dict(settings)
        for key, value in self.extra.items():
            *parents, name = key.split(".")
            level = merged
            for parent in parents:
                level[parent] = dict(level[parent]) if isinstance(level.get(parent), dict) else {}
                level = level[parent]
            level[name] = value
        return merged


def read_pairs(pairs: Iterable[str]) -> dict[str, Any]:
    """The options in KEY=VALUE pairs. A value is read as JSON where it is that, and is otherwise text."""
    extra: dict[str, Any] = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise InputError("--model-option needs a name and a value. Write KEY=VALUE, such as top_p=0.9.")
        if key in extra:
            raise InputError(f"--model-option {key}: is given twice. Keep one.")
        extra[key] = text
        with suppress(ValueError):
            extra[key] = json.loads(text.lower() if text.lower() in ("true", "false") else text, parse_constant=str)
    return extra
