"""What each label changes in a step."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wearbench.base.schemas import validated
from wearbench.errors import InputError
from wearbench.scenarios.forms.conversation_step import WrittenStep
from wearbench.scenarios.forms.expect import Expect
from wearbench.scenarios.step_editing import Changes, Within

WRITTEN_BY = "written_by"
BY_A_PERSON: Changes = {"tags": Within({WRITTEN_BY: None})}
PRIVATE: Changes = {
    "private": True,
    **dict.fromkeys(("say", "scene", "notes", "expect", "do", "options", "results")),
    **BY_A_PERSON,
}
_ANSWERS = ("answer", "abstain", "calls", "silent")


def needs_label(step: WrittenStep) -> bool:
    return step.expect is None or WRITTEN_BY in step.tags


def expecting(keys: Mapping[str, Any], replaced: Iterable[str] = _ANSWERS) -> Changes:
    """A new answer in place of the old. The step's limits and its rubric stay, but silence has none to meet."""
    dropped = Expect.model_fields if keys.get("silent") else replaced
    return {"expect": Within(dict.fromkeys(dropped) | dict(keys)), **BY_A_PERSON}


def answers_in(typed: Sequence[str]) -> list[str]:
    if not (texts := list(dict.fromkeys(" ".join(one.split()) for one in typed if one.strip()))):
        raise InputError("Type an answer first.")
    return texts


def answering(step: WrittenStep, answers: Sequence[str]) -> Changes:
    """Typed answers. Where a step wanted both an answer and a call, it still wants the call."""
    texts, old = answers_in(answers), step.expect
    keeps_calls = old and (old.answer or step.results)
    return expecting({"answer": texts}, [key for key in _ANSWERS if not (keeps_calls and key == "calls")])


def saying(words: str) -> Changes:
    if not words.strip():
        raise InputError("A line cannot be empty. To keep it from every model and run, make the step private.")
    return {"say": " ".join(words.split())}


def spoken_by(step: WrittenStep, speaker: str) -> Changes:
    """Another speaker, without a draft's note that asks for this check."""
    is_checked = (step.notes or "").startswith("Sounds like someone else.")
    return {"speaker": None if speaker == "wearer" else speaker} | ({"notes": None} if is_checked else {})


def applied(step: WrittenStep, changes: Changes) -> WrittenStep:
    """The step as these changes leave it."""

    def apply(fields: Mapping[str, Any], changes: Changes) -> dict[str, Any]:
        new = {
            key: apply(fields.get(key) or {}, one.changes) or None if isinstance(one, Within) else one
            for key, one in changes.items()
        }
        return {key: value for key, value in {**fields, **new}.items() if value is not None}

    return validated(WrittenStep, apply(step.model_dump(exclude_defaults=True), changes), "The label")
