"""Passing a live device's sound and frames on to the session of the take that is being recorded."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from wearbench.capture.audio.sound_stream import SoundStream
from wearbench.capture.turn import Turn
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.sound import degraded_format
from wearbench.device.degrade.source import EventDegrader, degraded_profile
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioBlock, AudioEvent, Event, Frame, Source
from wearbench.pipeline.play.stream.feeding import Feeder
from wearbench.pipeline.play.stream.passages import FrameSampler
from wearbench.pipeline.play.stream.reference import find_line, moved, with_other_speech
from wearbench.pipeline.play.stream.transcript import SessionConversation
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.checks import WithinMs
from wearbench.scenarios.steps import Step


def _needs_results_at_once(steps: Sequence[Step]) -> bool:
    """Live, a call is answered only once capture has placed its line.

    That would count against a time limit, and meanwhile the step before could answer the call with its own results.
    """
    is_timed = any(step.results and isinstance(check, WithinMs) for step in steps for check in step.checks)
    return is_timed or any(step.results.keys() & later.results.keys() for step, later in pairwise(steps))


class Listener:
    """The sessions of one clip, of which one at a time is `feeder`. The beam goes on from each to the next."""

    def __init__(self, source: Source, profile: DeviceProfile, degradation: Degradation) -> None:
        self._rate = degraded_format(source.audio_format, degradation).rate
        self._profile, self._degradation = degraded_profile(profile, degradation), degradation
        self._degrader = EventDegrader(source, degradation, profile.rotation)
        self._on_the_uplink: deque[Frame] = deque()
        self._latest_frame: Frame | None = None
        self.feeder: Feeder | None = None
        self._position = 0
        self._stream: SoundStream | None = None
        self._streamed_s = 0.0
        self._sampler: FrameSampler | None = None
        self.start_s: float | None = None
        """The time in the clip of the session's first sample."""

    def begin(self, trial: SessionConversation) -> None:
        """Open a session. It gets what comes after it has opened."""
        self.feeder = Feeder(trial, len(self._profile.microphones))
        self.feeder.host.open()
        self.start_s = self._sampler = None

    def hear(self, event: Event) -> None:
        if self.feeder and self.start_s is None and self.feeder.host.is_ready:
            self._start(self.feeder)
        for one in self._degrader.push(event):
            if not isinstance(one, Frame):
                self._pass_sound(one)
            elif one.wait_ms:
                self._on_the_uplink.append(one)
            else:
                self._pass_frame(one)
        while self._on_the_uplink and self._on_the_uplink[0].time_ms * self._rate <= 1000 * self._position:
            self._pass_frame(self._on_the_uplink.popleft())

    def _pass_frame(self, frame: Frame) -> None:
        self._latest_frame = frame
        if self.feeder and self._sampler and self.start_s is not None:
            for one in self._sampler.sample([replace(frame, time_ms=frame.time_ms - round(1000 * self.start_s))]):
                self.feeder.push_frame(self.feeder.keep(one))

    def _pass_sound(self, event: AudioEvent) -> None:
        feeder = self.feeder
        self._position += len(event.samples) if isinstance(event, AudioBlock) else 0
        if self._stream:
            sound = self._stream.push(event)
            self._streamed_s += len(sound) / self._stream.rate
            if feeder and self.start_s is not None:
                if isinstance(event, AudioBlock) and event.captured_at is not None:
                    feeder.host.log.zero_at = event.captured_at - self._position / self._rate + self.start_s
                feeder.push_sound(sound)

    def has_heard(self, captured: Alignment, turns: Sequence[Turn]) -> bool:
        """Note when the take's lines so far were spoken, and return whether the session's replies to them can count.

        It must have got each whole and in real time. A line that capture has lost costs only its own trial.
        """
        if not (feeder := self.feeder) or self.start_s is None or feeder.host.log.zero_at is None:
            return False
        trial, lines, lost = feeder.trial, [], {}
        for line in trial.scenario.questions:
            if said := find_line(line, captured, turns, {}, trial.is_for_assistant(line.turn)):
                lines.append(said)
            elif line.cue in captured.lines:
                lost[line] = f"Capture could not tell when {line.title} was spoken, so no reply can be matched to it."
            else:
                lost[line] = f"The line of {line.title} has not been recorded."
        trial.alignment, trial.unplayable = captured, {line.turn: why for line, why in lost.items()}
        speech = with_other_speech(lines, turns)
        feeder.given.set_speech(moved(speech, self.start_s, self._streamed_s, -self.start_s))
        return (
            any(lost.keys().isdisjoint(spec.unit.questions) for spec in trial.specs)
            and all(said.start_s >= self.start_s and said.turns[0] in turns for said in lines)
            and not any(turn.marks.is_hurried for turn in turns)
            and not _needs_results_at_once(trial.steps)
        )

    def _start(self, feeder: Feeder) -> None:
        if self._stream is None:
            settings, intake = feeder.trial.capture.settings, feeder.intake
            self._stream = SoundStream(self._rate, self._profile, settings, intake.is_raw, intake.rate, self._position)
            self._streamed_s = self._position / self._rate
        self.start_s = self._streamed_s
        self._sampler = FrameSampler(feeder.frames_per_s, self._profile.rotation) if feeder.frames_per_s else None
        if self._latest_frame and self._degradation.thins_frames:  # It may give none during the take.
            self._pass_frame(replace(self._latest_frame, time_ms=round(1000 * self.start_s)))
