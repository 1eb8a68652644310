"""Probes, which ask the model what each of a trial's scenes shows, alone and with no role prompt."""

from collections.abc import Iterator
from functools import partial

from wearbench.errors import WearbenchError
from wearbench.pipeline.config.mode import Scene, Speech
from wearbench.pipeline.judges.base import Naming, accepted
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.models.replies import Reply
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.evidence import keep_frames
from wearbench.pipeline.play.prompts import user_message
from wearbench.pipeline.play.shared_work import at_no_cost
from wearbench.pipeline.runs.records import Probe, Slot
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.forms.context import ContextScenario, Key

OF_A_PICTURE = "What is the main object in this picture?"
# Asked that of a description, a small model answers "a camera", after the description's tag.
OF_A_DESCRIPTION = "What am I looking at?"
# Outside a walk, a key may be a colour, a state or the words on a screen.
IN_DETAIL = " Give its name, its colour, its state and any words on it."


def probe_scenes(
    context: TrialContext,
    slot: Slot,
    scenario: ContextScenario,
    captured: Alignment | None,
    earlier: tuple[Probe, ...],
) -> Iterator[Probe]:
    """A probe of each scene that the key is about, if it has a fresh frame. `earlier` verdicts are kept."""
    mode = context.manifest.mode._replace(speech=Speech.SCRIPT)
    question = (OF_A_PICTURE if mode.scene is Scene.FRAMES else OF_A_DESCRIPTION) + ("" if scenario.leg else IN_DETAIL)
    known = {probe.view: probe for probe in earlier if probe.verdict}
    for label, cue in scenario.keyed_views.items():
        frames = captured.frames(cue) if captured and mode.scene is Scene.FRAMES else ()
        if captured and any(frame.stale_s for frame in keep_frames(context.media, frames, captured.turn_of(cue))):
            continue
        if cue in known:
            yield known[cue]
        elif frames or mode.scene is not Scene.FRAMES:
            scene = scenario.views[cue].scene
            message = user_message(mode, script=question, description=scene, transcript="", audio=(), frames=frames)
            blank = Probe(view=cue, prompt=message.text, frames=keep_frames(context.media, frames))
            case = partial(Naming, (), scene, "", question, None, accepted(Key(current=scenario.key_words[label])))
            yield _answered(context, slot, blank, message, case)


def _answered(context: TrialContext, slot: Slot, probe: Probe, message: Message, case: partial[Naming]) -> Probe:
    def ask() -> Reply:
        context.assistant.clear_memory()
        context.shared.show(context.round_of(slot), message.images)
        return context.assistant.reply([message])

    try:
        reply, is_shared = context.shared.once((context.reply_scope(slot), message), ask)
        probe = probe.model_copy(
            update={"reply": reply.text, "usage": at_no_cost(reply.usage) if is_shared else reply.usage}
        )
        verdict, is_shared = context.shared.once(judged := case(reply.text), lambda: context.judge.judge(judged))
    except WearbenchError as error:
        return probe.model_copy(update={"fault": str(error)})
    return probe.model_copy(update={"verdict": verdict.model_copy(update={"usage": None}) if is_shared else verdict})
