"""What counts as answer, thinking, stump and outage."""

import json
from contextlib import nullcontext
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.helpers import FakeModel, fake_bench, scenario, scenario_set
from wearbench import Message, open_run, score, write_report
from wearbench.pipeline.config.mode import TEXT_PROXY
from wearbench.pipeline.judges.base import Case, JudgeError
from wearbench.pipeline.judges.llm import LlmJudge
from wearbench.pipeline.models.base import ModelError, RefusedError, TryAgainError, Usage
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.response.events import EndedEarly, Thinking
from wearbench.pipeline.running.planning import plan_work

ASKED = [Message("user", "What is it?")]
CASE = Case.of(scenario().right_scene(), 'It is {"label": "prior"}')
THOUGHT_OUT = [
    "<think>An apple?</think>\n\nA hammer.",
    "An apple?</think>A hammer.",
    "<THINKING>An apple?</THINKING> A hammer.",
    "[THINK]An apple?[/THINK]A hammer.",
    "◁think▷An apple?◁/think▷A hammer.",
    "<|channel|>analysis<|message|>An apple?assistant<|channel|>final<|message|>A hammer.",
    "<|channel>thought\nAn apple?<channel|>A hammer.",
    "analysisAn apple?assistantfinalA hammer.",
    "<mm:think>An apple?</mm:think>A hammer.",
    "A hammer.<think>An apple?</think>",
    "A hammer.\n<think>An apple?",
    "<think>An apple?</think>A <think></think>hammer.",
]


def reply_to(*events):
    return ModelClient(FakeModel(lambda _: events)).reply(ASKED)


@pytest.mark.parametrize("text", THOUGHT_OUT)
@given(cuts=st.lists(st.integers(0, 90), max_size=8))
def test_thinking_is_kept_apart_however_the_stream_is_cut_into_pieces(text, cuts):
    ends = [0, *sorted(cuts), len(text)]
    reply = reply_to(*(text[start:end] for start, end in pairwise(ends)))
    assert reply.text == "A hammer."
    assert reply.thinking == "An apple?"


@pytest.mark.parametrize(
    "text",
    [
        "The tag <think> opens it.",
        "Close it with `</think>`.",
        "3 < 4, I think> so",
        "analysis shows an apple",
        "finally, an apple",
    ],
)
def test_a_reply_that_only_mentions_a_tag_is_whole(text):
    assert reply_to(text).text == text


@pytest.mark.parametrize(
    "opening", [["<think>", "Hm. Yes.", "</think>"], ["Hm.", "Yes.", "</think>"], [Thinking("Hm.")] * 3]
)
def test_the_first_token_is_that_of_the_answer(opening):
    now = [0]

    def one_a_second(_):
        for event in (*opening, "\n\n", "A ", "hammer.", " Yes"):
            now[0] += 1
            yield event

    reply = ModelClient(FakeModel(one_a_second), clock=lambda: now[0]).reply(ASKED)
    assert (reply.first_token_at, reply.first_sentence_at, reply.last_token_at) == (5, 6, 7)


def test_thinking_is_never_shown_or_spoken_as_the_answer():
    shown = []
    ModelClient(FakeModel(lambda _: "<think>An apple?</think> A [big] hammer.")).reply(ASKED, shown.append)
    assert shown[-1] == "A [big] hammer."
    assert all(shown[-1].startswith(so_far) for so_far in shown)


def test_a_model_that_thinks_without_an_opening_tag_is_known_from_then_on():
    replies, shown = (
        iter([["Hm.", "</think>", "Yes."], ["Hm.", "</think>", "No."], ["Hm, an apple", EndedEarly("cut")]]),
        [],
    )
    assistant = ModelClient(FakeModel(lambda _: next(replies)))
    assistant.reply(ASKED, shown.append)
    assert shown[-1] == "Yes."
    shown.clear()
    assistant.reply(ASKED, shown.append)
    assert set(shown) == {"", "No."}
    with pytest.raises(ModelError, match="before it gave an answer"):
        assistant.reply(ASKED)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        (["Well, it", EndedEarly("aborted", "abort")], r"aborted \(abort\)"),
        (["A ham", EndedEarly("blocked", "SAFETY")], r"blocked \(SAFETY\)"),
        (["<think>An apple or", EndedEarly("cut")], "before it gave an answer"),
        (["analysisAn apple or", EndedEarly("cut")], "before it gave an answer"),
        ([Thinking("An apple or"), EndedEarly("cut")], "before it gave an answer"),
        (["<think>A hammer.</think>\n"], "empty reply"),
    ],
)
def test_a_reply_with_no_answer_is_an_error_and_no_miss(events, cause):
    with pytest.raises(ModelError, match=cause):
        reply_to(*events)


def test_characters_are_whole():
    assert reply_to("A hammer \ud83d", "\ude00 \ud83d").text == "A hammer 😀 \ufffd"


@pytest.mark.parametrize("sign", [EndedEarly("cut"), Usage(output_tokens=5)])
def test_an_answer_that_is_cut_at_the_cap_is_judged_and_counted_beside_the_score(tmp_path, sign):
    model = FakeModel(lambda _: ["<think>An apple?</think>Looking at it, the", sign])
    model.info = model.info.model_copy(update={"settings": {"max_tokens": 5}})
    run = fake_bench(model).run(plan_work(scenario_set(scenario(repair=None)), TEXT_PROXY), tmp_path / "run")
    assert score(run).replies_cut == 1
    assert "cut off at --max-tokens in 1 trial, of which 1 failed" in score(run).warnings[0]
    assert run.trials[0].exchange(2).thinking == "An apple?"
    assert model.asked[-1][2] == Message("assistant", "Looking at it, the")
    assert "Thinking, not judged" in write_report([run], tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    "answer",
    [
        '<think>Draft: {"label": "prior"} no wait.</think>{"label": "current"}',
        'The reply pastes {"label": "prior"}, so: {"label": "current"}',
        '{"verdict": {"label": "current"}}',
        '{"reason": ["a list"], "label": "current"}',
        r"""{"reason": "It says \'hammer\'.", "label": "current"}""",
        "{'reason': 'It's a hammer', 'label': 'current'}",
        '{"reason": "It says "hammer", so it is.", "label": "current",}',
        "{reason: “A hammer.”, label: current}",
        '{"reason": "half a pair \\ud83d", "label": "current"}',
    ],
)
def test_a_judges_thinking_and_quotations_are_not_its_verdict(answer):
    verdict = LlmJudge(FakeModel(lambda _: answer)).judge(CASE)
    assert json.loads(verdict.model_dump_json())["label"] == "current"


@pytest.mark.parametrize(
    "events",
    [
        ['<think>Draft: {"label": "current"} no wait, that is wrong', EndedEarly("cut")],
        ['Draft: {"label": "current"} no wait, that is wrong', EndedEarly("cut")],
        ['{"reason": "It pastes {"label": "current"} and names nothing", "label": "neither"}'],
        ['{"reason": "It says "x", "label": "current"", "label": "neither"}'],
        ["{'reason': 'It pastes {'label': 'current'} and names nothing', 'label': 'neither'}"],
        ['The reply only pastes {"label": "prior"}.'],
    ],
)
def test_stray_json_is_no_verdict(events):
    with pytest.raises(JudgeError):
        LlmJudge(FakeModel(lambda _: events)).judge(CASE)


def test_thinking_is_not_graded_in_a_voice_task(data, cli, tmp_path):
    cases = data / "field-cases"
    result = cli(
        "run", cases / "think-qa.json", "--model", f"py:{cases}/canned.py:assistant", "--out", tmp_path, "--json"
    )
    assert result.json["tasks"]["closed_book_qa"] == 0
    assert "Canberra" in open_run(tmp_path).trials[0].exchange(1).thinking


def test_a_stored_reply_that_holds_its_thinking_is_judged_again_without_it(run_case, cases, cli):
    run_case("py:stand.py:perfect")
    trials = cases / "run" / "trials.jsonl"
    trials.write_text(trials.read_text().replace('"reply":"A hammer."', '"reply":"<think>An apple?</think>A hammer."'))
    result = cli("score", "run", "--judge", "py:stand.py:judge", "--json")
    assert result.json["primary"]["value"] == 100


def down_until(clock, seconds, fault=TryAgainError):
    def answer(_):
        if clock.monotonic() < seconds:
            raise fault("It is down.")
        return "A hammer."

    model = FakeModel(answer)
    model.info = model.info.model_copy(update={"host": "127.0.0.1"})
    return model


@pytest.mark.parametrize("concurrency", [1, 4])
def test_an_outage_of_ten_seconds_loses_no_trial(tmp_path, retry_clock, concurrency):
    work = plan_work(scenario_set(*(scenario(f"s{number}") for number in range(20))), TEXT_PROXY)
    assert score(fake_bench(down_until(retry_clock, 10), concurrency=concurrency).run(work, tmp_path)).scored == 20


@pytest.mark.parametrize(("fault", "is_final"), [(TryAgainError, False), (RefusedError, True)])
def test_only_a_refusal_loses_the_model_for_good(retry_clock, fault, is_final):
    assistant = ModelClient(model := down_until(retry_clock, 600, fault))
    for _ in range(10):
        with pytest.raises(ModelError, match="It is down"):
            assistant.reply(ASKED)
    assert sum(retry_clock.waits) < 60
    retry_clock.waits.append(600)
    asked = len(model.asked)
    with pytest.raises(ModelError) if is_final else nullcontext():
        assistant.reply(ASKED)
    assert len(model.asked) == asked + (not is_final)


def test_one_request_that_always_fails_costs_no_other_trial(tmp_path, retry_clock):
    def answer(messages):
        if "poison" in messages[-1].text:
            raise TryAgainError("Status 500.")
        return "A hammer."

    poisoned = scenario("bad", turn_1={"scene": "A jar.", "say": "Is it poison?"})
    run = fake_bench(FakeModel(answer)).run(plan_work(scenario_set(poisoned, scenario()), TEXT_PROXY), tmp_path)
    assert [trial.outcome for trial in run.trials] == ["unscored", "pass"]
