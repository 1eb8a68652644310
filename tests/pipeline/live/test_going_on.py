"""Live sessions in which the learned rule ends a turn, and the wearer goes on after all."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import yaml

from tests.capture.endpointing.test_end_of_turn import FakeDetector
from tests.support.helpers import FakeModel, FakeWhisper, KeyJudge, scenario, silence, spoken
from tests.support.rigs import PATIENCE_S, wait_until
from wearbench import open_run
from wearbench.pipeline.live.answering import LiveAnswers
from wearbench.pipeline.live.narrator import Narrator
from wearbench.pipeline.live.updates import Abandoned, Asked, ReplyGrew
from wearbench.pipeline.running import loading
from wearbench.replay.recording.reader import Recording

FIRST, REST = "Is this one ripe enough to eat?", "Right now?"
WHOLE = f"{FIRST} {REST}"


@pytest.fixture
def model(monkeypatch):
    """Its reply to the first part of the question lasts until the session gives it up."""
    abandoned = threading.Event()

    def answer(messages):
        if messages[-1].text == FIRST and not abandoned.is_set():
            yield "Yes,"
            abandoned.wait(PATIENCE_S)
            yield " it"
            fake.finished_the_part = True
        yield "A hammer."

    def abandon(answers, abandon=LiveAnswers.abandon):
        abandon(answers)
        abandoned.set()

    fake = FakeModel(answer)
    fake.finished_the_part = False
    monkeypatch.setattr(LiveAnswers, "abandon", abandon)
    monkeypatch.setattr(loading, "load_model", lambda *_: fake)
    monkeypatch.setattr(loading, "load_judge", lambda *_: KeyJudge())
    return fake


@pytest.fixture
def sit(tmp_path, cli, monkeypatch, model):
    def sitting(*heard, scenarios=()):
        monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*heard))
        monkeypatch.setattr(loading, "SmartTurn", lambda _: FakeDetector(*[1] * len(heard)))
        parts = [np.r_[spoken("Can I go in yet?", pause_s=0), silence(0.7)] for _ in heard]
        soundfile.write(tmp_path / "speech.wav", np.concatenate(parts), 16_000)
        options = ["--source", tmp_path / "speech.wav", "--end-of-turn", "learned", "--no-console", "--json"]
        result = cli("live", *scenarios, *options, "--out", tmp_path)
        assert result.status == 0, result.err
        return result, open_run(tmp_path / "run")

    return sitting


def test_an_open_conversation_abandons_the_reply_and_answers_the_whole_as_its_replay_does(sit, model, cli, tmp_path):
    result, run = sit(FIRST, REST)
    assert [turn["continues"] for turn in result.json_lines] == [False, True]
    assert [[message.text for message in asked[1:]] for asked in model.asked] == [[FIRST], [WHOLE]]
    assert not model.finished_the_part
    ((exchange,),) = (trial.exchanges for trial in run.trials)
    assert (exchange.prompt, exchange.reply, len(exchange.heard)) == (WHOLE, "A hammer.", 2)
    assert (Recording(tmp_path / "recording").header.capture.end_of_turn, run.manifest.turn_model_revision) == (
        "learned",
        "fake",
    )

    assert cli("replay", tmp_path / "recording", "--no-capture-cache", "--out", tmp_path / "again").status == 0
    assert [trial.exchanges[0].heard for trial in open_run(tmp_path / "again").trials] == [exchange.heard]
    assert len(model.asked) == 3

    for pair in (("run", "again"), ("again", "run"), ("run", "run")):
        compared = cli("compare", *(tmp_path / name for name in pair))
        assert (compared.status, "of 1 step: 0 reworded. None has" in compared.out) == (0, True)
        assert "undefined" not in compared.err
    assert cli("report", tmp_path / "run", tmp_path / "again").status == 0
    assert cli("score", tmp_path / "run", "--junit", tmp_path / "junit.xml").status == 0
    assert WHOLE in (tmp_path / "junit.xml").read_text()


def test_a_reply_that_was_abandoned_for_a_noise_is_given_after_all(sit, model):
    _, run = sit(FIRST, "...")
    assert [asked[-1].text for asked in model.asked] == [FIRST, FIRST]
    assert [trial.exchanges[0].reply for trial in run.trials] == ["A hammer."]


def test_a_scripted_line_is_recorded_and_answered_whole(sit, model, cli, tmp_path):
    script = scenario(turn_1={"scene": "A round red fruit.", "say": WHOLE}, repair=None)
    (tmp_path / "one.yaml").write_text(yaml.safe_dump(script.model_dump(mode="json")))
    _, run = sit(FIRST, REST, script.turn_2.say, scenarios=[tmp_path / "one.yaml"])
    assert [asked[-1].text for asked in model.asked] == [FIRST, WHOLE, script.turn_2.say]
    assert not model.finished_the_part
    (trial,) = run.trials
    assert (trial.outcome, trial.exchanges[0].prompt, trial.unscripted) == ("pass", WHOLE, ())

    options = [
        "--scenarios",
        tmp_path / "one.yaml",
        "--scene",
        "none",
        "--no-capture-cache",
        "--out",
        tmp_path / "again",
    ]
    assert cli("replay", tmp_path / "recording", *options).status == 0
    (again,) = open_run(tmp_path / "again").trials
    assert ([one.heard for one in again.exchanges], again.unscripted) == ([one.heard for one in trial.exchanges], ())


def test_silence_and_tool_calls_are_not_read_aloud():
    played = []
    speaker = SimpleNamespace(prepare=lambda text: text, play=played.append)
    with Narrator(speaker, lambda: False, lambda: False, lambda *_: None) as narrator:
        call = '{"name": "get_timer", "arguments": {}}'
        for reply in ("[Mute]", "Mute.", call, call[:20], "get_timer(id=1)", f"{call}\nThree minutes."):
            narrator.show(Asked(None, None, 1))
            narrator.show(ReplyGrew(reply))
    assert played == ["Three minutes."]


def test_an_abandoned_reply_is_not_read_aloud_once_the_wearer_stops():
    prepared, played, is_quiet = [], [], threading.Event()
    speaker = SimpleNamespace(prepare=lambda text: prepared.append(text) or text, play=played.append)
    with Narrator(speaker, lambda: False, lambda: not is_quiet.is_set(), lambda *_: None) as narrator:
        narrator.show(Asked(None, None, 1))
        narrator.show(ReplyGrew("To the part."))
        wait_until(lambda: prepared, "the first reply")
        for update in (Abandoned(), Asked(None, None, 1), ReplyGrew("To the whole.")):
            narrator.show(update)
        is_quiet.set()
    assert played == ["To the whole."]
