"""A stored source that starts in the middle gives what a read from 0 gives there."""

from functools import cache

import av
import cv2
import numpy as np
import pytest
import soundfile
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.helpers import ArraySource, frame, picture
from wearbench.capture.settings import CaptureSettings
from wearbench.device.files import tracks
from wearbench.device.files.opening import open_file, open_together
from wearbench.device.profile import load_profile
from wearbench.device.source import AudioBlock, Dropout, Frame, Playback
from wearbench.replay.recording import journal, recorder
from wearbench.replay.recording.reader import Recording

VIDEO = ["-f", "lavfi", "-i", "testsrc=size=64x48:rate=30000/1001:duration=6", "-g", 25]
NOISE = ["-f", "lavfi", "-i", "anoisesrc=sample_rate=22050:duration=6:seed=1"]
FOOTAGE = [*VIDEO[:4], *NOISE, *VIDEO[4:], "-pix_fmt", "yuv420p"]
FILES = {
    "plain.wav": NOISE,
    "plain.flac": NOISE,
    "plain.mp3": NOISE,
    "b-frames.mp4": FOOTAGE,
    "open-gop.mp4": [*FOOTAGE, "-x264-params", "open-gop=1"],
    "lossless.mkv": [*FOOTAGE, "-c:a", "flac"],
    "hole.mkv": [*FOOTAGE, "-af", "aselect='not(between(t,2,3))'", "-c:a", "pcm_s16le"],
    "late-sound.mkv": [*VIDEO[:4], "-itsoffset", 0.73, *NOISE, *VIDEO[4:], "-c:a", "flac"],
    "plain.webm": [*FOOTAGE, "-deadline", "realtime"],
    "plain.avi": FOOTAGE,
}


def record(folder):
    header = journal.Header(format_version=1, origin="recorded", device=load_profile("mono"), capture=CaptureSettings())
    source = ArraySource(
        np.random.default_rng(0).uniform(-1, 1, 96_000),
        frames=[frame(time_ms, seed=time_ms) for time_ms in range(700, 5500, 333)],
        gaps=[Playback(0, 900), Dropout(20_000, 9000), Dropout(51_000, 8000, "video")],
    )
    with pytest.MonkeyPatch.context() as patch, recorder.open_recorder(folder, header) as writer:
        patch.setattr(recorder, "AUDIO_FILE_BYTES", 100_000)
        with writer.clip(source.audio_format) as clip:
            for event in source.events():
                clip.write(event)


def as_if_killed(folder):
    rows = (folder / journal.JOURNAL).read_text().splitlines(keepends=True)
    (folder / journal.JOURNAL).write_text("".join(rows[:-1]))
    video = journal.video_file(journal.clip_folder(folder, 1))
    video.write_bytes(video.read_bytes()[: video.stat().st_size * 9 // 10])


@pytest.fixture(scope="module", params=[*FILES, "assembled", "stills", "recording", "killed recording"])
def source(request, tmp_path_factory, ffmpeg):
    folder, name = tmp_path_factory.mktemp("media"), request.param
    if name in FILES:
        ffmpeg(*FILES[name], folder / name)
        return open_file(folder / name)
    if name.endswith("recording"):
        record(folder)
        if name.startswith("killed"):
            as_if_killed(folder)
        return Recording(folder).play(1)
    sounds = [folder / "mic1.wav", folder / "mic2.flac"]
    for seed, path in enumerate(sounds):
        soundfile.write(path, np.random.default_rng(seed).uniform(-1, 1, 48_000 + seed), 8000)
    if name == "assembled":
        ffmpeg(*VIDEO, folder / "video.mp4")
        return open_together([[one] for one in sounds], [folder / "video.mp4"], {}, None)
    stills = {time_s: folder / f"{time_s}.png" for time_s in (0.5, 2.05, 2.15, 4.0)}
    for seed, path in enumerate(stills.values()):
        cv2.imwrite(str(path), picture(seed))
    return open_together([[one] for one in sounds], [], stills, None)


@cache
def read(source, start_ms):
    events = list(source.events(start_ms))
    blocks = [event.samples for event in events if isinstance(event, AudioBlock)]
    audio = np.concatenate([np.zeros((0, source.audio_format.channels), np.float32), *blocks])
    return audio, *([event for event in events if isinstance(event, kind)] for kind in (Frame, Dropout | Playback))


def check_seek(source, start_ms):
    start = start_ms * source.audio_format.rate // 1000
    (all_audio, all_frames, all_gaps), (audio, frames, gaps) = read(source, 0), read(source, start_ms)
    np.testing.assert_array_equal(audio, all_audio[start:])
    assert frames == [one for one in all_frames if one.time_ms >= start_ms]
    assert gaps == [one for one in all_gaps if one.start + one.length > start]


@given(start_ms=st.integers(0, 6500))
@example(start_ms=2100)
@example(start_ms=60_000)
@settings(max_examples=20)
def test_a_seek_gives_the_rest_of_a_read_from_the_start(source, start_ms):
    check_seek(source, start_ms)


@pytest.mark.parametrize("name", ["gen1", "gen2"])
@pytest.mark.parametrize("start_ms", [1, 150, 250, 900])
def test_a_vrs_file_seeks_too(vrs_files, name, start_ms):
    check_seek(open_file(vrs_files / f"{name}.vrs"), start_ms)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("plain.wav", av.AudioFrame),
        ("plain.flac", av.AudioFrame),
        ("b-frames.mp4", av.VideoFrame),
        ("lossless.mkv", av.VideoFrame),
    ],
)
def test_a_seek_decodes_little_of_what_lies_before(tmp_path, ffmpeg, monkeypatch, name, kind):
    ffmpeg(*FILES[name], tmp_path / name)
    decode, times_s = tracks._decode_from, []

    def watched(*arguments):
        for one in decode(*arguments):
            times_s.extend([one.time] if isinstance(one, kind) else [])
            yield one

    monkeypatch.setattr(tracks, "_decode_from", watched)
    list(open_file(tmp_path / name).events(5000))
    assert min(times_s) > 3
