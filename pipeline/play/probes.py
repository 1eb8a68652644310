"""Probes, which ask the model about each of a trial's scenes alone, with no history and no role prompt."""

from collections.abc import Iterator

from wearbench.errors import WearbenchError
from wearbench.pipeline.config.mode import Scene, Speech
from wearbench.pipeline.grading.checks import SILENCE, Evidence, apply_checks
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.response.replies import Completion
from wearbench.pipeline.play.asking import ask
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.evidence import keep_frames
from wearbench.pipeline.play.prompts import user_message
from wearbench.pipeline.play.reply_cache import at_no_cost
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Probe, Trial
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Step


def with_probes(
    context: TrialContext, trial: Trial, unit: Scenario, alignment: Alignment | None, earlier: tuple[Probe, ...]
) -> Trial:
    """The trial with a probe of each scene that its key is about. `earlier` verdicts are kept."""
    probes = tuple(_probes(context, trial.slot, unit, alignment, {one.view: one for one in earlier if one.verdict}))
    faults = [trial.cause, *(one.fault and f"A probe has no verdict: {one.fault}" for one in probes)]
    return trial.model_copy(update={"probes": probes, "cause": " ".join(dict.fromkeys(filter(None, faults))) or None})


def _probes(
    context: TrialContext, slot: Slot, unit: Scenario, alignment: Alignment | None, known: dict[str, Probe]
) -> Iterator[Probe]:
    mode = context.manifest.mode._replace(speech=Speech.SCRIPT)
    for step in (probe.step for probe in unit.probes(of_pictures=mode.scene is Scene.FRAMES)):
        cue = str(step.view)
        frames = alignment.frames(cue) if alignment and mode.scene is Scene.FRAMES else ()
        shown = keep_frames(context.media, frames, alignment.turn_of(cue) if alignment else None)
        scene = unit.views[cue].scene
        if any(frame.stale_s for frame in shown):  # It may show another scene.
            continue
        if cue in known:
            yield known[cue]
        elif frames or mode.scene is not Scene.FRAMES:
            message = user_message(mode, script=step.script, description=scene, frames=frames, options=step.options)
            yield _answered(context, slot, Probe(view=cue, prompt=message.text, frames=shown), message, step, scene)


def _answered(context: TrialContext, slot: Slot, probe: Probe, message: Message, step: Step, scene: str) -> Probe:
    def ask_alone() -> Completion | None:
        context.assistant.clear_memory()
        context.shared.show(context.round_of(slot), message.images)
        return ask(context.assistant, step, [message])[0]

    memo = context.shared.memo
    try:
        reply, is_shared = memo.once((context.reply_scope(slot), message), ask_alone)
        text, usage = (reply.text, reply.usage) if reply else (SILENCE, None)
        probe = probe.model_copy(update={"reply": text, "usage": at_no_cost(usage) if is_shared else usage})
        evidence = Evidence(step, text, scene or None)
        verdict, is_shared = memo.once(
            (step.script, step.checks, scene, text), lambda: apply_checks(evidence, context.judge)
        )
    except WearbenchError as error:
        return probe.model_copy(update={"fault": str(error)})
    return probe.model_copy(update={"verdict": verdict.model_copy(update={"usage": None}) if is_shared else verdict})
