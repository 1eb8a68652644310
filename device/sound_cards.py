"""Finding microphones and loudspeakers by name, through PortAudio."""

from dataclasses import dataclass
from typing import Any, Literal

from wearbench.errors import InputError

Direction = Literal["input", "output"]


@dataclass(frozen=True)
class SoundCard:
    index: int
    name: str
    channels: int
    rate: int


def portaudio() -> Any:
    """The sounddevice module. It is imported only here, so that no other command needs PortAudio."""
    try:
        import sounddevice
    except OSError as error:
        raise InputError(
            "PortAudio is not installed, so no microphone or loudspeaker can be used. "
            "Install it with `apt install libportaudio2` or `brew install portaudio`, or use --source browser."
        ) from error
    return sounddevice


def list_cards(direction: Direction) -> list[SoundCard]:
    return [
        SoundCard(card["index"], card["name"], card[f"max_{direction}_channels"], round(card["default_samplerate"]))
        for card in portaudio().query_devices()
        if card[f"max_{direction}_channels"]
    ]


def find_card(name: str, direction: Direction) -> SoundCard:
    """By its whole name, its number, or a part of its name that only it has. Never another in its place."""
    cards = list_cards(direction)
    wanted = str(portaudio().default.device[direction]) if name == "default" else name
    exact = [card for card in cards if name == card.name] or [card for card in cards if wanted == str(card.index)]
    found = exact[:1] or [card for card in cards if name.lower() in card.name.lower()]
    if len(found) == 1:
        return found[0]
    kind = "microphone" if direction == "input" else "loudspeaker"
    listed = ", ".join(f"{card.index} '{card.name}'" for card in found or cards)
    if found:
        raise InputError(f"'{name}' fits more than one {kind}: {listed}. Give its whole name or its number.")
    raise InputError(f"There is no {kind} '{name}'. " + (f"Choose from: {listed}." if cards else "None is connected."))
