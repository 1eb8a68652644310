"""The plan of a live session."""

import logging
from pathlib import Path

from wearbench.device.degrade.degradation import Degradation
from wearbench.device.live.sources import Sources
from wearbench.device.profile import load_profile
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Mode, Scene, Speech, TurnTaking
from wearbench.pipeline.config.settings import BROWSER_RECONNECT_S, RECONNECT_S, LiveConfig, RunConfig
from wearbench.pipeline.live.checklist import Checklist
from wearbench.pipeline.running.degrading import check_reaches_the_model, reaching_the_model
from wearbench.pipeline.running.progress import log_problems
from wearbench.pipeline.running.refusals import speech_for
from wearbench.pipeline.running.selection import Selection, checked_prompts
from wearbench.pipeline.runs.storage.store import MANIFEST, open_run, stored_plans
from wearbench.pipeline.runs.wording import some_of
from wearbench.replay.guide.recording_plan import RecordingPlan
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.scenarios.kinds import task_of
from wearbench.scenarios.requirements import without
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


class SessionPlan:
    """What a session will record, and from where. Making one finds every fault that needs no model to be loaded."""

    def __init__(
        self, scenarios: str | None, out: Path, config: RunConfig, live: LiveConfig, speech: Speech, scene: Scene | None
    ) -> None:
        self.scenarios_name, self.config, self.live = scenarios, config, live
        self.recording, self.run_folder = out / "recording", out / "run"
        selection = Selection(scenarios, config, is_live=True) if scenarios else None
        if config.models.unpaced:
            raise InputError("A live session goes at the wearer's pace. Leave out --unpaced, or replay its recording.")
        self.speech = speech = speech_for(config, speech, scene, selection.chosen.scenarios if selection else None)
        if not selection and (speech is Speech.SCRIPT or scene is Scene.TEXT or live.without or live.retake):
            raise InputError("An open conversation has no script, descriptions, props or takes. Name the scenarios.")
        self.scenarios = selection.whole_set if selection else None
        self.task = selection.task if selection else task_of([])
        self.prompts = selection.prompts if selection else checked_prompts(self.task, config)
        if len(self.prompts) > 1:
            raise InputError("A live session has one condition. Replay its recording for the others.")

        self.earlier = Recording(self.recording) if is_recording(self.recording) else None
        resumed = open_run(self.run_folder) if (self.run_folder / MANIFEST).exists() else None
        known = {script.id for script in self.scenarios.scripts} if self.scenarios else set()
        has_other_takes = self.earlier and self.earlier.takes().keys() - known
        if has_other_takes or (selection and resumed and not resumed.scenario_set):
            raise InputError(f"{out}: holds a session of other scenarios. Pass a new folder to --out.")
        if resumed and not selection and _has_private_steps(self.run_folder):
            raise InputError(
                f"{out}: holds lines that have been made private, and a live session could put those to the model "
                "again. Pass a new folder to --out."
            )
        if selection and not selection.whole_set.has_scenes:
            scene = selection.mode(speech, scene, Scene.NONE).scene
        self.scene = scene or (resumed.manifest.scene if resumed else None)
        """With None it depends on whether the source has video."""
        self.profile = load_profile(config.device) if config.device else self.earlier and self.earlier.header.device
        asked, mode = config.degradation, Mode(speech, self.scene or Scene.FRAMES)
        if asked and config.models.model == "none":
            raise InputError(f"{asked}: a recording keeps the original, so degrade it when you replay it.")
        check_reaches_the_model(asked, mode)
        self.degradation = reaching_the_model(asked, mode)
        self.capture_degradation = Degradation() if config.models.turn_taking is TurnTaking.MODEL else self.degradation
        """Beside an assistant that takes its own turns, capture is only the reference, and gets the original."""

        self.agenda = RecordingPlan(self.earlier, live.retake or [], self.scenarios.scripts if self.scenarios else ())
        self.todo: list[Scenario] = []
        if selection:
            log_problems([entry.problem for entry in selection.whole_set.invalid])
            chosen = without(selection.chosen.scripts, live.without or [])
            recorded = self.earlier.takes() | self.earlier.unfinished_takes() if self.earlier else {}
            for script in (*chosen, *(one for one in selection.whole_set.scripts if one.id in recorded)):
                _check_can_be_cued(script, self.earlier)
                if self.capture_degradation.changes_frames and script.steps_with_frames_for_the_judge:
                    raise InputError(
                        f"{asked}: a rubric of '{script.id}' needs the original frames, which a degraded live session "
                        "does not choose. Record it without --degrade, and degrade it when you replay it."
                    )
            self.todo = self.agenda.still_to_record(chosen)
            if skipped := self.agenda.skipped(chosen):
                log.info("You skipped %s. To record it after all, add --retake %s.", some_of(skipped), skipped[0])
        self.checklist = Checklist(self.todo, self.agenda, self.task.unit)
        if selection:
            log.info("%s", self.checklist.power([]))
        channels = self.profile.channels if self.profile else 1
        self.sources = Sources(live.source, live.video, live.audio, live.listen, channels)
        usual_s = BROWSER_RECONNECT_S if self.sources.browser else RECONNECT_S
        self.reconnect_s = usual_s if live.reconnect is None else live.reconnect
        if self.sources.browser and not live.console:
            raise InputError("--source browser sends from the console's page, so leave out --no-console.")


def _has_private_steps(run: Path) -> bool:
    return any(scenario.private_steps for plan in stored_plans(run) for scenario in plan.scenarios)


def _check_can_be_cued(script: Scenario, earlier: Recording | None) -> None:
    """A private step gets no card. One that is in the recording already could reach the model as it catches up."""
    recorded = earlier.cues_ever_recorded(script.id) if earlier and script.private_steps else set()
    if held := [step.id for step in script.private_steps if step.cue in recorded]:
        raise InputError(
            f"The step '{held[0]}' of '{script.id}' is private, and this session has recorded it. A live session "
            "cannot keep it from the model. Use `wearbench replay` for this recording, or pass a new folder to --out."
        )
    if wordless := [line for line in script.lines if not line.say]:
        raise InputError(f"'{script.id}' has no words for {wordless[0].title} to put on a cue card. Add its 'say'.")
