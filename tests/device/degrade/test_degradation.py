"""What a degradation makes of a source, measured on the media that come out."""

import pickle
from itertools import pairwise

import numpy as np
import pytest
import soxr
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.signal import correlate, welch

from tests.support.helpers import STARTER, ArraySource, frame, picture, silence, spoken
from wearbench.device.degrade.codecs import CODECS
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.limits import asked_degradation
from wearbench.device.degrade.source import DegradedSource, DegradedStream, degraded_profile
from wearbench.device.images import decode_jpeg, encode_jpeg, turn_clockwise
from wearbench.device.profile import DeviceProfile, built_in_names, load_profile, read_profile_file
from wearbench.device.source import AudioBlock, Dropout, Frame, audio_blocks, skip_to
from wearbench.errors import InputError

SOUND_CODECS = [name for name, codec in CODECS.items() if codec.rate]
NOISE = np.random.default_rng(0).normal(0, 0.1, (48_000, 3)).astype(np.float32)
VIDEO = [frame(200 * index, index) for index in range(30)]


class Stored(ArraySource):
    def audio_from(self, start):
        return skip_to(start, (event for event in self.events() if not isinstance(event, Frame)))


def sound_of(text, samples, rate=16_000):
    source = DegradedStream(ArraySource(samples, rate), Degradation.parse(text), 0)
    return np.concatenate(list(audio_blocks(source.events()))), source.audio_format.rate


def frames_of(text, frames=VIDEO, rotation=0, start_ms=0):
    source = DegradedSource(Stored(silence(1), frames=frames), Degradation.parse(text), rotation)
    return list(source.frames_from(start_ms))


def difference(one, other):
    return np.abs(one.astype(float) - other).mean()


def test_one_degradation_has_one_text_however_it_is_typed():
    typed = Degradation.parse([" MICS=3+0, fps=1.0,", "codec=H.264:300k+Opus,uplink-kbps=400", "fov=1,delay_ms=0"])
    assert str(typed) == "fps=1,codec=opus:16+h264:300,mics=0+3,uplink_kbps=400"
    assert Degradation.parse(str(typed)) == typed == Degradation.model_validate_json(typed.model_dump_json())
    assert not Degradation.parse("fov=1,light=1,delay_ms=0,side=off,freeze=0/10,lag_ms=0,loss=0")
    assert str(Degradation.parse("loss=.10,freeze=2.50 / 20.0")) == "freeze=2.5/20,loss=0.1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sied=320", "Did you mean 'side'"),
        ("uplink=50", "Did you mean 'uplink_kbps'"),
        ("codec=opsu", "Did you mean 'opus'"),
        ("side", "has no value"),
        ("side=320,side=160", "given twice"),
        ("side=0", "'side'"),
        ("side=4000", "1280 pixels"),
        ("fps=30", "5 frames a second"),
        ("fps=nan", "'fps'"),
        ("jpeg=101", "'jpeg'"),
        ("fov=60", "share"),
        ("light=0", "share"),
        ("rate=8", "hertz"),
        ("mics=0,3", r"mics=0\+3"),
        ("mics=0+0", "twice"),
        ("mics=-1", "channels from 0"),
        ("codec=opus:1", "6 to 128"),
        ("codec=g711:32", "always takes 64"),
        ("codec=opus+sbc", "one codec for the sound"),
        ("codec=h264:300,uplink_kbps=100", "would fill"),
        ("delay_ms=-1", "'delay_ms'"),
        ("freeze=5", "last S seconds of every P"),
        ("freeze=-1/5", "last S seconds of every P"),
        ("freeze=20/5", "shorter than its period"),
        ("freeze=0/0", "shorter than its period"),
        ("lag_ms=-200", "'lag_ms'"),
        ("loss=5", "0.05 is 5%"),
        ("loss=nan", "'loss'"),
    ],
)
def test_what_cannot_be_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        asked_degradation([text], None)


def test_a_device_is_what_its_profile_delivers_as_far_as_capture_uses_it():
    assert str(asked_degradation(None, "pupil-neon")) == "fps=5,side=1280,rate=8000,mics=0"
    assert str(asked_degradation(["fps=1,codec=off"], "omi")) == "fps=1,side=640,rate=16000,mics=0"
    with pytest.raises(InputError, match="does not say what its glasses deliver"):
        asked_degradation(None, "stereo")


@pytest.mark.parametrize("name", built_in_names())
def test_what_glasses_deliver_is_no_part_of_a_recordings_profile(name):
    profile = load_profile(name)
    assert profile == DeviceProfile.model_validate_json(profile.model_dump_json())
    assert set(read_profile_file(name).delivers.mics or ()) <= set(profile.channel_map)


def test_frames_get_the_size_the_view_and_the_bytes_that_were_asked_for():
    [small], [narrow], [coarse] = (frames_of(text, VIDEO[:1]) for text in ("side=80", "fov=0.5", "jpeg=10"))
    assert decode_jpeg(small.jpeg).shape == (60, 80, 3)
    assert difference(decode_jpeg(narrow.jpeg), picture(0)[30:90, 40:120]) < 12
    assert decode_jpeg(coarse.jpeg).shape == (120, 160, 3)
    assert len(coarse.jpeg) < len(VIDEO[0].jpeg) / 2


def test_frame_sends_square_stills_as_fast_as_bluetooth_carries_them():
    texture = np.random.default_rng(0).integers(0, 256, (90, 160, 3), np.uint8).repeat(8, 0).repeat(8, 1)
    video = [Frame(200 * index, encode_jpeg(texture)) for index in range(50)]
    degradation = asked_degradation(None, "brilliant-frame")
    sent = frames_of(str(degradation), video)
    assert ({decode_jpeg(one.jpeg).shape for one in sent}, degradation.rate) == ({(512, 512, 3)}, 8000)
    assert sum(len(one.jpeg) for one in sent) / sent[-1].time_ms + 8 == pytest.approx(40, abs=0.5)
    assert len(sent) < 10


def test_a_low_rate_reads_each_of_its_frames_once_and_none_between():
    class Counted(Stored):
        def frames_from(self, start_ms):
            return (read.append(one.time_ms) or one for one in super().frames_from(start_ms))

    read, video = [], [Frame(200 * index, b"") for index in range(500)]
    source = DegradedSource(Counted(silence(1), frames=video), Degradation(fps=0.03), 0)
    firsts_ms = [[one.time_ms for one in source.frames_from(start_ms)][:1] for start_ms in range(0, 70_000, 5000)]
    assert firsts_ms == [[0], *[[33_400]] * 6, *[[66_800]] * 7]
    assert read == [0, 33_400, 66_800]


def test_spooled_frames_are_in_no_file_that_a_kill_could_leave(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    source = DegradedSource(Stored(silence(1), frames=VIDEO), Degradation(uplink_kbps=60), 0)
    assert (next(source.frames_from(0)).jpeg, list(tmp_path.iterdir())) == (VIDEO[0].jpeg, [])


def test_a_turned_cameras_frames_come_upright_so_that_nothing_encodes_them_again():
    [turned] = frames_of("jpeg=80", VIDEO[:1], rotation=90)
    assert difference(decode_jpeg(turned.jpeg), turn_clockwise(picture(0), 90)) < 12
    assert degraded_profile(load_profile("omi"), Degradation(jpeg=80)).rotation == 0
    assert degraded_profile(load_profile("omi"), Degradation(fps=1)).rotation == 180


def test_less_light_is_darker_and_noisier():
    grey = [Frame(time_ms, encode_jpeg(np.full((120, 160, 3), 200, np.uint8))) for time_ms in (0, 200)]
    dim, dark = ([decode_jpeg(one.jpeg) for one in frames_of(f"light={at},jpeg=100", grey)] for at in (0.25, 0.01))
    assert dim[0].mean() == pytest.approx(200 * 0.25 ** (1 / 2.2), abs=1.5)
    assert dark[0].std() / dark[0].mean() > 4 * dim[0].std() / dim[0].mean() > 0
    assert difference(*dark) > 1


@pytest.mark.parametrize(("fps", "times_ms"), [(0.25, [0, 4000]), (2, [0, 600, 1000, 1600, 2000])])
def test_a_lower_rate_keeps_the_first_frame_of_each_period_as_it_was(fps, times_ms):
    assert frames_of(f"fps={fps}")[:5] == [VIDEO[time_ms // 200] for time_ms in times_ms]


def test_a_frame_arrives_when_the_uplink_has_carried_it_and_the_queue_stays_short():
    same = [Frame(one.time_ms, bytes(5000)) for one in VIDEO]
    assert [(one.taken_ms, one.time_ms) for one in frames_of("uplink_kbps=400", same)][:2] == [(0, 100), (200, 300)]
    slow = frames_of("uplink_kbps=80", same)
    assert [(one.taken_ms, one.time_ms) for one in slow][:3] == [(0, 500), (400, 1000), (1000, 1500)]
    assert {later.time_ms - earlier.time_ms for earlier, later in pairwise(slow)} == {500}
    assert max(one.wait_ms for one in slow) < 700


def test_h264_keeps_to_its_bit_rate_and_looks_worse_for_a_lower_one():
    texture = np.random.default_rng(0).integers(0, 256, (40, 50, 3), np.uint8).repeat(3, 0).repeat(3, 1)[:119, :149]
    moving = [Frame(200 * index, encode_jpeg(np.roll(texture, index**2, 1) // (1 + index % 3))) for index in range(40)]
    errors = {}
    for kbps in (40, 400):
        sent = frames_of(f"codec=h264:{kbps},uplink_kbps=401", moving)
        assert [one.taken_ms for one in sent] == [one.time_ms for one in moving]
        errors[kbps] = difference(decode_jpeg(sent[-1].jpeg), decode_jpeg(moving[-1].jpeg))
    kilobits = sum(one.wait_ms for one in frames_of("codec=h264:40,uplink_kbps=1000", moving))
    assert kilobits / 8 == pytest.approx(40, rel=0.25)
    assert errors[40] > 2 * errors[400]


@settings(max_examples=15)
@given(
    st.sampled_from(
        ["fps=0.7", "fps=0.29", "fps=0.2,uplink_kbps=9", "fps=3,light=0.1", "uplink_kbps=60", "codec=h264:50"]
    ),
    st.integers(0, 6500),
)
def test_frames_are_the_same_wherever_reading_starts(text, start_ms):
    assert frames_of(text, start_ms=start_ms) == [one for one in frames_of(text) if one.time_ms >= start_ms]


def test_a_source_that_has_been_read_can_go_to_another_process():
    source = DegradedSource(Stored(silence(1), frames=VIDEO), Degradation(uplink_kbps=60), 0)
    frames, packed = list(source.frames_from(0)), pickle.dumps(source)
    del source
    assert list(pickle.loads(packed).frames_from(0)) == frames


def test_mics_keep_their_samples_and_their_places(aria):
    assert np.array_equal(sound_of("mics=2+0", NOISE)[0], NOISE[:, [0, 2]])
    cut = degraded_profile(aria, Degradation.parse("mics=1+5"))
    assert (cut.channels, cut.channel_map, cut.positions) == (2, [0, 1], [aria.positions[1], aria.positions[5]])


@pytest.mark.parametrize("text", ["rate=8000", "codec=g711", "rate=8000,codec=sbc"])
def test_narrow_sound_keeps_what_is_under_4_khz_and_loses_the_rest(text):
    tones = 0.3 * np.sin(2 * np.pi * np.outer(np.arange(48_000) / 48_000, [1000, 5500])).sum(axis=1)
    samples, rate = sound_of(text, tones, 48_000)
    hertz, power = welch(samples[:, 0], rate, scaling="spectrum", nperseg=800)
    assert (rate, len(samples)) == (8000, 8000)
    assert power[hertz == 1000] == pytest.approx(0.3**2 / 2, rel=0.1)
    assert power[hertz > 1200].max() < 1e-5


@pytest.mark.parametrize("name", SOUND_CODECS)
def test_a_codec_changes_the_sound_and_leaves_it_at_its_time(name):
    speech = spoken(STARTER.scenarios[0].turn_2.say, pause_s=0.1)[:-1999]
    samples, rate = sound_of(f"codec={name}", speech)
    clean, coded = soxr.resample(speech, 16_000, rate), samples[:, 0]
    assert len(coded) == len(clean)
    assert abs(correlate(coded, clean).argmax() - len(clean) + 1) <= 1
    assert 3 < 10 * np.log10(np.sum(clean**2) / np.sum((coded - clean) ** 2)) < 45


@pytest.mark.parametrize(("name", "low", "high"), [("opus", 6, 64), ("aac", 8, 64), ("sbc", 32, 128)])
def test_a_lower_bit_rate_loses_more(name, low, high):
    speech = spoken(STARTER.scenarios[0].turn_2.say, pause_s=0.1)
    errors = [difference(sound_of(f"codec={name}:{kbps}", speech)[0][:, 0], speech) for kbps in (low, high)]
    assert errors[0] > 1.2 * errors[1]


@settings(max_examples=30)
@given(
    st.sampled_from(["rate=8000", "rate=11025,mics=1", *(f"codec={name},mics=0+2" for name in SOUND_CODECS)]),
    st.sampled_from([16_000, 44_100]),
    st.lists(st.integers(1, 9000), min_size=1, max_size=4).filter(lambda sizes: sum(sizes) > 100),
)
def test_block_size_changes_nothing_and_live_is_as_stored(text, rate, sizes):
    degradation, samples = Degradation.parse(f"{text},side=64,uplink_kbps=50"), NOISE[:20_000]
    live = list(DegradedStream(ArraySource(samples, rate, VIDEO[:3], tuple(sizes)), degradation, 0).events())
    stored = DegradedSource(Stored(samples, rate, VIDEO[:3]), degradation, 0)
    assert np.array_equal(*(np.concatenate(list(audio_blocks(one))) for one in (live, stored.events())))
    assert [one for one in live if isinstance(one, Frame)] == list(stored.frames_from(0))


def test_sound_that_is_read_from_the_middle_is_at_its_time():
    source = DegradedSource(Stored(NOISE), Degradation(rate=8000), 0)
    whole, late = (np.concatenate(list(audio_blocks(source.audio_from(start)))) for start in (0, 17_001))
    assert late == pytest.approx(whole[17_001:], abs=1e-5)


def test_a_gap_and_the_clock_of_live_sound_follow_the_new_rate():
    class Live(ArraySource):
        def events(self):
            yield Dropout(16_000, 8000)
            yield from (AudioBlock(block, 100 + (at + 1) / 10) for at, block in enumerate(np.split(NOISE, 30)))

    gap, *blocks = DegradedStream(Live(NOISE), Degradation.parse("rate=8000,codec=aac"), 0).events()
    ends_s = 100 + np.cumsum([len(block.samples) for block in blocks]) / 8000
    assert gap == Dropout(8000, 4000)
    assert [block.captured_at for block in blocks[:-1]] == pytest.approx(ends_s[:-1])
