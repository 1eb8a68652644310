"""What the caches keep: no more of a bystander than a run does, and all that capture said of a clip."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from tests.support.helpers import FakeWhisper, fake_capture, scenario, spoken, turn
from wearbench.capture.audio.framing import RATE
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.transcript_cache import CachedTranscriber
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.room import Room
from wearbench.replay.takes.take import Part, Take, file_clip
from wearbench.scenarios.forms.voice import SideTalk

SPEECH = spoken("Is this worth keeping?")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WEARBENCH_CACHE", str(tmp_path))
    return tmp_path / "turns"


@pytest.fixture
def record(tmp_path, aria):
    def record(wearer, bystander):
        sound = Room(aria, Surroundings(snr_db=25)).record(wearer, np.random.default_rng(0), bystander)
        soundfile.write(tmp_path / "take.wav", sound, RATE)
        return file_clip(tmp_path / "take.wav", aria)

    return record


def stored(cache):
    return b"".join(path.read_bytes() for path in cache.glob("*"))


def sound_of(turn):
    return turn.audio[4000:4100].tobytes()


def test_neither_the_cache_nor_a_sweeps_capture_holds_a_bystanders_sound(cache, record):
    clip, capture = record(np.r_[SPEECH, 0 * SPEECH], np.r_[0 * SPEECH, SPEECH]), fake_capture()
    wearer, bystander = capture.open(clip.source, clip.profile).turns()
    for _ in ("made", "cached"):
        captured = TakeCapturer(capture, TurnCache(capture)).capture_take(Take("one", (Part(clip),)), scenario())
        for content in (stored(cache), pickle.dumps(captured)):
            assert (sound_of(wearer) in content, sound_of(bystander) in content) == (True, False)
        assert [(one.speaker, one.start) for one in captured.unscripted][-1] == ("bystander", bystander.start)


def test_a_bystanders_own_clip_reaches_a_model_that_hears_and_is_not_cached(cache, record):
    clip, capture = record(0 * SPEECH, SPEECH), fake_capture()
    side_talk = SideTalk(id="one", kind="side_talk", say="Is this worth keeping?", mute=True)
    for _ in ("made", "cached"):
        captured = TakeCapturer(capture, TurnCache(capture)).capture_own_clip(clip, side_talk, needs_words=False)
        (sent,) = captured.lines["turn_1"].turns
        assert (sent.speaker, len(sent.audio) > 0.9 * len(SPEECH)) == ("bystander", True)
        assert sound_of(sent) not in stored(cache)


def test_words_that_were_heard_at_a_pause_are_cached_only_if_they_were_the_wearers(cache, record):
    def turns():
        for audio, speaker, text in ((SPEECH, "bystander", ""), (SPEECH[::-1], "wearer", "my own words")):
            transcriber.transcribe(audio[:30_000])
            yield replace(turn(0, text, speaker), audio=audio)

    whisper = FakeWhisper("a secret", "my own")
    transcriber = CachedTranscriber(whisper, TurnCache(fake_capture()), record(SPEECH, None))
    assert len(list(transcriber.follow(turns()))) == 2
    assert (b"a secret" in stored(cache), b"my own" in stored(cache)) == (False, True)


def test_entries_that_were_written_under_other_rules_are_erased(cache):
    cache.mkdir()
    for name in ("0123.turns", "0123.turns.77.partial"):
        (cache / name).write_bytes(b"a bystander")
    TurnCache(fake_capture())
    assert stored(cache) == b""


def test_cached_turns_bring_their_warnings_and_serve_only_their_processor(cache, record, tmp_path, caplog, monkeypatch):
    profile = record(SPEECH, None).profile
    sound, _ = soundfile.read(tmp_path / "take.wav")
    sound[:, 3] = 0
    soundfile.write(tmp_path / "take.wav", sound, RATE)

    def is_reused():
        caplog.clear()
        capture = fake_capture("My own words.")
        (turn,) = TakeCapturer(capture, TurnCache(capture)).turns(file_clip(tmp_path / "take.wav", profile))
        assert "channel 3 is" in caplog.text
        return turn.marks.is_reused

    assert [is_reused(), is_reused()] == [False, True]
    monkeypatch.setattr("wearbench.replay.align.turn_cache.processor_class", lambda: "another")
    assert not is_reused()
