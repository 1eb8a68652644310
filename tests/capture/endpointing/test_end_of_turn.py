import time
import zlib
from dataclasses import fields, replace

import numpy as np
import pytest
import soundfile
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.helpers import ArraySource, FakeWhisper, fingerprint, frame, silence, spoken
from wearbench.base.tuning import Tuning
from wearbench.capture.asr.whisper import Transcript
from wearbench.capture.audio.framing import RATE, STEP
from wearbench.capture.endpointing.end_of_turn import OpenRequest, is_over
from wearbench.capture.endpointing.smart_turn import FILE, SmartTurn
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.device.files.media_file import MediaFile
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioBlock
from wearbench.errors import InputError
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.room import Room

LEARNED = CaptureSettings(end_of_turn="learned")
LINES = ("Can I go in yet?", "What am I looking at?")


class FakeDetector:
    """Gives these chances in turn."""

    revision = "fake"

    def __init__(self, *chances):
        self.chances = list(chances)

    def chance_of_an_end(self, audio):
        return self.chances.pop(0)


class Hearing:
    """Whisper and the detector, with answers that are arbitrary but depend on the audio alone."""

    revision = "fake"

    def __init__(self, seed, delay_s=0):
        self._seed, self._delay_s = seed, delay_s

    def transcribe(self, audio, any_language=False):
        time.sleep(self._delay_s)
        number = zlib.crc32(audio.tobytes(), self._seed)
        return Transcript(f"{number}{'?.,'[number % 3]}")

    def chance_of_an_end(self, audio):
        return zlib.crc32(audio.tobytes(), self._seed) % 100 / 70


def with_pauses(*pauses_s):
    parts = ((spoken(LINES[index % 2], pause_s=0), silence(pause_s)) for index, pause_s in enumerate(pauses_s))
    return np.concatenate([silence(0.5), *(one for part in parts for one in part)])


def live(source):
    stored = source.events
    source.events = lambda: (AudioBlock(one.samples, 0.0) if isinstance(one, AudioBlock) else one for one in stored())
    return source


@pytest.mark.parametrize(
    ("text", "chance", "wait_s"),
    [
        ("What am I looking at?", 0.9, 0.4),
        ("这是什么\uff1f", 0.9, 0.4),
        ("What if?", 0.9, 0.4),
        ("Take a picture.", 0.9, 0.54),
        ("Switch to plan A.", 0.9, 0.54),
        ("What am I looking at?", 0.1, 0.8),
        ("Take a picture.", 0.1, 1.2),
        ("I would like a coffee and.", 0.9, 3),
        ("Can you...", 0.9, 3),
        ("It was some stupid", 0.9, 1.2),
        ("", 0.1, 1.2),
        ("So what I have is", 0.1, 3),
        ("I need, um.", 0.1, 3),
    ],
)
def test_the_wait_grows_with_each_sign_that_more_is_coming(text, chance, wait_s):
    transcript = Transcript(text, language="en")
    steps = next(steps for steps in range(200) if is_over(steps, 0.6, lambda: chance, lambda: transcript))
    assert steps * STEP / RATE == pytest.approx(wait_s, abs=0.02)


def test_a_hesitation_is_waited_out_and_a_finished_question_ends_sooner_than_by_silence(mono):
    source = ArraySource(with_pauses(2, 1))
    whisper = FakeWhisper("So what I have is", "So what I have is this?")
    whisper.transcribe = lambda *_: Transcript(whisper.lines.pop(0))
    (turn,) = Capture(LEARNED, whisper, end_detector=FakeDetector(0.1, 0.9)).open(source, mono).turns()
    first, second = Capture(CaptureSettings(), FakeWhisper()).open(source, mono).turns()
    assert (turn.start, turn.stop, turn.text) == (first.start, second.stop, "So what I have is this?")
    assert (second.decided_at - turn.decided_at) / RATE == pytest.approx(0.2, abs=0.03)


@pytest.mark.parametrize(("pause_s", "continues"), [(0.8, True), (2, False)])
def test_speech_soon_after_a_turn_continues_it_but_only_under_the_learned_rule(mono, pause_s, continues):
    source = ArraySource(with_pauses(pause_s, 1))
    learned = Capture(LEARNED, FakeWhisper(*LINES), end_detector=FakeDetector(1, 1))
    assert [turn.continues for turn in learned.open(source, mono).turns()] == [False, continues]
    assert not any(turn.continues for turn in Capture(CaptureSettings(), FakeWhisper()).open(source, mono).turns())


def test_talk_that_never_stops_is_not_one_endless_request():
    request = OpenRequest(LEARNED)
    starts_s = [start_s for start_s in range(0, 300, 5) if not request.add(start_s * RATE, (start_s + 4) * RATE)]
    assert starts_s == [0, 120, 240]


@settings(max_examples=8)
@given(
    device=st.just("mono"),
    pauses_s=st.lists(st.floats(0.2, 1.5), min_size=2, max_size=3),
    seed=st.integers(0, 1000),
    block_sizes=st.lists(st.integers(50, 30_000), min_size=1, max_size=3),
    tuning=st.builds(Tuning, **{one.name: st.booleans() for one in fields(Tuning) if one.name != "core_sharing"}),
    delay_s=st.sampled_from([0, 0.03]),
)
@example(device="array with no profile", pauses_s=[0.5, 1], seed=1, block_sizes=[320], tuning=Tuning(), delay_s=0)
def test_block_size_pace_and_tuning_do_not_change_the_turns(
    mono, aria, device, pauses_s, seed, block_sizes, tuning, delay_s
):
    audio, profile = with_pauses(*pauses_s), mono
    if device != "mono":
        audio, profile = Room(aria, Surroundings()).record(audio, np.random.default_rng(seed)), DeviceProfile.unknown(7)
    frames = [frame(time_ms, seed=time_ms // 700) for time_ms in range(0, 8000, 200)]

    def hear(source, models, tuning):
        turns = list(Capture(LEARNED, models, tuning=tuning, end_detector=models).open(source, profile).turns())
        return fingerprint(turns), [(turn.decided_at, turn.continues) for turn in turns]

    expected = hear(ArraySource(audio, frames=frames, block_sizes=(10**7,)), Hearing(seed), Tuning.off())
    assert expected[0]
    source = live(ArraySource(audio, frames=frames, block_sizes=block_sizes))
    assert hear(source, Hearing(seed, delay_s), tuning) == expected


def test_the_wait_for_whisper_is_charged_to_whisper_and_it_transcribes_once(mono):
    now = [0.0]

    class SlowWhisper:
        def transcribe(self, *_):
            now[0] += 5
            return Transcript(LINES[0])

    capture = Capture(LEARNED, SlowWhisper(), lambda: now[0], end_detector=FakeDetector(1))
    (turn,) = capture.open(ArraySource(with_pauses(1)), mono).turns()
    assert (turn.marks.speech_end_at, turn.marks.endpoint_at, turn.marks.transcribed_at) == (0, 0, 5)


def test_turns_are_cached_apart_for_each_rule_and_each_detector():
    other = FakeDetector()
    other.revision = "other"
    learned = Capture(LEARNED, FakeWhisper(), end_detector=FakeDetector())
    captures = [Capture(CaptureSettings(), FakeWhisper()), learned, replace(learned, end_detector=other)]
    assert len({TurnCache(capture)._recipe for capture in captures}) == 3


def test_a_wrong_model_or_option_is_named(tmp_path, cli):
    with pytest.raises(InputError, match=f"{FILE}: does not exist"):
        SmartTurn(str(tmp_path))
    (tmp_path / FILE).write_text("not a model")
    with pytest.raises(InputError, match="cannot be loaded as Smart Turn"):
        SmartTurn(str(tmp_path / FILE))
    soundfile.write(tmp_path / "line.wav", silence(1), RATE)
    refused = cli("turns", tmp_path / "line.wav", "--turn-model", tmp_path)
    assert (refused.status, "Add --end-of-turn learned" in refused.err) == (2, True)


@pytest.mark.real
def test_a_real_hesitation_of_over_a_second_stays_in_the_turn(data, real_capture, turn_model, mono):
    speech, _ = soundfile.read(data / "meetings" / "trn03.flac", start=int(5.5 * RATE), stop=int(9 * RATE))
    learned = replace(real_capture, settings=LEARNED, end_detector=SmartTurn(str(turn_model)))
    assert len(list(Capture(CaptureSettings(), FakeWhisper()).open(ArraySource(speech), mono).turns())) == 2
    assert len(list(learned.open(ArraySource(speech), mono).turns())) == 1

    (order,) = learned.open(MediaFile(next((data / "voice-commands").glob("680bf341*"))), mono).turns()
    assert (order.decided_at - order.stop) / RATE < 0.5
