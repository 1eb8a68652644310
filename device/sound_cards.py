"""Finding microphones and loudspeakers by name, through PortAudio."""

import ctypes
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from wearbench.errors import InputError

Direction = Literal["input", "output"]

# Windows offers each device through several of these. The first gives an array all its channels, with the least delay.
_HOST_APIS = ("Windows WASAPI", "Windows DirectSound", "MME")

_lock = threading.Lock()
_open_streams = 0


@dataclass(frozen=True)
class SoundCard:
    index: int
    name: str
    channels: int
    rate: int
    host_api: str = ""


def portaudio() -> Any:
    """Return the sounddevice module. It is imported only here, so that no other command needs PortAudio."""
    try:
        import sounddevice
    except OSError as error:
        raise InputError(
            "PortAudio is not installed, so no microphone or loudspeaker can be used. "
            "Install it with `apt install libportaudio2` or `brew install portaudio`, or use --source browser."
        ) from error
    return sounddevice


def list_cards(direction: Direction) -> list[SoundCard]:
    host_apis = [one["name"] for one in portaudio().query_hostapis()]
    channels = f"max_{direction}_channels"
    return [
        SoundCard(one["index"], one["name"], one[channels], round(one["default_samplerate"]), host_apis[one["hostapi"]])
        for one in portaudio().query_devices()
        if one[channels]
    ]


@contextmanager
def in_use(card: SoundCard, direction: Direction, look_again: bool = False) -> Iterator[int]:
    """Give the card's present number, which holds until the block ends. Raises InputError if the card is gone.

    PortAudio lists devices only as it starts, and a number may pass to another device when one is plugged in again.
    With `look_again` it is restarted, which has to wait until no stream is open.
    """
    with _com_on_this_thread(), _claimed(card, direction, look_again) as index:
        yield index


@contextmanager
def _com_on_this_thread() -> Iterator[None]:
    """Start COM, which WASAPI needs on each thread that opens a stream. PortAudio starts it only where it loads."""
    if sys.platform != "win32":
        yield
        return
    ole32 = ctypes.windll.ole32
    is_ours = ole32.CoInitialize(None) >= 0  # It fails where the thread has COM in another mode, which serves too.
    try:
        yield
    finally:
        if is_ours:
            ole32.CoUninitialize()


@contextmanager
def _claimed(card: SoundCard, direction: Direction, look_again: bool) -> Iterator[int]:
    global _open_streams
    with _lock:
        if look_again:
            if _open_streams:
                raise InputError(f"'{card.name}': cannot be looked for while another sound is playing.")
            portaudio()._terminate()
            portaudio()._initialize()
        same = [one.index for one in list_cards(direction) if _is_same_device(one, card)]
        if len(same) != 1 and card.index not in same:
            raise InputError(f"'{card.name}': is no longer connected. Plug it in again.")
        _open_streams += 1
    try:
        yield card.index if card.index in same else same[0]
    finally:
        with _lock:
            _open_streams -= 1


def _is_same_device(one: SoundCard, other: SoundCard) -> bool:
    """Return whether two cards are one. ALSA ends a name with a place such as (hw:1,0), whose number can change."""
    names = {re.sub(r"\(hw:\d+", "(hw:", card.name) for card in (one, other)}
    return len(names) == 1 and one.host_api == other.host_api


def find_card(name: str, direction: Direction) -> SoundCard:
    """Find a card by its whole name, its number, or a part of its name that only it has."""
    cards = list_cards(direction)
    wanted = str(portaudio().default.device[direction]) if name == "default" else name
    exact = [card for card in cards if name == card.name] or [card for card in cards if wanted == str(card.index)]
    found = exact or [card for card in cards if name.lower() in card.name.lower()]
    if found and _are_one_device(found):
        return min(found, key=lambda card: (*_HOST_APIS, card.host_api).index(card.host_api))
    kind = "microphone" if direction == "input" else "loudspeaker"
    listed = ", ".join(f"{card.index} '{card.name}'" for card in found or cards)
    if found:
        raise InputError(f"'{name}' fits more than one {kind}: {listed}. Give its number.")
    raise InputError(f"There is no {kind} '{name}'. " + (f"Choose from: {listed}." if cards else "None is connected."))


def _are_one_device(cards: list[SoundCard]) -> bool:
    """Return whether the cards are one device under several host APIs. MME cuts a name short."""
    longest = max((card.name for card in cards), key=len)
    is_once_in_each = max(Counter(card.host_api for card in cards).values()) == 1
    return is_once_in_each and all(longest.startswith(card.name) for card in cards)
