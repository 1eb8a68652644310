"""The YAML of drafted conversations, laid out for a person to label."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

from wearbench.replay.align.heard_lines import HeardLine
from wearbench.scenarios.schema import MAX_LINE

_HEADER = """\
# A draft. Each step is a line that was heard, in Whisper's words. A step is scored once it has an 'expect'.
# Label the steps with `wearbench review`, or here. Give a step 'private: true' to keep it from models, runs and caches.
"""
_MODEL_WRITTEN = """\
# The scenes and expectations of steps with the tag 'written_by' are model-written. A wrong one makes a wrong score.
"""
_SCENES_MODEL_WRITTEN = """\
# Steps with the tag 'scene_by' have a model-written scene. Their other labels come from the wearer's marks.
"""
_ANOTHERS = "Sounds like someone else. Check it."


@dataclass
class DraftedStep:
    id: str
    line: HeardLine
    say: str
    labels: dict[str, Any] = field(default_factory=dict)
    """Any further keys, such as a proposed scene."""
    is_marked: bool = False
    """Whether the wearer marked a reply to it, which leaves a model no answer to propose."""


def conversation_yaml(conversations: Sequence[tuple[Mapping[str, Any], Sequence[DraftedStep]]]) -> str:
    tags = {tag for _, steps in conversations for step in steps for tag in step.labels.get("tags", ())}
    parts = [_HEADER, _MODEL_WRITTEN * ("written_by" in tags), _SCENES_MODEL_WRITTEN * ("scene_by" in tags)]
    parts.append("scenarios:\n")
    for fields, steps in conversations:
        parts += [_item(fields, indent=2), "    steps:\n", *(_item(_fields_of(step), indent=6) for step in steps)]
    return "".join(parts)


def _fields_of(step: DraftedStep) -> dict[str, Any]:
    fields = {"id": step.id, "at": list(step.line.span_s), "say": step.say[:MAX_LINE]}
    if not step.line.is_anothers:
        return fields | step.labels
    notes = " ".join(filter(None, [step.labels.get("notes"), _ANOTHERS]))
    return fields | {"speaker": "bystander"} | step.labels | {"notes": notes}


def _item(fields: Mapping[str, Any], indent: int) -> str:
    """A list's item with a key on each line, so that a later change to one key is a change to one line."""
    lines = [f"{key}: {_inline(value)}" for key, value in fields.items()]
    return textwrap.indent("- " + "\n  ".join(lines) + "\n", " " * indent, lambda _: True)


def _inline(value: object) -> str:
    listed = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=2**31)
    return listed.strip()[1:-1]
