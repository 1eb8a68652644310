"""One take, saved in the ways that people save them. Each must give the turns and scenes of the clean file."""

import shutil
import unicodedata

import cv2
import numpy as np
import pytest
import soundfile
import soxr
from PIL import Image

from tests.support.helpers import STARTER, fake_capture, picture, scenario_set, spoken
from wearbench.device.files.opening import open_file
from wearbench.device.images import decode_jpeg
from wearbench.device.packets import AudioPacket, continuous_audio
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioBlock, AudioFormat
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import FULL_MEDIA
from wearbench.pipeline.running.planning import plan_work
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.takes.finding import find_takes, open_clips

SCENARIO = STARTER.scenarios[0].model_copy(update={"id": "café 1"})
LINES = [line.say for line in SCENARIO.questions]
SPEECH = spoken(*LINES)
CHANGE_S = len(spoken(LINES[0])) / 16_000 - 0.5
SCENES = [picture(1), picture(2)]


@pytest.fixture(scope="module")
def clean(tmp_path_factory, ffmpeg):
    folder = tmp_path_factory.mktemp("clean")
    soundfile.write(folder / "speech.wav", SPEECH, 16_000)
    for number in range(round(10 * len(SPEECH) / 16_000)):
        cv2.imwrite(str(folder / f"{number:03}.png"), SCENES[number / 10 >= CHANGE_S])
    ffmpeg(
        "-r",
        10,
        "-i",
        folder / "%03d.png",
        "-i",
        folder / "speech.wav",
        "-c:v",
        "ffv1",
        "-c:a",
        "flac",
        folder / "clean.mkv",
    )
    return folder / "clean.mkv"


def only_take(folder, profile=None):
    (take,) = find_takes([folder], [SCENARIO.id], profile).takes
    assert not hasattr(take, "problem"), take.problem
    return take


def heard(take):
    """The ends of each line, and which scene its frame shows."""
    captured = TakeCapturer(fake_capture(*LINES)).capture_take(take, SCENARIO)
    turns = [captured.lines[line.cue].turns[0] for line in SCENARIO.questions]
    frames = [decode_jpeg(one.jpeg) for line in SCENARIO.questions for one in captured.frames(line.cue)]
    scenes = [[np.abs(one.astype(int) - scene).mean() < 15 for scene in SCENES].index(True) for one in frames]
    return [end for turn in turns for end in (turn.start_s, turn.end_s)], scenes


@pytest.fixture(scope="module")
def ends(clean):
    found, scenes = heard(find_takes([clean], ["clean"], None).takes[0])
    assert scenes == [0, 1]
    return pytest.approx(found, abs=0.1)


@pytest.mark.parametrize(
    ("suffix", "options"),
    [
        ("mp4", "-c:v libx264 -pix_fmt yuv420p"),
        ("MOV", "-c:v libx265 -x265-params log-level=none -pix_fmt yuv420p10le -ar 48000"),
        ("mkv", "-c:v libx265 -x265-params log-level=none -pix_fmt yuv420p -c:a pcm_s24le"),
        ("Mp4", "-c:v libx264 -pix_fmt yuv420p10le"),
        ("webm", "-c:v libvpx-vp9 -deadline realtime -pix_fmt yuv420p"),
        ("mp4", "-vf select=lt(t\\,2)+not(mod(n\\,3)) -fps_mode vfr -pix_fmt yuv420p"),
    ],
)
def test_each_container_and_codec_among_a_macs_leavings(tmp_path, ffmpeg, clean, ends, suffix, options):
    name = unicodedata.normalize("NFD", SCENARIO.id).upper()
    ffmpeg("-i", clean, *options.split(), tmp_path / f"{name}.{suffix}")
    for leaving in (".DS_Store", f"._{name}.{suffix}"):
        (tmp_path / leaving).write_bytes(b"\0\5")
    assert heard(only_take(tmp_path)) == (ends, [0, 1])


@pytest.mark.parametrize(
    ("suffix", "options"),
    [
        ("wav", "-ar 8000"),
        ("WAV", "-ar 96000 -c:a pcm_s32le"),
        ("wav", "-ar 44100 -c:a pcm_s24le"),
        ("wav", "-ar 48000 -c:a pcm_f32le"),
        ("flac", "-ar 22050"),
        ("m4a", "-ar 44100"),
        ("mp3", "-ar 44100"),
        ("opus", "-ar 48000"),
    ],
)
def test_each_kind_of_sound_beside_a_mute_video(tmp_path, ffmpeg, clean, ends, suffix, options):
    ffmpeg("-i", clean, "-vn", *options.split(), tmp_path / f"{SCENARIO.id}.{suffix}")
    ffmpeg("-i", clean, "-an", "-c", "copy", video := tmp_path / f"{SCENARIO.id}.mkv")
    assert heard(only_take(tmp_path)) == (ends, [0, 1])
    assert len(only_take(video).clip.files) == len(open_clips(video, None)[1].files) == 2


def test_a_recorder_that_started_earlier_is_lined_up_by_the_cameras_own_sound(tmp_path, clean):
    shutil.copy(clean, tmp_path / f"{SCENARIO.id}.mkv")
    soundfile.write(tmp_path / f"{SCENARIO.id}.wav", np.concatenate([np.zeros(64_000), 0.5 * SPEECH]), 16_000)
    found, scenes = heard(only_take(tmp_path))
    assert found[0] > 4.5
    assert scenes == [0, 1]


def test_sound_of_another_length_with_nothing_to_line_it_up_by_is_refused(tmp_path, ffmpeg, clean):
    ffmpeg("-i", clean, "-an", "-c", "copy", tmp_path / "a.mkv")
    soundfile.write(tmp_path / "a.wav", np.tile(SPEECH, 2), 16_000)
    assert "share no sound to line them up by" in find_takes([tmp_path], ["a"], None).takes[0].problem


@pytest.mark.parametrize("names", ["café 1_turn1 café 1_turn2", "café 1-9 café 1-10", "café 1/0s café 1/{}s"])
def test_stills_in_place_of_video_are_turned_upright(tmp_path, ends, names):
    (tmp_path / SCENARIO.id).mkdir()
    soundfile.write(tmp_path / f"{SCENARIO.id}.wav", SPEECH, 16_000)
    for name, scene in zip(names.format(CHANGE_S).replace(" caf", "|caf").split("|"), SCENES, strict=True):
        tags = Image.Exif()
        tags[0x0112] = 6
        Image.fromarray(np.rot90(scene[:, :, ::-1])).save(tmp_path / f"{name}.JPG", exif=tags, quality=95)
    assert heard(only_take(tmp_path)) == (ends, [0, 1])


def test_stills_that_do_not_fit_the_scenes_are_refused_before_any_work(tmp_path):
    soundfile.write(tmp_path / f"{SCENARIO.id}.wav", SPEECH, 16_000)
    cv2.imwrite(str(tmp_path / f"{SCENARIO.id}_1.png"), SCENES[0])
    with pytest.raises(InputError, match="needs one still for each of turn_1, turn_2, and has 1"):
        plan_work(scenario_set(SCENARIO), FULL_MEDIA, [only_take(tmp_path)])


def tones(channels):
    """Channel n holds 300 + 200 n Hz."""
    return 0.2 * np.sin(2 * np.pi * np.outer(np.arange(48_000) / 48_000, 300 + 200 * np.arange(channels)))


def order_of(source):
    samples = np.concatenate([event.samples for event in source.events() if isinstance(event, AudioBlock)])
    return np.rint((np.abs(np.fft.rfft(samples, 48_000, axis=0)).argmax(axis=0) - 300) / 200).astype(int).tolist()


@pytest.mark.parametrize("channels", [2, 4, 7, 8])
@pytest.mark.parametrize(
    "saved", ["a.flac", "-c:a pcm_s24le a.mov", "-c:a wavpack a.mka", "-mapping_family 255 a.opus", "a.m4a"]
)
def test_channel_order_survives_decoding(tmp_path, ffmpeg, caplog, channels, saved):
    *options, name = saved.split()
    soundfile.write(tmp_path / "tones.wav", tones(channels), 48_000)
    ffmpeg("-i", tmp_path / "tones.wav", *options, tmp_path / name)
    order = order_of(open_file(tmp_path / name))
    if "only the bass of channel 3" in caplog.text:
        order[3] = 3
    assert order == list(range(channels))


@pytest.mark.parametrize(
    ("pattern", "profile"), [("a_mic{}", None), ("a/Track {:02}", None), ("a-{}", DeviceProfile.unknown(11))]
)
def test_one_file_for_each_microphone(tmp_path, pattern, profile):
    (tmp_path / "a").mkdir()
    for number, samples in enumerate(tones(11).T, start=1):
        soundfile.write(tmp_path / f"{pattern.format(number)}.wav", samples, 48_000)
    assert order_of(find_takes([tmp_path], ["a"], profile).takes[0].clip.source) == list(range(11))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a_1": 16_000, "a_2": 16_000}, "could be microphones or several takes"),
        ({"a_mic1": 16_000, "a_mic3": 16_000}, "microphone 2 is missing"),
        ({"a_mic1": 16_000, "a_mic2": 8000}, "are at 8000 and 16000 Hz"),
    ],
)
def test_sound_files_that_may_not_be_one_array_are_refused(tmp_path, files, message):
    for name, rate in files.items():
        soundfile.write(tmp_path / f"{name}.wav", soxr.resample(SPEECH, 16_000, rate), rate)
    assert message in find_takes([tmp_path], ["a"], None).takes[0].problem


def test_the_device_tells_several_audio_tracks_apart(tmp_path, ffmpeg):
    soundfile.write(tmp_path / "four.wav", tones(4), 48_000)
    ffmpeg("-i", tmp_path / "four.wav", "-map", 0, "-map", 0, "-ac:a:0", 2, "-c:a", "flac", tmp_path / "mixed.mka")
    ffmpeg(
        "-i",
        tmp_path / "four.wav",
        "-filter_complex",
        "channelsplit=channel_layout=4.0",
        "-c:a",
        "flac",
        tmp_path / "split.mka",
    )
    for name in ("mixed.mka", "split.mka"):
        assert order_of(open_file(tmp_path / name, channels=4)) == [0, 1, 2, 3]
        with pytest.raises(InputError, match="nothing says which holds the microphones"):
            open_file(tmp_path / name)


def test_media_past_a_limit_are_refused(tmp_path, ffmpeg, monkeypatch, clean):
    soundfile.write(tmp_path / "wide.wav", np.zeros((100, 65)), 16_000)
    with pytest.raises(InputError, match="65 channels, and the limit is 64"):
        open_file(tmp_path / "wide.wav")
    sounds = [AudioPacket(time_s, np.zeros((10, 1), np.float32), 8000) for time_s in (0, 10**9)]
    with pytest.raises(InputError, match="jumps ahead by over 10 minutes"):
        list(continuous_audio(sounds, AudioFormat(8000, 1), "test"))
    monkeypatch.setattr("wearbench.device.images.MAX_PIXELS", 160 * 119)
    with pytest.raises(InputError, match="is 160 × 120 pixels, over the limit"):
        open_file(clean)
