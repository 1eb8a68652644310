"""Which rule ends the turns of a session that names none."""

import pytest
import soundfile

from tests.capture.endpointing.test_end_of_turn import FakeDetector
from tests.support.helpers import FakeWhisper, spoken
from wearbench import InputError
from wearbench.pipeline.running import loading
from wearbench.pipeline.running.loading import best_available_rule
from wearbench.replay.recording.reader import Recording


@pytest.fixture
def hub(monkeypatch):
    """The models that the hub serves."""
    served = set()

    def find(name):
        if name not in served:
            raise InputError(f"{name}: could not be fetched.")

    monkeypatch.setattr(loading, "best_available_rule", best_available_rule)
    monkeypatch.setattr(loading, "find_detector", find)
    return served


@pytest.fixture
def rule_of_a_sitting(tmp_path, cli, monkeypatch):
    def sit(*options):
        monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper("Can I go in yet?"))
        monkeypatch.setattr(loading, "SmartTurn", lambda _: FakeDetector(1))
        soundfile.write(tmp_path / "speech.wav", spoken("Can I go in yet?"), 16_000)
        source = ["--source", tmp_path / "speech.wav", "--model", "none", "--no-console"]
        assert cli("live", *source, *options, "--out", tmp_path).status == 0
        return Recording(tmp_path / "recording").header.capture.end_of_turn

    return sit


def test_a_new_session_uses_the_learned_rule(hub, rule_of_a_sitting, caplog):
    hub.add("pipecat-ai/smart-turn-v3")
    assert rule_of_a_sitting() == "learned"
    assert "silence" not in caplog.text


def test_without_its_model_the_session_says_so_and_a_later_sitting_keeps_to_silence(hub, rule_of_a_sitting, caplog):
    assert rule_of_a_sitting() == "silence"
    assert "could not be fetched, so turns end by silence alone" in caplog.text
    hub.add("pipecat-ai/smart-turn-v3")
    assert rule_of_a_sitting() == "silence"


@pytest.mark.parametrize(
    ("options", "rule"), [(["--turn-model", "folder"], "learned"), (["--end-of-turn", "silence"], "silence")]
)
def test_a_choice_needs_no_hub(hub, rule_of_a_sitting, caplog, options, rule):
    assert rule_of_a_sitting(*options) == rule
    assert "could not be fetched" not in caplog.text
