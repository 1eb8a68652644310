"""Mending a file's clock where it starts again, as it does in joined pieces or after an encoder's restart."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from av.container import InputContainer
from av.format import Flags

from wearbench.device.packets import MAX_HOLE_S

MAX_STEP_BACK_S = 0.5
MAX_STREAMS_APART_S = 5


def may_restart(container: InputContainer) -> bool:
    """Whether a file's format is one that is written as a stream. In MP4, a step back is an edit."""
    return container.format.name in ("flv", "matroska,webm") or bool(Flags(container.format.flags) & Flags.ts_discont)


def is_guessed(packet: Any) -> bool:
    """Whether FFmpeg made up a packet's time. MPEG-TS stamps only some sound, and the rest goes by its first rate."""
    return packet.pos is None and packet.stream.type == "audio" and packet.stream.container.format.name == "mpegts"


def decoded(packet: Any) -> list[Any]:
    """Return a packet's frames, with no time where it is a guess."""
    if is_guessed(packet):
        packet.pts = None
    return list(packet.decode())


class SteadyClock:
    """Moves each piece of a file to where the one before it ends. Sound and picture move together."""

    def __init__(self) -> None:
        self.restarts_s: list[float] = []
        self._latest_shift = Fraction()
        # By stream: the shift in force, and the shifted times of its last stamp and of its end.
        self._shifts: dict[int, Fraction] = {}
        self._stamps: dict[int, Fraction] = {}
        self._ends: dict[int, Fraction] = {}

    def restamped(self, packets: Iterable[Any]) -> Iterator[Any]:
        for packet in packets:
            if packet.stream.type in ("audio", "video") and (tick := packet.time_base):
                stream = packet.stream.index
                if packet.dts is not None and not is_guessed(packet):
                    self._follow(stream, packet.dts * tick)
                if ticks := round(self._shifts.get(stream, self._latest_shift) / tick):
                    packet.pts, packet.dts = (None if one is None else one + ticks for one in (packet.pts, packet.dts))
                if packet.dts is not None:
                    self._ends[stream] = (packet.dts + (packet.duration or 0)) * tick
            yield packet

    def _follow(self, stream: int, time_s: Fraction) -> None:
        shift = self._shifts.get(stream, self._latest_shift)
        now_s = max(self._ends.values(), default=time_s)
        last_s = self._stamps.get(stream)
        if last_s is not None and not last_s - MAX_STEP_BACK_S <= time_s + shift <= now_s + MAX_HOLE_S:
            is_first = shift == self._latest_shift or abs(time_s + self._latest_shift - now_s) > MAX_STREAMS_APART_S
            if is_first:
                self._latest_shift = now_s - time_s
                self.restarts_s.append(float(now_s))
            shift = self._latest_shift
        self._shifts[stream], self._stamps[stream] = shift, time_s + shift
