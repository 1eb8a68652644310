"""A walk's lines recur, so each test checks that a slip costs its own scenarios and shifts no others."""

import random

import pytest

from tests.support.helpers import turn
from tests.support.walks import THINGS, Footage, as_scripted, thing_in, walk
from wearbench.replay.takes.take import BadTake

ASIDE = "Hang on, the kettle is boiling over."


def outcomes(script, said, **how):
    """For each scenario that is not whole: its problem, or the turns that were not heard. A wrong placing fails."""
    footage, scenarios, lost = Footage.of(said), {one.id: one for one in script.scenarios}, {}
    takes = footage.takes(script, **how)
    assert [take.scenario_id for take in takes] == list(scenarios)
    for take in takes:
        scenario = scenarios[take.scenario_id]
        if isinstance(take, BadTake):
            lost[scenario.id] = take.problem
            continue
        captured = footage.capturer().capture_take(take, scenario)
        for line, thing in zip(scenario.questions, (scenario.leg.earlier, scenario.leg.stop), strict=True):
            heard = captured.lines[line.cue]
            shown = [*captured.frames(line.cue), *(frame for one in heard.turns for frame in one.frames)]
            assert {thing_in(frame.jpeg) for frame in shown} == {thing}
            assert heard.text in ("", line.say)
            if not heard.turns:
                lost[scenario.id] = [*lost.get(scenario.id, []), line.turn]
    return lost


@pytest.mark.parametrize("seed", range(12))
def test_any_slips_cost_only_the_scenarios_whose_lines_were_left_out(seed):
    chance = random.Random(seed)
    script = walk(9, wordings=chance.choice([1, 2, 3]))
    said, expected = {number: [] for number in range(9)}, {}
    for line in script.questions:
        number, slip = THINGS.index(line.stop), chance.choice(["left out", "twice", "aside", "cut off", *[None] * 6])
        opening = " ".join(line.say.split()[:2])
        tries = {
            "left out": [],
            "twice": [line.say] * 2,
            "aside": [ASIDE, line.say],
            "cut off": [opening, ASIDE, line.say],
        }
        said[number] += tries.get(slip, [line.say])
        if slip == "left out":
            costs = [(f"w.{THINGS[number + 1]}.{role}", 1) for role in ("current", "prior") if number < 8]
            for name, lost_turn in costs if line.role == "say" else [(f"w.{line.cue}", 2)]:
                expected.setdefault(name, []).append(lost_turn)
    assert outcomes(script, {number: lines or [None] for number, lines in said.items()}) == expected


def test_a_question_said_twice_does_not_stand_in_for_its_like_twin():
    said = as_scripted(script := walk())
    said[2][1] = said[2][2]
    assert outcomes(script, said) == {"w.candle.current": [2]}


def test_a_stops_lines_may_come_in_any_order_and_in_pieces():
    said = as_scripted(script := walk())
    said[2].reverse()
    said[3][:1] = ["Would this look", "good on my wall?"]
    assert outcomes(script, said) == {}


@pytest.mark.parametrize("wordings", [1, 3])
def test_a_stop_that_is_seen_and_not_heard_is_captures_miss_and_keeps_its_frame(wordings):
    said = as_scripted(script := walk(wordings=wordings)) | {3: [None] * 3}
    assert outcomes(script, said) == {
        "w.drum.current": [2],
        "w.drum.prior": [2],
        "w.easel.current": [1],
        "w.easel.prior": [1],
    }


def test_a_bystanders_line_is_not_the_wearers():
    footage = Footage.of(as_scripted(script := walk(3)))
    lost = footage.turns[2]
    footage.turns[2] = turn(lost.start_s, lost.text, "bystander", rejected="a bystander spoke")
    captured = footage.capturer().capture_take(footage.takes(script)[0], script.scenarios[0])
    assert (captured.lines["turn_2"].turns, captured.lines["turn_2"].instead) == ((), footage.turns[2])


@pytest.mark.parametrize(("unfilmed", "costs"), [([3], ["drum", "easel"]), ([6, 7], ["glove", "hammer"])])
def test_stops_that_were_not_filmed_are_named_and_are_no_miss(unfilmed, costs):
    said = {number: lines for number, lines in as_scripted(walk(8)).items() if number not in unfilmed}
    lost = outcomes(walk(8), said)
    assert list(lost) == [f"w.{stop}.{role}" for stop in costs for role in ("current", "prior")]
    assert f"The stop '{costs[0]}' is neither heard nor seen" in lost[f"w.{costs[0]}.current"]


def test_where_nothing_says_which_stop_is_missing_no_guess_is_scored():
    said = as_scripted(script := walk(8, wordings=1))
    del said[4]
    lost = outcomes(script, said)
    assert len(lost) == 14
    assert "just as well. Take any stop that was not filmed out" in lost["w.hammer.prior"]


@pytest.mark.parametrize("order", [range(11, -1, -1), [0, *random.Random(1).sample(range(1, 12), 11)]])
def test_footage_in_another_order_is_refused_at_a_named_stop(order):
    said = as_scripted(script := walk(12))
    lost = outcomes(script, {number: said[number] for number in order})
    assert len(lost) == 22
    assert all("w.mp4: does not match the walk 'w'. At the stop '" in problem for problem in lost.values())


def test_footage_of_other_speech_is_refused():
    (problem,) = set(outcomes(walk(3), {0: [ASIDE], 1: [ASIDE] * 3}).values())
    assert "At the stop 'apple', nobody says “Would this look good on my wall?”" in problem


def test_times_need_no_speech():
    times = {THINGS[number]: {"at": 1 + 7.6 * number} for number in range(5)}
    script = walk(5, wordings=1, **times)
    silent = Footage.of({0: [None], **{number: [None] * 3 for number in range(1, 5)}})
    shots = [[thing_in(shot.jpeg) for shot in take.shots.values()] for take in silent.takes(script, needs_speech=False)]
    assert shots == [[one.leg.earlier, one.leg.stop] for one in script.scenarios]


def test_a_time_past_the_end_or_at_odds_with_the_speech_names_the_stop():
    said = as_scripted(walk())
    (problem,) = set(outcomes(walk(fork={"at": 90}), said).values())
    assert problem == "w.mp4: the stop 'fork' is at 90 s, which is past the video's end. Correct its 'at'."
    assert "At the stop 'easel', the lines come at" in outcomes(walk(drum={"at": 34}), said)["w.easel.current"]


def test_footage_that_ends_early_keeps_its_stops_though_their_lines_come_again():
    said = as_scripted(walk(12))
    assert next(iter(outcomes(walk(12), {number: said[number] for number in range(5)}))) == "w.fork.current"
