"""The recording of an open conversation, replayed with no scenarios."""

import shutil

import pytest
import soundfile

from tests.support.helpers import FIXTURES, STARTER, FakeModel, FakeWhisper, KeyJudge, spoken
from wearbench import open_run, run_live, run_replay
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.running import loading

LINES = [line.say for line in STARTER.scenarios[0].lines[1::2]]


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    folder = tmp_path_factory.mktemp("session")
    soundfile.write(folder / "speech.wav", spoken(*LINES, pause_s=0.8), 16_000)
    with pytest.MonkeyPatch.context() as patch:
        stand_in(patch)
        run_live(None, folder, source=str(folder / "speech.wav"))
    return folder


def stand_in(patch):
    model = FakeModel(lambda messages: f"Message {len(messages)}.")
    patch.setattr(loading, "load_model", lambda *_: model)
    patch.setattr(loading, "load_judge", lambda *_: KeyJudge())
    patch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*LINES, *LINES))  # A paced replay listens twice.
    return model


def said(run):
    return [(one.prompt, one.heard[0].start_s, one.reply) for trial in run.trials for one in trial.exchanges]


@pytest.mark.parametrize("realtime", [False, True])
def test_it_gives_the_turns_of_the_live_session(session, monkeypatch, tmp_path, realtime):
    stand_in(monkeypatch)
    again = run_replay(session / "recording", None, tmp_path, realtime=realtime, capture_cache=False)
    assert said(again) == said(open_run(session / "run"))
    assert [reply for *_, reply in said(again)] == ["Message 2.", "Message 4."]
    assert again.manifest.timing == ("realtime" if realtime else "unpaced")


def test_a_second_try_asks_only_for_what_is_missing(session, monkeypatch, cli, tmp_path):
    def down_after_one(messages):
        if len(messages) > 2:
            raise ModelError("It is down.")
        return "Message 2."

    command = ["replay", session / "recording", "--out", tmp_path, "--no-capture-cache"]
    stand_in(monkeypatch).answer = down_after_one
    assert cli(*command).status == 1
    model = stand_in(monkeypatch)
    assert cli(*command).status == 0
    assert [len(messages) for messages in model.asked] == [4]
    assert said(open_run(tmp_path)) == said(open_run(session / "run"))


@pytest.mark.parametrize("pace", [[], ["--realtime"]], ids=str)
def test_a_kill_while_the_model_hangs_leaves_every_request_counted(session, monkeypatch, cli, tmp_path, pace):
    out, killed = tmp_path / "run", tmp_path / "killed"

    def hang(_):
        shutil.copytree(out, killed)  # As a kill would leave it.
        model.answer = lambda _: "At last."
        return "At last."

    (model := stand_in(monkeypatch)).answer = hang
    command = ["replay", session / "recording", "--no-capture-cache", *pace, "--out"]
    assert cli(*command, out).status == 0
    assert cli("score", killed, "--json").json["unscored"] >= 2
    assert cli("report", killed).out
    stand_in(monkeypatch)
    assert cli(*command, killed).status == 0
    assert said(open_run(killed)) == said(open_run(session / "run"))


@pytest.mark.parametrize("media", [FIXTURES / "release-d4c9757" / "session" / "recording", FIXTURES])
def test_takes_still_need_their_scenarios(cli, tmp_path, media):
    result = cli("replay", media, "--out", tmp_path / "run")
    assert result.status == 2
    assert "Add --scenarios" in result.err


def test_a_live_filmstrip_is_that_of_its_replay(session, ffmpeg, monkeypatch, tmp_path):
    video = ["-f", "lavfi", "-i", "testsrc=size=160x120:rate=5", "-shortest", "-c:a", "flac"]
    ffmpeg("-i", session / "speech.wav", *video, tmp_path / "filmed.mkv")
    live = stand_in(monkeypatch)
    run_live(None, tmp_path, source=str(tmp_path / "filmed.mkv"), frames="fps:2")
    replayed = stand_in(monkeypatch)
    run_replay(tmp_path / "recording", None, tmp_path / "again", frames="fps:2", capture_cache=False)
    assert live.asked == replayed.asked
    assert len(live.asked[-1][-1].images) > 3
