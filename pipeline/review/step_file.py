"""Writing labels into a conversation's file, and taking them back."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import cast

from rapidfuzz.distance import Postfix, Prefix

from wearbench.base.documents import as_stored
from wearbench.errors import InputError
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.scenarios.forms.conversation import Conversation
from wearbench.scenarios.forms.conversation_step import ConversationStep, WrittenStep
from wearbench.scenarios.forms.marked import without_quote
from wearbench.scenarios.loading import ScenarioSet, find_files
from wearbench.scenarios.step_editing import Changes, StepEditor

_Place = tuple[str, int]
"""A conversation, and a step's index in it."""


@dataclass(frozen=True)
class _Undo:
    path: Path
    patches: list[tuple[str, str]]
    """Each stretch of text as it became, and as it was."""
    before: WrittenStep
    after: WrittenStep


class StepFile:
    """It keeps no copy of the file, since a copy would outlast a line that is later made private."""

    def __init__(self, source: EditableSet) -> None:
        self.source = source
        self._undos: dict[str, list[_Undo]] = defaultdict(list)

    def change(
        self, unit: ConversationStep, changes: Changes, wanted: WrittenStep, tools: Sequence[Mapping[str, object]] = ()
    ) -> None:
        """Make these changes to a step, if it then reads back as `wanted`. The caller holds the set's lock."""
        for path in find_files(self.source.name):
            text, encoding = as_stored(path)
            conversation, index = place = self._place_of(unit)
            editor = StepEditor(text, path.suffix, encoding)
            if changed := editor.with_step(text, conversation, index, changes):
                versions = [text, changed]
                for tool in tools:
                    versions.append(editor.with_tool(versions[-1], conversation, tool))
                self._save(path, text.encode(encoding), versions[-1].encode(encoding), place, wanted)
                patches = [_patch(old, new) for old, new in pairwise(versions) if old != new]
                self._undos[unit.id].append(_Undo(path, patches[::-1], unit.written, wanted))
                return
        raise InputError(f"{self.source.name}: takes '{unit.id}' from another place. Change it in an editor.")

    def can_undo(self, unit: ConversationStep) -> bool:
        return bool(undos := self._undos[unit.id]) and version_of(undos[-1].after) == version_of(unit.written)

    def undo(self, unit: ConversationStep) -> None:
        """Put back the step's text, and take out any tool that came with its label."""
        if not self.can_undo(unit):
            raise InputError("This step has no change of this sitting's to undo.")
        undo = self._undos[unit.id][-1]
        text, encoding = as_stored(undo.path)
        before = text.encode(encoding)
        for new, old in undo.patches:
            if text.count(new) != 1:
                raise InputError(f"{undo.path}: has since changed around this step. Give it another label instead.")
            text = text.replace(new, old)
        self._save(undo.path, before, text.encode(encoding), self._place_of(unit), undo.before)
        self._undos[unit.id].pop()

    def forget_undos(self) -> None:
        self._undos.clear()

    def _place_of(self, unit: ConversationStep) -> _Place:
        """Raises InputError if an editor has changed the step since it was read."""
        name, steps = unit.spoken.step, _steps_in(self.source.read()[0])
        for (conversation, index), step in steps.items():
            if (conversation, step.id or str(index + 1), step) == (unit.script_id, name, unit.written):
                return conversation, index
        raise InputError(f"{self.source.name}: was being changed just now. Press again.")

    def _save(self, path: Path, before: bytes, after: bytes, place: _Place, wanted: WrittenStep) -> None:
        old = _steps_in(self.source.read()[0])

        def check(changed: ScenarioSet) -> None:
            new = _steps_in(changed)
            if place not in new:
                raise InputError(f"{changed.invalid[0].problem} Nothing was saved.")
            is_as_wanted = version_of(new.pop(place)) == version_of(wanted)
            if not is_as_wanted or any(at not in old or _unquoted(old[at]) != _unquoted(new[at]) for at in new):
                raise InputError(f"{path}: shares this step's values with another entry. Change it in an editor.")

        self.source.replace(path, before, after, check)


def version_of(step: WrittenStep) -> str:
    """A hash by which a page shows that it has seen the step as it is."""
    return hashlib.sha256(step.model_dump_json().encode()).hexdigest()[:20]


def conversations_in(scenarios: ScenarioSet) -> list[Conversation]:
    return cast(list[Conversation], scenarios.scenarios if scenarios.task.is_stepwise else [])


def _steps_in(scenarios: ScenarioSet) -> dict[_Place, WrittenStep]:
    return {(one.id, index): step for one in conversations_in(scenarios) for index, step in enumerate(one.written)}


def _unquoted(step: WrittenStep) -> WrittenStep:
    """A step as it reads once an earlier one is private."""
    return step.model_copy(update={"notes": without_quote(step.notes)})


def _patch(old: str, new: str) -> tuple[str, str]:
    """The stretch that differs, as it became and as it was, with enough around it to be found again."""
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    head = max(head - 1, 0)
    while new.count(new[head : len(new) - tail]) != 1:
        head, tail = (max(head - 16, 0), tail) if head else (0, max(tail - 16, 0))
    return new[head : len(new) - tail], old[head : len(old) - tail]
