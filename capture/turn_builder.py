"""From a Source's events to turns."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wearbench.capture.frames import FrameBuffer
from wearbench.capture.framing import RATE
from wearbench.capture.front_end import FrontEnd, Utterance
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn import CaptureMarks, Turn
from wearbench.capture.whisper import LEAST_CONFIDENCE, LEAST_CONFIDENCE_FROM_THE_MOUTH, Transcriber, Transcript
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import FRAME_LATENESS_MS, AudioBlock, Frame, Gap, Playback, Samples, Source

# What cuts speech short lies beside the turn and not within it.
TOUCHING = RATE // 4
LOOK_BACK_MS = 5000


@dataclass(frozen=True)
class _Arrival:
    reached: int
    handed_at: float
    captured_at: float | None


@dataclass(frozen=True)
class Capture:
    """What all streams share: the loaded Whisper model and the settings."""

    settings: CaptureSettings
    transcriber: Transcriber
    clock: Callable[[], float] = time.monotonic

    def open(self, source: Source, profile: DeviceProfile) -> "TurnBuilder":
        profile.check_fits(source.audio_format.channels, source.name)
        return TurnBuilder(self, source, profile)


class TurnBuilder:
    """One stream's state. The clock only marks when work was done; it decides nothing."""

    def __init__(self, capture: Capture, source: Source, profile: DeviceProfile) -> None:
        self._capture = capture
        self._source = source
        self._rate = source.audio_format.rate
        self._front_end = FrontEnd(self._rate, profile, capture.settings, source.name)
        self._frames = FrameBuffer(profile.rotation)
        self._position = 0
        self._stretches: list[Gap | Playback] = []
        self._arrivals: deque[_Arrival] = deque()

    @property
    def settled_ms(self) -> int:
        """No turn that is still to come starts before this."""
        return _to_ms(self._front_end.open_since)

    @property
    def hears_speech(self) -> bool:
        return self._front_end.hears_speech

    def look(self, start_ms: int, end_ms: int) -> tuple[Frame, ...]:
        """What was in view then, up to LOOK_BACK_MS before the latest turn."""
        return self._frames.choose(start_ms, end_ms)

    def turns(self, since_ms: int = 0) -> Iterator[Turn]:
        """Read the source to its end, and yield each turn that ends after `since_ms` as soon as it is over."""
        return (self._build(utterance) for utterance in self._utterances() if _to_ms(utterance.stop) > since_ms)

    def _utterances(self) -> Iterator[Utterance]:
        for event in self._source.events():
            match event:
                case Frame():
                    self._frames.add(event)
                case Gap() | Playback():
                    self._stretches.append(event)
                case AudioBlock():
                    yield from self._listen(event)
        yield from self._front_end.finish()

    def _listen(self, block: AudioBlock) -> Iterator[Utterance]:
        samples = self._without_playback(block.samples)
        self._position += len(samples)
        self._arrivals.append(_Arrival(self._at_16k(self._position), self._capture.clock(), block.captured_at))
        yield from self._front_end.push(samples)
        self._forget_before(self._front_end.open_since)

    def _without_playback(self, samples: Samples) -> Samples:
        for stretch in self._stretches:
            first = stretch.start - self._position
            if isinstance(stretch, Playback) and first + stretch.length > 0:
                samples = samples.copy()
                samples[max(first, 0) : first + stretch.length] = 0
        return samples

    def _build(self, utterance: Utterance) -> Turn:
        clock = self._capture.clock
        endpoint_at = clock()
        touching = self._touching(utterance)
        transcript, rejected = self._transcribe(utterance, touching)
        transcribed_at = clock()
        # Frames from the last moment may still be on their way, so a replay must not use them either.
        end_ms = min(_to_ms(utterance.stop), _to_ms(utterance.known_at) - FRAME_LATENESS_MS)
        frames = () if rejected else self._frames.choose(_to_ms(utterance.start), end_ms)
        gaps = [stretch for stretch in touching if isinstance(stretch, Gap)]
        return Turn(
            start=utterance.start,
            stop=utterance.stop,
            speaker=utterance.speaker,
            text=transcript.text,
            audio=utterance.audio,
            frames=frames,
            marks=CaptureMarks(self._time_of(utterance.stop), endpoint_at, transcribed_at, clock()),
            lost=sum(max(self._at_16k(gap.length), 1) for gap in gaps if gap.stream == "audio"),
            video_lost=sum(self._at_16k(gap.length) for gap in gaps if gap.stream == "video"),
            rejected=rejected,
            language=transcript.language,
            azimuth_deg=utterance.azimuth_deg,
        )

    def _transcribe(self, utterance: Utterance, touching: list[Gap | Playback]) -> tuple[Transcript, str | None]:
        """The words, and why they must not reach a model, if they must not."""
        if utterance.speaker == "bystander":
            return Transcript(""), "a bystander spoke"
        if any(isinstance(stretch, Playback) for stretch in touching):
            return Transcript(""), "it ran into wearbench's own speech"
        transcript = self._capture.transcriber.transcribe(utterance.audio)
        is_wearer = utterance.speaker == "wearer"
        return transcript, transcript.doubt(LEAST_CONFIDENCE_FROM_THE_MOUTH if is_wearer else LEAST_CONFIDENCE)

    def _touching(self, utterance: Utterance) -> list[Gap | Playback]:
        start, stop = utterance.start - TOUCHING, min(utterance.stop + TOUCHING, utterance.known_at)
        return [
            stretch
            for stretch in self._stretches
            if self._at_16k(stretch.start) < stop and self._at_16k(stretch.start + stretch.length) > start
        ]

    def _time_of(self, sample: int) -> float:
        """When a live source took the sample, or else when capture was handed it."""
        block = next((arrival for arrival in self._arrivals if arrival.reached >= sample), self._arrivals[-1])
        if block.captured_at is None:
            return block.handed_at
        return block.captured_at - (block.reached - sample) / RATE

    def _forget_before(self, sample: int) -> None:
        self._frames.forget_before(_to_ms(sample) - LOOK_BACK_MS)
        self._stretches = [one for one in self._stretches if self._at_16k(one.start + one.length) > sample - RATE]
        while len(self._arrivals) > 1 and self._arrivals[0].reached < sample:
            self._arrivals.popleft()

    def _at_16k(self, sample: int) -> int:
        return sample * RATE // self._rate


def _to_ms(sample: int) -> int:
    return sample * 1000 // RATE
