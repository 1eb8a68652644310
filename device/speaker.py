"""Speaking aloud, and knowing when that could be heard."""

import time

import soxr

from wearbench.device.sound_cards import find_card, in_use, portaudio
from wearbench.device.source import Samples
from wearbench.device.voice import Voice
from wearbench.errors import WearbenchError, first_line


class Loudspeaker:
    """Speaks text through a sound card. `echo_s` is how long its sound may take to come back through the source."""

    def __init__(self, voice: Voice, card_name: str, echo_s: float) -> None:
        self._voice = voice
        self._card = find_card(card_name, "output")
        self._echo_s = echo_s
        self._playing = False
        self._silent_at = 0.0

    def is_audible(self, at: float) -> bool:
        """Return whether audio that was captured `at` could hold its sound. Safe to call from any thread."""
        return self._playing or at < self._silent_at

    def prepare(self, text: str) -> Samples:
        samples: Samples = soxr.resample(0.6 * self._voice.say(text), self._voice.rate, self._card.rate)
        return samples

    def play(self, samples: Samples) -> float:
        """Play the sound to its end, and return when it began to leave the loudspeaker."""
        sounddevice = portaudio()
        self._playing = True
        latency_s = 0.0
        try:
            with (
                in_use(self._card, "output") as index,
                sounddevice.OutputStream(self._card.rate, device=index, channels=1, latency="high") as stream,
            ):
                latency_s = stream.latency
                began_at: float = time.monotonic() + latency_s
                stream.write(samples)
        except sounddevice.PortAudioError as error:
            raise WearbenchError(f"The loudspeaker '{self._card.name}' failed ({first_line(error)}).") from error
        finally:
            self._silent_at = time.monotonic() + latency_s + self._echo_s
            self._playing = False
        return began_at
