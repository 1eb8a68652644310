"""What capture knows to be worthless is not claimed."""

import json

import numpy as np
import pytest
import soundfile

from tests.support.helpers import ArraySource, FakeModel, fake_capture, spoken
from wearbench import open_run
from wearbench.capture.audio.framing import RATE
from wearbench.device.live.feed import Ended, Opened
from wearbench.device.live.paced_file import PacedFile
from wearbench.device.packets import AudioPacket
from wearbench.device.source import AudioBlock, AudioFormat
from wearbench.pipeline.running import loading

LINE = "Is this worth keeping?"


@pytest.fixture
def stand_ins(monkeypatch):
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: fake_capture(LINE, LINE).transcriber)
    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel(lambda _: "Yes."))


@pytest.mark.parametrize(("speed", "is_hurried"), [(1, False), (1.003, False), (0.8, False), (1.3, True), (20, True)])
def test_a_turn_knows_whether_its_pause_came_faster_than_real_time(mono, speed, is_hurried):
    class Live(ArraySource):
        def events(self):
            for count, block in enumerate(super().events(), start=1):
                yield AudioBlock(block.samples, count / 10 / speed)

    (turn,) = fake_capture(LINE).open(Live(spoken(LINE)), mono).turns()
    assert turn.marks.is_hurried == is_hurried


def test_a_session_that_is_sent_all_at_once_is_answered_and_claims_no_latency(cli, tmp_path, monkeypatch, stand_ins):
    def all_at_once(feed, stop):
        sound = spoken(LINE, pause_s=2)[:, None]
        yield Opened(AudioFormat(RATE, 1), has_video=False)
        yield from (AudioPacket(at / RATE, sound[at : at + 1600], RATE) for at in range(0, len(sound), 1600))
        yield Ended()

    soundfile.write(tmp_path / "talk.wav", spoken(LINE), RATE)
    monkeypatch.setattr(PacedFile, "connect", all_at_once)
    result = cli("live", "--source", tmp_path / "talk.wav", "--no-console", "--out", tmp_path / "session")
    (exchange,) = open_run(tmp_path / "session" / "run").trials[0].exchanges
    assert (exchange.reply, exchange.marks) == ("Yes.", None)
    assert "faster than real time" in " ".join(result.err.split())


def test_side_talk_is_unscored_on_an_array_that_cannot_tell_who_spoke(cli, tmp_path, stand_ins):
    temples = [{"channel": index, "position": [side, 0, 0]} for index, side in enumerate((0.07, -0.07))]
    profile = {"name": "temples", "channels": 2, "microphones": temples, "mouth": [0, -0.08, 0.02]}
    scenarios = [
        {"id": "aside", "kind": "side_talk", "say": LINE, "speaker": "bystander", "mute": True},
        {"id": "question", "kind": "closed_book_qa", "say": LINE, "answers": ["yes"]},
    ]
    (tmp_path / "temples.yaml").write_text(json.dumps(profile))
    (tmp_path / "set.json").write_text(json.dumps(scenarios))
    for one in scenarios:
        soundfile.write(tmp_path / f"{one['id']}.wav", np.tile(spoken(LINE)[:, None], 2), RATE)
    options = ["--scenarios", tmp_path / "set.json", "--device", tmp_path / "temples.yaml", "--no-capture-cache"]
    result = cli("replay", tmp_path, *options, "--out", tmp_path / "run")
    outcomes = {trial.slot.scenario_id: trial.outcome for trial in open_run(tmp_path / "run").trials}
    assert (result.status, outcomes) == (1, {"aside": "unscored", "question": "pass"})

    live = ["--source", tmp_path / "aside.wav", "--device", tmp_path / "temples.yaml", "--no-console"]
    refused = cli("live", tmp_path / "set.json", *live, "--out", tmp_path / "session")
    assert (refused.status, (tmp_path / "session").exists()) == (2, False)
    assert "'aside' turns on who is speaking" in refused.err
