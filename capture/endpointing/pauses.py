"""The models' work on speech that has paused and may be over. It is done once, for whoever asks first."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from wearbench.capture.asr.whisper import Transcript
from wearbench.capture.audio.front_end import FrontEnd, Ongoing, Utterance
from wearbench.capture.endpointing.endpointer import Speaker
from wearbench.capture.endpointing.smart_turn import EndDetector
from wearbench.device.source import Samples

_new_whisper_thread = partial(ThreadPoolExecutor, 1, thread_name_prefix="whisper")


class TimedTranscript(NamedTuple):
    transcript: Transcript
    started_at: float
    done_at: float


@dataclass(eq=False)
class Pause:
    of: Ongoing
    audio: Samples
    chance_of_an_end: float | None = None
    transcribed: Future[TimedTranscript] | None = None
    waited_s: float = 0
    """How long the learned rule has waited for Whisper."""

    def holds(self, speech: Ongoing | Utterance, audio: Samples) -> bool:
        # Speech is processed again once the mouth is located, so the same span can have other audio.
        is_same = (speech.start, speech.stop, speech.speaker) == (self.of.start, self.of.stop, self.of.speaker)
        return is_same and np.array_equal(audio, self.audio)


class PauseWork:
    """Follows one stream's pauses, with Whisper on a thread of its own."""

    def __init__(
        self,
        transcribe: Callable[[Samples, Speaker], Transcript],
        detector: EndDetector | None,
        clock: Callable[[], float],
    ) -> None:
        self._transcribe, self._detector, self._clock = transcribe, detector, clock
        self._whisper_thread = _new_whisper_thread()
        self.latest: Pause | None = None

    def follow(self, front_end: FrontEnd) -> Pause | None:
        """Return the pause that the speech is in now, and drop the work on one that it has gone on from."""
        ongoing = front_end.ongoing()
        now = Pause(ongoing, front_end.ongoing_audio()) if ongoing and ongoing.is_paused else None
        if not (now and self.latest and self.latest.holds(now.of, now.audio)):
            if self.latest and self.latest.transcribed:
                self.latest.transcribed.cancel()
            self.latest = now
        return self.latest

    def start_early(self, pause: Pause, on_transcript: Callable[[Transcript], None]) -> None:
        """Set the models to work before they are asked. `on_transcript` is not called if the speech has gone on."""
        if pause.transcribed is None:
            pause.transcribed = self._whisper_thread.submit(self._timed, pause, on_transcript)
            if self._detector:
                self.chance_of_an_end(pause)

    def chance_of_an_end(self, pause: Pause) -> float:
        assert self._detector
        if pause.chance_of_an_end is None:
            pause.chance_of_an_end = self._detector.chance_of_an_end(pause.audio)
        return pause.chance_of_an_end

    def words(self, pause: Pause) -> Transcript:
        asked_at = self._clock()
        pause.transcribed = pause.transcribed or self._whisper_thread.submit(self._timed, pause, lambda _: None)
        transcript, _, done_at = pause.transcribed.result()
        pause.waited_s += max(done_at - asked_at, 0)
        return transcript

    def that_ended(self, utterance: Utterance) -> Pause | None:
        """Return the pause that ended an utterance, if the models were set to work on it."""
        pause = self.latest
        return pause if pause and pause.transcribed and pause.holds(utterance, utterance.audio) else None

    def stop(self) -> None:
        """Drop all work. More may be started afterwards."""
        self.latest = None
        self._whisper_thread.shutdown(cancel_futures=True)
        self._whisper_thread = _new_whisper_thread()

    def _timed(self, pause: Pause, on_transcript: Callable[[Transcript], None]) -> TimedTranscript:
        started_at = self._clock()
        transcript = self._transcribe(pause.audio, pause.of.speaker)
        if pause is self.latest:
            on_transcript(transcript)
        return TimedTranscript(transcript, started_at, self._clock())
