import json
import signal
import subprocess
import sys

import numpy as np
import pytest

from tests.support.helpers import FIXTURES, ROOT, ArraySource, fake_capture, fingerprint, frame, scenario, spoken
from wearbench.capture.settings import CaptureSettings
from wearbench.device.files.media_file import MediaFile
from wearbench.device.profile import load_profile
from wearbench.device.source import AudioBlock, AudioFormat, Dropout, Frame, Playback
from wearbench.errors import InputError
from wearbench.replay.recording import journal, recorder
from wearbench.replay.recording.reader import Recording
from wearbench.replay.recording.recorder import open_recorder
from wearbench.replay.takes.finding import find_takes

HEADER = journal.Header(format_version=1, origin="recorded", device=load_profile("mono"), capture=CaptureSettings())


def a_source():
    frames = [frame(time_ms, seed=time_ms) for time_ms in (0, 333, 1201, 1777, 2950)]
    return ArraySource(
        spoken("Can I go in yet?") * 0.777,
        frames=frames,
        gaps=[Playback(0, 900), Dropout(20_000, 100), Dropout(21_000, 8000, "video")],
    )


def record(folder, source, finished=True):
    with open_recorder(folder, HEADER) as writer, writer.clip(source.audio_format) as clip:
        take = writer.start_take(scenario())
        for event in source.events():
            clip.write(event)
        if finished:
            writer.note(journal.TakePart(take=take, clip=clip.number, start_ms=0, stop_ms=clip.samples // 16))
            writer.note(journal.TakeEnd(take=take, kept=True))


def contents(source):
    events = list(source.events())
    audio = np.concatenate([event.samples for event in events if isinstance(event, AudioBlock)])
    return audio, *([event for event in events if isinstance(event, kind)] for kind in (Frame, Dropout | Playback))


def test_the_player_gives_back_exactly_what_was_recorded(tmp_path, mono, monkeypatch):
    monkeypatch.setattr(recorder, "AUDIO_FILE_BYTES", 50_000)
    record(tmp_path, a_source())
    player = Recording(tmp_path).play(1)
    assert len(player.files) > 3
    np.testing.assert_equal(contents(player), contents(a_source()))
    live, replayed = (fingerprint(fake_capture().open(source, mono).turns()) for source in (a_source(), player))
    assert live == replayed != []


def test_the_media_open_in_ordinary_tools(tmp_path, ffmpeg):
    record(tmp_path / "recording", a_source())
    clip = tmp_path / "recording" / "clips" / "0001"
    ffmpeg("-i", clip / "video.mkv", "-i", clip / "audio-001.wav", tmp_path / "joined.mp4")
    assert MediaFile(tmp_path / "joined.mp4").has_video


def record_until_killed(folder):
    with open_recorder(folder, HEADER) as writer, writer.clip(AudioFormat(16_000, 1)) as clip:
        writer.start_take(scenario())
        for index in range(50):
            clip.write(frame(200 * index))
            clip.write(AudioBlock(np.ones((3200, 1), np.float32)))
        signal.raise_signal(signal.SIGKILL)


def test_a_killed_recording_opens_and_can_be_added_to(tmp_path):
    script = f"from {__name__} import *; from pathlib import Path; record_until_killed(Path(sys.argv[1]))"
    assert subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT).returncode == -signal.SIGKILL
    audio, frames, _ = contents(Recording(tmp_path).play(1))
    assert len(audio) == 160_000
    assert len(frames) >= 48
    assert "was never finished" in find_takes([tmp_path], ["one"], None).takes[0].problem

    with (tmp_path / "journal.jsonl").open("a") as file:
        file.write('{"event": "ga')
    record(tmp_path, a_source())
    assert Recording(tmp_path).takes()["one"].parts[0].clip == 2


def test_a_finished_retake_supersedes_a_take_and_keeps_it(tmp_path):
    for finished in (True, True, False):
        record(tmp_path, a_source(), finished)
    recording = Recording(tmp_path)
    assert recording.takes()["one"].start.take == 2
    assert recording.play(1).has_video


@pytest.mark.parametrize("name", ["audio-001.wav", "video.mkv"])
def test_a_clip_that_was_cut_off_in_copying_is_refused(tmp_path, name):
    record(tmp_path, a_source())
    path = tmp_path / "clips" / "0001" / name
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match=r"0001: is cut off.*Copy it again"):
        Recording(tmp_path).play(1)


def test_a_folder_with_other_files_or_other_settings_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        record(tmp_path, a_source())
    record(tmp_path / "new", a_source())
    simulated = HEADER.model_copy(update={"origin": "simulated"})
    with pytest.raises(InputError, match="origin settings differ"), open_recorder(tmp_path / "new", simulated):
        pass


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / "recording.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match=r"format version 99.*Upgrade"):
        Recording(tmp_path)


def test_format_version_1_opens_whole():
    (take,) = find_takes([FIXTURES / "recording-v1"], ["fixture"], None).takes
    audio, frames, gaps = contents(take.clip.source)
    assert (take.clip.origin, take.clip.profile.name) == ("simulated", "mono")
    assert [(part.cue, part.start_ms, part.stop_ms) for part in take.parts] == [
        ("turn_1", 0, 400),
        ("turn_2", 400, 1000),
    ]
    np.testing.assert_array_equal(audio[:, 0], np.arange(8000, dtype=np.float32) / 8192)
    assert ([one.time_ms for one in frames], gaps) == ([0, 450], [Playback(0, 800), Dropout(4000, 80)])
    (review,) = Recording(FIXTURES / "recording-v1").reviews
    assert (review.scenes, review.key.prior) == ({"turn_2": "A striped face."}, ("gate",))
