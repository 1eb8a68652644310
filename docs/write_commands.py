"""Prints commands.md from the command line's own help. `make commands` writes it."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from typing import Any, Literal, get_args, get_origin

import typer

from wearbench.cli.app import app

SHARED_BY = 3
"""An option that so many commands have alike is listed once."""
OPENING = """# Commands

`make commands` writes this page from the commands' own help. Options that several commands take are listed once, under
[Shared options](#shared-options)."""


def page() -> str:
    commands = typer.main.get_command(app).commands
    rows = {name: [_row(command, one) for one in command.params] for name, command in commands.items()}
    owners = defaultdict(list)
    for name, own in rows.items():
        for row in own:
            owners[row].append(name)
    shared = {row: names for row, names in owners.items() if len(names) >= SHARED_BY and row.startswith("| `--")}
    parts = [OPENING]
    for name, command in commands.items():
        parts += [
            f"## {name}",
            inspect.cleandoc(command.help),
            _table([row for row in rows[name] if row not in shared]),
        ]
        if flags := [re.match(r"\| (`.*?`)", row)[1] for row in rows[name] if row in shared]:
            parts.append(f"Shared options: {', '.join(flags)}.")
    parts.append("## Shared options")
    for names in sorted({tuple(names) for names in shared.values()}, key=lambda names: (-len(names), names)):
        parts += [f"### For {', '.join(names)}", _table([row for row in shared if tuple(shared[row]) == names])]
    return "\n\n".join(filter(None, parts))


def _table(rows: list[str]) -> str:
    return "\n".join(["| Argument | Meaning | Default |", "|---|---|---|", *rows]) if rows else ""


def _row(command: Any, parameter: Any) -> str:
    declared = inspect.signature(command.callback).parameters[parameter.name]
    flags = [*parameter.opts, *parameter.secondary_opts]
    meaning, _, default = (parameter.help or "").removesuffix("]").partition("[default: ")
    if choices := [f"`{one}`" for one in _choices(declared.annotation)]:
        meaning = f"{meaning.strip()} One of {', '.join(choices)}."
    if declared.default is declared.empty:
        default = "required"
    elif isinstance(declared.default, bool):
        default = default or ("on" if declared.default else "off")
    elif declared.default not in (None, ""):
        default = default or f"`{getattr(declared.default, 'value', declared.default)}`"
    name = ", ".join(f"`{flag if flag.startswith('-') else flag.upper()}`" for flag in flags)
    return "| " + " | ".join(cell.strip().replace("|", r"\|") for cell in (name, meaning, default)) + " |"


def _choices(annotation: object) -> Iterator[str]:
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif isinstance(annotation, type) and issubclass(annotation, Enum):
        yield from (one.value for one in annotation)
    else:
        for inner in get_args(annotation):
            yield from _choices(inner)


if __name__ == "__main__":
    print(page())
