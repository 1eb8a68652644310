from hypothesis import given
from hypothesis import strategies as st

from tests.support.helpers import scenario, turn
from wearbench.replay.align.by_words import match_lines

SCENARIO = scenario()
FIRST, SECOND, NAMED, DEICTIC = (line.say for line in SCENARIO.lines)


def matched(*texts):
    heard = match_lines(SCENARIO, [turn(2 * index, text) for index, text in enumerate(texts)])
    return [heard[line].text for line in SCENARIO.lines]


@given(
    kept=st.lists(st.booleans(), min_size=4, max_size=4),
    asides=st.lists(st.sampled_from([None, "Ahem.", "Hang on, the kettle is boiling.", "you"]), min_size=4, max_size=4),
)
def test_coughs_asides_and_missed_lines_never_shift_the_rest(kept, asides):
    expected = [line.say if keep else "" for line, keep in zip(SCENARIO.lines, kept, strict=True)]
    assert matched(*(text for pair in zip(asides, expected, strict=True) for text in pair if text)) == expected


def test_a_slightly_misheard_line_is_matched_as_heard():
    assert matched("Is this right enough to eat", "what am I folding now")[1] == "what am I folding now"


def test_a_line_split_by_a_pause_is_joined():
    assert matched(FIRST, "What am I", "holding now?")[1] == SECOND


def test_repairs_may_come_in_either_order():
    assert matched(FIRST, SECOND, DEICTIC, NAMED) == [FIRST, SECOND, NAMED, DEICTIC]


def test_of_two_tries_at_a_line_the_later_counts():
    turns = [turn(0, FIRST), turn(2, SECOND), turn(4, SECOND)]
    assert match_lines(SCENARIO, turns)[SCENARIO.lines[1]].turns == (turns[2],)


def test_rejected_speech_never_matches_even_with_the_right_words():
    turns = [turn(0, FIRST), turn(2, SECOND, "bystander", rejected="a bystander spoke")]
    heard = match_lines(SCENARIO, turns)[SCENARIO.lines[1]]
    assert (heard.turns, heard.instead) == ((), turns[1])


def test_a_garbled_line_is_missed_and_keeps_what_was_heard_in_its_place():
    turns = [turn(0, "Ahem."), turn(2, FIRST), turn(4, "Bottom of the lake."), turn(6, NAMED)]
    heard = match_lines(SCENARIO, turns)[SCENARIO.lines[1]]
    assert (heard.turns, heard.instead) == ((), turns[2])
