"""Whole sessions in this process, from files played in real time."""

import json
import shutil
import signal
import threading
import time

import numpy as np
import pytest
import soundfile
import yaml

from tests.support.helpers import STARTER, FakeModel, FakeWhisper, KeyJudge, spoken
from tests.support.rigs import PATIENCE_S, free_port, is_listening, wait_until
from tests.support.stand_ins import STAND_INS
from wearbench import open_run
from wearbench.pipeline.live.answering import LiveAnswers
from wearbench.pipeline.models.base import Capabilities, TryAgainError
from wearbench.pipeline.running import loading
from wearbench.replay.recording import recorder
from wearbench.replay.recording.reader import Recording

PET = STARTER.scenarios[1]
FIRST, SECOND, REPAIR = (line.say for line in PET.lines)


@pytest.fixture
def model(monkeypatch):
    fake = FakeModel(lambda messages: "A cat." if len(messages) > 4 else "A rocket.")
    monkeypatch.setattr(loading, "load_model", lambda *_: fake)
    monkeypatch.setattr(loading, "load_judge", lambda *_: KeyJudge())
    return fake


@pytest.fixture
def sit(tmp_path, cli, monkeypatch, model):
    """One sitting in which these lines are spoken. `heard_again` are those that it finds in earlier clips."""
    (tmp_path / "pet.yaml").write_text(yaml.safe_dump(PET.model_dump(mode="json")))

    def sitting(*lines, heard_again=(), options=(tmp_path / "pet.yaml",)):
        monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*heard_again, *lines))
        soundfile.write(tmp_path / "speech.wav", spoken(*lines, pause_s=0.8), 16_000)
        return cli("live", *options, "--source", tmp_path / "speech.wav", "--out", tmp_path, "--no-console", "--json")

    return sitting


def test_a_scenario_is_begun_one_day_and_finished_on_another(sit, model, tmp_path):
    monday = sit(FIRST)
    assert monday.status == 0
    assert open_run(tmp_path / "run").trials == ()
    assert "1 take still to record" in monday.err
    assert "no camera" in monday.err

    tuesday = sit(SECOND, REPAIR, heard_again=[FIRST])
    assert tuesday.status == 0
    assert "Turn 1" not in tuesday.err
    assert [asked[-1].text for asked in model.asked] == [FIRST, SECOND, REPAIR]
    assert [message.text for message in model.asked[1][1:]] == [FIRST, "A rocket.", SECOND]
    (trial,) = open_run(tmp_path / "run").trials
    assert trial.outcome == "fail"
    assert trial.repair == "pass"
    assert all(exchange.marks for exchange in trial.exchanges)
    assert [part.clip for part in Recording(tmp_path / "recording").takes()[PET.id].parts] == [1, 2, 2]


def test_a_model_that_was_down_for_a_take_answers_it_once_it_is_back(sit, model, tmp_path, retry_clock, monkeypatch):
    def finish_later(*arguments, finish=LiveAnswers.finish):
        retry_clock.waits.append(60)
        model.answer = lambda _: "A cat."
        finish(*arguments)

    def down(_):
        raise TryAgainError("It is down.")

    model.answer = down
    monkeypatch.setattr(LiveAnswers, "finish", finish_later)
    assert sit(FIRST, SECOND, REPAIR).status == 0
    assert open_run(tmp_path / "run").trials[0].is_scored


def test_takes_recorded_with_no_model_are_answered_later_and_show_no_latency(sit, model, cli, tmp_path):
    assert sit(FIRST, SECOND, REPAIR, options=[tmp_path / "pet.yaml", "--model", "none"]).status == 0
    assert model.asked == []
    assert not (tmp_path / "run").exists()
    assert "nothing left to record" in sit(FIRST, SECOND, REPAIR).err
    assert cli("score", tmp_path / "run", "--json").json["scored"] == 1
    assert cli("profile", tmp_path / "run", "--json").json["turns"] == []


def test_an_open_conversation_is_recorded_profiled_and_reported_but_not_scored(sit, cli, tmp_path):
    assert [turn["text"] for turn in sit(FIRST, SECOND, options=[]).json_lines] == [FIRST, SECOND]
    profile, score = (cli(command, tmp_path / "run", "--json").json for command in ("profile", "score"))
    assert profile["timing"] == "realtime"
    assert [turn["turn"] for turn in profile["turns"]] == [1, 2]
    assert all(turn["spans_ms"]["endpoint"] > 550 for turn in profile["turns"])
    assert all(min(turn["spans_ms"].values()) >= 0 for turn in profile["turns"])
    assert score["scored"] == 0
    assert score["unscored"] == 0
    assert score["primary"]["value"] is None
    cli("report", tmp_path / "run")
    assert "An open conversation, so no score: 2 turns" in (tmp_path / "run" / "report.html").read_text()
    assert "holds a session of other scenarios" in sit(FIRST).err


def test_ctrl_c_leaves_a_hung_models_requests_unscored_and_the_same_command_asks_again(
    sit, model, tmp_path, monkeypatch
):
    def interrupt(answers, wait=LiveAnswers.wait):
        signal.raise_signal(signal.SIGINT)
        monkeypatch.setattr(LiveAnswers, "wait", wait)
        wait(answers)

    released = threading.Event()
    model.answer = lambda _: released.wait(PATIENCE_S) and "Too late."
    monkeypatch.setattr(LiveAnswers, "wait", interrupt)
    monkeypatch.setattr("wearbench.pipeline.play.scheduler.GRACE_S", 0.1)
    result = sit(FIRST, SECOND, options=[])
    released.set()
    assert (result.status, "2 of 2 trials left work unscored" in result.err) == (1, True)
    model.answer = lambda _: "A cat."
    assert sit(heard_again=[FIRST, SECOND], options=[]).status == 0
    assert [trial.exchanges[0].prompt for trial in open_run(tmp_path / "run").trials] == [FIRST, SECOND]


def test_a_full_disk_is_named_and_what_was_recorded_stays(sit, tmp_path, monkeypatch):
    write = recorder._AudioWriter.write

    def write_until_full(self, samples):
        if self._file.frames >= 8000:
            raise OSError(28, "No space left on device")
        write(self, samples)

    monkeypatch.setattr(recorder._AudioWriter, "write", write_until_full)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: shutil._ntuple_diskusage(1, 1, 0))
    result = sit(FIRST)
    assert result.status == 1
    assert "the disk is full. What was recorded is kept" in result.err
    assert sum(len(block.samples) for block in Recording(tmp_path / "recording").play(1).events()) >= 8000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Say where media come from"),
        ("--source gone.mp4", "gone.mp4: no such file"),
        ("--source browser --no-console", "leave out --no-console"),
        ("--source rtsp://localhost:port/", "host or port is not valid"),
        ("--source speech.wav --video speech.wav", "Say where media come from"),
        ("--audio speech.wav --video Logitech", "'Logitech' is not a URL, a file or a camera"),
        ("--audio speech.wav --video speech.wav --scene frames", "has no video"),
        ("--source speech.wav --device aria-gen1", "has 1 audio channel,"),
        ("--source speech.wav --scene text", "An open conversation has no script"),
        ("starter --source speech.wav --retake starter-9", "is not among these scenarios"),
        ("--source rtsp://127.0.0.1:{port}/secret --reconnect 0", "rtsp://127.0.0.1:{port}: cannot be opened"),
    ],
)
def test_a_bad_set_up_exits_2_and_leaves_no_folder(tmp_path, monkeypatch, cli, model, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper())
    soundfile.write("speech.wav", np.zeros(1600), 16_000)
    port = free_port()
    result = cli("live", "--out", "session", *arguments.format(port=port).split())
    assert result.status == 2
    assert not (tmp_path / "session").exists()
    assert message.format(port=port) in result.err


@pytest.fixture
def kitchen(data, tmp_path, ffmpeg):
    """The path of the kitchen scenarios, and a function that joins some of their takes into one video."""

    def joined(*numbers):
        (tmp_path / "list.txt").write_text(
            "".join(f"file '{data}/kitchen-takes/kitchen-{n:02}.mkv'\n" for n in numbers)
        )
        ffmpeg("-f", "concat", "-safe", 0, "-i", tmp_path / "list.txt", "-c", "copy", tmp_path / "afternoon.mkv")
        return tmp_path / "afternoon.mkv"

    return data / "kitchen-takes" / "scenarios.jsonl", joined


@pytest.mark.real
def test_a_guided_session_on_a_kitchen_stream_pairs_with_text_and_replays_exactly(
    kitchen, turn_model, start, cli, tmp_path
):
    bank, joined = kitchen
    rows = bank.read_text().splitlines()
    (scenarios := tmp_path / "two.jsonl").write_text(f"{rows[1]}\n{rows[8]}")
    video, port, out = joined(2, 9), free_port(), tmp_path / "session"
    source = ["--source", f"tcp://127.0.0.1:{port}", "--listen", "--device", "aria-gen1", "--turn-model", turn_model]
    live = start("wearbench", "live", scenarios, *source, *STAND_INS, "--out", out, "--no-console", "--json")
    wait_until(lambda: is_listening(port), lambda: live.err)
    start("ffmpeg", "-re", "-i", video, "-c", "copy", "-f", "matroska", "-cluster_time_limit", 50, source[1])
    assert live.finish(300) == 0
    assert [turn["speaker"] for turn in live.turns].count("wearer") == 6
    assert open_run(out / "run").manifest.capture.end_of_turn == "learned"
    assert cli("turns", out / "recording", "--json").json_lines == live.turns

    cli("run", scenarios, *STAND_INS, "--out", tmp_path / "text")
    (gap,) = cli("compare", tmp_path / "text", out / "run", "--json").json["gaps"]
    assert gap["pairs"] == 2
    assert gap["warnings"] == []
    profile = cli("profile", out / "run", "--json").json
    assert profile["timing"] == "realtime"
    assert len(profile["turns"]) >= 4

    replay = cli("replay", out / "recording", "--scenarios", scenarios, *STAND_INS, "--out", tmp_path / "again")
    assert replay.status == 0
    was, now = (
        [exchange.model_dump(exclude={"marks"}) for trial in open_run(run).trials for exchange in trial.exchanges]
        for run in (out / "run", tmp_path / "again")
    )
    assert now == was


@pytest.mark.real
def test_one_long_video_is_cut_into_takes_and_what_did_not_match_is_listed(kitchen, model, cli, tmp_path):
    bank, joined = kitchen
    rows = [row for row in bank.read_text().splitlines() if json.loads(row)["scenario_id"] != "kitchen-11"]
    (scenarios := tmp_path / "eleven.jsonl").write_text("\n".join(rows))
    result = cli(
        "replay", joined(9, 11, 2, 7), "--scenarios", scenarios, "--device", "aria-gen1", "--out", tmp_path / "run"
    )
    assert result.status == 0
    assert "matches no script.\n  It was heard as: Which tool was I using a moment ago?" in result.err
    assert "No speech was found for: kitchen-01, kitchen-03" in result.err
    frames_s = {
        trial.slot.scenario_id: trial.exchange(2).frames[0].time_s for trial in open_run(tmp_path / "run").trials
    }
    assert {name: (time_s // 21, time_s % 21 > 7) for name, time_s in frames_s.items()} == {
        "kitchen-09": (0, True),
        "kitchen-02": (2, True),
        "kitchen-07": (3, True),
    }


class FakeSpeaker:
    def __init__(self, *_):
        self.said = []

    def is_audible(self, _):
        return False

    def prepare(self, text):
        return [text]

    def play(self, samples):
        self.said += samples
        return time.monotonic()


def test_an_answer_is_read_from_its_first_sentence_and_its_first_audio_is_timed(sit, model, monkeypatch, cli, tmp_path):
    speaker = FakeSpeaker()
    monkeypatch.setattr("wearbench.pipeline.live.session.Loudspeaker", lambda *_: speaker)
    monkeypatch.setattr("wearbench.pipeline.live.session.Voice", str)

    def answer(_):
        yield "A cat."
        wait_until(lambda: speaker.said, "the first sentence to be read")
        time.sleep(0.05)
        yield " A hungry one"

    model.answer = answer
    assert sit(FIRST, options=["--speak"]).status == 0
    assert speaker.said == ["A cat.", " A hungry one"]
    (turn,) = cli("profile", tmp_path / "run", "--json").json["turns"]
    assert turn["total_ms"] == turn["first_sentence_ms"] < turn["first_audio_ms"] < turn["last_token_ms"]


def test_a_local_model_is_told_what_to_expect_before_each_line(sit, model):
    expected = []
    model.capabilities = Capabilities(is_warm=True)
    model.expect = lambda messages, is_whole: is_whole and expected.append(list(messages))
    sit(FIRST, SECOND, REPAIR)
    assert len(model.asked) == 3
    assert all(messages in expected for messages in model.asked)


def test_the_next_take_is_answered_while_the_judge_is_still_at_the_last(sit, model, monkeypatch, tmp_path):
    class SlowJudge(KeyJudge):
        def judge(self, case):
            wait_until(lambda: len(model.asked) >= 3, "the first line of the next take")
            return super().judge(case)

    fields = PET.model_dump(mode="json") | {"repair": None}
    (tmp_path / "two.yaml").write_text(yaml.safe_dump([fields, fields | {"id": "again"}]))
    monkeypatch.setattr(loading, "load_judge", lambda *_: SlowJudge())
    assert sit(FIRST, SECOND, FIRST, SECOND, options=[tmp_path / "two.yaml"]).status == 0
    assert [trial.is_scored for trial in open_run(tmp_path / "run").trials] == [True, True]
