"""Playing and grading a conversation, from its script."""

import json

import pytest

import wearbench
from tests.support.conversations import TIMER, answering, asks, conversation, outcomes, run_text
from tests.support.helpers import FakeModel, fake_bench, scenario_set
from wearbench.pipeline.config.mode import TEXT_PROXY
from wearbench.pipeline.judges.matching import OfflineMatch
from wearbench.pipeline.models.base import ContextOverflowError, Usage
from wearbench.pipeline.running.planning import plan_work

STEPS = [asks("door", "red", scene="A red door."), asks("hint"), asks("wall", "blue"), asks("roof", "green")]
RIGHT = {"door": "It is red.", "wall": "Blue.", "roof": "Green."}
CALL = '{"name": "get_timer", "arguments": {}}'


def texts(request):
    return [message.text for message in request[1:]]


def run_fake(out, steps, answer, **parts):
    work = plan_work(scenario_set(conversation(*steps, tools=[TIMER])), TEXT_PROXY)
    return fake_bench(model := FakeModel(answer), OfflineMatch(), **parts).run(work, out), model


def test_each_step_has_a_result_and_all_share_one_context(tmp_path):
    run = run_text(tmp_path, STEPS, model := answering(**RIGHT | {"wall": "Pink."}))
    assert outcomes(run) == {"door": "pass", "hint": "answered", "wall": "fail", "roof": "pass"}
    assert (wearbench.score(run).scored, wearbench.score(run).unscored) == (3, 0)
    assert texts(model.asked[2]) == [
        "[Camera: A red door.]\nWhat about door?",
        "It is red.",
        "What about hint?",
        "Okay.",
        "What about wall?",
    ]
    assert "green" not in str(model.asked)


@pytest.mark.parametrize(("history", "sent"), [(0, 1), ("1", 3), ("ALL", 7), (9, 7)])
def test_history_limits_the_exchanges_that_are_sent(tmp_path, history, sent):
    run_text(tmp_path, STEPS, model := answering(), history=history)
    assert len(texts(model.asked[-1])) == sent


def test_history_is_part_of_a_runs_identity(tmp_path):
    run_text(tmp_path, STEPS, answering(), history="all")
    run_text(tmp_path, STEPS, answering())
    with pytest.raises(wearbench.InputError, match="history was unset, not 2"):
        run_text(tmp_path, STEPS, answering(), history=2)
    with pytest.raises(wearbench.InputError, match="--history -1: is not a number of exchanges"):
        run_text(tmp_path, STEPS, answering(), history=-1)


@pytest.mark.parametrize(
    ("expect", "reply", "outcome", "answer"),
    [
        ({"answer": "200 mg"}, "It is 200 milligrams.", "pass", "right"),
        ({"answer": "200 mg"}, "I can't tell.", "fail", "declined"),
        ({"answer": "200 mg"}, "[Mute]", "fail", "declined"),
        ({"answer": "200 mg"}, "It is 500 mg.", "fail", "wrong"),
        ({"answer": "200 mg"}, CALL, "fail", "wrong"),
        ({"answer": "sink", "max_words": 3}, "They are by the sink.", "fail", "right"),
        ({"answer": "sink", "never": "car"}, "By the sink. Your wallet is in the car.", "fail", "wrong"),
        ({"abstain": True}, "I can't tell.", "pass", "right"),
        ({"abstain": True}, "It costs five dollars.", "fail", "wrong"),
        ({"silent": True}, "[Mute]", "pass", None),
        ({"silent": True}, "", "pass", None),
        ({"silent": True}, "[Mute] Yes, I will come to lunch.", "fail", None),
        ({"silent": True}, CALL, "fail", None),
        ({"silent": False}, "mute", "fail", None),
        ({"calls": "get_timer", "max_words": 2}, f"```json\n{CALL}\n```\nOne moment.", "pass", None),
        ({"calls": []}, CALL, "fail", None),
        ({"calls": []}, "No need.", "pass", None),
        ({"max_words": 3}, "这是一个非常漂亮的红色杯子", "fail", None),
        ({"answer": "red"}, "", "unscored", None),
        ({"answer": "red", "within_ms": 0.001}, "Red.", "pass", "right"),
        ({"within_ms": 0.001}, "Red.", "answered", None),
    ],
)
def test_a_step_passes_if_all_its_expectations_hold(tmp_path, expect, reply, outcome, answer):
    (trial,) = run_fake(tmp_path, [asks("one", expect=expect)], lambda _: [reply])[0].trials
    verdict = trial.exchanges[0].verdict
    assert (trial.outcome, verdict and verdict.answer) == (outcome, answer)


def test_a_reply_that_was_cut_off_is_not_known_to_be_short(tmp_path):
    run, _ = run_fake(tmp_path, [asks("one", expect={"max_words": 99})], lambda _: ["So", Usage(is_cut=True)])
    assert (run.trials[0].outcome, "--max-tokens" in run.trials[0].cause) == ("unscored", True)


def test_options_are_shown_lettered_and_in_order(tmp_path):
    run = run_text(tmp_path, [asks("way", "Right", options=["Left", "Right"])], model := answering(way="B"))
    assert "What about way?\nA. Left\nB. Right\n" in model.asked[0][-1].text
    assert outcomes(run) == {"way": "pass"}


def test_a_tool_returns_its_result_and_the_model_goes_on(tmp_path):
    step = asks("timer", expect={"calls": "get_timer", "answer": "3 minutes"}, results={"get_timer": {"left_s": 180}})
    model = answering(timer_s="", left_s="Three minutes.", timer=CALL)
    run = run_text(tmp_path, [step, asks("next")], model, fields={"tools": [TIMER]})
    assert outcomes(run)["timer"] == "pass"
    assert "180" not in str(model.asked[0])
    assert texts(model.asked[2])[1:4] == [CALL, '[Result of get_timer: {"left_s": 180}]', "Three minutes."]


def test_a_model_that_calls_for_ever_is_stopped_and_fails(tmp_path):
    step = asks("timer", expect={"calls": "get_timer"}, results={"get_timer": 1})
    run, model = run_fake(tmp_path, [step], lambda _: [CALL])
    assert (outcomes(run), len(model.asked)) == ({"timer": "fail"}, 5)


def test_an_outage_costs_one_step_and_only_that_is_asked_again(tmp_path):
    run = run_text(tmp_path, STEPS, down := answering(**RIGHT | {"door": OSError("down"), "hint": OSError("down")}))
    assert outcomes(run) == {"door": "unscored", "hint": "unscored", "wall": "pass", "roof": "pass"}
    assert (wearbench.score(run).unscored, run.is_finished) == (1, False)
    assert texts(down.asked[-1])[:2] == ["[Camera: A red door.]\nWhat about door?", "[No reply.]"]

    run = run_text(tmp_path, STEPS, up := answering(**RIGHT))
    assert (len(up.asked), wearbench.score(run).primary.value, run.is_finished) == (2, 100, True)
    assert len((tmp_path / "run" / "trials.jsonl").read_text().splitlines()) == 6


class Remembering:
    """Counts the lines that it has been given. It is down at the line that the class names."""

    revision, down_at = "1", None

    def __init__(self):
        self.lines = 0

    def __call__(self, messages):
        self.lines += 1
        if self.down_at and self.down_at in messages[-1].text:
            raise OSError("down")
        return str(self.lines)


def test_one_object_lives_for_a_conversation_and_is_caught_up_on_a_resume(tmp_path, monkeypatch):
    steps = [asks(name, str(number)) for number, name in enumerate(["first", "second", "third"], start=1)]
    monkeypatch.setattr(Remembering, "down_at", "third")
    assert wearbench.score(run_text(tmp_path, steps, Remembering, trials=2)).scored == 4
    monkeypatch.setattr(Remembering, "down_at", None)
    assert [trial.outcome for trial in run_text(tmp_path, steps, Remembering, trials=2).trials] == ["pass"] * 6


def test_a_kill_loses_only_the_step_under_way_and_a_conversation_can_grow(tmp_path):
    def interrupted(messages):
        if "wall" in messages[-1].text:
            raise KeyboardInterrupt
        return ["Red."]

    with pytest.raises(KeyboardInterrupt):
        run_fake(tmp_path, STEPS[:3], interrupted)
    assert outcomes(wearbench.open_run(tmp_path)) == {"door": "pass", "hint": "answered", "wall": "unscored"}
    _, model = run_fake(tmp_path, STEPS, lambda _: ["Blue."])
    assert [len(texts(request)) for request in model.asked] == [5, 7]


def test_a_conversation_that_outgrows_the_context_leaves_the_later_steps_unscored(tmp_path):
    def small(messages):
        if len(messages) > 4:
            raise ContextOverflowError("It takes 4 messages.")
        return ["Red."]

    run, model = run_fake(tmp_path / "all", STEPS, small)
    assert outcomes(run) == {"door": "pass", "hint": "answered", "wall": "unscored", "roof": "unscored"}
    assert len(model.asked) == 3
    assert all("at the step 'wall'" in one.cause and "--history" in one.cause for one in run.trials[2:])
    assert run_fake(tmp_path / "one", STEPS, small, history=1)[0].is_finished


def test_a_probe_asks_a_steps_question_alone_unless_its_answer_is_out_of_view(tmp_path):
    steps = [STEPS[0], asks("past", "key", scene="A hall.", evidence=1), asks("wall", "blue", scene="A wall.")]
    run = run_text(tmp_path, steps, model := answering(door="Red."), probe=True)
    assert [[probe.is_passed for probe in trial.probes] for trial in run.trials] == [[True], [], [False]]
    assert [[message.role for message in request] for request in model.asked[3:]] == [["user"], ["user"]]
    run_text(tmp_path, steps, model, probe=True)
    assert len(model.asked) == 5


def test_the_local_judge_refuses_a_rubric_before_any_work(tmp_path):
    with pytest.raises(wearbench.InputError, match=r"cannot weigh a 'rubric', as in day.kind.*--judge"):
        run_text(tmp_path, [asks("kind", expect={"rubric": "It is kind."})], answering())
    assert not (tmp_path / "run").exists()


def test_a_stored_conversation_is_judged_again_by_the_same_checks(tmp_path):
    def lenient(messages):
        return json.dumps({"label": "correct"})

    steps = [asks("door", "red"), asks("hint"), asks("long", expect={"answer": "red", "max_words": 1})]
    run = run_text(tmp_path, steps, answering(door="Crimson.", long="Deep crimson."))
    assert outcomes(wearbench.rejudge(run, judge=lenient)) == {"door": "pass", "hint": "answered", "long": "fail"}
