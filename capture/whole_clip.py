"""Capturing a clip that is already cut to one request. All of it is passed on, whatever voice detection finds."""

from collections.abc import Sequence

from wearbench.capture.asr.whisper import Transcript
from wearbench.capture.audio.framing import RATE
from wearbench.capture.audio.front_end import FrontEnd, Utterance
from wearbench.capture.endpointing.endpointer import Speaker
from wearbench.capture.turn import BYSTANDER_SPOKE, CaptureMarks, Turn
from wearbench.capture.turn_builder import Capture
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Source, audio_blocks
from wearbench.errors import InputError

MAX_S = 600


def capture_whole(capture: Capture, source: Source, profile: DeviceProfile, needs_words: bool) -> Turn:
    """Return one turn that holds the whole beam. It is `rejected` if wearer detection would have let none through."""
    rate, length, has_sound = source.audio_format.rate, 0, False
    front_end = FrontEnd(rate, profile, capture.settings, source.name, keeps_all=True)
    utterances: list[Utterance] = []
    for block in audio_blocks(source.events()):
        length, has_sound = length + len(block), has_sound or bool(block.any())
        if length > MAX_S * rate:
            raise InputError(f"{source.name}: is over {MAX_S // 60} minutes long. Cut it to the request.")
        utterances += front_end.push(block)
    if not has_sound:
        raise InputError(f"{source.name}: holds nothing but digital silence. Copy or download it again.")
    ended_at = capture.clock()
    utterances += front_end.finish()
    audio = front_end.whole_beam()[: length * RATE // rate]
    endpoint_at = capture.clock()
    transcript = capture.transcribe(audio) if needs_words else Transcript("")
    transcribed_at = capture.clock()
    speaker = _foremost_speaker(utterances)
    return Turn(
        start=0,
        stop=len(audio),
        speaker=speaker,
        text=transcript.text,
        audio=audio,
        frames=(),
        marks=CaptureMarks(ended_at, endpoint_at, transcribed_at, transcribed_at),
        rejected="it found no speech" if not utterances else BYSTANDER_SPOKE if speaker == "bystander" else None,
        language=transcript.language,
    )


def _foremost_speaker(utterances: Sequence[Utterance]) -> Speaker:
    speakers = {utterance.speaker for utterance in utterances}
    return "wearer" if "wearer" in speakers else "bystander" if speakers == {"bystander"} else "unknown"
