"""Building turns from a Source's events."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from wearbench.base.cores import is_side_by_side, side_by_side, whisper_first
from wearbench.base.tuning import Tuning
from wearbench.capture.asr.whisper import MIN_CONFIDENCE_FROM_THE_MOUTH, Transcriber, Transcript
from wearbench.capture.audio.framing import RATE
from wearbench.capture.audio.front_end import FrontEnd, Ongoing, Utterance
from wearbench.capture.choices import EndOfTurn
from wearbench.capture.endpointing.end_of_turn import OpenRequest, is_over
from wearbench.capture.endpointing.endpointer import Speaker
from wearbench.capture.endpointing.pauses import Pause, PauseWork
from wearbench.capture.endpointing.smart_turn import EndDetector
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn import BYSTANDER_SPOKE, CaptureMarks, OnDraft, PartialTurn, Turn
from wearbench.capture.video.frames import FrameBuffer
from wearbench.capture.video.stored_frames import StoredFrames
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import (
    FRAME_LATENESS_MS,
    AudioBlock,
    Dropout,
    Frame,
    Playback,
    Samples,
    SeekableSource,
    Source,
)

log = logging.getLogger(__name__)

# What cuts speech short lies beside the turn and not within it.
TOUCHING = RATE // 4
LOOK_BACK_MS = 5000
# Following a device's clock can take this much off a pause.
MAX_HURRY_S = 0.06
# With so many lines waiting, none of Whisper's workers runs dry behind a slow line or a long stretch of video.
LINES_AHEAD_PER_WORKER = 4


@dataclass(frozen=True)
class _BlockTiming:
    reached: int
    handed_at: float
    captured_at: float | None
    cpu_at: float


class _Hearing(NamedTuple):
    transcript: Transcript
    done_at: float
    """When it was done, or would have been if Whisper had had no other line."""
    ahead_s: float = 0
    """How long Whisper had worked on it by the endpoint."""


class _View(NamedTuple):
    frames: tuple[Frame, ...]
    is_stale: bool
    took_s: float
    """How long the choice took, once the frames had been read."""


class _Workers(NamedTuple):
    """The threads that work on stored media's lines, while the sound is read on."""

    whisper: ThreadPoolExecutor
    frames: ThreadPoolExecutor
    """A single one, since frames are read in order."""


class _Begun(NamedTuple):
    """A turn that lacks its words and its frame."""

    turn: Turn
    hearing: Future[_Hearing] | _Hearing | None
    view: Future[_View] | None

    @property
    def is_ready(self) -> bool:
        return all(one.done() for one in (self.hearing, self.view) if isinstance(one, Future))


@dataclass(frozen=True)
class Capture:
    """The settings and the loaded models, which all streams share."""

    settings: CaptureSettings
    transcriber: Transcriber
    clock: Callable[[], float] = time.monotonic
    tuning: Tuning = field(default_factory=Tuning)
    end_detector: EndDetector | None = None

    def __post_init__(self) -> None:
        if (self.settings.end_of_turn is EndOfTurn.LEARNED) != (self.end_detector is not None):
            raise ValueError("The learned rule needs an end detector, and no other rule takes one.")

    @property
    def workers(self) -> int:
        """How many lines of stored media are transcribed at once."""
        return self.transcriber.workers if self.tuning.core_sharing else 1

    def open(self, source: Source, profile: DeviceProfile, on_draft: OnDraft = lambda _: None) -> "TurnBuilder":
        """Start capturing a source. A live one also gives drafts, from any thread, which are only for working ahead."""
        profile.check_fits(source.audio_format.channels, source.name)
        return TurnBuilder(self, source, profile, on_draft)

    def transcribe(self, audio: Samples, speaker: Speaker = "wearer") -> Transcript:
        # Told the wrong language, Whisper tends to translate, which would do a translation task's work for it.
        any_language = self.settings.language == "auto" or (self.settings.bystanders and speaker != "wearer")
        with whisper_first() if self.tuning.core_sharing and not is_side_by_side() else nullcontext():
            return self.transcriber.transcribe(audio, any_language)


class TurnBuilder:
    """Builds the turns of one stream. The clock only marks when work was done, and decides nothing.

    Nobody waits on stored media, so there it listens ahead of Whisper, and reads only the frames that turns need.
    """

    def __init__(self, capture: Capture, source: Source, profile: DeviceProfile, on_draft: OnDraft) -> None:
        self._capture, self.on_draft = capture, on_draft
        new_buffer = partial(FrameBuffer, profile.rotation, capture.settings.capture_rules)
        self._frames = new_buffer()
        self._stored = StoredFrames(source.frames_from, new_buffer) if isinstance(source, SeekableSource) else None
        self._events = source.audio_from(0) if isinstance(source, SeekableSource) else source.events()
        self._name, self._rate = source.name, source.audio_format.rate
        self._was_hurried = False
        rule = self._is_over if capture.end_detector else None
        self._front_end = FrontEnd(self._rate, profile, capture.settings, source.name, is_over=rule)
        self._position = 0
        self.resumable_from_ms: int | None = None
        """After a stop at `until_ms`: the time from which none of the speech has been read."""
        self._stretches: list[Dropout | Playback] = []
        self._block_times: deque[_BlockTiming] = deque()
        self._pauses = PauseWork(capture.transcribe, capture.end_detector, capture.clock)
        self._request = OpenRequest(capture.settings)
        self._drafted: tuple[int | None, tuple[Frame, ...]] | None = None

    @property
    def settled_ms(self) -> int:
        """The earliest time at which a turn that is still to come can start."""
        return _to_ms(self._front_end.open_since)

    @property
    def hears_speech(self) -> bool:
        return self._front_end.hears_speech

    @property
    def may_go_on(self) -> bool:
        """Whether a turn that `continues` the latest one can still come."""
        return self._front_end.open_since < self._request.open_until

    @property
    def goes_on(self) -> bool:
        """Whether such a turn seems to have begun."""
        return bool((ongoing := self._front_end.ongoing()) and ongoing.start < self._request.open_until)

    def look(self, start_ms: int, end_ms: int) -> tuple[Frame, ...]:
        """Return the frame that was in view in a span, up to LOOK_BACK_MS before the latest turn."""
        return self._frames.choose(start_ms, end_ms, may_be_early=False)

    def turns(self, since_ms: int = 0, until_ms: int | None = None) -> Iterator[Turn]:
        """Yield each turn that ends after `since_ms`, as soon as it is over.

        It stops at the source's end, or once no turn can start before `until_ms`. A later call goes on from there.
        """
        count = self._capture.workers if self._stored else 1
        workers = _Workers(ThreadPoolExecutor(count, "whisper"), ThreadPoolExecutor(1, "frames")) if count > 1 else None
        waiting: deque[_Begun] = deque()
        try:
            for utterance in self._utterances(until_ms):
                if _to_ms(utterance.stop) > since_ms:
                    waiting.append(self._begin(utterance, workers))
                while waiting and (waiting[0].is_ready or len(waiting) > LINES_AHEAD_PER_WORKER * count):
                    yield self._finish(waiting.popleft())
            yield from map(self._finish, waiting)
        finally:
            self._drafted = None
            self._pauses.stop()
            for pool in workers or ():
                pool.shutdown(cancel_futures=True)

    @property
    def _is_live(self) -> bool:
        return self._block_times[-1].captured_at is not None

    def _utterances(self, until_ms: int | None) -> Iterator[Utterance]:
        self.resumable_from_ms = None
        for event in self._events:
            match event:
                case Frame():
                    self._frames.add(event)
                case Dropout() | Playback():
                    self._stretches.append(event)
                case AudioBlock():
                    yield from self._push_audio(event)
                    if until_ms is not None and self.settled_ms >= until_ms:
                        self.resumable_from_ms = max(_to_ms(self._front_end.speech_until), until_ms)
                        return
        yield from self._front_end.finish()

    def _push_audio(self, block: AudioBlock) -> Iterator[Utterance]:
        samples = self._without_playback(block.samples)
        self._position += len(samples)
        reached = self._at_16k(self._position)
        self._block_times.append(_BlockTiming(reached, self._capture.clock(), block.captured_at, time.process_time()))
        yield from self._front_end.push(samples)
        self._forget_before(self._front_end.open_since)
        if block.captured_at is None:
            return
        if ongoing := self._front_end.ongoing():
            self._work_ahead(ongoing)
        elif self._capture.tuning.work_ahead:
            frames = self._frames.likely(self.settled_ms)
            if frames or (self._drafted and self._drafted[0] is None):  # A frame that has grown too old is withdrawn.
                self._draft(None, frames)

    def _draft(self, start: int | None, frames: tuple[Frame, ...]) -> None:
        if self._drafted != (start, frames):
            self._drafted = (start, frames)
            self.on_draft(PartialTurn(frames))

    def _work_ahead(self, ongoing: Ongoing) -> None:
        tuning, pause = self._capture.tuning, self._follow_pause()
        frames = self._frames.choose(_to_ms(ongoing.start), _to_ms(ongoing.stop)) if tuning.work_ahead else ()
        if tuning.work_ahead:
            self._draft(ongoing.start, frames)
        if tuning.early_transcript and pause:
            self._pauses.start_early(pause, partial(self._draft_words, pause, frames))

    def _draft_words(self, pause: Pause, frames: tuple[Frame, ...], transcript: Transcript) -> None:
        if self._capture.tuning.work_ahead and not _doubt(transcript, pause.of.speaker):
            self.on_draft(PartialTurn(frames, transcript.text, pause.audio))

    def _follow_pause(self) -> Pause | None:
        earlier, pause = self._pauses.latest, self._pauses.follow(self._front_end)
        if earlier and earlier.transcribed and earlier is not pause:
            self._drafted = None  # The latest draft may hold words that are now out of date.
        return pause

    def _is_over(self, silence: int) -> bool:
        """Apply the learned rule. It waits for the models, so their speed cannot change where a turn ends."""
        if (pause := self._follow_pause()) is None:
            return False
        chance, words = partial(self._pauses.chance_of_an_end, pause), partial(self._pauses.words, pause)
        return is_over(silence, self._capture.settings.endpoint_s, chance, words)

    def _without_playback(self, samples: Samples) -> Samples:
        for stretch in self._stretches:
            first = stretch.start - self._position
            if isinstance(stretch, Playback) and first + stretch.length > 0:
                samples = samples.copy()
                samples[max(first, 0) : first + stretch.length] = 0
        return samples

    def _begin(self, utterance: Utterance, workers: _Workers | None) -> _Begun:
        """Do all for a turn that depends on how far the stream has come, and set the workers going."""
        pause = self._pauses.that_ended(utterance)
        endpoint_at = self._endpoint_at(utterance, pause)
        touching = self._touching(utterance)
        hearing: Future[_Hearing] | _Hearing | None = None
        rejected = BYSTANDER_SPOKE if utterance.speaker == "bystander" else None
        if not rejected or self._capture.settings.bystanders:
            if any(isinstance(stretch, Playback) for stretch in touching):
                rejected = "it ran into wearbench's own speech"
            elif pause:
                hearing = self._heard_at(pause, endpoint_at)
            elif workers:
                hearing = workers.whisper.submit(side_by_side()(self._hear), utterance, endpoint_at)
            else:
                hearing = self._hear(utterance, endpoint_at)
        speech_end_at, cpu_at = self._times_of(utterance.stop + utterance.tail)
        marks = CaptureMarks(speech_end_at, endpoint_at, endpoint_at, endpoint_at, cpu_at=cpu_at)
        gaps = [stretch for stretch in touching if isinstance(stretch, Dropout)]
        turn = Turn(
            start=utterance.start,
            stop=utterance.stop,
            speaker=utterance.speaker,
            text="",
            audio=utterance.audio,
            frames=(),
            marks=replace(marks, is_hurried=self._is_hurried(utterance)),
            lost=sum(max(self._at_16k(gap.length), 1) for gap in gaps if gap.stream == "audio"),
            video_lost=sum(self._at_16k(gap.length) for gap in gaps if gap.stream == "video"),
            rejected=rejected,
            azimuth_deg=utterance.azimuth_deg,
            decided_at=utterance.known_at,
            tail=utterance.tail,
        )
        return _Begun(turn, hearing, workers.frames.submit(self._view_of, turn) if workers and not rejected else None)

    def _hear(self, utterance: Utterance, endpoint_at: float) -> _Hearing:
        started_at = self._capture.clock()
        transcript = self._capture.transcribe(utterance.audio, utterance.speaker)
        return _Hearing(transcript, endpoint_at + self._capture.clock() - started_at)

    def _heard_at(self, pause: Pause, endpoint_at: float) -> _Hearing:
        assert pause.transcribed
        transcript, started_at, done_at = pause.transcribed.result()
        self._pauses.latest = None
        ahead_s = max(min(done_at, endpoint_at) - started_at, 0) if self._is_live else 0.0
        return _Hearing(transcript, self._capture.clock(), ahead_s)

    def _finish(self, begun: _Begun) -> Turn:
        turn, hearing, coming = begun
        view = coming.result() if coming else None  # Even a rejected line's, since its error ends the reading.
        if hearing is None:
            return turn
        transcript, done_at, ahead_s = hearing.result() if isinstance(hearing, Future) else hearing
        turn = replace(
            turn,
            text=transcript.text,
            language=transcript.language,
            rejected=_doubt(transcript, turn.speaker) or turn.rejected,
            marks=replace(turn.marks, transcribed_at=done_at, frames_at=done_at, ahead_s=ahead_s),
        )
        if turn.rejected:
            return turn
        frames, is_stale, took_s = view or self._view_of(turn)
        turn = replace(
            turn, frames=frames, is_frame_stale=is_stale, marks=replace(turn.marks, frames_at=done_at + took_s)
        )
        return replace(turn, continues=self._request.add(turn.start, turn.stop))

    def _view_of(self, turn: Turn) -> _View:
        assert turn.decided_at is not None
        # Frames from the last moment may still be on their way, so a replay must not use them either.
        span_ms = turn.start_ms, min(turn.end_ms, _to_ms(turn.decided_at) - FRAME_LATENESS_MS)
        seen = self._stored.read_for(*span_ms) if self._stored else self._frames
        started_at = self._capture.clock()
        frames = seen.choose(*span_ms)
        took_s = self._capture.clock() - started_at
        return _View(frames, bool(frames) and seen.is_stale(*span_ms), took_s)

    def _is_hurried(self, utterance: Utterance) -> bool:
        """Return whether a live source gave the pause that ended an utterance in less time than it lasted."""
        start, stop = utterance.stop + utterance.tail, utterance.known_at
        if self._block_at(start).captured_at is None or self._block_at(stop).captured_at is None:
            return False
        is_hurried = self._times_of(stop)[0] - self._times_of(start)[0] < (stop - start) / RATE - MAX_HURRY_S
        if is_hurried and not self._was_hurried:
            self._was_hurried = True
            log.warning("%s: is sending faster than real time, so turns that come that way are not timed.", self._name)
        return is_hurried

    def _endpoint_at(self, utterance: Utterance, pause: Pause | None) -> float:
        """Return when the turn would have ended with an instant Whisper, so that a wait for it counts as its own."""
        now = self._capture.clock()
        if not (pause and pause.waited_s):
            return now
        earliest = utterance.known_at if self._is_live else utterance.stop + utterance.tail
        return max(now - pause.waited_s, self._times_of(earliest)[0])

    def _touching(self, utterance: Utterance) -> list[Dropout | Playback]:
        start, stop = utterance.start - TOUCHING, min(utterance.stop + TOUCHING, utterance.known_at)
        begun = (one for one in self._stretches if self._at_16k(one.start) < stop)
        return [one for one in begun if self._at_16k(one.start + one.length) > start]

    def _times_of(self, sample: int) -> tuple[float, float]:
        """Return when a live source took the sample, or else when capture was handed it, and the CPU time by then."""
        block = self._block_at(sample)
        if block.captured_at is None:
            return block.handed_at, block.cpu_at
        return block.captured_at - (block.reached - sample) / RATE, block.cpu_at

    def _block_at(self, sample: int) -> _BlockTiming:
        return next((arrival for arrival in self._block_times if arrival.reached >= sample), self._block_times[-1])

    def _forget_before(self, sample: int) -> None:
        self._frames.forget_before(_to_ms(sample) - LOOK_BACK_MS)
        self._stretches = [one for one in self._stretches if self._at_16k(one.start + one.length) > sample - RATE]
        while len(self._block_times) > 1 and self._block_times[0].reached < sample:
            self._block_times.popleft()

    def _at_16k(self, sample: int) -> int:
        return sample * RATE // self._rate


def _doubt(transcript: Transcript, speaker: Speaker) -> str | None:
    return transcript.doubt(MIN_CONFIDENCE_FROM_THE_MOUTH if speaker == "wearer" else None)


def _to_ms(sample: int) -> int:
    return sample * 1000 // RATE
