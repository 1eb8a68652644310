"""Recording a live source on a thread of its own, ahead of capture, so that a busy capture loses nothing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Event as Flag
from threading import Thread

from wearbench.device.live.source import LiveSource
from wearbench.device.source import AudioBlock, Event, Playback
from wearbench.replay.recording.recorder import ClipWriter

BACKLOG = 6000
PLAYBACK_STEP_S = 0.2


class RecordingSource:
    """A Source that gives capture each event only after it is on disk.

    `watch` sees each event as it is recorded, on the recording thread. `between` runs on capture's thread,
    after each event and while it waits for one.
    """

    def __init__(
        self,
        source: LiveSource,
        clip: ClipWriter,
        is_audible: Callable[[float], bool],
        watch: Callable[[Event], None],
        between: Callable[[], None],
    ) -> None:
        self.name, self.audio_format, self.has_video = source.name, source.audio_format, source.has_video
        self.position_ms = 0
        """How far capture has come."""
        self._source, self._clip = source, clip
        self._is_audible, self._watch, self._between = is_audible, watch, between
        self._recorded: Queue[Event] = Queue(BACKLOG)
        self._abandoned = Flag()
        self._failure: Exception | None = None
        self._thread = Thread(target=self._record, name="recorder", daemon=True)

    def events(self) -> Iterator[Event]:
        self._thread.start()
        samples = 0
        while self._thread.is_alive() or not self._recorded.empty():
            with suppress(Empty):
                event = self._recorded.get(timeout=0.1)
                if isinstance(event, AudioBlock):
                    samples += len(event.samples)
                    self.position_ms = samples * 1000 // self.audio_format.rate
                yield event
            self._between()

    def close(self) -> None:
        """Stop recording, and raise whatever stopped it first."""
        self._source.stop()
        self._abandoned.set()
        if self._thread.is_alive():
            self._thread.join()
        if self._failure:
            raise self._failure

    def _record(self) -> None:
        try:
            for event in self._with_playback():
                self._clip.write(event)
                self._watch(event)
                while not self._abandoned.is_set():
                    with suppress(Full):
                        self._recorded.put(event, timeout=0.1)
                        break
        except Exception as error:  # Capture first finishes what was recorded; `close` then raises this.
            self._failure = error

    def _with_playback(self) -> Iterator[Event]:
        rate = self.audio_format.rate
        covered = 0
        for event in self._source.events():
            if isinstance(event, AudioBlock) and event.captured_at is not None:
                end = self._clip.samples + len(event.samples)
                if end > covered and self._is_audible(event.captured_at - len(event.samples) / rate):
                    start, covered = max(self._clip.samples, covered), end + round(PLAYBACK_STEP_S * rate)
                    yield Playback(start, covered - start)
            yield event
