"""A Source over one or two feeds, each read on its own thread and reconnected when it drops."""

import logging
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from queue import Empty, Full, Queue
from threading import Event as Flag
from threading import Thread
from typing import Self

from wearbench.device.conforming import Conformer
from wearbench.device.live.feed import Ended, Feed, FeedLostError, Opened, Packet
from wearbench.device.live.timeline import Timeline
from wearbench.device.packets import FRAME_PERIOD_MS, AudioPacket, VideoPacket
from wearbench.device.source import AudioFormat, Event
from wearbench.errors import InputError

log = logging.getLogger(__name__)

RETRY_S = 0.3
POLL_S = 0.2
# While audio is lost, this much silence is passed on at once: enough to end a turn in progress.
FILL_S = 1.5
BACKLOG = 2000


@dataclass(frozen=True)
class _Received:
    feed: Feed
    packet: Packet | Exception
    at: float


class LiveSource:
    """A Source of live media. Entering waits until the feeds connect, and `video` may be the same feed as `audio`."""

    def __init__(self, audio: Feed, video: Feed | None, reconnect_s: float) -> None:
        self._audio, self._video = audio, video
        self._reconnect_s = reconnect_s
        self._feeds = [video, audio] if video and video is not audio else [audio]
        self._arrivals: Queue[_Received] = Queue(BACKLOG)
        self._early: deque[_Received] = deque(maxlen=BACKLOG)
        self._threads: list[Thread] = []
        self._stop = Flag()
        self.name = " and ".join(feed.name for feed in self._feeds)
        self.audio_format = AudioFormat(0, 0)
        self.has_video = False
        self.pictures_seen = 0
        self.sound_at = time.monotonic()
        """When sound last arrived, which the silence that stands in for a dropped stream does not tell."""
        self.picture_at: float | None = None
        self.was_lost = False
        self.has_ended = False
        self._conform: Conformer

    def __enter__(self) -> Self:
        try:
            self._connect()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        for thread in self._threads:
            thread.join(1)  # One that is waiting inside FFmpeg cannot be woken, and ends with the process.

    def stop(self) -> None:
        """End `events`. Safe to call from any thread."""
        self._stop.set()

    def events(self) -> Iterator[Event]:
        timeline = Timeline(self.audio_format, one_device=self._video is self._audio)
        lost_since: dict[Feed, float] = {}
        while not self._stop.is_set():
            arrival = self._early.popleft() if self._early else self._next_arrival()
            if arrival and isinstance(arrival.packet, Ended):
                self.has_ended = True
                return
            if arrival:
                yield from self._place(arrival, timeline, lost_since)
            now = time.monotonic()
            if not arrival and self._audio in lost_since and now - lost_since[self._audio] < FILL_S:
                yield from timeline.fill_until(now)
            if gone := [feed for feed, since in lost_since.items() if now - since > self._reconnect_s]:
                log.warning("%s: did not come back within %g s.", gone[0].name, self._reconnect_s)
                self.was_lost = True
                return

    def _place(self, arrival: _Received, timeline: Timeline, lost_since: dict[Feed, float]) -> Iterator[Event]:
        feed = arrival.feed
        match arrival.packet:
            case AudioPacket() as given:
                sound = self._conform(given)
                sound.check(self.audio_format, feed.name)
                self.sound_at = arrival.at
                yield from timeline.add_sound(sound, arrival.at)
            case VideoPacket(time_s, to_jpeg):
                self.picture_at = arrival.at
                yield from timeline.add_picture(time_s, to_jpeg(), arrival.at)
            case Opened() if lost_since.pop(feed, None) is not None:
                log.info("%s: is back.", feed.name)
            case FeedLostError() | InputError() if feed not in lost_since:
                lost_since[feed] = arrival.at
                log.warning("%s: dropped (%s). Waiting %g s for it.", feed.name, arrival.packet, self._reconnect_s)
                if feed is self._audio:
                    timeline.lose_audio()
                if feed is self._video and self.has_video:
                    timeline.lose_video()
            case Exception() as error if not isinstance(error, FeedLostError | InputError):
                raise error

    def _connect(self) -> None:
        """Connect the feeds. The camera comes first, so that no speech is recorded without pictures."""
        for feed in self._feeds:
            if feed.is_awaited:
                self._start(feed)
                log.info("Waiting for %s", feed.name)
        for feed in self._feeds:
            if not feed.is_awaited:
                self._start(feed)
                log.info("Connecting to %s", feed.name)
            opened = self._await_opening(feed)
            if feed is self._audio:
                if opened.audio_format is None:
                    raise InputError(f"{feed.name}: has no audio. Pass it to --video, and a microphone to --audio.")
                self.audio_format = opened.audio_format
                self._conform = Conformer(self.audio_format, feed.name)
            elif not opened.has_video:
                raise InputError(f"{feed.name}: has no video. Leave out --video to work without a camera.")
            self.has_video |= feed is self._video and opened.has_video

    def _await_opening(self, feed: Feed) -> Opened:
        deadline = time.monotonic() + self._reconnect_s
        while not self._stop.is_set():
            for early in self._early:
                if early.feed is feed and isinstance(early.packet, Opened):
                    return early.packet
            if (arrival := self._next_arrival()) is None:
                continue
            packet = arrival.packet
            if arrival.feed is not feed or not isinstance(packet, Exception):
                self._early.append(arrival)
            elif not isinstance(packet, FeedLostError):
                raise packet
            elif feed.is_awaited:
                log.warning("%s: %s", feed.name, packet)
            elif time.monotonic() > deadline:
                raise InputError(
                    f"{feed.name}: cannot be opened ({packet}). Check the address, and that it is sending."
                )
        raise KeyboardInterrupt

    def _start(self, feed: Feed) -> None:
        self._threads.append(Thread(target=self._read, args=(feed,), name="feed", daemon=True))
        self._threads[-1].start()

    def _next_arrival(self) -> _Received | None:
        with suppress(Empty):
            return self._arrivals.get(timeout=POLL_S)
        return None

    def _read(self, feed: Feed) -> None:
        while not self._stop.is_set():
            try:
                self._read_connection(feed)
                return
            except Exception as error:  # Handed to the thread that reads the events.
                self._send(_Received(feed, error, time.monotonic()))
            self._stop.wait(RETRY_S)

    def _read_connection(self, feed: Feed) -> None:
        last_period = None
        with closing(feed.connect(self._stop)) as packets:
            for packet in packets:
                at = time.monotonic()
                if isinstance(packet, VideoPacket):
                    self.pictures_seen += feed is self._video
                    period = round(packet.time_s * 1000) // FRAME_PERIOD_MS
                    if feed is self._video and period != last_period:
                        last_period = period
                        self._send(_Received(feed, packet.encoded(), at))
                elif feed is self._audio or not isinstance(packet, AudioPacket):
                    self._send(_Received(feed, packet, at))
                if isinstance(packet, Ended) or self._stop.is_set():
                    return
        raise FeedLostError("the stream ended")

    def _send(self, arrival: _Received) -> None:
        while not self._stop.is_set():
            with suppress(Full):
                self._arrivals.put(arrival, timeout=POLL_S)
                return
