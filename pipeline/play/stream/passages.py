"""Cutting a take into the passages that a session is played, and making their sound and frames ready."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from wearbench.capture.audio.sound_stream import SoundStream
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.video.frames import upright
from wearbench.device.source import AudioBlock, Frame, Samples
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.play.stream.attribution import SpeechSpan
from wearbench.pipeline.play.stream.host import Intake
from wearbench.pipeline.play.stream.reference import find_line, with_other_speech
from wearbench.pipeline.play.stream.transcript import SessionConversation
from wearbench.replay.align.alignment import Alignment, Segment
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.shots import frames_in
from wearbench.replay.takes.take import Clip, Part, Take
from wearbench.scenarios.schema import Line
from wearbench.scenarios.script import Scenario

MARGIN_S = 0.3
"""How far from speech a take is cut."""
WARM_UP_S = 10
"""The beamformer hears this much of what came before a passage, to learn the noise."""
MAX_GAP_MS = 1000
MAX_LEAD_S = 120
"""What is played before a first line that has no `at`, and after a short script's last.

A live take holds all the time that was spent on finding its props."""


@dataclass(frozen=True)
class Passage:
    """A stretch of a clip that is played without a break, and the clip's speech."""

    clip: Clip
    start_s: float
    stop_s: float
    speech: Sequence[SpeechSpan]
    waits: bool = False
    """Whether silence follows it until the assistant has replied."""

    def sound(self, intake: Intake, settings: CaptureSettings) -> Iterator[Samples]:
        source, from_s = self.clip.source, max(self.start_s - WARM_UP_S, 0)
        rate, start = source.audio_format.rate, round(from_s * source.audio_format.rate)
        stream = SoundStream(rate, self.clip.profile, settings, intake.is_raw, intake.rate, start)
        first, made, read = round((self.start_s - from_s) * intake.rate), 0, 0

        def own_part(samples: Samples) -> Samples:
            nonlocal made
            stop = round(min(self.stop_s - from_s, read / rate) * intake.rate)
            part, made = samples[max(first - made, 0) : max(stop - made, 0)], made + len(samples)
            return part

        for event in source.audio_from(start):
            read += len(event.samples) if isinstance(event, AudioBlock) else 0
            yield own_part(stream.push(event))
            if from_s + read / rate > self.stop_s + MARGIN_S:
                break
        yield own_part(stream.push(AudioBlock(np.zeros((rate, source.audio_format.channels), np.float32))))

    def frames(self, per_s: float) -> Iterator[Frame]:
        """Its frames at that rate at most, upright, and timed from its start."""
        start_ms, sampler = round(1000 * self.start_s), FrameSampler(per_s, self.clip.profile.rotation)
        found = takewhile(lambda one: one.time_ms < 1000 * self.stop_s, self.clip.source.frames_from(start_ms))
        yield from self._frame_from_before(start_ms)
        yield from sampler.sample(replace(frame, time_ms=frame.time_ms - start_ms) for frame in found)

    def _frame_from_before(self, start_ms: int) -> list[Frame]:
        """The last frame that a degraded camera gave before the passage, since it may give none during it."""
        slow = self.clip.degradation and self.clip.degradation.thins_frames
        earlier = frames_in(self.clip, start_ms - 1, start_ms - 1) if slow and start_ms else ()
        return [replace(frame, time_ms=0) for frame in earlier]


class FrameSampler:
    """Passes the first frame of each period, turned upright."""

    def __init__(self, per_s: float, rotation: int) -> None:
        self._per_s, self._rotation, self._period = per_s, rotation, -1

    def sample(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        for frame in frames:
            if (period := int(frame.time_ms * self._per_s // 1000)) > self._period:
                self._period = period
                yield upright(frame, self._rotation)


def _joined(parts: Sequence[Part]) -> list[Part]:
    """The parts, with those that follow on from each other as one. A longer gap holds something else, like a retake."""
    spans: list[Part] = []
    for part in parts:
        if spans and spans[-1].clip is part.clip and part.start_ms - (spans[-1].stop_ms or 0) < MAX_GAP_MS:
            spans[-1] = replace(spans[-1], stop_ms=part.stop_ms)
        else:
            spans.append(part)
    return spans


def _why_lost(take: Take, line: Line, alignment: Alignment) -> str:
    name, heard = take.clip.source.name, alignment.lines.get(line.cue)
    if heard is None:
        return f"{line.title[0].upper()}{line.title[1:]} has not been recorded."
    if heard.is_typed:
        return f"{name}: {line.title} is not in the sound, which is all that a session gets. Use `simulate --over`."
    return heard.fault or (
        f"{name}: capture could not tell when {line.title} was spoken, so no reply can be matched to it. "
        "Record it again where it is quieter."
    )


def _heard(clip: Clip, scenario: Scenario) -> Clip:
    """What our own capture listens to. Only a judge needs its frames, and a walk has been captured to be cut."""
    needs_frames = scenario.steps_with_frames_for_the_judge or not scenario.task.is_stepwise
    return clip.original if needs_frames else clip.original.sound_only


def reference_of(take: Take, scenario: Scenario, capturer: TakeCapturer) -> Alignment:
    """When each line was spoken in the take as it was recorded."""
    return capturer.capture_take(take.with_clips(lambda clip: _heard(clip, scenario)), scenario)


def passages_of(take: Take, trial: SessionConversation, capturer: TakeCapturer) -> tuple[list[Passage], Passage | None]:
    """The passages up to the question, and the repair's, which is played only after a wrong answer.

    Raises InputError if no trial has all its lines. Otherwise it notes those that cannot be played.
    """
    if take.stills and trial.context.manifest.scene is Scene.FRAMES:
        raise InputError(f"{take.clip.source.name}: has stills, and a session needs video. Add --scene none.")
    scenario = trial.scenario
    captured = trial.alignment = reference_of(take, scenario, capturer)
    found: dict[str, tuple[Clip, SpeechSpan]] = {}
    turns_in = {clip: capturer.turns(_heard(clip, scenario)) for clip in take.stretches}
    for part in take.parts:
        for line in (line for line in scenario.lines if part.cue in (None, line.cue)):
            heard = captured.lines.get(line.cue, Segment())
            said = find_line(line, captured, turns_in[part.clip], part.lines_ms, trial.is_for_assistant(line.turn))
            if said and not (heard.is_typed or heard.fault):
                found[line.cue] = part.clip, said
    lost = {line: _why_lost(take, line, captured) for line in scenario.questions if line.cue not in found}
    if lost and all(lost.keys() & set(spec.unit.questions) for spec in trial.specs):
        raise InputError(next(iter(lost.values())))
    trial.unplayable = {line.turn: why for line, why in lost.items()}

    def passage(clip: Clip, start_s: float, stop_s: float) -> Passage:
        lines = [said for where, said in found.values() if where is clip]
        return Passage(clip, start_s, stop_s, with_other_speech(lines, turns_in[clip]))

    is_leg = bool(scenario.script_cues)  # Other scenarios' lines lie between its own.
    holds = is_leg or bool(trial.context.manifest.wait_for_reply_s)
    asked, passages = [found[line.cue] for line in scenario.questions if line not in lost], []
    for span in take.parts if is_leg else _joined(take.parts):
        clip, start_s, stop_s = span.clip, span.start_ms / 1000, np.inf if span.stop_ms is None else span.stop_ms / 1000
        own = [said for where, said in asked if where is clip and start_s <= (said.start_s + said.end_s) / 2 < stop_s]
        repairs = [said for cue, (where, said) in found.items() if where is clip and (where, said) not in asked]
        stop_s = min([stop_s, *(said.start_s - MARGIN_S for said in repairs)])
        if own and not (scenario.questions[0].span_s or trial.is_watched):
            start_s = max(start_s, own[0].start_s - MAX_LEAD_S)
        if own and not scenario.fills_a_take:
            stop_s = min(stop_s, own[-1].end_s + MAX_LEAD_S)
        for said in own:
            stop_s = max(stop_s, said.end_s + MARGIN_S)
            if holds:
                passages.append(replace(passage(clip, start_s, said.end_s + MARGIN_S), waits=True))
                start_s = said.end_s + MARGIN_S
        if start_s < stop_s:
            passages.append(passage(clip, start_s, stop_s))

    repair = next((found.get(step.lines[0].cue) for step in trial.steps if step.only_if_failed), None)
    if repair is None:
        return passages, None
    return passages, passage(repair[0], max(repair[1].start_s - MARGIN_S, 0), repair[1].end_s + MARGIN_S)
