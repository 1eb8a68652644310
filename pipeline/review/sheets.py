"""The descriptions and keys that can be corrected, and the frames to hold them against."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wearbench.device.images import encode_jpeg, read_still
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Control
from wearbench.pipeline.runs.misfits import OUT_OF_STEP
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.replay.simulator.camera import load_picture
from wearbench.scenarios.lint import check
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import View
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.sheet import Sheet

MAX_FRAMES = 3
"""For one scene."""


@dataclass(frozen=True)
class DoubtfulFrame:
    jpeg: bytes
    doubt: str


def sheets_of(scenarios: ScenarioSet) -> Iterator[Sheet]:
    return (sheet for script in scenarios.scripts for sheet in script.sheets)


def script_of(sheet: Sheet, scenarios: ScenarioSet) -> Scenario:
    return next(script for script in scenarios.scripts if script.id == sheet.script_id)


def findings(sheet: Sheet, scenarios: ScenarioSet) -> list[str]:
    """What `check` says of a sheet's wording."""
    alone = replace(scenarios, entries=tuple(script_of(sheet, scenarios).scenarios))
    return [one.message for one in check(alone) if one.scenario_id == sheet.id]


def was_run_otherwise(sheet: Sheet, runs: Sequence[Run]) -> bool:
    """Whether a run holds other descriptions or keys than the sheet does."""
    return any(held.values != sheet.values for run in runs for held in _as_held(sheet, run).values())


def _as_held(sheet: Sheet, run: Run) -> dict[str, Sheet]:
    """The sheet as each of a run's units that shows it has it."""
    return {name: one for name, unit in run.scenarios.items() for one in unit.shown_sheets if one.is_version_of(sheet)}


def frames_of(sheet: Sheet, runs: Sequence[Run], folder: Path) -> list[Sequence[bytes | DoubtfulFrame | str]]:
    """For each scene, the runs' sound frames of it, or else its own picture, or else frames that are in doubt.

    A text in place of a JPEG says why there is none.
    """
    shown: list[Sequence[bytes | DoubtfulFrame | str]] = []
    for index, scene in enumerate(sheet.scenes):
        found = list(_sent_frames(sheet, index, runs))
        paths = {path.name: path for path, _ in found}
        doubts = {path.name: doubt for path, doubt in found if doubt}
        if sound := [path for name, path in paths.items() if name not in doubts]:
            shown.append(list(map(_stored, sound[:MAX_FRAMES])))
        elif doubts and scene.view.picture is None:
            name, doubt = next(iter(doubts.items()))
            shown.append([DoubtfulFrame(jpeg, doubt) if isinstance(jpeg := _stored(paths[name]), bytes) else jpeg])
        else:
            shown.append(own_picture(scene.view, folder))
    return shown


def _sent_frames(sheet: Sheet, index: int, runs: Sequence[Run]) -> Iterator[tuple[Path, str | None]]:
    """Each frame that a model got for one of a sheet's scenes, and why it may not show that scene as it was."""
    for run in (one for one in runs if one.manifest.control is not Control.SWAPPED_FRAMES):
        held = _as_held(sheet, run)
        for trial in (one for one in run.trials if one.slot.scenario_id in held):
            scene, unit = held[trial.slot.scenario_id].scenes[index], run.scenarios[trial.slot.scenario_id]
            turn = next(step.turn for step in unit.steps if step.view == scene.cue)
            if (exchange := trial.exchange(turn)) and exchange.frames:
                name = Path(exchange.frames[-1].file).name  # The newest: earlier ones may show the last scene.
                is_moved = scene.view.at != sheet.scenes[index].view.at
                yield run.folder / "media" / name, _doubt(exchange, trial, run, is_moved)


def frame_of_step(unit: Scenario, runs: Sequence[Run]) -> bytes | str | None:
    """The best frame that any run has of a step, so that it tells nothing of the run that a reply is from."""
    found = [
        (bool(_doubt(exchange, trial, run, is_moved=False)), Path(exchange.frames[-1].file).name, run.folder)
        for run in runs
        if run.manifest.control is not Control.SWAPPED_FRAMES
        for trial in run.trials
        if trial.slot.scenario_id == unit.id and run.scenarios[unit.id].identity == unit.identity
        for exchange in trial.exchanges
        if exchange.frames
    ]
    return next((stored_frame(folder, name) for _, name, folder in sorted(found)), None)


def sent_frames(trial: Trial, run: Run) -> list[bytes | DoubtfulFrame | str]:
    """The frames that a model got in a trial, with any doubt about them."""
    shown: list[bytes | DoubtfulFrame | str] = []
    for exchange in (one for one in trial.exchanges if one.frames):
        doubt = _doubt(exchange, trial, run, is_moved=False)
        for jpeg in (stored_frame(run.folder, frame.file) for frame in exchange.frames[-MAX_FRAMES:]):
            shown.append(DoubtfulFrame(jpeg, doubt) if doubt and isinstance(jpeg, bytes) else jpeg)
    return shown


def stored_frame(folder: Path, name: str) -> bytes | str:
    return _stored(folder / "media" / Path(name).name)


def _doubt(exchange: Exchange, trial: Trial, run: Run, is_moved: bool) -> str | None:
    if (trial.cause or "").startswith(OUT_OF_STEP):
        return f"{OUT_OF_STEP}, so this frame may show another stop."
    if stale_s := exchange.frames[-1].stale_s:
        return f"This frame is stale, by {stale_s:.1f} s. It may show an earlier scene."
    if any(heard.video_lost_s for heard in exchange.heard):
        return "The video dropped here. This frame may show an earlier scene."
    if is_moved:
        return "This frame is from another 'at' time than the file now has. It may show another scene."
    if (degradation := run.manifest.degradation) and degradation.changes_frames:
        return (
            f"This frame was degraded by {degradation.without_sound()}. It may lack detail, or show an earlier scene."
        )
    return None


def _stored(path: Path) -> bytes | str:
    try:
        return read_still(path)
    except InputError:
        return "A frame is missing from its run, or is damaged."


def own_picture(view: View, folder: Path) -> list[bytes | str]:
    if view.picture is None:
        return ["There is no frame of this scene. Review it with a run that was replayed from its footage."]
    try:
        file = view.picture.file
        return [read_still(folder / file) if file else encode_jpeg(load_picture(view.picture, folder))]
    except InputError as error:
        return [str(error)]
