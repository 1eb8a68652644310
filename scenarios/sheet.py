"""Sheets: the descriptions and keys of a script that can be corrected in one go, and where they stand in its file."""

from dataclasses import dataclass

from wearbench.scenarios.schema import Cue, View

Place = tuple[str, ...]
"""The way to a value from its scenario: keys, and the ids of stops."""
Value = str | tuple[str, ...]


@dataclass(frozen=True)
class SheetScene:
    title: str
    view: View
    fields: dict[str, Place]
    """Where its description stands in the file, and any key that is about it, by the names that the page gives."""
    cue: Cue = ""
    """Its cue in the unit that shows it."""


@dataclass(frozen=True)
class Sheet:
    """A scenario, or one stop of a walk, which stands in up to four scenarios."""

    script_id: str
    stop: str | None
    scenes: list[SheetScene]
    values: dict[str, Value]

    @classmethod
    def of_stop(cls, walk: str, stop: str, view: View, key: tuple[str, ...], cue: Cue = "") -> "Sheet":
        fields: dict[str, Place] = {name: ("stops", stop, name) for name in ("scene", "key")}
        return cls(walk, stop, [SheetScene("", view, fields, cue)], {"scene": view.scene, "key": key})

    @property
    def id(self) -> str:
        return f"{self.script_id}.{self.stop}" if self.stop else self.script_id

    def is_version_of(self, other: "Sheet") -> bool:
        """Whether the two are about the same scenes, however they word them."""
        ours, theirs = ((one.script_id, one.stop, [scene.title for scene in one.scenes]) for one in (self, other))
        return ours == theirs
