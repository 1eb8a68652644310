"""The score by the age of the evidence, the causes of forgetting, and how a session ages."""

import pytest

import wearbench
from tests.support.conversations import asks, run_text
from wearbench.pipeline.scores.diagnosis.causes import cause_of

THINGS = {"kite": 0, "lamp": 100, "drum": 140}
STEPS = [
    *(asks(f"see-{name}", at=[at_s, at_s + 1], scene=f"A {name}.") for name, at_s in THINGS.items()),
    *(
        asks(f"old-{number}", name, at=[145 + 2 * number, 146 + 2 * number], evidence=THINGS[name] + 1)
        for number, name in enumerate(["drum", "lamp", "kite"])
    ),
]


def remembering(seconds):
    def reply(messages):
        if "old" not in messages[-1].text:
            return "Okay."
        name = ["drum", "lamp", "kite"][int(messages[-1].text[-2])]
        is_there = any(name in message.text for message in messages if message.role == "user")
        return f"A {name}." if is_there and 145 - THINGS[name] <= seconds else "I can't tell."

    return reply


@pytest.mark.parametrize(("seconds", "values"), [(10, [100, 0, 0]), (60, [100, 100, 0]), (9999, [100, 100, 100])])
def test_each_span_of_memory_gets_exactly_its_steps(tmp_path, seconds, values):
    score = wearbench.score(run_text(tmp_path, STEPS, remembering(seconds))).to_json()
    assert score["memory"] == [
        {"up_to_s": up_to_s, "steps": 1, "value": value} for up_to_s, value in zip((10, 60, 300), values, strict=True)
    ]
    assert score["failures"]["other"] == values.count(0)


def test_evidence_that_was_never_sent_or_had_left_the_history_is_the_cause(tmp_path):
    unseen = asks("old-0", "drum", id="unseen", at=[160, 161], evidence=50, expect={"answer": "vase"})
    failures = wearbench.score(run_text(tmp_path, [*STEPS, unseen], remembering(9999), history=3)).failures
    assert (failures["evidence_left_history"], failures["evidence_not_sent"], failures["other"]) == (1, 1, 0)


@pytest.mark.parametrize(("history", "grows"), [("all", True), (1, False)])
def test_the_cost_of_a_turn_grows_only_with_the_history(tmp_path, history, grows):
    def reply(messages):
        return wearbench.Reply("Okay.", usage={"input_tokens": 50 * len(messages), "output_tokens": 2})

    ageing = wearbench.profile(run_text(tmp_path, [asks(f"q{n}") for n in range(12)], reply, history=history)).ageing
    assert (ageing.cost_grows, ageing.pause_grows) == (grows, False)
    assert [quarter.up_to_turn for quarter in ageing.quarters] == [3, 6, 9, 12]


def test_a_trial_whose_reply_is_withheld_keeps_its_cause(tmp_path):
    run = run_text(tmp_path, STEPS, remembering(9999), history=3)
    (exchange,) = run.trials[-1].exchanges
    withheld = run.trials[-1].model_copy(update={"exchanges": (exchange.model_copy(update={"reply": "…"}),)})
    assert cause_of(withheld, run) == "evidence_left_history"
