"""A sweep's axes, as a grid file and the command's flags give them."""

import logging
import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from wearbench.base.documents import as_path
from wearbench.base.schemas import InputSchema, validated
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Scene, Speech
from wearbench.pipeline.config.model_options import ModelSpec
from wearbench.pipeline.config.settings import RunConfig, SweepConfig
from wearbench.pipeline.config.values import is_grid_file, read_config
from wearbench.pipeline.models.loading import check_model_name
from wearbench.pipeline.models.providers.server import address_of
from wearbench.replay.takes.own_clips import Channels

log = logging.getLogger(__name__)

_ONE_OR_MORE = BeforeValidator(lambda given: given if isinstance(given, list) else [given])


def _read_mode(given: Any) -> tuple[Speech, Scene | None]:
    words = [given.get("speech"), given.get("scene")] if isinstance(given, dict) else re.split(r"[+/, ]+", str(given))
    speech, *scene = (str(word).lower() for word in words if word) if any(words) else [""]
    if speech not in list(Speech) or len(scene) > 1 or not set(scene) <= set(Scene):
        raise ValueError(f"is '{given}'. Write SPEECH+SCENE, such as script+text or whisper+frames")
    return Speech(speech), Scene(scene[0]) if scene else None


def _as_flags(separator: str) -> BeforeValidator:
    """Reads a mapping as the values of a repeated flag, so that a file and a command line have one reader."""

    def as_typed(value: Any) -> str:
        if isinstance(value, dict):
            return ",".join(f"{key}={as_typed(one)}" for key, one in value.items())
        return ",".join(map(as_typed, value)) if isinstance(value, list) else "" if value is None else str(value)

    def read(given: Any) -> Any:
        if isinstance(given, dict):
            return [f"{key}{separator}{as_typed(value)}" for key, value in given.items()]
        return list(map(as_typed, given if isinstance(given, list) else [given]))

    return BeforeValidator(read)


class Grid(InputSchema):
    """The axes of a sweep. Its file may also hold any other option."""

    scenarios: str
    models: Annotated[list[str], _ONE_OR_MORE] = Field(default_factory=list)
    modes: Annotated[list[Annotated[tuple[Speech, Scene | None], BeforeValidator(_read_mode)]], _ONE_OR_MORE] = Field(
        default=[(Speech.SCRIPT, None), (Speech.WHISPER, None)], min_length=1
    )
    conditions: Annotated[list[str], _ONE_OR_MORE] = Field(default_factory=list)
    recordings: Annotated[list[str], _ONE_OR_MORE] = Field(default_factory=list)
    channels: Annotated[list[Channels], _ONE_OR_MORE] = Field(default=["published"], min_length=1)
    vary: Annotated[list[str], _as_flags("=")] = Field(default_factory=list)
    settings: Annotated[list[str], _as_flags(":")] = Field(default_factory=list)


def read_axes(path: Path, flags: SweepConfig, config: RunConfig) -> tuple[Grid, RunConfig]:
    """The axes of a grid file or of one recording, and the configuration with its files found. Flags come first."""
    given: dict[str, Any] = {"scenarios": flags.scenarios, "vary": flags.vary, "settings": flags.setting}
    if flags.speech or flags.scene or not is_grid_file(path):
        given["modes"] = [(flags.speech or Speech.WHISPER, flags.scene)]
    given = {key: value for key, value in given.items() if value}
    if is_grid_file(path):
        grid, config = _read_grid(path, flags.scenarios), _found_beside(path, config)
    elif flags.scenarios:
        grid = Grid(scenarios=flags.scenarios, recordings=[as_path(path)])
    else:
        raise InputError(
            f"{path}: is a recording, so the sweep needs its script. Add --scenarios, or pass a grid file."
        )
    trials = replace(config.trials, condition=config.trials.condition or grid.conditions)
    models = list(dict.fromkeys(grid.models)) or [_name_of(config.models.model)]
    if config.models.api_key_env and len({address_of(one, config.models.base_url) for one in models} - {None}) > 1:
        raise InputError(
            f"{path}: has models of several vendors, and --api-key-env would give them all one key. "
            "Set each vendor's own variable."
        )
    for judge in filter(None, (config.models.judge, trials.second_judge)):
        _name_of(judge)
    return grid.model_copy(update={**given, "models": models}), replace(config, trials=trials)


def _read_grid(path: Path, scenarios: str | None) -> Grid:
    axes = {key: value for key, value in read_config(path).items() if key in Grid.model_fields}
    grid = validated(Grid, axes | ({"scenarios": scenarios} if scenarios else {}), path)
    for model in grid.models:
        check_model_name(model)
    recordings = list(dict.fromkeys(beside(path, name) for name in grid.recordings))
    models = [_model_beside(path, model) for model in grid.models]
    found = {"scenarios": beside(path, grid.scenarios), "recordings": recordings, "models": models}
    return grid.model_copy(update=found)


def _found_beside(path: Path, config: RunConfig) -> RunConfig:
    judges = config.models.judge, config.trials.second_judge
    judge, second_judge = (one and _model_beside(path, one) for one in judges)
    return replace(
        config,
        models=replace(config.models, model=_model_beside(path, config.models.model), judge=judge),
        trials=replace(config.trials, second_judge=second_judge),
        device=config.device and beside(path, config.device),
    )


def _name_of(model: ModelSpec) -> str:
    if not isinstance(model, str):
        raise InputError("A sweep's workers load their own models and judges. Name yours as py:module:object.")
    return model


def beside(grid: Path, name: str) -> str:
    """The path from the grid's folder, if it exists there, and otherwise the name, which may be a built-in one."""
    return as_path(grid.parent / name) if (grid.parent / name).exists() else name


def _model_beside(grid: Path, model: ModelSpec) -> str:
    """A model's name with any `py:` file in it found: in the working folder, or else beside the grid."""
    name = _name_of(model)
    provider, _, target = name.partition(":")
    file, _, attribute = target.rpartition(":")
    if provider != "py" or not file.endswith(".py") or not (there := grid.parent / file).is_file():
        return name
    if not Path(file).exists():
        return f"py:{there}:{attribute}"
    if not there.samefile(file):
        log.warning("%s: is taken from the working folder, and not from %s. Write its whole path.", name, there)
    return name
