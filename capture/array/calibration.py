"""Making a profile for unknown glasses from a few seconds of the wearer's speech."""

from wearbench.capture.array.mouth_finder import MouthFinder
from wearbench.capture.audio.conditioning import OffsetRemover
from wearbench.capture.audio.framing import RATE, Framer
from wearbench.capture.audio.front_end import FrontEnd
from wearbench.capture.settings import CaptureSettings
from wearbench.device.profile import DeviceProfile, Microphone
from wearbench.device.source import Samples
from wearbench.errors import InputError

MIN_SIGHTINGS = 4
MIN_SPEECH_S = 1.5


def calibrate(samples: Samples, rate: int, start_from: DeviceProfile, name: str, source_name: str) -> DeviceProfile:
    """Return a profile measured from (samples, channels) of speech. `start_from` says which are microphones."""
    if not start_from.is_array:
        raise InputError(f"{source_name}: has one microphone, so there is nothing to calibrate. Use --device mono.")
    # The wearer is the only talker here, so glasses whose microphones are all equally far from the mouth will do.
    finder = MouthFinder(len(start_from.microphones), expects_bystanders=False)
    without_offset = OffsetRemover(len(start_from.microphones))
    for step in Framer(rate, len(start_from.microphones)).push(samples[:, start_from.channel_map]):
        finder.push(without_offset(step))
    arrivals = finder.arrivals() if finder.sightings >= MIN_SIGHTINGS else {}
    if len(arrivals) > 1:
        profile = DeviceProfile(
            name=name,
            description="Calibrated from the wearer's speech",
            channels=start_from.channels,
            microphones=tuple(Microphone(channel=start_from.channel_map[one], voice=arrivals[one]) for one in arrivals),
            rotation=start_from.rotation,
        )
        if _speech_s(samples, rate, profile, source_name) >= MIN_SPEECH_S:
            return profile
    raise InputError(
        f"{source_name}: holds too little clear speech on two or more separate microphones. In a quiet place, "
        "stay silent for two seconds and then talk for five, with nobody else talking."
    )


def _speech_s(samples: Samples, rate: int, profile: DeviceProfile, source_name: str) -> float:
    front_end = FrontEnd(rate, profile, CaptureSettings(), source_name)
    utterances = [*front_end.push(samples), *front_end.finish()]
    return sum(one.stop - one.start for one in utterances if one.speaker != "bystander") / RATE
