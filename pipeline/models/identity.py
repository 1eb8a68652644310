"""What counts as the same model or judge, for resuming, pooling and ranking alike."""

from collections.abc import Mapping
from typing import Self
from uuid import uuid4

from pydantic import BaseModel, Field

Differences = dict[str, tuple[object, object]]
UNKNOWN = "unknown"


def unknown_revision(token: str | None = None) -> str:
    """A revision that equals no other, for a model that could have changed in ways that nothing shows."""
    return f"{UNKNOWN}-{token or uuid4().hex}"


class Identity(BaseModel, frozen=True):
    """The record of a model or a judge. Two are the same if they have no `differences`."""

    name: str
    revision: str
    endpoint: str | None = None
    """A server's address, with its port and path, and without any password or query."""
    sources: dict[str, str] | None = None
    """The hash of each file of the user's code, with the named one first."""
    settings: dict[str, str | int | float | bool] = Field(default_factory=dict)

    @property
    def has_revision(self) -> bool:
        return not self.revision.startswith(f"{UNKNOWN}-")

    @property
    def is_pinned(self) -> bool:
        """Whether its record fixes its answers. A service, or code that calls one, may have been deployed again."""
        return self.name.startswith("hf:") or "revision" in self.settings

    def differences(self, other: Self) -> Differences:
        found = differences(self._compared(), other._compared())
        if self.name != other.name:
            return {name: both for name, both in found.items() if not name.startswith("sources.")}
        if self.sources and other.sources and self.sources != other.sources:
            found.pop("revision", None)  # The files say more than the hash of them all.
        return found

    def _compared(self) -> dict[str, object]:
        return self.model_dump(mode="json")


def differences(ours: Mapping[str, object], theirs: Mapping[str, object]) -> Differences:
    """Each setting that differs, by its dotted name, with our value and theirs."""
    ours, theirs = _flatten(ours), _flatten(theirs)
    both = {name: (ours.get(name), theirs.get(name)) for name in {**ours, **theirs}}
    return {name: (one, other) for name, (one, other) in both.items() if one != other}


def _flatten(fields: Mapping[str, object], prefix: str = "") -> dict[str, object]:
    flat: dict[str, object] = {}
    for name, value in fields.items():
        flat |= _flatten(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat
