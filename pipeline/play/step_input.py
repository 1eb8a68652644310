"""What a take gives one step of a trial: the turns to send and the frames to show, or why there are none."""

from collections.abc import Sequence
from dataclasses import dataclass

from wearbench.capture.turn import Turn
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.source import Frame
from wearbench.errors import WearbenchError
from wearbench.pipeline.config.frame_policy import FramePolicy
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.pipeline.play.filmstrip import filmstrip_of
from wearbench.pipeline.runs.records import MissCause
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.schema import Cue, Line
from wearbench.scenarios.steps import Step


@dataclass(frozen=True)
class StepInput:
    turns: tuple[Turn, ...] = ()
    frames: tuple[Frame, ...] = ()
    miss: str | None = None
    """Why the line does not reach the model, if capture lost it."""
    miss_cause: MissCause | None = None
    lacks_frame: bool = False
    is_typed: bool = False


def fingerprint(steps: Sequence[Step], alignment: Alignment | None) -> object:
    """What a take holds for these steps. It is quick to make, and differs whenever their input may."""
    if alignment is None:
        return ()
    segments = [alignment.lines.get(line.cue) for step in steps for line in step.lines]
    return segments, [alignment.frames(step.view) for step in steps if step.view]


def is_recorded(step: Step, captured: Alignment | None, mode: Mode) -> bool:
    """Whether the take holds the step. One with no speech in the repair's place left that out, which is no miss."""
    if captured is None:
        return True
    heard = [captured.lines.get(line.cue) for line in step.lines]
    if not step.only_if_failed or mode.speech is Speech.SCRIPT:
        return all(heard)
    return any(one and (one.turns or (one.instead and not one.instead.rejected)) for one in heard)


def step_input(
    step: Step, captured: Alignment | None, mode: Mode, policy: FramePolicy, degradation: Degradation | None
) -> StepInput:
    """The step's input. Raises WearbenchError where it needs a frame that the take cannot give."""
    if captured is None or not mode.needs_media:
        return StepInput()
    segments = [captured.lines[line.cue] for line in step.lines]
    if fault := next((one.fault for one in segments if one.fault), None):
        raise WearbenchError(fault)
    turns, is_typed = _turns(step, captured, mode.speech), any(one.is_typed for one in segments)
    if step.lines and not (turns or is_typed) and mode.speech is not Speech.SCRIPT:
        instead = captured.lines[step.lines[0].cue].instead
        cause: MissCause = "misheard" if instead and not instead.rejected else "not_heard"
        if cause == "misheard" and mode.speech is Speech.AUDIO:  # The model would not have got Whisper's words.
            raise WearbenchError(
                f"Capture could not tell which speech is {step.title}, so the model was not sent it. "
                "Check the take against its script."
            )
        return StepInput(miss=_why_missed(step.lines[0], instead), miss_cause=cause)
    if not (step.view and mode.scene is Scene.FRAMES):
        return StepInput(turns, is_typed=is_typed)
    if degradation and degradation.uplink_kbps and _has_had_no_frame(step.view, captured):
        # The loss is the uplink's, so the model is asked all the same.
        return StepInput(turns, lacks_frame=True, is_typed=is_typed)
    chosen = captured.frames(step.view) if step.may_lack_frame else _frames(step, step.view, captured, mode)
    frames = filmstrip_of(policy, captured, step.view) if chosen and policy.is_filmstrip else chosen
    return StepInput(turns, frames, is_typed=is_typed)


def _turns(step: Step, captured: Alignment, speech: Speech) -> tuple[Turn, ...]:
    turns: list[Turn] = []
    for line in step.lines:
        heard = captured.lines[line.cue]
        # Side talk and dialogue are sent however they were misheard, as a product would send them.
        misheard = [heard.instead] if line.from_anyone and heard.instead and heard.instead.has_words else []
        turns += heard.turns or misheard or (heard.garbled if speech is Speech.AUDIO else ())
    return tuple(turn for turn in dict.fromkeys(turns) if turn.text or speech is not Speech.WHISPER)


def _has_had_no_frame(cue: Cue, captured: Alignment) -> bool:
    """Whether a scene's time is known, and no frame had come by then."""
    is_timed = cue == "before" or captured.turn_of(cue) or captured.reel
    return bool(is_timed) and not captured.frames(cue)


def _frames(step: Step, cue: Cue, captured: Alignment, mode: Mode) -> tuple[Frame, ...]:
    frames, turn = captured.frames(cue), captured.turn_of(cue)
    if cue != "before" and not (turn or frames):
        if mode.speech is not Speech.SCRIPT:
            return ()  # Only under swapped frames. That line's miss fails the trial.
        raise WearbenchError(
            f"Capture could not tell when {step.title} was spoken, so there is no frame for it. "
            "Record it again where it is quieter."
        )
    # A frame from before an outage may show another scene, and the model would be blamed for it.
    if not frames or (turn and turn.video_lost and frames[-1].time_ms < turn.start_ms):
        raise WearbenchError(f"The take has no frame for '{cue}', as there was no video then. Record it again.")
    return frames


def _why_missed(line: Line, instead: Turn | None) -> str:
    if instead is None:
        return f"Capture missed {line.title}: it found no speech there."
    speech = f"the speech at {instead.start_s:.1f} s"
    if instead.rejected:
        return f"Capture missed {line.title}: it rejected {speech}, as {instead.rejected}."
    return f"Capture misheard {line.title}: {speech} came out as “{instead.text}”"
