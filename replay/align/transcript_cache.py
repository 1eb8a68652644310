"""The cache of single transcripts, so that a replay which changes only the picture repeats none of Whisper's work."""

import hashlib
import io
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from pydantic import TypeAdapter

from wearbench.capture.asr.whisper import Transcriber, Transcript
from wearbench.capture.turn import Turn
from wearbench.device.source import Samples
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.takes.take import Clip

_TIMED = TypeAdapter(tuple[Transcript, float])
# More lines than capture listens ahead by.
_UNCLAIMED = 64


@dataclass(frozen=True, eq=False)
class _Heard:
    audio: Samples
    way: str
    transcript: Transcript
    took_s: float
    was_cached: bool


class CachedTranscriber:
    """A Transcriber for one unpaced pass through a clip, which keeps each transcript under the hash of its audio."""

    def __init__(self, transcriber: Transcriber, cache: TurnCache, clip: Clip) -> None:
        self.revision, self.workers = transcriber.revision, transcriber.workers
        self._transcriber, self._cache, self._clip = transcriber, cache, clip.original
        self._unclaimed: deque[_Heard] = deque(maxlen=_UNCLAIMED)

    def transcribe(self, audio: Samples, any_language: bool = False) -> Transcript:
        way = f"transcript of {hashlib.sha256(audio.tobytes()).hexdigest()} {any_language}"
        started_at = time.perf_counter()
        kept = self._cache.get(self._clip, way, lambda file: _TIMED.validate_json(file.read()))
        transcript, took_s = kept or (
            self._transcriber.transcribe(audio, any_language),
            time.perf_counter() - started_at,
        )
        self._unclaimed.append(_Heard(audio, way, transcript, took_s, was_cached=bool(kept)))
        return transcript

    def follow(self, turns: Iterable[Turn]) -> Iterator[Turn]:
        """Cache each turn's transcripts, and give it the time that Whisper first took, or they would seem free."""
        for turn in turns:
            marks, saved_s = turn.marks, sum(one.took_s for one in self._claim(turn) if one.was_cached)
            later = replace(marks, transcribed_at=marks.transcribed_at + saved_s, frames_at=marks.frames_at + saved_s)
            yield replace(turn, marks=replace(later, is_reused=True)) if saved_s else turn

    def _claim(self, turn: Turn) -> list[_Heard]:
        """Speech is transcribed at each pause, before it is known whose it is. Only a turn's own words are kept."""
        own = [one for one in self._unclaimed.copy() if np.array_equal(one.audio, turn.audio[: len(one.audio)])]
        for one in own:
            self._unclaimed.remove(one)
            if not (one.was_cached or turn.is_private):
                self._cache.put(self._clip, one.way, io.BytesIO(_TIMED.dump_json((one.transcript, one.took_s))))
        return own
