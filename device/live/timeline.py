"""Putting live sound and pictures on one clock: the count of audio samples.

Audio is never stretched. Each device's clock is followed against this computer's, and pictures are placed
by where the audio stood at the same moment, so drift between devices cannot add up.
"""

import logging
from collections import deque
from collections.abc import Iterator

from wearbench.device.packets import JITTER_S, AudioPacket
from wearbench.device.source import FRAME_LATENESS_MS, AudioBlock, AudioFormat, Dropout, Event, Frame, silence_for

log = logging.getLogger(__name__)

# A timestamp further than this from what the wall clock allows means that the device's clock was reset.
RESET_S = 2.0
# The expected timestamp follows the real ones in this much audio, for devices whose stamps drift against their samples.
FOLLOWING_S = 0.4
VIDEO_GAP_S = 0.5
LATE_WARNING_MS = 500


class DeviceClock:
    """Maps a device's clock to this computer's by the least delayed recent packet, since networks only add delay."""

    WINDOW_S = 10.0

    def __init__(self) -> None:
        self._rising: deque[tuple[float, float]] = deque()

    def observe(self, device_s: float, arrived_at: float) -> None:
        offset = arrived_at - device_s
        while self._rising and self._rising[-1][1] >= offset:
            self._rising.pop()
        self._rising.append((arrived_at, offset))
        while self._rising[0][0] < arrived_at - self.WINDOW_S:
            self._rising.popleft()

    def to_host(self, device_s: float) -> float:
        return device_s + self._rising[0][1]


class Timeline:
    """Turns live packets into a Source's events. `one_device` says that one clock stamps pictures and sound."""

    def __init__(self, audio_format: AudioFormat, one_device: bool) -> None:
        self._format = audio_format
        self._one_device = one_device
        self._position = 0
        self._audio_clock, self._video_clock = DeviceClock(), DeviceClock()
        # Where the audio so far ends: on the device's clock while it is connected, and on this computer's.
        self._end_s: float | None = None
        self._end_at: float | None = None
        self._waiting: tuple[float, bytes] | None = None
        self._last_frame_ms = -1
        self._video_is_lost = False
        self._video_gap_end = 0
        self._has_warned = False

    @property
    def seconds(self) -> float:
        return self._position / self._format.rate

    def lose_audio(self) -> None:
        self._end_s, self._audio_clock = None, DeviceClock()

    def lose_video(self) -> None:
        self._video_is_lost, self._video_clock, self._waiting = True, DeviceClock(), None

    def fill_until(self, at: float) -> Iterator[Event]:
        """Keep time running while the audio is lost."""
        if self._end_at is not None and at > self._end_at:
            yield from self._lost_audio(at - self._end_at)
            self._end_at = at

    def add_sound(self, sound: AudioPacket, arrived_at: float) -> Iterator[Event]:
        rate, samples, start_s = self._format.rate, sound.samples, sound.time_s
        end_s = start_s + len(samples) / rate
        if self._was_reset(start_s, arrived_at):
            self.lose_audio()
        self._audio_clock.observe(end_s, arrived_at)

        if self._end_s is None:
            if self._end_at is not None:
                yield from self._lost_audio(self._audio_clock.to_host(start_s) - self._end_at)
        elif (jump_s := start_s - self._end_s) > JITTER_S:
            yield from self._lost_audio(jump_s)
        elif jump_s < -JITTER_S:
            samples, end_s = samples[round(-jump_s * rate) :], max(end_s, self._end_s)
        else:
            end_s -= max(1 - (end_s - start_s) / FOLLOWING_S, 0) * jump_s
        self._end_s, self._end_at = end_s, self._audio_clock.to_host(end_s)
        yield from self._advance(AudioBlock(samples, self._end_at))
        yield from self._place_waiting()

    def add_picture(self, time_s: float, jpeg: bytes, arrived_at: float) -> Iterator[Event]:
        self._video_is_lost = False
        self._video_clock.observe(time_s, arrived_at)
        self._waiting = time_s, jpeg
        yield from self._place_waiting()

    def _was_reset(self, start_s: float, arrived_at: float) -> bool:
        if self._end_s is None or self._end_at is None:
            return False
        return not -RESET_S < start_s - self._end_s < arrived_at - self._end_at + RESET_S

    def _place_waiting(self) -> Iterator[Frame]:
        """Yield the waiting picture as a frame, once there is audio to place it against."""
        if self._waiting is None or self._end_s is None or self._end_at is None:
            return
        (time_s, jpeg), self._waiting = self._waiting, None
        ahead_s = time_s - self._end_s
        if not self._one_device or abs(ahead_s) > DeviceClock.WINDOW_S:
            ahead_s = self._video_clock.to_host(time_s) - self._end_at
        now_ms = 1000 * self.seconds
        true_ms = round(now_ms + 1000 * ahead_s)
        # Capture may have moved past a very late picture, so it counts from when it could first be used.
        time_ms = max(true_ms, int(now_ms) - FRAME_LATENESS_MS + 1, 0)
        if time_ms - true_ms > LATE_WARNING_MS and now_ms > 3000 and not self._has_warned:
            self._has_warned = True
            log.warning("Video lags audio by %.1f s, so hold each scene still before you speak.", -ahead_s)
        if time_ms > self._last_frame_ms:
            self._last_frame_ms = time_ms
            yield Frame(time_ms, jpeg)

    def _lost_audio(self, seconds: float) -> Iterator[Event]:
        yield (gap := Dropout(self._position, max(round(seconds * self._format.rate), 1)))
        assert self._end_at is not None
        for block in silence_for(gap, self._format):
            filled_s = (self._position + len(block.samples) - gap.start) / self._format.rate
            yield from self._advance(AudioBlock(block.samples, self._end_at + filled_s))

    def _advance(self, block: AudioBlock) -> Iterator[Event]:
        end = self._position + len(block.samples)
        if self._video_is_lost and end > self._video_gap_end:
            start = max(self._position, self._video_gap_end)
            self._video_gap_end = end + round(VIDEO_GAP_S * self._format.rate)
            yield Dropout(start, self._video_gap_end - start, "video")
        self._position = end
        yield block
