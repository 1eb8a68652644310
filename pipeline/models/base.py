"""What the bench needs of a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict

from wearbench.errors import WearbenchError


@dataclass(frozen=True)
class Message:
    """All that a model is ever given. It has no place for an id, a key or a file name."""

    role: Literal["system", "user", "assistant"]
    text: str
    images: tuple[bytes, ...] = field(default=(), repr=False)
    """JPEG pictures, which come before the text."""


class ModelInfo(BaseModel):
    """All about a model that can change its answers."""

    model_config = ConfigDict(frozen=True)

    name: str
    revision: str
    sees: bool
    settings: dict[str, str | int | float | bool] = {}


class ModelError(WearbenchError):
    """The model gave no usable reply. That leaves a trial unscored; it does not fail it."""


class Model(Protocol):
    @property
    def info(self) -> ModelInfo: ...

    def stream(self, messages: Sequence[Message]) -> Iterator[str]:
        """Yield the reply in pieces as it is made, or raise ModelError."""
