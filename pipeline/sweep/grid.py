"""A sweep's grid: its axes, and the runs that they make."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from wearbench.base.documents import as_path
from wearbench.base.schemas import InputSchema, invalid
from wearbench.cli.config import read_options
from wearbench.errors import InputError
from wearbench.pipeline.mode import Mode, Scene, Speech
from wearbench.pipeline.models.loading import check_model_name
from wearbench.pipeline.runner import Runner
from wearbench.pipeline.runs.planning import Work
from wearbench.pipeline.sweep.sweep import Cell
from wearbench.replay.takes.own_clips import Channels
from wearbench.terminal.output import warn

_ONE_OR_MORE = BeforeValidator(lambda given: given if isinstance(given, list) else [given])


def _read_mode(given: Any) -> tuple[Speech, Scene | None]:
    words = [given.get("speech"), given.get("scene")] if isinstance(given, dict) else re.split(r"[+/, ]+", str(given))
    speech, *scene = (str(word).lower() for word in words if word) if any(words) else [""]
    if speech not in list(Speech) or len(scene) > 1 or not set(scene) <= set(Scene):
        raise ValueError(f"is '{given}'. Write SPEECH+SCENE, such as script+text or whisper+frames")
    return Speech(speech), Scene(scene[0]) if scene else None


class Grid(InputSchema):
    scenarios: str
    models: Annotated[list[str], _ONE_OR_MORE] = Field(default_factory=list)
    modes: Annotated[list[Annotated[tuple[Speech, Scene | None], BeforeValidator(_read_mode)]], _ONE_OR_MORE] = Field(
        default=[(Speech.SCRIPT, None), (Speech.WHISPER, None)], min_length=1
    )
    conditions: Annotated[list[str], _ONE_OR_MORE] = Field(default_factory=list)
    recordings: Annotated[list[str], _ONE_OR_MORE] = Field(default_factory=list)
    channels: Annotated[list[Channels], _ONE_OR_MORE] = Field(default=["published"], min_length=1)


def read_grid(path: Path) -> Grid:
    try:
        grid = Grid.model_validate(
            {key: value for key, value in read_options(path).items() if key in Grid.model_fields}
        )
    except ValidationError as error:
        raise invalid(path, error, Grid) from error
    for model in grid.models:
        check_model_name(model)
    recordings = list(dict.fromkeys(beside(path, name) for name in grid.recordings))
    models = [model_beside(path, model) for model in grid.models]
    return grid.model_copy(
        update={"scenarios": beside(path, grid.scenarios), "recordings": recordings, "models": models}
    )


def beside(grid: Path, name: str) -> str:
    """A path in a grid starts from the grid's folder. What is not there may be a built-in name."""
    return as_path(grid.parent / name) if (grid.parent / name).exists() else name


def model_beside(grid: Path, name: str) -> str:
    """A `py:` file is looked for in the working folder, and then beside the grid."""
    provider, _, target = name.partition(":")
    file, _, attribute = target.rpartition(":")
    if provider != "py" or not file.endswith(".py") or not (there := grid.parent / file).is_file():
        return name
    if not Path(file).exists():
        return f"py:{there}:{attribute}"
    if not there.samefile(file):
        warn(f"{name}: is taken from the working folder, and not from {there}. Write its whole path to choose.")
    return name


def cells_of(grid: Grid, runner: Runner, out: Path) -> list[Cell]:
    """Model by model, so that a worker loads each once."""
    works = list(_works(grid, runner))
    models = list(dict.fromkeys(grid.models)) or [runner.settings.models.model]
    return [
        Cell(model, work, out / folder / name)
        for model, folder in zip(
            models, _folder_names([model.rpartition("/")[2] for model in models], models), strict=True
        )
        for name, work in works
    ]


def _works(grid: Grid, runner: Runner) -> Iterator[tuple[str, Work]]:
    usual = {Speech.SCRIPT: Scene.TEXT}
    modes: list[Mode] = list(
        dict.fromkeys(runner.mode(one, scene, usual.get(one, Scene.FRAMES)) for one, scene in grid.modes)
    )
    sources: list[tuple[str, Any, Channels | None]] = []
    if any(mode.needs_media for mode in modes):
        if grid.recordings:
            names = _folder_names([Path(name).resolve().name for name in grid.recordings], grid.recordings)
            sources = [
                (name, runner.takes_in([Path(path)]), None) for name, path in zip(names, grid.recordings, strict=True)
            ]
        elif runner.whole_set.is_voice:
            sources = [(channels, runner.own_takes(channels), channels) for channels in dict.fromkeys(grid.channels)]
        else:
            raise InputError(
                "The grid has modes that need media, and no 'recordings'. Add some, or list only script+text."
            )
    for mode in modes:
        if not mode.needs_media:
            yield f"{mode.speech}-{mode.scene}", runner.plan(mode)
        for name, takes, channels in sources if mode.needs_media else ():
            yield f"{mode.speech}-{mode.scene}-{name}", runner.plan(mode, takes, channels)


def _folder_names(short: Sequence[str], whole: Sequence[str]) -> list[str]:
    """Safe as file names, and told apart by a hash where they would be alike."""
    names = [re.sub(r"[^\w.]+", "-", name).strip("-.")[:80] for name in short]
    folded = [name.casefold() for name in names]
    return [
        name
        if name and folded.count(name.casefold()) == 1
        else f"{name}-{hashlib.sha256(one.encode()).hexdigest()[:6]}"
        for name, one in zip(names, whole, strict=True)
    ]
