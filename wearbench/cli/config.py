"""Options from a file."""

from pathlib import Path
from typing import Any

import typer

from wearbench.errors import InputError, did_you_mean


def read_options(path: Path) -> dict[str, Any]:
    from wearbench.errors.documents import read_document

    values = read_document(path) or {}
    if not isinstance(values, dict):
        raise InputError(f"{path}: must map option names to values, such as 'device: aria-gen1'.")
    plain = {str(key).strip().lower().replace("_", "-"): value for key, value in values.items()}
    if len(plain) < len(values):
        raise InputError(f"{path}: gives one option twice, spelt in two ways. Keep one.")
    return plain


def apply_config(context: typer.Context, path: Path | None) -> None:
    if path:
        take_as_defaults(context, path, read_options(path))


def take_as_defaults(
    context: typer.Context, path: Path, values: dict[str, Any], also_known: tuple[str, ...] = ()
) -> None:
    """One file can serve every command, so others' keys are passed over."""
    commands = getattr(context.find_root().command, "commands", {}).values()
    known = {name: one for command in (*commands, context.command) for name, one in _by_flag(command).items()}
    context.default_map = {}
    for key, value in values.items():
        if key in also_known or value is None:
            continue
        if (parameter := known.get(key)) is None:
            raise InputError(
                f"{path}: '{key}' is not an option.{did_you_mean(key, [*known, *also_known]) or ' Remove it.'}"
            )
        if isinstance(value, dict) and key == "map":
            value = [f"{theirs}={ours}" for theirs, ours in value.items()]
        listed = value if isinstance(value, list) and parameter.multiple else [value]
        if any(isinstance(one, list | dict) for one in listed):
            raise InputError(f"{path}: '{key}' takes one value, not a list or a mapping.")
        texts = [_checked(context, parameter, str(one), f"{path}: '{key}'") for one in listed]
        if f"--{key}" in parameter.secondary_opts:
            texts = [str(not parameter.type.convert(texts[0], parameter, context))]
        context.default_map[parameter.name] = texts if parameter.multiple else texts[0]


def _by_flag(command: Any) -> dict[str, Any]:
    flags = ((flag, one) for one in command.params for flag in (*one.opts, *one.secondary_opts))
    return {flag.removeprefix("--"): one for flag, one in flags if flag.startswith("--")}


def _checked(context: typer.Context, parameter: Any, text: str, place: str) -> str:
    """Left to Typer, a bad value would be blamed on a flag that the user never typed."""
    text = text.lower() if hasattr(parameter.type, "choices") else text
    try:
        parameter.type.convert(text, parameter, context)
    except (typer.BadParameter, ValueError) as error:
        raise InputError(f"{place} cannot be used: {getattr(error, 'message', error)} Correct it.") from error
    return text
