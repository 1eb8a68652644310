"""A sound card's microphones, through PortAudio."""

import sys
import time
from collections.abc import Generator
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Event
from typing import Any

from wearbench.device.live.feed import FeedLostError, Opened, Packet
from wearbench.device.packets import JITTER_S, AudioPacket
from wearbench.device.sound_cards import find_card, in_use, portaudio
from wearbench.device.source import AudioFormat, Samples
from wearbench.errors import InputError, first_line

BLOCK_S = 0.02
# Room for the system to hold audio while a model has every core.
# On macOS it is the size of each delivery instead, which would make every turn that much late.
BUFFER_S = BLOCK_S if sys.platform == "darwin" else 0.5
TIMEOUT_S = 3.0
BACKLOG = 3000


class MicrophoneFeed:
    is_awaited = False

    def __init__(self, name: str, channels: int) -> None:
        self._card = find_card(name, "input")
        self._format = AudioFormat(self._card.rate, channels)
        self.name = f"microphone '{self._card.name}'"
        self._was_opened = False
        if channels > self._card.channels:
            raise InputError(
                f"{self.name}: has {self._card.channels} channels, but the device profile expects {channels}. "
                "Choose another --device."
            )

    def connect(self, stop: Event) -> Generator[Packet]:
        sounddevice, rate = portaudio(), self._format.rate
        sounds: Queue[AudioPacket] = Queue(BACKLOG)
        next_s, last_call_at = 0.0, time.monotonic()

        def on_block(samples: Samples, count: int, _times: Any, status: Any) -> None:
            nonlocal next_s, last_call_at
            now = time.monotonic()
            if status.input_overflow:  # PortAudio does not say how much was lost, so the wait stands in for it.
                next_s += max(now - last_call_at - count / rate, 2 * JITTER_S)
            with suppress(Full):  # The hole shows in the next block's time.
                sounds.put_nowait(AudioPacket(next_s, samples.copy(), rate))
            next_s, last_call_at = next_s + count / rate, now

        try:
            with (
                in_use(self._card, "input", look_again=self._was_opened) as index,
                sounddevice.InputStream(
                    samplerate=rate,
                    blocksize=round(BLOCK_S * rate),
                    device=index,
                    channels=self._format.channels,
                    dtype="float32",
                    latency=BUFFER_S,
                    callback=on_block,
                ),
            ):
                self._was_opened = True
                yield Opened(self._format, has_video=False)
                while not stop.is_set():
                    yield sounds.get(timeout=TIMEOUT_S)
        except Empty:
            raise FeedLostError(f"nothing came for {TIMEOUT_S:g} s") from None
        except sounddevice.PortAudioError as error:
            raise InputError(
                f"{self.name}: cannot be opened ({first_line(error)}). Check that it is plugged in and not in use."
            ) from error
