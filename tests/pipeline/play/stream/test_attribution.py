"""What a reply counts as, by its time alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wearbench.pipeline.play.stream.attribution import SpeechSpan, attribute
from wearbench.pipeline.play.stream.timed_reply import TimedReply

LINE, NEXT_LINE = SpeechSpan(1, 3, True, 1), SpeechSpan(20, 22, True, 2)


def roles(starts_s, *others):
    replies = [TimedReply(f"At {start_s}.", (start_s, start_s), ended_s=start_s + 0.2) for start_s in starts_s]
    return [(one.role, one.to and one.to.turn) for one in attribute(replies, [LINE, NEXT_LINE, *others], 10)]


@pytest.mark.parametrize(
    ("starts_s", "others", "expected"),
    [
        ([0.5, 2, 3.5], [], [("false", None), ("cut_off", 1), ("answer", 1)]),
        ([2.95], [], [("answer", 1)]),
        ([3.5, 4.1, 6], [], [("answer", 1), ("answer", 1), ("false", None)]),
        ([13.5], [], [("false", None)]),
        ([4.5], [SpeechSpan(1.5, 4, False)], [("answer", 1)]),
        ([4.5], [SpeechSpan(4, 6, False)], [("answer", 1)]),
        ([3.5, 6.5], [SpeechSpan(4, 6, False)], [("answer", 1), ("false", None)]),
        ([6.5], [SpeechSpan(4, 6, False)], [("false", None)]),
        ([3.5, 6.5], [SpeechSpan(4, 6, True)], [("answer", 1), ("aside", None)]),
        ([31, 33], [SpeechSpan(30, 32, False, 3)], [("false", 3), ("false", None)]),
    ],
)
def test_a_reply_belongs_to_the_latest_speech_before_it(starts_s, others, expected):
    assert roles(starts_s, *others) == expected


@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.booleans(), st.floats(0, 1.9)), min_size=1, max_size=8))
def test_every_seeded_reply_gets_its_role_whatever_is_around_it(seeds):
    speech, seeded = [], []
    for index, (cuts_off, answers, answers_bystander, delay_s) in enumerate(seeds):
        at_s = 10 * index
        speech += [SpeechSpan(at_s, at_s + 2, True, index + 1), SpeechSpan(at_s + 5, at_s + 6, False)]
        seeded += [(at_s + delay_s * 0.99, "cut_off")] * cuts_off + [(at_s + 2 + delay_s, "answer")] * answers
        seeded += [(at_s + 6 + delay_s, "false")] * answers_bystander
    replies = [TimedReply("Yes.", (start_s, start_s), ended_s=start_s) for start_s, _ in reversed(seeded)]
    assert [one.role for one in attribute(replies, speech, 10)] == [role for _, role in seeded]
