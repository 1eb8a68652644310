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
from wearbench.capture.whisper import Transcriber, Transcript
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioBlock, Event, Frame, Gap, Source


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
        self._front_end = FrontEnd(self._rate, profile, capture.settings)
        self._frames = FrameBuffer(profile.rotation)
        self._position = 0
        self._gaps: deque[range] = deque()
        self._arrivals: deque[tuple[int, float]] = deque()

    def turns(self) -> Iterator[Turn]:
        """Read the source to its end, and yield each turn as soon as it is over."""
        for event in self._source.events():
            yield from self._take(event)
        yield from map(self._build, self._front_end.finish())

    def _take(self, event: Event) -> Iterator[Turn]:
        match event:
            case Frame():
                self._frames.add(event)
            case Gap(start, length):
                self._gaps.append(range(self._at_16k(start), self._at_16k(start + length)))
            case AudioBlock(samples):
                self._position += len(samples)
                self._arrivals.append((self._at_16k(self._position), self._capture.clock()))
                yield from map(self._build, self._front_end.push(samples))
                self._forget_before(self._front_end.open_since)

    def _build(self, utterance: Utterance) -> Turn:
        clock = self._capture.clock
        endpoint_at = clock()
        if utterance.speaker == "bystander":
            transcript = Transcript("", "a bystander spoke")
        else:
            transcript = self._capture.transcriber.transcribe(utterance.audio)
        transcribed_at = clock()
        start, stop = utterance.start, utterance.stop
        frames = () if transcript.doubt else self._frames.choose(_to_ms(start), _to_ms(stop))
        return Turn(
            start=start,
            stop=stop,
            speaker=utterance.speaker,
            text=transcript.text,
            audio=utterance.audio,
            frames=frames,
            marks=CaptureMarks(self._arrival_of(stop), endpoint_at, transcribed_at, clock()),
            lost=self._lost_around(start, stop),
            rejected=transcript.doubt,
        )

    def _arrival_of(self, sample: int) -> float:
        return next((at for reached, at in self._arrivals if reached >= sample), self._arrivals[-1][1])

    def _lost_around(self, start: int, stop: int) -> int:
        """A gap that cuts speech short lies beside the turn and not within it, so look a little wider."""
        margin = RATE // 4
        return sum(len(gap) for gap in self._gaps if gap.start < stop + margin and gap.stop > start - margin)

    def _forget_before(self, sample: int) -> None:
        self._frames.forget_before(_to_ms(sample))
        while self._gaps and self._gaps[0].stop < sample - RATE:
            self._gaps.popleft()
        while len(self._arrivals) > 1 and self._arrivals[0][0] < sample:
            self._arrivals.popleft()

    def _at_16k(self, sample: int) -> int:
        return sample * RATE // self._rate


def _to_ms(sample: int) -> int:
    return sample * 1000 // RATE
