from hypothesis import given
from hypothesis import strategies as st

from tests.support.helpers import STARTER, fake_capture, turn
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.cutting import cut_into_takes

SCENARIOS = STARTER.scenarios
ASIDE = "Hang on, the kettle is boiling."


def cut(texts, scenarios=SCENARIOS):
    turns = [turn(3 * index, text) for index, text in enumerate(texts)]
    return cut_into_takes(None, turns, scenarios), turns


def said(scenario):
    return [line.say for line in scenario.lines]


@given(order=st.lists(st.sampled_from(SCENARIOS), unique_by=lambda one: one.id, max_size=5), data=st.data())
def test_scenarios_in_any_order_are_found_whole_and_asides_are_listed(order, data):
    texts = [text for scenario in order for text in said(scenario)]
    texts.insert(data.draw(st.integers(0, len(texts))), ASIDE)
    result, turns = cut(texts)
    assert [take.scenario_id for take in result.takes] == [scenario.id for scenario in order]
    assert [one.text for one in result.unmatched] == [ASIDE]

    capturer = TakeCapturer(fake_capture())
    capturer.turns = lambda *_: turns
    for take, scenario in zip(result.takes, order, strict=True):
        assert [heard.text for heard in capturer.capture_take(take, scenario).lines.values()] == said(scenario)


def test_a_later_try_supersedes_an_earlier_one_unless_it_broke_off():
    result, _ = cut([*said(SCENARIOS[0]), *said(SCENARIOS[1]), *said(SCENARIOS[0]), said(SCENARIOS[1])[0]])
    assert [(take.scenario_id, take.parts[0].stop_ms) for take in result.takes] == [
        ("starter-02", 19_000),
        ("starter-01", 31_000),
    ]
    assert len(result.superseded) == 2


def test_a_take_with_a_lost_line_is_still_found_so_that_the_miss_counts():
    first, _, repair = said(SCENARIOS[1])
    assert [take.scenario_id for take in cut([first, repair])[0].takes] == ["starter-02"]


def test_a_lone_line_that_two_scripts_share_is_not_guessed_at():
    twin = SCENARIOS[1].model_copy(update={"id": "twin", "turn_2": SCENARIOS[0].turn_2})
    result, turns = cut([twin.turn_2.say], [SCENARIOS[0], twin])
    assert (result.takes, result.unmatched) == ([], turns)
