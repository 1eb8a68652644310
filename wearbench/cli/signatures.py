"""Turning a command that takes config classes into one that Typer can read, with a flag for each of their fields."""

import inspect
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Annotated, Any, get_args

from typer import Option

from wearbench.base.encodings import stated_encoding
from wearbench.base.warning_log import collecting_warnings
from wearbench.pipeline.config.settings import Setting, flat_parameters, grouped
from wearbench.terminal.output import only_json_on_stdout


def as_command(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def call(**values: Any) -> None:
        printing = only_json_on_stdout() if values.get("as_json") else nullcontext()
        with collecting_warnings(), stated_encoding(values.get("encoding")), printing:
            command(**grouped(command, values))

    wanted = (one for one in flat_parameters(command) if one.name not in getattr(command, "left_out", ()))
    flat = [_as_option(one).replace(kind=one.KEYWORD_ONLY) for one in wanted]
    call.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return call


def leaving_out(*settings: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command no flag for these fields of its config classes, which mean nothing to it."""

    def mark(command: Callable[..., None]) -> Callable[..., None]:
        command.left_out = settings  # type: ignore[attr-defined]
        return command

    return mark


def _as_option(parameter: inspect.Parameter) -> inspect.Parameter:
    match get_args(parameter.annotation):
        case kind, Setting() as setting:
            # A switch that is off by default needs no --no- form.
            flags = [f"--{parameter.name.replace('_', '-')}"] if parameter.default is False else []
            option = Option(*flags, help=setting.help, min=setting.min, max=setting.max)
            return parameter.replace(annotation=Annotated[setting.typed_as or kind, option])
    return parameter
