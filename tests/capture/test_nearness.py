"""On one microphone, a talker farther off is set aside, and the wearer is not, however softly the wearer speaks."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.one_microphone import TWO_TALKERS, from_file, heard, whispered
from tests.support.helpers import ArraySource, FakeWhisper, fingerprint, silence, spoken
from wearbench.capture.audio.framing import RATE
from wearbench.capture.endpointing.endpointer import Endpointer, FromMouth
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture

NEAR = spoken("Is this worth keeping?", "What was the previous object?", pause_s=0.15)
_RING = np.random.default_rng(0).standard_normal(RATE // 4) * np.exp(-np.arange(RATE // 4) / 1200)
FAR = np.convolve(NEAR, _RING / np.linalg.norm(_RING))[: len(NEAR)]


def turns(mono, *parts, nearness=True, **source):
    sound = np.r_[silence(1), *parts, silence(1)]
    sound += np.random.default_rng(0).standard_normal(len(sound)) * NEAR.std() / 1000
    return list(
        Capture(CaptureSettings(nearness=nearness), FakeWhisper()).open(ArraySource(sound, **source), mono).turns()
    )


def speakers(found):
    return [turn.speaker for turn in found]


def test_two_talkers_with_no_pause_between_them_get_a_turn_each_however_the_input_is_cut(mono):
    parts = NEAR, 0.25 * FAR, NEAR
    found = turns(mono, *parts)
    assert speakers(found) == ["unknown", "bystander", "unknown"]
    assert [turn.start_s for turn in found] == pytest.approx(1.15 + np.arange(3) * len(NEAR) / RATE, abs=0.2)
    assert fingerprint(turns(mono, *parts, block_sizes=(37, 9000))) == fingerprint(found)
    assert speakers(turns(mono, *parts, nearness=False)) == ["unknown"]


@pytest.mark.parametrize(
    "parts",
    [(NEAR, 0.2 * NEAR), (NEAR, FAR), (FAR, 0.25 * NEAR), (0.25 * FAR, NEAR), (NEAR, np.r_[silence(61), 0.25 * FAR])],
    ids=["only softer", "only blurred", "after a loud bystander", "before the wearer", "long after the wearer"],
)
def test_only_a_clear_case_is_set_aside(mono, parts):
    assert speakers(turns(mono, parts[0], silence(1), parts[1])) == ["unknown"] * 2


def test_the_person_across_a_real_table_is_set_aside(data):
    found = heard(from_file(data / "real-wearer" / "two-talkers.mp4", []), nearness=True)
    assert speakers(found) == ["unknown", "bystander", "bystander", "unknown"]
    ends_s = [end / RATE for one in found for end in (one.start, one.stop)]
    assert ends_s == pytest.approx([end for _, *span in TWO_TALKERS for end in span], abs=0.2)


def test_a_whisper_after_a_full_voice_is_the_wearers(data):
    *_, scene = whispered(data / "fault-cases")
    assert speakers(heard(scene, nearness=True)) == ["unknown"] * 6


@given(st.lists(st.tuples(st.integers(5, 40), st.integers(2, 30), st.booleans()), max_size=12))
def test_each_phrase_ends_up_in_one_span_of_its_own_talker(phrases):
    endpointer, spans, talkers = Endpointer(19), [], []
    for length, pause, is_others in phrases:
        for step in range(length + pause):
            promised = endpointer.open_since
            closed = endpointer.push(step < length, FromMouth.UNKNOWN)
            closed += endpointer.set_aside(length + 2) if is_others and step == length + 1 else []
            assert all(span.start >= promised for span in closed)
            spans += closed
            talkers.append(("bystander" if is_others else "unknown") if step < length else None)
    spans += endpointer.finish()
    assert [span.start for span in spans] == sorted(span.start for span in spans)
    for step, talker in enumerate(talkers):
        assert not talker or [span.speaker for span in spans if span.start <= step < span.stop] == [talker]
