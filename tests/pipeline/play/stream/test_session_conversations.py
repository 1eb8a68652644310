"""A conversation of several steps, played to an assistant that takes its own turns."""

import json

import pytest

import wearbench
from tests.support.helpers import STARTER
from tests.support.sessions import Staged, say, scripted, tone
from wearbench.pipeline.grading.checks import SILENCE
from wearbench.pipeline.play.stream import playing

LINES = [line.say for one in STARTER.scenarios[:2] for line in one.questions]
EXPECTED = [
    {"expect": {"max_words": 2}},
    {"expect": {"silent": True}},
    {"results": {"weather": {"degrees": 21}}, "expect": {"calls": [{"weather": {"city": "Oslo"}}], "max_words": 2}},
    {"expect": {"max_words": 2}},
]
OSLO = json.dumps({"name": "weather", "arguments": {"city": "Oslo"}})


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    steps = [{"say": line, **rest} for line, rest in zip(LINES, EXPECTED, strict=True)]
    tool = {"name": "weather", "description": "Looks it up.", "parameters": {"properties": {"city": {}}}}
    folder = tmp_path_factory.mktemp("conversation")
    (folder / "speech").symlink_to(STARTER.folder / "speech")
    talk = {"id": "talk", "kind": "conversation", "steps": steps}
    (folder / "talk.json").write_text(json.dumps({"tools": [tool], "scenarios": [talk]}))
    return folder / "talk.json"


@pytest.fixture
def talk(tmp_path, monkeypatch, virtual_time, script):
    monkeypatch.setattr(playing, "PIECE_S", 0.1)
    return Staged(tmp_path, monkeypatch, script)


def call(output):
    output.tool_call("weather", {"city": "Oslo"})


def call_and_end(output):
    call(output)
    output.end_reply()


def speak(output):
    output.sound(tone(0.2), 24_000)
    output.end_reply()


def bot(plan, answer=None, after_s=0.7):
    """It gives its answer so long after a tool's result."""

    def tool_result(session, name, result):
        session.results = [*session.results, (name, result)]
        session.plan = sorted([*session.plan, (session.heard / 16_000 + after_s, answer)])

    return scripted(plan, sees=False, results=(), tool_result=tool_result)


def outcomes(run):
    return [trial.outcome for trial in run.trials]


@pytest.mark.parametrize(("calls", "answer"), [(call_and_end, say("21 degrees.")), (call, speak)])
def test_a_result_goes_back_only_in_its_step_and_the_answer_after_it_is_that_steps(talk, calls, answer):
    plan = {talk.after(1): call_and_end, talk.after(3, 0.2): calls, talk.after(4): call_and_end}
    run = talk.replay(assistant := bot(plan, answer), spoken=["21 degrees."], scene="none", native_tools=True)
    _, silent, asked, _ = (trial.exchanges[0] for trial in run.trials)
    assert (outcomes(run), silent.reply, asked.reply.split()) == (
        ["pass"] * 4,
        SILENCE,
        [*OSLO.split(), "21", "degrees."],
    )
    assert assistant.sessions[0].results == [("weather", {"degrees": 21})]
    assert asked.marks.first_token > 900
    assert wearbench.profile(run).turn_taking.false_replies == 0


def test_the_take_is_held_for_the_answer_after_a_result(talk):
    plan = {talk.after(1): say("Yes.")}
    held_s = 0.7 + 2.7  # After the first reply, and in the silent step.
    plan[talk.after(3) + held_s + 0.6] = lambda output: say(OSLO)(output)
    run = talk.replay(bot(plan, say("21 degrees."), after_s=2.5), scene="none", wait_for_reply=3)
    assert run.trials[2].exchanges[0].reply == f"{OSLO} 21 degrees."


def die(output):
    raise ConnectionError("gone")


@pytest.mark.parametrize(("calls", "scored"), [(False, 2), (True, 3)])
def test_a_session_that_dies_leaves_only_the_later_steps_unscored(talk, calls, scored):
    plan = {talk.after(1): say("Yes."), talk.lines[scored][0] + 0.5: die}
    plan |= {talk.after(3, 0.2): call_and_end} if calls else {}
    run = talk.replay(bot(plan, say("Warm.")), scene="none")
    assert outcomes(run) == ["pass"] * scored + ["unscored"] * (4 - scored)
    assert "ConnectionError" in run.trials[-1].cause


def test_a_step_whose_answer_was_still_due_at_the_death_is_unscored(talk):
    plan = {talk.after(1): say("Yes."), talk.after(3, 0.2): call_and_end}
    assert outcomes(talk.replay(bot(plan, die), scene="none")) == ["pass", "pass", "unscored", "unscored"]


def reconnects(*event):
    return lambda output: output.report(wearbench.Reconnected(*event))


def test_a_reconnection_is_charged_neither_as_latency_nor_as_an_unanswered_line(talk, cli):
    plan = {
        talk.after(1, 0.2): reconnects("all", 0.5),
        talk.after(1): say("Yes."),
        talk.after(2): lambda output: output.report(wearbench.ContextTrimmed()),
        talk.after(3, 0.2): reconnects("nothing", 1, 1),
        talk.after(4): say("Far too many words."),
    }
    run = talk.replay(bot(plan), scene="none")
    assert outcomes(run) == ["pass", "pass", "unscored", "fail"]
    assert [bool(trial.exchanges[0].marks) for trial in run.trials] == [False, False, False, True]
    stored = [json.loads(row)["lapses"] for row in (run.folder / "trials.jsonl").read_text().splitlines()]
    assert [[one["forgot_media"] for one in lapses] for lapses in stored] == [[False], [True], [True], []]

    totals = {"reconnections": 2, "forgetful": 1, "gap_s": 1.5, "lost_s": 1, "trims": 1}
    words = "2, in 1.5 s; 1 forgot earlier frames and sound, 1.0 s of input lost"
    for command in ("score", "profile"):
        assert cli(command, run.folder, "--json").json["lapses"] == totals
        assert "2, in 1.5 s" in cli(command, run.folder).out
    assert wearbench.profile(run).turn_taking.unanswered == 0
    wearbench.write_report([run], page := talk.folder / "report.html")
    assert words in page.read_text()


def test_a_right_answer_to_a_line_of_which_a_part_was_lost_is_unscored_too(talk):
    plan = {talk.lines[0][0] + 0.5: reconnects("all", 0.2, 0.2), talk.after(1): say("Yes.")}
    plan[talk.lines[3][0] + 0.3] = reconnects("everything")
    run = talk.replay(bot(plan), scene="none")
    assert (run.trials[0].outcome, run.trials[0].lapses[0].lost_s) == ("unscored", 0.2)
    assert "'all', 'text' or 'nothing'" in run.trials[3].cause
