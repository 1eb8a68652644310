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
from wearbench.scenarios.editing import Place, Value
from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.forms.walk import Walk
from wearbench.scenarios.lint import check
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Cue, View

MAX_FRAMES = 3
"""For one scene."""
_TURNS = {"before": 0, "turn_1": 1, "turn_2": 2}
_TITLES = {"before": "Before", "turn_1": "Turn 1", "turn_2": "Turn 2"}


@dataclass(frozen=True)
class DoubtfulFrame:
    jpeg: bytes
    doubt: str


@dataclass(frozen=True)
class SheetScene:
    title: str
    view: View
    fields: dict[str, Place]
    """Where its description stands in the file, and any key that is about it, by the names that the page gives."""


@dataclass(frozen=True)
class Sheet:
    """What is corrected in one go: a scenario, or one stop of a walk, which stands in up to four scenarios."""

    script: ContextScenario | Walk
    stop: str | None
    scenes: list[SheetScene]
    values: dict[str, Value]

    @property
    def id(self) -> str:
        return f"{self.script.id}.{self.stop}" if self.stop else self.script.id

    def shown_in(self, scenario: ContextScenario) -> dict[int, Cue]:
        """Which of its scenes a run's scenario has, with their cues there."""
        if self.stop and scenario.leg and scenario.leg.walk == self.script.id:
            cue = {scenario.leg.earlier: "turn_1", scenario.leg.stop: "turn_2"}.get(self.stop)
            return {0: cue} if cue else {}
        is_same = not self.stop and scenario.id == self.id and list(scenario.views) == list(self.script.views)
        return dict(enumerate(scenario.views)) if is_same else {}


def sheets_of(scenarios: ScenarioSet) -> Iterator[Sheet]:
    for script in scenarios.scripts:
        if isinstance(script, Walk):
            for stop in script.stops:
                fields: dict[str, Place] = {name: ("stops", stop.id, name) for name in ("scene", "key")}
                yield Sheet(script, stop.id, [SheetScene("", stop, fields)], {"scene": stop.scene, "key": stop.key})
        elif isinstance(script, ContextScenario):
            yield _scenario_sheet(script)


def _scenario_sheet(scenario: ContextScenario) -> Sheet:
    scenes = {cue: SheetScene(_TITLES[cue], view, {cue: (cue, "scene")}) for cue, view in scenario.views.items()}
    for label in scenario.key_words:
        scenes[scenario.keyed_views.get(label, "turn_2")].fields[label] = ("key", label)
    values: dict[str, Value] = {cue: view.scene for cue, view in scenario.views.items()}
    return Sheet(scenario, None, list(scenes.values()), values | scenario.key_words)


def findings(sheet: Sheet, scenarios: ScenarioSet) -> list[str]:
    """What `check` says of a sheet's wording."""
    entries = sheet.script.scenarios if isinstance(sheet.script, Walk) else [sheet.script]
    return [one.message for one in check(replace(scenarios, entries=tuple(entries))) if one.scenario_id == sheet.id]


def was_run_otherwise(sheet: Sheet, runs: Sequence[Run]) -> bool:
    """Whether a run holds other descriptions or keys than the sheet does."""
    for scenario in (one for run in runs for one in run.scenarios.values() if isinstance(one, ContextScenario)):
        if cues := sheet.shown_in(scenario):
            held = _scenario_sheet(scenario).values
            if sheet.stop:
                held = {"scene": held[cues[0]], "key": held["prior" if cues[0] == "turn_1" else "current"]}
            if held != sheet.values:
                return True
    return False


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
            shown.append(_own_picture(scene.view, folder))
    return shown


def _sent_frames(sheet: Sheet, index: int, runs: Sequence[Run]) -> Iterator[tuple[Path, str | None]]:
    """Each frame that a model got for one of a sheet's scenes, and why it may not show that scene as it was."""
    for run in (one for one in runs if one.manifest.control is not Control.SWAPPED_FRAMES):
        for trial in run.trials:
            scenario = run.scenarios.get(trial.slot.scenario_id)
            if not (isinstance(scenario, ContextScenario) and (cue := sheet.shown_in(scenario).get(index))):
                continue
            if (exchange := trial.exchange(_TURNS[cue])) and exchange.frames:
                name = Path(exchange.frames[-1].file).name  # The newest: earlier ones may show the last scene.
                is_moved = scenario.views[cue].at != sheet.scenes[index].view.at
                yield run.folder / "media" / name, _doubt(exchange, trial, run, is_moved)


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


def _own_picture(view: View, folder: Path) -> list[bytes | str]:
    if view.picture is None:
        return ["There is no frame of this scene. Review it with a run that was replayed from its footage."]
    try:
        file = view.picture.file
        return [read_still(folder / file) if file else encode_jpeg(load_picture(view.picture, folder))]
    except InputError as error:
        return [str(error)]
