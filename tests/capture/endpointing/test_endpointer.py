from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from wearbench.capture.endpointing.endpointer import MAX_LENGTH, REACH, Endpointer, FromMouth, Span

SILENCE = 19


def spans(steps):
    """`W` is surely the mouth, `w` likely, `s` other speech, `a` an aside, `u` anyone's, and `.` silence."""
    endpointer = Endpointer(SILENCE)
    found = []
    for step in steps:
        promised = endpointer.open_since
        from_mouth = {"W": FromMouth.SURELY, "w": FromMouth.LIKELY, "u": FromMouth.UNKNOWN}.get(step, FromMouth.NO)
        closed = endpointer.push(step not in ".a", from_mouth, aside=step == "a")
        assert all(span.start >= promised for span in closed)
        found += closed
    return found + endpointer.finish()


def test_a_hesitation_stays_in_the_turn_and_a_pause_ends_it():
    assert spans("W" * 10 + "." * (SILENCE - 1) + "W" * 10) == [Span(0, 38, "wearer")]
    assert spans("W" * 10 + "." * SILENCE + "W" * 10) == [Span(0, 10, "wearer"), Span(29, 39, "wearer")]


def test_a_click_is_not_speech():
    assert spans("..WW" + "." * 40) == []


def test_the_wearer_is_cut_out_of_a_bystander_who_never_stops():
    assert spans("s" * 100 + "W" * 20 + "s" * 100) == [
        Span(0, 100 - REACH, "bystander"),
        Span(100 - REACH, 120 + REACH, "wearer"),
        Span(120 + REACH, 220, "bystander"),
    ]


def test_stray_steps_do_not_add_up_to_a_wearer():
    assert {span.speaker for span in spans(("s" * 40 + "W") * 10)} == {"bystander"}


def test_a_likeness_carries_a_turn_on_but_does_not_make_one():
    assert spans("w" * 30 + "W" * 10 + "w" * 30) == [Span(0, 70, "wearer")]
    assert spans("w" * 70) == [Span(0, 70, "bystander")]


def test_an_aside_is_logged_and_never_lengthens_the_wearers_turn():
    assert spans("a" * 20 + "W" * 10 + "a" * 5) == [Span(0, 20, "bystander"), Span(20, 30, "wearer")]


def test_speech_is_not_rejected_when_the_microphones_could_not_tell_for_part_of_it():
    assert spans("u" * 5 + "s" * 20) == [Span(0, 25, "unknown")]


def test_endless_speech_is_cut_with_nothing_lost():
    assert spans("W" * (MAX_LENGTH + 50)) == [
        Span(0, MAX_LENGTH, "wearer"),
        Span(MAX_LENGTH, MAX_LENGTH + 50, "wearer"),
    ]


@given(st.lists(st.tuples(st.sampled_from("Wwsau."), st.integers(1, 40)), max_size=30))
def test_spans_are_in_order_and_start_and_end_on_speech(stretches):
    steps = "".join(kind * length for kind, length in stretches)
    found = spans(steps)
    assert all("." not in (steps[span.start], steps[span.stop - 1]) for span in found)
    assert all(earlier.stop <= later.start for earlier, later in pairwise(found))
