"""A feed: one connection to a device, which gives packets stamped by that device's own clock."""

from collections.abc import Generator
from dataclasses import dataclass
from threading import Event
from typing import Protocol

from wearbench.device.packets import AudioPacket, VideoPacket
from wearbench.device.source import AudioFormat


@dataclass(frozen=True)
class Opened:
    """The first packet of every connection."""

    audio_format: AudioFormat | None
    has_video: bool


@dataclass(frozen=True)
class Ended:
    """The packet by which a device says that no more will come, so there is no use in waiting for it."""


Packet = Opened | AudioPacket | VideoPacket | Ended


class FeedLostError(Exception):
    """The connection failed, and may work if it is made again."""


class Feed(Protocol):
    name: str
    """What to call it in messages and files, so it holds no password or key."""
    is_awaited: bool
    """Whether the device connects to us, which may take any time."""

    def connect(self, stop: Event) -> Generator[Packet]:
        """Yield one connection's packets as they arrive. InputError means that trying again is of no use."""
