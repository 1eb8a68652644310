"""What counts as the same model or judge, for resuming, comparing and ranking alike."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel

Differences = dict[str, tuple[object, object]]


class Identity(BaseModel, frozen=True):
    """The record of a model or a judge. Two are the same if they have no `differences`."""

    name: str
    revision: str
    endpoint: str | None = None
    """A server's address, with its port and path, and without any password or query."""
    sources: dict[str, str] | None = None
    """The hash of each file of the user's code, with the named one first."""

    def differences(self, other: Self) -> Differences:
        found = differences(self._as_far_as_known_by(other), other._as_far_as_known_by(self))
        if self.name != other.name:
            return {name: both for name, both in found.items() if not name.startswith("sources.")}
        if any(name.startswith("sources.") for name in found):
            found.pop("revision", None)  # The files say more than the hash of them all.
        return found

    def _as_far_as_known_by(self, other: Self) -> dict[str, object]:
        """The fields that both records have. The first release stored no endpoint, and hashed only the named file."""
        unknown = {name for name in ("endpoint", "sources") if not (getattr(self, name) and getattr(other, name))}
        fields = self.model_dump(mode="json", exclude=unknown)
        if self.sources and other.sources is None:
            fields["revision"] = next(iter(self.sources.values()))
        return fields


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
