"""Options from a file."""

import json
from enum import EnumType
from pathlib import Path
from typing import Any, get_args

import typer

from wearbench.errors import InputError, did_you_mean


def read_options(path: Path) -> dict[str, Any]:
    from wearbench.base.documents import read_document

    values = read_document(path) or {}
    if not isinstance(values, dict):
        raise InputError(f"{path}: must map option names to values, such as 'device: aria-gen1'.")
    plain = {str(key).strip().lower().replace("_", "-"): value for key, value in values.items()}
    if len(plain) < len(values):
        raise InputError(f"{path}: gives one option twice, spelt in two ways. Keep one.")
    return plain


def apply_config(context: typer.Context, path: Path | None) -> Path | None:
    if path:
        take_as_defaults(context, path, read_options(path))
    return path


def take_as_defaults(
    context: typer.Context, path: Path, values: dict[str, Any], also_known: tuple[str, ...] = ()
) -> None:
    """One file can serve every command, so others' keys are passed over."""
    from wearbench.base.documents import typed

    commands = getattr(context.find_root().command, "commands", {}).values()
    known, own = {flag for command in commands for flag in _by_flag(command)}, _by_flag(context.command)
    context.default_map = {}
    for key, value in values.items():
        if key not in (*known, *also_known):
            hint = did_you_mean(key, [*known, *also_known]) or " Remove it."
            raise InputError(f"{path}: '{key}' is not an option.{hint}")
        if key in also_known or key not in own or value is None:
            continue
        parameter = own[key]
        if isinstance(value, dict) and key == "map":
            value = [f"{theirs}={ours}" for theirs, ours in value.items()]
        if isinstance(value, dict) and key == "model-option":
            value = [f"{name}={json.dumps(typed(one))}" for name, one in value.items()]
        listed = value if isinstance(value, list) and parameter.multiple else [value]
        if any(isinstance(one, list | dict) for one in listed):
            raise InputError(f"{path}: '{key}' takes one value, not a list or a mapping.")
        if parameter.multiple:
            context.default_map[parameter.name] = list(map(str, listed))
        else:
            kind = get_args(context.command.callback.__annotations__[parameter.name])[0]
            checked = _checked(kind, str(value), f"{path}: '{key}'")
            context.default_map[parameter.name] = str(
                not checked if f"--{key}" in parameter.secondary_opts else checked
            )


def _by_flag(command: Any) -> dict[str, Any]:
    flags = ((flag, one) for one in command.params for flag in (*one.opts, *one.secondary_opts))
    return {flag.removeprefix("--"): one for flag, one in flags if flag.startswith("--")}


def _checked(kind: Any, text: str, place: str) -> object:
    """Left to Typer, a bad value would be blamed on a flag that the user never typed."""
    from pydantic import TypeAdapter, ValidationError

    is_choice = any(isinstance(one, EnumType) for one in (kind, *get_args(kind)))
    try:
        return TypeAdapter(kind).validate_python(text.lower() if is_choice else text)
    except ValidationError as error:
        raise InputError(f"{place} cannot be '{text}'. {error.errors()[0]['msg']}.") from error
