"""`wearbench live` as its own process, on real devices and streams, with real Whisper."""

import json
import re
import signal
import time

import numpy as np
import pytest
import soundfile

from tests.support.helpers import ROOT, picture, silence, spoken
from tests.support.rigs import free_port, is_listening, wait_until
from wearbench.base.word_errors import normalise
from wearbench.capture.video.frames import EARLY_MS
from wearbench.device.images import decode_jpeg
from wearbench.device.source import AudioBlock, Frame
from wearbench.replay.recording.reader import Recording

pytestmark = pytest.mark.real

LINES = ["Can I go in yet?", "Do you think she is hungry?"]
PUSH = ["-v", "error", "-re"]
RECORD_ONLY = ["--model", "none", "--no-console", "--no-warm-up", "--end-of-turn", "silence"]


@pytest.fixture(scope="module")
def take(tmp_path_factory, ffmpeg):
    folder = tmp_path_factory.mktemp("take")
    soundfile.write(folder / "speech.wav", np.concatenate([silence(1.5), spoken(*LINES, pause_s=1.5)]), 16_000)
    video = ["-f", "lavfi", "-i", "testsrc=size=320x240:rate=15", "-c:v", "libx264", "-g", 5, "-tune", "zerolatency"]
    ffmpeg("-i", folder / "speech.wav", *video, "-pix_fmt", "yuv420p", "-c:a", "aac", "-shortest", folder / "take.mp4")
    return folder / "take.mp4"


@pytest.fixture
def record(start, tmp_path):
    def start_recording(*arguments, **environment):
        return start("wearbench", "live", "--out", tmp_path, *RECORD_ONLY, "--json", *arguments, **environment)

    return start_recording


def words(turns):
    return [normalise(turn["text"]) for turn in turns]


def assert_heard_and_replays_exactly(live, cli, out, lines=LINES):
    assert words(live.turns) == list(map(normalise, lines))
    assert all(turn["start_s"] - EARLY_MS / 1000 <= turn["frames_s"][0] <= turn["end_s"] for turn in live.turns)
    assert cli("turns", out / "recording", "--json").json_lines == live.turns


def recorded(out, kind):
    return [event for event in Recording(out / "recording").play(1).events() if isinstance(event, kind)]


def test_four_microphones_and_a_separate_mjpeg_camera(record, start, sound_card, mjpeg_camera, cli, tmp_path):
    (tmp_path / "four.yaml").write_text("name: four\nchannels: 4\nmicrophones: [{channel: 2}]")
    gains = [0.25, 0.5, 1, 0.125]
    live = record(
        "--audio", "glass", "--video", mjpeg_camera.url, "--device", tmp_path / "four.yaml", **sound_card.environment
    )
    live.wait_for("Recording")
    for scene, line in enumerate(LINES, start=1):
        mjpeg_camera.scene = scene
        soundfile.write(tmp_path / "line.wav", np.outer(spoken(line), gains), 16_000)
        start(*sound_card.play_command(tmp_path / "line.wav"), **sound_card.environment).finish()
    live.wait_for('"speaker"', 2)
    live.popen.send_signal(signal.SIGINT)

    assert live.finish() == 0
    assert_heard_and_replays_exactly(live, cli, tmp_path)
    levels = np.concatenate([block.samples for block in recorded(tmp_path, AudioBlock)]).std(axis=0)
    assert levels / levels.max() == pytest.approx(gains, abs=0.02)
    frames = {frame.time_ms / 1000: decode_jpeg(frame.jpeg).astype(int) for frame in recorded(tmp_path, Frame)}
    for scene, turn in enumerate(live.turns, start=1):
        assert np.abs(frames[turn["frames_s"][0]] - picture(scene)).mean() < 12


def test_rtsp_is_pulled_and_its_password_is_kept_out_of_sight(record, start, rtsp_server, take, cli, tmp_path):
    live = record("--source", f"{rtsp_server.replace('//', '//me:hunter2@')}/glasses", "--reconnect", 60)
    live.wait_for("Connecting")
    start("ffmpeg", *PUSH, "-i", take, "-c", "copy", "-f", "rtsp", "-rtsp_transport", "tcp", f"{rtsp_server}/glasses")
    live.wait_for("dropped")
    live.type("q")
    assert live.finish() == 0
    assert_heard_and_replays_exactly(live, cli, tmp_path)
    assert "hunter2" not in live.err + "".join(path.read_text() for path in tmp_path.glob("recording/*.json*"))


def test_rtmp_is_awaited_on_loopback_and_a_drop_is_marked_on_the_turn_that_it_cuts(record, start, take, cli, tmp_path):
    port = free_port()
    live = record("--source", f"rtmp://:{port}/live/key", "--listen", "--reconnect", 5)
    for cut in (["-t", 3.7], []):
        wait_until(lambda: is_listening(port), "the listener")
        start(
            "ffmpeg", *PUSH, "-i", take, *cut, "-c", "copy", "-f", "flv", f"rtmp://127.0.0.1:{port}/live/key"
        ).finish()
        time.sleep(1)

    assert live.finish() == 0
    assert "is back" in live.err
    cut_short, *whole = live.turns
    assert cut_short["lost_s"] > 0
    assert words(whole) == list(map(normalise, LINES))
    assert [turn["lost_s"] for turn in whole] == [0, 0]
    assert cli("turns", tmp_path / "recording", "--json").json_lines == live.turns


def test_the_example_sender_over_websocket(record, start, take, cli, tmp_path):
    live = record("--source", "ws://:0")
    live.wait_for("Send media to")
    sender = start(
        "python", ROOT / "examples" / "send_websocket.py", re.search(r"ws://127.0.0.1\S+", live.err)[0], take
    )
    assert sender.finish() == 0
    assert live.finish() == 0
    assert_heard_and_replays_exactly(live, cli, tmp_path)


def test_a_kill_loses_nothing_that_capture_had_heard(record, take, cli, tmp_path):
    live = record("--source", take)
    live.wait_for('"speaker"')
    live.kill()
    first = live.turns[0]
    assert cli("turns", tmp_path / "recording", "--json").json_lines[0] == first
    seconds = sum(len(block.samples) for block in recorded(tmp_path, AudioBlock)) / 16_000
    assert seconds >= first["end_s"] + 0.6
    assert recorded(tmp_path, Frame)[-1].time_ms / 1000 > seconds - 1


def test_running_out_of_room_is_explained_and_what_was_recorded_stays(start, take, cli, tmp_path):
    script = (
        "import resource, sys; from wearbench.cli.app import main; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000)); main(sys.argv[1:])"
    )
    live = start("python", "-c", script, "live", "--source", take, "--out", tmp_path, *RECORD_ONLY)
    assert live.finish() == 1
    assert "What was recorded is kept. Free some space" in live.err
    assert words(cli("turns", tmp_path / "recording", "--json").json_lines)[0] == normalise(LINES[0])


def test_what_is_read_aloud_never_becomes_a_turn(start, sound_card, cli, tmp_path):
    """The loudspeaker plays straight into the microphones, and its cue holds the very line that is awaited."""
    arguments = ["--audio", "glasses", "--speak", "--speaker", "earpiece", *RECORD_ONLY, "--json"]
    live = start("wearbench", "live", "starter", "--limit", 1, "--out", tmp_path, *arguments, **sound_card.environment)
    journal = tmp_path / "recording" / "journal.jsonl"
    wait_until(lambda: journal.exists() and "playback" in journal.read_text(), lambda: live.err)
    wait_until(lambda: time.time() - journal.stat().st_mtime > 2, "the cue to end")
    soundfile.write(tmp_path / "line.wav", np.outer(spoken("Does this look too strong to you?"), [1] * 4), 16_000)
    start(*sound_card.play_command(tmp_path / "line.wav"), **sound_card.environment)
    live.wait_for("Turn 2")
    time.sleep(3)
    live.type("q")

    assert live.finish() == 0
    assert words(live.turns) == [normalise("Does this look too strong to you?")]
    assert cli("turns", tmp_path / "recording", "--json").json_lines == live.turns
    unmarked = cli("turns", tmp_path / "recording" / "clips" / "0001" / "audio-001.wav", "--json").json_lines
    assert "wooden surface" in " ".join(words(unmarked))


def test_devices_lists_the_card_and_finds_dead_and_duplicated_channels(start, sound_card, mjpeg_camera, tmp_path):
    listing = start("wearbench", "devices", "--json", **sound_card.environment)
    assert listing.finish() == 0
    assert "glasses" in [card["name"] for card in json.loads(listing.out)["microphones"]]

    noise = np.random.default_rng(0).normal(0, 0.05, (16_000 * 60, 2))
    soundfile.write(tmp_path / "noise.wav", noise[:, [0, 1, 1, 0]] * [1, 1, 1, 0], 16_000)
    start(*sound_card.play_command(tmp_path / "noise.wav"), **sound_card.environment)
    microphones = [{"channel": channel, "position": [0.02 * channel, 0, 0]} for channel in range(4)]
    (tmp_path / "four.yaml").write_text(
        json.dumps({"name": "four", "channels": 4, "microphones": microphones, "mouth": [0, -0.08, 0]})
    )
    arguments = ["--audio", "glasses", "--video", mjpeg_camera.url, "--device", tmp_path / "four.yaml", "--seconds", 3]
    check = start("wearbench", "devices", *arguments, "--json", **sound_card.environment)
    assert check.finish() == 1
    result = json.loads(check.out)
    assert result["dead"] == [3]
    assert result["duplicated"] == [[1, 2]]
    assert result["frame_size"] == [160, 120]
    assert result["levels_dbfs"][0] == pytest.approx(-26, abs=2)
    assert 5 < result["frame_rate"] < 11  # The camera sends ten a second.
    assert 0 < result["frame_age_ms"] < 1000


def test_a_missing_microphone_is_never_replaced_by_another(record, sound_card, tmp_path):
    live = record("--audio", "ReSpeaker", **sound_card.environment)
    assert live.finish() == 2
    assert re.search("There is no microphone 'ReSpeaker'. Choose from: .*'glasses'", live.err)
    assert not (tmp_path / "recording").exists()


def test_without_portaudio_the_package_to_install_is_named(start, tmp_path):
    script = (
        "import ctypes.util, sys; ctypes.util.find_library = lambda name: None; "
        "from wearbench.cli.app import main; main(sys.argv[1:])"
    )
    live = start("python", "-c", script, "live", "--audio", "glasses", "--out", tmp_path)
    listing = start("python", "-c", script, "devices")
    assert live.finish() == 2
    assert listing.finish() == 0
    assert "apt install libportaudio2" in live.err
    assert "aria-gen1" in listing.out


def test_the_terminal_takes_keys_and_corrections(start, take, tmp_path):
    beats = {f"turn_{number}": {"scene": "Bars.", "say": say} for number, say in enumerate(LINES, start=1)}
    entries = [{"id": name, "target": "current", "key": {"current": ["bars"]}, **beats} for name in ("a", "b", "c")]
    (tmp_path / "set.yaml").write_text(json.dumps(entries))
    port = free_port()
    source = ["--source", f"rtmp://:{port}/live/key", "--listen", "--reconnect", 100]
    live = start("wearbench", "live", tmp_path / "set.yaml", *source, "--out", tmp_path, *RECORD_ONLY)
    wait_until(lambda: is_listening(port), "the listener")
    start("ffmpeg", *PUSH, "-i", take, "-c", "copy", "-f", "flv", f"rtmp://127.0.0.1:{port}/live/key")
    live.wait_for("Take 1 of a is recorded")
    live.type("c", "", "A test card.", "card, pattern", "s")
    live.wait_for("c: Turn 1")
    live.type("q")
    assert live.finish() == 0
    (review,) = Recording(tmp_path / "recording").reviews
    assert review.scenes == {"turn_2": "A test card."}
    assert review.key.current == ("card", "pattern")
