"""The cache of single transcripts, so that a replay which changes only the picture repeats none of Whisper's work."""

import hashlib
import io
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from pydantic import TypeAdapter

from wearbench.capture.asr.whisper import Transcriber, Transcript
from wearbench.capture.turn import Turn
from wearbench.device.source import Samples
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.takes.take import Clip

_TIMED = TypeAdapter(tuple[Transcript, float])


class CachedTranscriber:
    """A Transcriber for one unpaced pass through a clip, which keeps each transcript under the hash of its audio."""

    def __init__(self, transcriber: Transcriber, cache: TurnCache, clip: Clip) -> None:
        self.revision = transcriber.revision
        self._transcriber, self._cache, self._clip = transcriber, cache, clip.original
        self._saved_s = 0.0
        self._new: list[tuple[Samples, str, bytes]] = []

    def transcribe(self, audio: Samples, any_language: bool = False) -> Transcript:
        way = f"transcript of {hashlib.sha256(audio.tobytes()).hexdigest()} {any_language}"
        if kept := self._cache.get(self._clip, way, lambda file: _TIMED.validate_json(file.read())):
            self._saved_s += kept[1]
            return kept[0]
        started_at = time.perf_counter()
        transcript = self._transcriber.transcribe(audio, any_language)
        self._new.append((audio, way, _TIMED.dump_json((transcript, time.perf_counter() - started_at))))
        return transcript

    def follow(self, turns: Iterable[Turn]) -> Iterator[Turn]:
        """Cache each turn's transcripts, and give it the time that Whisper first took, or they would seem free."""
        for turn in turns:
            self._keep_those_of(turn)
            marks, saved_s, self._saved_s = turn.marks, self._saved_s, 0.0
            later = replace(marks, transcribed_at=marks.transcribed_at + saved_s, frames_at=marks.frames_at + saved_s)
            yield replace(turn, marks=replace(later, is_reused=True)) if saved_s else turn

    def _keep_those_of(self, turn: Turn) -> None:
        """Speech is transcribed at each pause, before it is known whose it is. Only a turn's own words are kept."""
        new, self._new = self._new, []
        for audio, way, content in new:
            if not turn.is_private and np.array_equal(audio, turn.audio[: len(audio)]):
                self._cache.put(self._clip, way, io.BytesIO(content))
