"""Live sessions, from files played in real time, with an assistant that takes its own turns."""

import numpy as np
import pytest
import soundfile
import yaml

import wearbench
from tests.support.helpers import FakeWhisper, KeyJudge, spoken
from tests.support.sessions import PET, RIGHT, after_silence
from wearbench.device.images import decode_jpeg
from wearbench.pipeline.live.session import LiveSession
from wearbench.pipeline.live.updates import Asked, ReplyGrew
from wearbench.pipeline.running import loading
from wearbench.replay.recording.reader import Recording


@pytest.fixture
def sit(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "load_judge", lambda *_: KeyJudge())

    def sitting(script, lines, model, pause_s, heard_again=(), film=lambda sound: sound, **options):
        (tmp_path / "set.yaml").write_text(yaml.safe_dump(script))
        monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*lines, *heard_again))
        soundfile.write(source := tmp_path / "speech.wav", spoken(*lines, pause_s=pause_s), 16_000)
        options |= {"source": str(film(source)), "model": model, "turn_taking": "model"}
        return wearbench.run_live(tmp_path / "set.yaml", tmp_path, **options)

    return sitting


def test_it_hears_the_wearer_as_they_speak_and_is_not_asked_again(sit, monkeypatch):
    shown, show = [], LiveSession._show
    monkeypatch.setattr(LiveSession, "_show", lambda self, update: shown.append(update) or show(self, update))
    script, lines = PET.model_dump(mode="json", exclude={"repair"}), [line.say for line in PET.questions]
    run = sit(script, lines, bot := after_silence(0.4, ["Yes.", RIGHT]), pause_s=1.5)
    (trial,), (session,), profile = run.trials, bot.sessions, wearbench.profile(run)
    assert (trial.outcome, [exchange.reply for exchange in trial.exchanges]) == ("pass", ["Yes.", RIGHT])
    assert all(at_s >= last_s - 0.05 for at_s, last_s, _ in session.sounds)
    assert [turn.total_ms > 100 for turn in profile.turns] == [True, True]
    assert (profile.turn_taking.unanswered, run.manifest.turn_taking, session.is_closed) == (0, "model", True)
    assert sit(script, lines, bot, pause_s=1.5).trials == run.trials
    assert len(bot.sessions) == 1
    assert [update.turn for update in shown if isinstance(update, Asked)] == [1, 2]
    assert [update.text for update in shown if isinstance(update, ReplyGrew)] == ["Yes.", RIGHT]


def test_a_take_that_came_faster_than_real_time_is_played_again_at_its_own_pace(sit, monkeypatch):
    monkeypatch.setattr("wearbench.capture.turn_builder.MAX_HURRY_S", -1)
    script, lines = PET.model_dump(mode="json", exclude={"repair"}), [line.say for line in PET.questions]
    bot = after_silence(0.4, ["Yes.", "Too fast."], ["Yes.", RIGHT])
    assert sit(script, lines, bot, pause_s=1, heard_again=lines).trials[0].exchange(2).reply == RIGHT


def share_above(hertz, samples, rate):
    power = np.abs(np.fft.rfft(samples)) ** 2
    return power[2 * len(power) * hertz // rate :].sum() / power.sum()


def test_only_the_assistant_gets_degraded_media_and_no_frame_before_it_has_arrived(sit, ffmpeg, tmp_path):
    def film(sound):
        ffmpeg("-f", "lavfi", "-i", "testsrc=160x120:5", "-i", sound, "-shortest", "-c:a", "flac", tmp_path / "v.mkv")
        return tmp_path / "v.mkv"

    script, lines = PET.model_dump(mode="json", exclude={"repair"}), [line.say for line in PET.questions]
    bot = after_silence(0.4, ["Yes.", RIGHT])
    run = sit(script, lines, bot, pause_s=1.5, film=film, degrade="side=48,fps=1,rate=4000,uplink_kbps=20")
    (trial,), (session,) = run.trials, bot.sessions
    assert trial.outcome == "pass"
    assert share_above(2200, np.concatenate([one for *_, one in session.sounds]), session.sample_rate) < 1e-4
    assert {max(decode_jpeg(jpeg).shape) for *_, jpeg in session.frames} == {48}
    assert all(at_s >= time_s - 0.05 for at_s, time_s, _ in session.frames)
    assert share_above(2200, *soundfile.read(run.folder / trial.exchanges[0].heard[0].audio)) > 1e-3
    assert Recording(tmp_path / "recording").play(1).audio_format.rate == 16_000


def test_a_walk_is_played_from_its_recording_with_a_session_for_each_twin(sit, virtual_time):
    lines = ["Do you like this one?", "What is this object called?", "What was the previous object?"]
    stops = [
        {"id": "cat", "scene": "A furry face.", "key": ["cat"], "say": lines[0]},
        {"id": "rocket", "scene": "A cylinder.", "key": ["rocket"], "current": lines[1], "prior": lines[2]},
    ]
    script = {"scenarios": [{"id": "things", "kind": "walk", "stops": stops}]}
    bot = after_silence(0.5, ["Yes.", "A rocket."], ["Yes.", "A cat."])
    run = sit(script, lines, bot, pause_s=0.8, heard_again=lines, degrade="rate=4000")
    for session in bot.sessions:
        assert share_above(2200, np.concatenate([one for *_, one in session.sounds]), session.sample_rate) < 1e-4
    assert [[one.transcript for one in trial.exchanges] for trial in run.trials] == [lines[:2], lines[::2]]
    assert [trial.outcome for trial in run.trials] == ["pass", "pass"]
    assert sit(script, lines, bot, pause_s=0.8, degrade="rate=4000").is_finished
    assert len(bot.sessions) == 2
