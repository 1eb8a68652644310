from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
from scipy.signal import stft

from tests.support.helpers import ArraySource, fake_capture, fingerprint, spoken
from wearbench.capture.array.microphones import MicrophoneArray
from wearbench.capture.array.spectra import DELAY
from wearbench.capture.audio.framing import RATE, STEP, Framer
from wearbench.capture.choices import Beamformer
from wearbench.capture.settings import CaptureSettings
from wearbench.device.profile import DeviceProfile, load_profile
from wearbench.errors import InputError
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.noise import load_noise
from wearbench.replay.simulator.room import Room

LINES = ("Can I go in yet?", "What am I looking at?")


def in_free_air(sound, profile, place):
    """What each microphone gets from a point, with the nearest at full level and no delay."""
    distances = np.linalg.norm(np.subtract(profile.positions, place), axis=1)
    delays = np.outer(np.fft.rfftfreq(len(sound), 1 / RATE), distances - distances.min()) / 343
    spectra = np.fft.rfft(sound)[:, None] * np.exp(-2j * np.pi * delays) * distances.min() / distances
    return np.fft.irfft(spectra, len(sound), axis=0).astype(np.float32)


def beam(channels, profile, beamformer=Beamformer.SUPERDIRECTIVE):
    array, passed = MicrophoneArray(profile, beamformer, "test"), []
    for step in Framer(RATE, len(profile.microphones)).push(channels[:, profile.channel_map]):
        array.search(step)
        passed.append(array.beamform(step, in_speech=True)[0])
    return np.concatenate(passed)[DELAY:]


def turns(channels, profile, block_sizes=(1600,), **settings):
    capture = replace(fake_capture(), settings=CaptureSettings(**settings))
    return list(capture.open(ArraySource(channels, block_sizes=block_sizes), profile).turns())


def speakers(channels, profile, **settings):
    return [turn.speaker for turn in turns(channels, profile, **settings)]


@pytest.fixture(scope="module")
def scene(aria):
    """The wearer, a bystander and the wearer again, in noise; and the wearer alone at microphone 0."""
    first, remark, second = spoken(LINES[0], pause_s=1.5), spoken(LINES[1]), spoken(*LINES, pause_s=0.2)
    wearer, bystander = np.r_[first, 0 * remark, second], np.r_[0 * first, remark, 0 * second]
    noisy, clean = (Room(aria, Surroundings(snr_db=snr_db, bystander_db=3)) for snr_db in (5, 200))
    random = np.random.default_rng(0)
    return noisy.record(wearer, random, bystander), clean.record(wearer, random)[:, 0]


def clarity_db(passed, clean):
    """Of the last two lines, against all else in the beam. A change of tone alone is no harm."""
    heard, wanted = (stft(one[len(passed) - 3 * RATE : len(passed)], RATE)[2] for one in (passed, clean))
    fitted = wanted * (np.sum(heard * wanted.conj(), axis=1) / np.sum(np.abs(wanted) ** 2, axis=1))[:, None]
    return np.mean(20 * np.log10(np.linalg.norm(fitted, axis=1) / np.linalg.norm(heard - fitted, axis=1))[3:64])


def with_fault(channels, profile, fault):
    channels = channels.copy()
    match fault:
        case "gains":
            channels *= 10 ** (np.array([-3, 3, -3, 2, -2, 4, 3], np.float32) / 20)
        case "mouth":
            profile = profile.model_copy(update={"mouth": (-0.01, -0.06, 0)})
        case "windy":
            wind = load_noise("wind")(len(channels), np.random.default_rng(0))
            channels[:, 0] += 5 * channels.std() * wind / wind.std()
        case "dead":
            channels[:, 0] = 0
        case "duplicated":
            channels[:, 0] = channels[:, 5]
    return channels, profile


def test_each_beamformer_does_better_than_the_simpler_one(scene, aria):
    single, summed, superdirective, mvdr, blind = (
        clarity_db(beam(scene[0], aria, one), scene[1]) for one in Beamformer
    )
    assert single < summed < superdirective < mvdr
    assert blind > single + 6


@pytest.mark.parametrize("fault", ["gains", "mouth", "windy", "dead", "duplicated"])
@pytest.mark.parametrize("beamformer", list(Beamformer)[2:])
def test_beams_stand_up_to_faults(scene, aria, beamformer, fault, caplog):
    channels, profile = with_fault(scene[0], aria, fault)
    assert clarity_db(beam(channels, profile, beamformer), scene[1]) > clarity_db(scene[0][:-STEP, 0], scene[1]) + 4
    assert speakers(channels, profile, beamformer=beamformer) == ["wearer", "bystander", "wearer"]
    assert (f"channel 0 is {fault}" in caplog.text) == (fault not in ("gains", "mouth"))


@pytest.mark.parametrize("fault", ["windy", "dead"])
@pytest.mark.parametrize("beamformer", list(Beamformer)[:2])
def test_the_simple_beams_pass_over_a_bad_microphone(scene, aria, beamformer, fault):
    passed = beam(*with_fault(scene[0], aria, fault), beamformer)
    assert clarity_db(passed, scene[1]) > clarity_db(scene[0][:-STEP, 1], scene[1]) - 0.5


def test_with_one_microphone_left_speech_is_unknown_and_not_lost(scene, aria):
    assert set(speakers(scene[0] * np.eye(7, dtype=np.float32)[2], aria)) == {"unknown"}


def test_with_no_profile_the_first_words_are_heard_again_through_the_beam(scene, aria):
    known, found = (turns(scene[0], profile) for profile in (aria, DeviceProfile.unknown(7)))
    assert [turn.speaker for turn in found] == ["wearer", "bystander", "wearer"]
    assert found[0].start_s == pytest.approx(known[0].start_s, abs=0.1)
    lead_in = slice(RATE // 20, RATE // 5)
    assert found[0].audio[lead_in].std() < 0.6 * scene[0][:RATE, 0].std()
    assert fingerprint(turns(scene[0], DeviceProfile.unknown(7), block_sizes=(37, 9000))) == fingerprint(found)


@pytest.mark.parametrize("rule", ["silence", "learned"])
def test_with_no_profile_a_bystander_who_speaks_first_is_not_heard(aria, rule, caplog):
    remark, line = spoken(LINES[1]), spoken(LINES[0])
    room = Room(aria, Surroundings(snr_db=20))
    channels = room.record(np.r_[0 * remark, line], np.random.default_rng(0), np.r_[remark, 0 * line])
    detector = SimpleNamespace(chance_of_an_end=lambda audio: 1.0) if rule == "learned" else None
    capture = replace(fake_capture(), settings=CaptureSettings(end_of_turn=rule), end_detector=detector)
    first, second = capture.open(ArraySource(channels), DeviceProfile.unknown(7)).turns()
    assert (first.speaker, second.speaker) == ("bystander", "wearer")
    assert first.decided_at - first.stop < RATE
    assert "the first voice comes from afar" in caplog.text


def test_a_stereo_pair_with_no_profile_rejects_nobody(scene):
    assert set(speakers(scene[0][:, [0, 5]], DeviceProfile.unknown(2))) == {"unknown"}


def test_a_superdirective_beam_needs_positions(scene):
    with pytest.raises(InputError, match="needs the microphones' positions"):
        turns(scene[0], DeviceProfile.unknown(7), beamformer="superdirective")


@pytest.mark.parametrize("azimuth_deg", [0, 60, 180, 290])
def test_a_bystander_is_located(aria, azimuth_deg):
    place = 1.5 * np.array([np.sin(np.radians(azimuth_deg)), 0, np.cos(np.radians(azimuth_deg))])
    (turn,) = turns(in_free_air(spoken(LINES[0]), aria, place), aria)
    assert abs((turn.azimuth_deg - azimuth_deg + 180) % 360 - 180) <= 4


def test_calibration_gives_a_profile_that_beams_and_tells_speakers_apart(scene, aria, tmp_path, cli):
    talk = Room(aria, Surroundings(snr_db=25)).record(spoken(*LINES, pause_s=1.5), np.random.default_rng(1))
    talk[:, 3] = 0
    soundfile.write(tmp_path / "talk.wav", talk, RATE)
    result = cli("calibrate", tmp_path / "talk.wav", "--out", tmp_path / "mine.yaml")
    assert result.status == 0
    assert "Channel 3 is dead" in result.err
    profile = load_profile(str(tmp_path / "mine.yaml"))
    distances = np.linalg.norm(np.subtract(aria.positions, aria.mouth), axis=1)[profile.channel_map]
    assert [one.delay_us for one in profile.arrivals] == pytest.approx((distances - distances.min()) / 343e-6, abs=40)
    assert speakers(scene[0], profile) == ["wearer", "bystander", "wearer"]
    assert (
        clarity_db(beam(scene[0], profile, Beamformer.MVDR), scene[1]) > clarity_db(scene[0][:-STEP, 0], scene[1]) + 6
    )
    assert "exists already" in cli("calibrate", tmp_path / "talk.wav", "--out", tmp_path / "mine.yaml").err


@pytest.mark.parametrize(("channels", "message"), [(1, "nothing to calibrate"), (7, "too little clear speech")])
def test_calibration_refuses_what_it_cannot_learn_from(scene, tmp_path, cli, channels, message):
    soundfile.write(tmp_path / "noise.wav", np.tile(scene[0][:RATE, :channels], (4, 1)), RATE)
    result = cli("calibrate", tmp_path / "noise.wav", "--out", tmp_path / "mine.yaml")
    assert result.status == 2
    assert message in result.err
    assert not (tmp_path / "mine.yaml").exists()


def test_the_beam_passes_the_mouth_unchanged(aria):
    speech = spoken("What am I looking at?")
    passed = beam(in_free_air(speech, aria, aria.mouth), aria)
    assert np.std(passed - speech[: len(passed)]) < 0.05 * np.std(speech)


@pytest.mark.parametrize("place", [(0, 0, 1.5), (1, 0, 0), (-0.5, -0.4, 0.7), (0, 0.2, -2)], ids=str)
def test_a_bystander_is_turned_down_and_told_apart_however_loud(aria, place):
    speech = spoken("What am I looking at?")
    bystander = in_free_air(3 * speech, aria, place)
    assert np.std(beam(bystander, aria)) < 0.7 * np.std(bystander[:, 0])
    both = np.concatenate([in_free_air(speech, aria, aria.mouth), bystander])
    assert speakers(both, aria) == ["wearer", "bystander"]


def test_an_array_that_cannot_tell_speakers_apart_says_so(caplog):
    microphones = [{"channel": 0, "position": (0.07, 0, 0)}, {"channel": 1, "position": (-0.07, 0, 0)}]
    temples = DeviceProfile(name="temples", channels=2, microphones=microphones, mouth=(0, -0.08, 0.02))
    assert speakers(in_free_air(spoken("Can I go in yet?"), temples, temples.mouth), temples) == ["unknown"]
    assert "cannot tell the wearer from a bystander" in caplog.text
