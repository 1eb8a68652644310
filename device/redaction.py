"""Sources with parts blanked out, so that nothing which reads them can keep those or pass them on."""

from collections.abc import Iterator, Sequence

from wearbench.device.source import AudioBlock, AudioEvent, Frame, SeekableSource

SpanMs = tuple[int, int]


class SoundOnly(SeekableSource):
    """Gives no frames at all, which spares a listener the decoding."""

    def __init__(self, source: SeekableSource) -> None:
        self.name, self.audio_format, self.has_video = source.name, source.audio_format, False
        self._source = source

    def audio_from(self, start: int) -> Iterator[AudioEvent]:
        return self._source.audio_from(start)

    def frames_from(self, start_ms: int) -> Iterator[Frame]:
        return iter(())


class RedactedSource(SeekableSource):
    """Gives silence and no frames within the spans. All else keeps its time."""

    def __init__(self, source: SeekableSource, spans_ms: Sequence[SpanMs]) -> None:
        self.name, self.audio_format, self.has_video = source.name, source.audio_format, source.has_video
        self.source, self._spans_ms = source, spans_ms

    def audio_from(self, start: int) -> Iterator[AudioEvent]:
        rate, position = self.audio_format.rate, start
        spans = [(first_ms * rate // 1000, last_ms * rate // 1000) for first_ms, last_ms in self._spans_ms]
        for event in self.source.audio_from(start):
            if isinstance(event, AudioBlock):
                samples, stop = event.samples, position + len(event.samples)
                for first, last in (span for span in spans if span[0] < stop and span[1] > position):
                    samples = samples.copy()
                    samples[max(first - position, 0) : last - position] = 0
                event, position = AudioBlock(samples), stop
            yield event

    def frames_from(self, start_ms: int) -> Iterator[Frame]:
        for frame in self.source.frames_from(start_ms):
            if not any(first <= frame.time_ms <= last for first, last in self._spans_ms):
                yield frame
