"""Which files make up a take: a camera's chapters do, other takes do not, and no neighbour stops a named file."""

import json
import shutil

import cv2
import numpy as np
import pytest
import soundfile

from tests.support.footage import photo
from tests.support.helpers import FakeModel, KeyJudge, fake_capture, scenario, spoken
from wearbench.device.images import decode_jpeg
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Dropout, audio_blocks
from wearbench.pipeline.running import loading
from wearbench.replay.takes.finding import find_takes, open_clips

PHOTOS = ["coffee", "chelsea", "rocket"]
SPEECH = spoken("Is this worth keeping?", "What was the previous object?", pause_s=1.5)[: 6 * 16_000]


@pytest.fixture(scope="module")
def pieces(tmp_path_factory, ffmpeg):
    """Three files of two seconds, each with its own photograph. The speech runs across the cuts."""
    folder = tmp_path_factory.mktemp("pieces")
    for number, name in enumerate(PHOTOS):
        cv2.imwrite(str(folder / f"{number}.png"), cv2.resize(photo(name), (160, 120)))
        soundfile.write(folder / f"{number}.wav", np.split(SPEECH, 3)[number], 16_000)
        inputs = ["-loop", 1, "-r", 10, "-t", 2, "-i", folder / f"{number}.png", "-i", folder / f"{number}.wav"]
        ffmpeg(*inputs, "-pix_fmt", "yuv420p", folder / f"{number}.mp4")
    return folder


def laid_out(pieces, folder, names, order=(0, 1, 2)):
    paths = [folder / name for name in names.split("|")]
    for number, path in zip(order, paths, strict=False):
        path.parent.mkdir(exist_ok=True)
        shutil.copyfile(pieces / f"{number}{path.suffix.lower()}", path)
    return paths


def only_take(*paths, profile=None):
    (take,) = find_takes(paths, ["a"], profile).takes
    return take


def sound_of(clip):
    events = list(clip.source.audio_from(0))
    assert not any(isinstance(event, Dropout) for event in events)
    return np.concatenate(list(audio_blocks(events)))


def check_is_whole(clip):
    sound = sound_of(clip)[:, 0]
    assert len(sound) == len(SPEECH)
    assert np.corrcoef(sound, SPEECH)[0, 1] > 0.95
    if clip.source.has_video:
        frames = list(clip.source.frames_from(0))
        assert [frame.time_ms for frame in frames] == list(range(0, 6000, 200))
        assert all(list(clip.source.frames_from(200 * skipped)) == frames[skipped:] for skipped in (9, 10, 11, 25))
        means = [decode_jpeg(frame.jpeg).mean() for frame in frames]
        assert means == pytest.approx([photo(name).mean() for name in PHOTOS for _ in range(10)], abs=4)


@pytest.mark.parametrize(
    "names",
    [
        "a.mp4|a_001.mp4|a_002.mp4",
        "a_001.mp4|a_002.mp4|a_003.mp4",
        "a_part9.mp4|a_part10.mp4|a_part11.mp4",
        "a/GH010042.MP4|a/GH020042.MP4|a/GH030042.MP4",
        "a/GOPR0042.MP4|a/GP010042.MP4|a/GP020042.MP4",
        "a/DJI_0007_001.MP4|a/DJI_0007_002.MP4|a/DJI_0007_003.MP4",
        "a/DJI_0007.MP4|a/DJI_0008.MP4|a/DJI_0009.MP4",
        "a/PI world v1 ps1.mp4|a/PI world v1 ps2.mp4|a/PI world v1 ps3.mp4",
        "a.wav|a_001.wav|a_002.wav",
    ],
)
def test_chapters_play_as_one_clip(pieces, tmp_path, names):
    paths = laid_out(pieces, tmp_path, names)
    check_is_whole(clip := only_take(tmp_path).clip)
    assert clip.files == paths


@pytest.mark.parametrize("names", ["a.mp4|a_001.mp4|a_002.mp4", "GX010042.MP4|GX020042.MP4|GX030042.MP4"])
def test_the_first_chapter_brings_the_rest_and_naming_all_gives_one_clip(pieces, tmp_path, names):
    paths = laid_out(pieces, tmp_path, names)
    check_is_whole(open_clips(paths[0], None)[1])
    assert open_clips(paths[1], None)[1].files == [paths[1]]
    found = find_takes(paths[::-1], ["a"], None)
    assert [clip.files for clip in (*found.uncut, *(take.clip for take in found.takes))] == [paths]


def test_mute_chapters_go_with_microphones_that_are_in_chapters_too(pieces, tmp_path, ffmpeg):
    for number, chapter in enumerate(["", "_001", "_002"]):
        ffmpeg("-i", pieces / f"{number}.mp4", "-an", "-c", "copy", tmp_path / f"a{chapter}.mp4")
        laid_out(pieces, tmp_path, f"a_mic1{chapter}.wav|a_mic2{chapter}.wav", (number, number))
    for clip in (only_take(tmp_path).clip, open_clips(tmp_path / "a.mp4", None)[1]):
        check_is_whole(clip)
        assert clip.source.audio_format.channels == 2


@pytest.mark.parametrize(("second", "count"), [(2, 2), (40, 1)])
def test_the_tags_of_numbered_videos_say_whether_the_camera_stopped(pieces, tmp_path, ffmpeg, second, count):
    for number, made_s in enumerate((0, second)):
        tag = f"creation_time=2026-01-01T10:00:{made_s:02}Z"
        ffmpeg("-i", pieces / f"{number}.mp4", "-c", "copy", "-metadata", tag, tmp_path / f"DJI_000{number + 1}.MP4")
    assert len(open_clips(tmp_path / "DJI_0001.MP4", None)[1].files) == count


@pytest.mark.parametrize(
    ("names", "order", "message"),
    [
        ("a_1.mp4|a_2.mp4", (0, 1), "If they are parts of one recording, name them like ID_part1.mp4"),
        ("a_take001.mp4|a_take002.mp4", (0, 1), "are named for one scenario"),
        ("a_001.mp4|a_002.mp4", (0, 0), "are named for one scenario"),
        ("a/GH010042.MP4|a/GH010043.MP4", (0, 1), "are named for one scenario"),
        ("a_001.wav|a_002.wav", (0, 1), "could be microphones or several takes"),
        ("a_part1.mp4|a_part3.mp4", (0, 2), "Add the missing one"),
    ],
)
def test_what_may_be_several_takes_is_not_joined(pieces, tmp_path, names, order, message):
    laid_out(pieces, tmp_path, names, order)
    assert message in only_take(tmp_path).problem


def test_numbered_microphones_and_other_scenarios_are_no_chapters(pieces, tmp_path):
    paths = laid_out(pieces, tmp_path, "a_001.wav|a_002.wav")
    assert sound_of(only_take(*paths, profile=DeviceProfile.unknown(2)).clip).shape == (32_000, 2)
    paths = laid_out(pieces, tmp_path, "b/a.mp4|b/a_001.mp4")
    for named in ([tmp_path / "b"], paths):
        assert [take.clip.files for take in find_takes(named, ["a", "a_001"], None).takes] == [paths[:1], paths[1:]]


def test_a_walk_that_was_cut_in_two_has_the_turns_of_the_whole(data, mono):
    def ends_s(name):
        clip = open_clips(data / "fault-cases" / name / "world.mp4", None)[1]
        turns = fake_capture().open(clip.source, mono).turns()
        return [one for turn in turns for one in (turn.start_s, turn.end_s, turn.frames[0].time_ms / 1000, turn.lost)]

    assert ends_s("chapters") == pytest.approx(ends_s("unsplit"), abs=0.05)


@pytest.mark.parametrize(
    ("named", "neighbours"),
    [
        ("a.wav", {"a.ts": None}),
        ("a.wav", {"a.mp4": "0.wav"}),
        ("a.wav", {"a.mp4": "2.mp4"}),
        ("a.wav", {"a.mp4": "0.mp4", "a.mov": "0.mp4"}),
        ("a.wav", {"a_1.jpg": None, "a_002.wav": "1.wav", "a_009.wav": "1.wav"}),
        ("a.mp4", {"a.wav": None}),
        ("a.mp4", {"a.wav": "2.wav"}),
    ],
    ids=str,
)
def test_a_named_file_is_read_whatever_lies_beside_it(pieces, tmp_path, caplog, named, neighbours):
    (path,) = laid_out(pieces, tmp_path, named)
    for name, piece in neighbours.items():
        (tmp_path / name).write_bytes((pieces / piece).read_bytes() if piece else b"export const a = 1;\n")
    assert open_clips(path, None)[1].files == only_take(path).clip.files == [path]
    assert next(iter(neighbours)) in caplog.text


def test_a_bad_neighbour_does_not_keep_a_good_one_out_and_named_files_always_go_together(pieces, tmp_path):
    sound, video = laid_out(pieces, tmp_path, "a.wav|a.mp4", (1, 1))
    (tmp_path / "a.ts").write_text("export const a = 1;\n")
    assert open_clips(sound, None)[1].files == [video, sound]
    laid_out(pieces, tmp_path, "a.wav", (0,))
    assert only_take(sound, video).clip.files == [video, sound]
    assert [clip.files for clip in find_takes([sound, video], ["b"], None).uncut] == [[video, sound]]


@pytest.mark.parametrize("named", ["", "a_turn1.png"])
def test_stills_need_no_sound_where_the_script_gives_the_words(pieces, tmp_path, cli, monkeypatch, named):
    laid_out(pieces, tmp_path, "takes/a_turn1.png|takes/a_turn2.png")
    (tmp_path / "set.json").write_text(json.dumps([scenario("a").model_dump(mode="json", exclude_defaults=True)]))
    monkeypatch.setattr(loading, "load_model", lambda *_: model)
    monkeypatch.setattr(loading, "load_judge", lambda *_: KeyJudge())
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: fake_capture().transcriber)
    model, command = FakeModel(), ["replay", tmp_path / "takes" / named, "--scenarios", tmp_path / "set.json"]
    result = cli(*command, "--speech", "script", "--out", tmp_path / "run", "--json")
    shown = [decode_jpeg(jpeg).mean() for message in model.asked[-1] for jpeg in message.images]
    assert (result.status, result.json["scored"]) == (0, 1)
    assert shown == pytest.approx([photo(name).mean() for name in PHOTOS[:2]], abs=2)
    heard = cli(*command, "--out", tmp_path / "heard")
    assert (heard.status, "Add a.wav, or pass --speech script" in " ".join(heard.err.split())) == (2, True)
