"""Writing labels into a conversation's file, and taking them back."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import cast

from rapidfuzz.distance import Postfix, Prefix

from wearbench.base.documents import as_stored
from wearbench.base.schemas import validated
from wearbench.errors import InputError
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.scenarios.forms.conversation import Conversation
from wearbench.scenarios.forms.conversation_step import ConversationStep, WrittenStep
from wearbench.scenarios.forms.marked import without_quote
from wearbench.scenarios.loading import ScenarioSet, find_files
from wearbench.scenarios.step_editing import Changes, StepEditor

_Place = tuple[str, str]
"""A conversation, and a step's name in it."""
_Edit = Callable[[StepEditor, str], list[str]]
"""Gives a file's text after each of some changes, or nothing if the steps are in another file."""


@dataclass(frozen=True)
class _Undo:
    path: Path
    patches: list[tuple[str, str]]
    """Each stretch of text as it became, and as it was."""
    before: WrittenStep | None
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
        place, index = self._place_of(unit)

        def edit(editor: StepEditor, text: str) -> list[str]:
            versions = list(filter(None, [editor.with_step(text, unit.script_id, index, changes)]))
            for tool in tools if versions else ():
                versions.append(editor.with_tool(versions[-1], unit.script_id, tool))
            return versions

        self._apply(edit, place, unit.written, wanted, unit.id)

    def add(self, conversation: Conversation, index: int, fields: Mapping[str, object]) -> None:
        """Put a new step, which has an id, at this index."""
        step, name = validated(WrittenStep, fields, "The window"), str(fields["id"])

        def edit(editor: StepEditor, text: str) -> list[str]:
            named = _with_ids(editor, text, conversation, index)
            return list(filter(None, [named and editor.with_new_step(named, conversation.id, index, fields)]))

        self._apply(edit, (conversation.id, name), None, step, f"{conversation.id}.{name}")

    def move(
        self,
        unit: ConversationStep,
        conversation: Conversation,
        new_index: int | None,
        changes: Changes,
        wanted: WrittenStep | None,
    ) -> None:
        """Change a step and put it at another index, or with none, delete it."""
        place, index = self._place_of(unit)

        def edit(editor: StepEditor, text: str) -> list[str]:
            changed = editor.with_step(text, conversation.id, index, changes)
            if changed and new_index != index:
                named = _with_ids(editor, changed, conversation, index if new_index is None else min(index, new_index))
                changed = named and editor.with_step_at(named, conversation.id, index, new_index)
            return list(filter(None, [changed]))

        self._apply(edit, place, unit.written, wanted, unit.id)

    def _apply(
        self, edit: _Edit, place: _Place, before: WrittenStep | None, wanted: WrittenStep | None, step_id: str
    ) -> None:
        for path in find_files(self.source.name):
            text, encoding = as_stored(path)
            if versions := edit(StepEditor(text, path.suffix, encoding), text):
                self._save(path, text.encode(encoding), versions[-1].encode(encoding), place, wanted)
                if wanted:
                    patches = [_patch(old, new) for old, new in pairwise([text, *versions]) if old != new]
                    self._undos[step_id].append(_Undo(path, patches[::-1], before, wanted))
                else:
                    self._undos.pop(step_id, None)
                return
        raise InputError(f"{self.source.name}: takes '{step_id}' from another place. Change it in an editor.")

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
        self._save(undo.path, before, text.encode(encoding), self._place_of(unit)[0], undo.before)
        self._undos[unit.id].pop()

    def forget_undos(self) -> None:
        self._undos.clear()

    def _place_of(self, unit: ConversationStep) -> tuple[_Place, int]:
        """Its place and its index. Raises InputError if an editor has changed the step since it was read."""
        for one in conversations_in(self.source.read()[0]):
            for index, (name, step) in enumerate(one.named_steps):
                if (one.id, name, step) == (unit.script_id, unit.spoken.step, unit.written):
                    return (one.id, name), index
        raise InputError(f"{self.source.name}: was being changed just now. Press again.")

    def _save(self, path: Path, before: bytes, after: bytes, place: _Place, wanted: WrittenStep | None) -> None:
        old = _steps_in(self.source.read()[0])

        def check(changed: ScenarioSet) -> None:
            new = _steps_in(changed)
            if all(conversation != place[0] for conversation, _ in new):
                raise InputError(f"{changed.invalid[0].problem} Nothing was saved.")
            got = new.pop(place, None)
            is_as_wanted = (got and version_of(got)) == (wanted and version_of(wanted))
            if not is_as_wanted or any(at not in old or _unquoted(old[at]) != _unquoted(new[at]) for at in new):
                raise InputError(f"{path}: shares this step's values with another entry. Change it in an editor.")

        self.source.replace(path, before, after, check)


def version_of(step: WrittenStep) -> str:
    """A hash by which a page shows that it has seen the step as it is."""
    return hashlib.sha256(step.model_dump_json(exclude={"id"}).encode()).hexdigest()[:20]


def conversations_in(scenarios: ScenarioSet) -> list[Conversation]:
    return cast(list[Conversation], scenarios.scenarios if scenarios.task.is_stepwise else [])


def _steps_in(scenarios: ScenarioSet) -> dict[_Place, WrittenStep]:
    return {(one.id, name): step for one in conversations_in(scenarios) for name, step in one.named_steps}


def _with_ids(editor: StepEditor, text: str, conversation: Conversation, start: int) -> str | None:
    """The text in which the steps from this index on keep their names, though they go by their numbers."""
    named: str | None = text
    for index, (name, step) in enumerate(conversation.named_steps):
        if named and index >= start and not step.id:
            named = editor.with_step(named, conversation.id, index, {"id": name})
    return named


def _unquoted(step: WrittenStep) -> WrittenStep:
    """A step as it reads once an earlier one is private, whether or not its name is written out."""
    return step.model_copy(update={"id": None, "notes": without_quote(step.notes)})


def _patch(old: str, new: str) -> tuple[str, str]:
    """The stretch that differs, as it became and as it was, with enough around it to be found again."""
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    head = max(head - 1, 0)
    while new.count(new[head : len(new) - tail]) != 1:
        head, tail = (max(head - 16, 0), tail) if head else (0, max(tail - 16, 0))
    return new[head : len(new) - tail], old[head : len(old) - tail]
