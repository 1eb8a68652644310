"""The cache of single transcripts, so that a replay which changes only the picture repeats none of Whisper's work."""

import hashlib
import io
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pydantic import TypeAdapter

from wearbench.capture.turn import Turn
from wearbench.capture.whisper import Transcriber, Transcript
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

    def transcribe(self, audio: Samples, any_language: bool = False) -> Transcript:
        way = f"transcript of {hashlib.sha256(audio.tobytes()).hexdigest()} {any_language}"
        if kept := self._cache.get(self._clip, way, lambda file: _TIMED.validate_json(file.read())):
            self._saved_s += kept[1]
            return kept[0]
        started_at = time.perf_counter()
        transcript = self._transcriber.transcribe(audio, any_language)
        self._cache.put(self._clip, way, io.BytesIO(_TIMED.dump_json((transcript, time.perf_counter() - started_at))))
        return transcript

    def with_earlier_times(self, turns: Iterable[Turn]) -> Iterator[Turn]:
        """Give each turn the time that Whisper first took over it, or a cached transcript would seem to be free."""
        for turn in turns:
            marks, saved_s, self._saved_s = turn.marks, self._saved_s, 0.0
            later = replace(marks, transcribed_at=marks.transcribed_at + saved_s, frames_at=marks.frames_at + saved_s)
            yield replace(turn, marks=replace(later, is_reused=True)) if saved_s else turn
