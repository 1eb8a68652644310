"""Giving a function of the Python API every setting of its config classes as a keyword."""

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_origin

from wearbench.base import process_state
from wearbench.base.cores import shorten_spinning
from wearbench.base.encodings import stated_encoding
from wearbench.base.warning_log import collecting_warnings
from wearbench.errors import InputError, did_you_mean
from wearbench.pipeline.config import settings as config
from wearbench.pipeline.config.values import checked, is_grid_file, read_config
from wearbench.pipeline.running.progress import no_progress
from wearbench.terminal import output

_Returned = TypeVar("_Returned")
_CONFIG = inspect.Parameter("config", inspect.Parameter.KEYWORD_ONLY, default=None)
_GROUPS = (config.RunConfig, config.LiveConfig, config.SweepConfig, config.WorkerConfig)
# A file of options can serve every command, so the keys of others are passed over.
_OF_OTHERS = {"out", "json", "speech", "scene", "realtime", "corrections", *config.GRID_AXES}
_OF_OTHERS |= {one.name for group in _GROUPS for one in config.flat_parameters(group)}


def with_keywords(
    leaving_out: Collection[str] = (), config_from: str = "config", **defaults: object
) -> Callable[[Callable[..., _Returned]], Callable[..., _Returned]]:
    """A decorator that flattens, checks and fills in settings, and leaves the caller's process as it was."""

    def as_keyword(parameter: inspect.Parameter) -> inspect.Parameter:
        return parameter.replace(kind=parameter.KEYWORD_ONLY, default=defaults.get(parameter.name, parameter.default))

    def decorate(function: Callable[..., _Returned]) -> Callable[..., _Returned]:
        parameters = [one for one in config.flat_parameters(function) if one.name not in leaving_out]
        flat = [one if one.default is one.empty else as_keyword(one) for one in parameters]
        signature = inspect.Signature([*flat, _CONFIG] if config_from == "config" else flat)

        @wraps(function)
        def call(*arguments: object, **keywords: object) -> _Returned:
            given = signature.bind(*arguments, **keywords).arguments
            path = given.get(config_from)
            is_grid = config_from == "grid"
            options = {
                name: one
                for name, one in signature.parameters.items()
                if not (is_grid and name in config.NOT_FROM_A_GRID)
            }
            has_options = path and (not is_grid or is_grid_file(Path(path)))
            values = {**defaults, **(_from_file(Path(path), options) if path and has_options else {})}
            for name, value in given.items():
                annotation = signature.parameters[name].annotation
                values[name] = checked(annotation, value, name) if get_origin(annotation) is Annotated else value
            with process_state.restored(), collecting_warnings(), stated_encoding(values.get("encoding")):
                shorten_spinning()
                if (progress := values.get("progress")) is True:
                    output.show_log()
                values["progress"] = output.progress if progress is True else progress or no_progress
                return function(**config.grouped(function, values))

        call.__signature__ = signature  # type: ignore[attr-defined]
        return call

    return decorate


def _from_file(path: Path, parameters: Mapping[str, inspect.Parameter]) -> dict[str, Any]:
    values, settings = {}, {name: one for name, one in parameters.items() if get_origin(one.annotation) is Annotated}
    for key, value in read_config(path).items():
        name = key.removeprefix("no-").replace("-", "_")
        if name in settings and value is not None:
            value = checked(settings[name].annotation, value, key, str(path))
            values[name] = not value if key.startswith("no-") else value
        elif name not in _OF_OTHERS:
            raise InputError(f"{path}: '{key}' is not an option.{did_you_mean(name, _OF_OTHERS) or ' Remove it.'}")
    return values
