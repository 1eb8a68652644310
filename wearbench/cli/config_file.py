"""Options from a file, as the defaults of a command's flags."""

from inspect import signature
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from wearbench.errors import InputError, did_you_mean
from wearbench.pipeline.config.settings import NOT_FROM_A_GRID, Setting


def apply_config(context: typer.Context, path: Path | None) -> Path | None:
    return path and _set_defaults(context, path)


def apply_grid(context: typer.Context, path: Path) -> Path:
    from wearbench.pipeline.config.values import is_grid_file

    return _set_defaults(context, path, also_known=NOT_FROM_A_GRID) if is_grid_file(Path(path)) else path


def _set_defaults(context: typer.Context, path: Path, also_known: tuple[str, ...] = ()) -> Path:
    """Make a file's values the command's defaults. One file can serve every command, so others' keys are skipped."""
    from wearbench.pipeline.config.values import checked, read_config

    commands = getattr(context.find_root().command, "commands", {}).values()
    known, own = {flag for command in commands for flag in _by_flag(command)}, _by_flag(context.command)
    context.default_map = {}
    for key, value in read_config(Path(path)).items():
        if key not in (*known, *also_known):
            hint = did_you_mean(key, [*known, *also_known]) or " Remove it."
            raise InputError(f"{path}: '{key}' is not an option.{hint}")
        if key not in also_known and key in own and value is not None:
            parameter = own[key]
            # Left to Typer, a bad value would be blamed on a flag that the user never typed.
            assert context.command.callback
            kind, option = get_args(signature(context.command.callback).parameters[parameter.name].annotation)
            value = checked(Annotated[kind, Setting("", option.min, option.max)], value, key, str(path))
            is_negated = f"--{key}" in parameter.secondary_opts
            value = not value if is_negated else value
            context.default_map[parameter.name] = value if parameter.multiple else str(value)
    return path


def _by_flag(command: Any) -> dict[str, Any]:
    flags = ((flag, one) for one in command.params for flag in (*one.opts, *one.secondary_opts))
    return {flag.removeprefix("--"): one for flag, one in flags if flag.startswith("--")}
