"""What a turn costs, checked against what the model was really sent and what it reported."""

import json
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from statistics import fmean

import pytest
from google.genai import types

from tests.support.conversations import answering, asks, run_text, write
from tests.support.helpers import FIXTURES, FakeModel, fake_bench, scenario, scenario_set
from tests.support.services import Raw, counted, http_service
from tests.support.walks import Footage, as_scripted, perfect, walk, walk_set
from wearbench import Message, Reply, open_run, rejudge, rescore, score
from wearbench.pipeline.config.mode import BLIND, FULL_MEDIA, TEXT_PROXY, Control, Mode, Scene, Speech
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import Capabilities, ModelError, Usage
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.providers.gemini import to_usage
from wearbench.pipeline.running.planning import plan_work
from wearbench.pipeline.runs.wording import dollars

WALK = walk(4)
NATIVE_AUDIO = Mode(Speech.AUDIO, Scene.FRAMES)
OPENAI, GOOGLE = "api.openai.com", "generativelanguage.googleapis.com"


def metered(answer=perfect, usage=None, **info):
    """A model that reports 100 input tokens a message, so Turn 1 takes 210 in all and Turn 2 takes 410."""
    usage = usage or (lambda messages: Usage(input_tokens=100 * len(messages), output_tokens=10))
    model = FakeModel(lambda messages: [answer(messages), usage(messages)])
    model.info = model.info.model_copy(update={"hears": True, **info})
    return model


@cache
def filmed():
    footage = Footage.of(as_scripted(WALK))
    return footage, footage.takes(WALK)


def on_walk(out, model, mode=FULL_MEDIA, **how):
    footage, takes = filmed()
    takes = takes if mode.needs_media else None
    return fake_bench(model, capturer=footage.capturer()).run(plan_work(walk_set(WALK), mode, takes, **how), out)


def on_text(out, model, **parts):
    return fake_bench(model, **parts).run(
        plan_work(scenario_set(scenario("a"), scenario("b", "prior")), TEXT_PROXY), out
    )


def hammer(messages):
    return "A hammer, señor."


def size(messages):
    return sum(len(one.text.encode()) + len(b"".join(one.images)) + len(one.audio or b"") for one in messages)


@pytest.mark.parametrize(("mode", "limit_s"), [(TEXT_PROXY, None), (FULL_MEDIA, None), (NATIVE_AUDIO, 0.05)])
def test_bytes_are_those_of_the_whole_request_with_each_twin_on_its_own(tmp_path, mode, limit_s):
    run = on_walk(tmp_path, model := metered(lambda _: "Sí.", audio_limit_s=limit_s), mode)
    questions = [asked for asked in model.asked if len(asked) == 4]
    assert any(one.audio for one in questions[0]) == (mode is NATIVE_AUDIO)
    expected = fmean(size(asked[:count]) for asked in questions for count in (2, 4))
    assert score(open_run(run.folder)).cost.bytes_per_turn == pytest.approx(expected)


@pytest.mark.parametrize("mode", [FULL_MEDIA, BLIND])
@pytest.mark.parametrize(
    "sharing", [Capabilities(), Capabilities(is_deterministic=True), Capabilities(is_stateful=True)]
)
def test_sharing_probes_and_trials_do_not_move_the_mean(tmp_path, mode, sharing):
    (model := metered()).capabilities = sharing
    cost = score(on_walk(tmp_path, model, mode, trials=2, probe=mode is FULL_MEDIA)).cost
    assert (cost.tokens_per_turn, cost.turns) == (310, 24)


def test_repairs_and_a_trial_that_broke_off_do_not_move_the_mean(tmp_path):
    def down_once(messages):
        if len(model.asked) == 2:
            raise ModelError("It is down.")
        return hammer(messages)

    run = on_text(tmp_path, model := metered(down_once))
    assert [(trial.outcome, trial.repair) for trial in run.trials] == [("unscored", None), ("fail", "fail")]
    assert (score(run).cost.tokens_per_turn, score(run).cost.turns) == (310, 2)


def test_a_fixed_reply_is_no_turn(tmp_path):
    cost = score(on_text(tmp_path, metered(hammer), control=Control.NEUTRAL_REPLY)).cost
    assert (cost.tokens_per_turn, cost.turns, cost.unknown.keys()) == (410, 2, {"usd"})


@pytest.mark.parametrize("lacking", [Usage(), Usage(input_tokens=5), Usage(input_tokens=0, output_tokens=0)])
def test_a_figure_that_some_turns_lack_is_unknown(tmp_path, lacking):
    model = metered(hammer, lambda messages: lacking if len(messages) == 4 else Usage(input_tokens=9, output_tokens=1))
    cost = score(on_text(tmp_path, model).with_price("1,1")).cost
    assert (cost.tokens_per_turn, cost.usd_per_1000_turns) == (None, None)
    assert cost.unknown == {"tokens": "not reported for 2 of 4 turns", "usd": "no tokens for 2 of 4 turns"}


def test_a_released_run_has_tokens_and_no_bytes(tmp_path, cli):
    shutil.copytree(FIXTURES / "release-d4c9757" / "hosted", tmp_path / "run")
    cost = json.loads(cli("score", tmp_path / "run", "--json").out)["cost"]
    assert (cost["bytes_per_turn"], cost["tokens_per_turn"], cost["usd_per_1000_turns"]) == (None, 14, None)
    cli("report", tmp_path / "run")
    assert "unknown: not recorded" in (tmp_path / "run" / "report.html").read_text(encoding="utf-8")


def test_the_list_price_is_that_of_the_day_that_the_run_started(tmp_path):
    run = on_text(tmp_path, metered(hammer, name="openai:o3", host=OPENAI))
    assert score(run).cost.price_date == run.started_at.date().isoformat()
    before, after = (score(replace(run, started_at=datetime(2025, month, 1, tzinfo=UTC))).cost for month in (5, 7))
    assert before.usd_per_1000_turns == pytest.approx((300 * 10 + 10 * 40) / 1000)
    assert after.usd_per_1000_turns == pytest.approx((300 * 2 + 10 * 8) / 1000)
    assert (after.price_source.split()[0], after.price_date) == ("genai-prices", "2025-07-01")


@pytest.mark.parametrize(
    "info",
    [
        {"name": "openai:gpt-4o", "host": "127.0.0.1"},
        {"name": "openai:no-such-model", "host": OPENAI},
        {"name": "openai:gpt-4o", "host": OPENAI, "settings": {"service_tier": "flex"}},
        {"name": "gemini:gemma-3-27b-it", "host": GOOGLE},
        {"name": "hf:gpt-4o"},
    ],
)
def test_no_list_price_is_guessed(tmp_path, info):
    cost = score(on_text(tmp_path, metered(hammer, **info))).cost
    assert (cost.usd_per_1000_turns, cost.price_source, cost.unknown) == (None, None, {"usd": "no price is known"})


@pytest.mark.parametrize(("audio_tokens", "usd"), [(60, (40 * 2 + 60 * 30 + 10 * 5) / 1000), (None, None), (101, None)])
def test_audio_is_charged_at_its_own_rate_or_not_at_all(tmp_path, audio_tokens, usd):
    usage = Usage(input_tokens=100, output_tokens=10, input_audio_tokens=audio_tokens)
    run = on_walk(tmp_path, metered(hammer, lambda _: usage), NATIVE_AUDIO)
    assert score(run.with_price("2,5,30")).cost.usd_per_1000_turns == pytest.approx(usd)


def test_the_services_counts_by_medium_are_kept():
    counts = {"prompt_tokens": 9, "completion_tokens": 3, "prompt_tokens_details": {"audio_tokens": 7}}
    with http_service() as service:
        service.script = [Raw([{"choices": [{"delta": {"content": "Hi."}, "finish_reason": "stop"}], "usage": counts}])]
        reply = ModelClient(load_model("openai:x", ModelOptions(base_url=service.url))).reply(
            [Message("user", "Hello.")]
        )
    assert (reply.usage.input_audio_tokens, reply.usage.output_audio_tokens) == (7, None)
    details = [{"modality": "TEXT", "token_count": 2}, {"modality": "VIDEO", "token_count": 7}]
    usage = to_usage(types.UsageMetadata(prompt_token_count=9, prompt_tokens_details=details), 3, None)
    assert (usage.input_image_tokens, usage.input_audio_tokens, usage.output_audio_tokens) == (7, 0, None)


@pytest.fixture
def three_models(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "abc":
        on_walk(tmp_path / name, metered(name=f"py:{name}"))


def test_each_of_three_models_has_its_own_price(three_models, cli, tmp_path):
    prices = ["--price", "b=10,0@2026-01-31", "--price", "py:a=1,20", "--price", "py:b=99,99"]
    runs = json.loads(cli("compare", "c", "b", "a", *prices, "--json").out)["runs"]
    costs = {name: (one["cost"]["usd_per_1000_turns"], one["cost"]["price_date"]) for name, one in runs.items()}
    assert costs == {"a": (pytest.approx(0.5), None), "b": (pytest.approx(3), "2026-01-31"), "c": (None, None)}
    assert cli("report", "a", "b", "c", *prices, "--out", "r.html").status == 0
    table = (tmp_path / "r.html").read_text().split('id="choice"')[1].split("</table>")[0]
    cells = {row[3]: row.split('data-label="Cost"')[1] for row in table.split('data-model="')[1:]}
    assert all(text in cells[name] for name, text in [("a", "$0.50"), ("b", "$3.00"), ("b", "2026-01-31")])
    assert "$" not in cells["c"]
    assert "310 tokens a turn" in cells["c"]
    assert "$0.50 (the given price)" in cli("score", "a", "--price", "1,20").out
    assert cli("report", "a", "--price", "1,20").status == 0
    assert "310 tokens a turn; $0.50 for 1,000 turns" in (tmp_path / "a" / "report.html").read_text()


@pytest.mark.parametrize(
    ("prices", "message"),
    [
        (["1,2"], "Write --price py:a=1,2"),
        (["py:bb=1,2"], "Did you mean 'py:b'"),
        (["a=1,2", "a=3,4"], "second price"),
        (["a=1,2@soon"], "no date"),
        *(([f"a={price}"], "is not a price") for price in ("1", "-1,2", "nan,1", "1,2,3,4,5", "")),
    ],
)
def test_a_bad_price_is_refused(three_models, cli, prices, message):
    result = cli("compare", "a", "b", *(f"--price={price}" for price in prices))
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_small_amount_does_not_read_as_free():
    assert [dollars(usd) for usd in (0, 0.000_042_4, 0.051, 1234.5)] == ["$0.00", "$0.000042", "$0.051", "$1,234.50"]


@pytest.mark.parametrize(
    "counts",
    [
        {"completion_tokens": 10, "total_tokens": 1910},
        {"completion_tokens": 10, "total_tokens": 1910, "completion_tokens_details": {"reasoning_tokens": 900}},
        {"completion_tokens": 10, "total_tokens": 1010, "completion_tokens_details": {"reasoning_tokens": 900}},
        {"completion_tokens": 910, "total_tokens": 1910, "completion_tokens_details": {"reasoning_tokens": 900}},
    ],
)
def test_thinking_is_priced_once_wherever_the_server_counts_it(tmp_path, counts):
    with http_service() as service:
        service.usual = counted("A hammer.", prompt_tokens=1000, **counts)
        run = on_text(tmp_path, load_model("openai:x", ModelOptions(base_url=service.url)))
    cost = score(run.with_price("1,10")).cost
    assert (cost.tokens_per_turn, cost.usd_per_1000_turns) == (1910, pytest.approx(10.1))
    assert run.trials[0].exchange(1).usage.thinking_tokens == 900


def test_cached_history_is_charged_at_its_own_rate(tmp_path):
    by_medium = {"input_audio_tokens": 800, "input_image_tokens": 100, "output_audio_tokens": 0}
    cached = {"cache_read_tokens": 750, "cache_audio_read_tokens": 600, "cache_image_read_tokens": 100}
    usage = Usage(input_tokens=1000, output_tokens=10, **by_medium, **cached)
    run = on_walk(tmp_path, metered(hammer, lambda _: usage, name="realtime:gpt-realtime", host=OPENAI), NATIVE_AUDIO)
    listed = 50 * 4 + 50 * 0.4 + 200 * 32 + 600 * 0.4 + 100 * 0.5 + 10 * 16
    assert score(run).cost.usd_per_1000_turns == pytest.approx(listed / 1000)
    given = score(run.with_price("4,16,32,cached:1")).cost
    assert given.usd_per_1000_turns == pytest.approx((50 * 4 + 200 * 32 + 750 + 10 * 16) / 1000)


def test_geminis_cached_and_tool_tokens_are_kept():
    counts = types.UsageMetadata(prompt_token_count=90, tool_use_prompt_token_count=10, cached_content_token_count=40)
    usage = to_usage(counts, 3, None)
    assert (usage.input_tokens, usage.output_tokens, usage.cache_read_tokens) == (100, 3, 40)


JUDGE = """
from pathlib import Path

def judge(messages):
    with Path(__file__).with_name("calls").open("a") as calls:
        calls.write(".")
    return {"text": '{"label": "incorrect"}', "usage": {"input_tokens": 100, "output_tokens": 5}}

judge.revision = "1"
"""


@pytest.mark.parametrize("way", ["run", "rescore", "rejudge"])
def test_a_judge_is_charged_for_the_calls_that_it_got_however_often_a_reply_comes(tmp_path, way):
    (tmp_path / "own.py").write_text(JUDGE)
    judge = f"py:{tmp_path / 'own.py'}:judge"
    window = {"id": "boil", "during": [4, 8], "scene": "Bubbles.", "expect": {"answer": "boiling"}}
    steps, unlabelled = (
        [asks("wall", "red", at=[1, 2], scene="A wall."), window],
        [asks("wall", at=[1, 2], scene="A wall.")],
    )
    first = [*unlabelled, window | {"expect": {}}] if way == "rescore" else steps
    run = run_text(tmp_path, first, answering(), trials=3, poll=1, judge="local" if way == "rejudge" else judge)
    if way != "run":
        run = rescore(run, write(tmp_path, *steps)) if way == "rescore" else rejudge(run, judge=judge)
    calls = len((tmp_path / "calls").read_text())
    assert (calls, score(run).tokens["judge_input"]) == (6 if way == "run" else 2, 100 * calls)


@pytest.mark.parametrize(("written", "expected"), [(2, 12), (None, None)])
def test_the_tokens_of_polls_are_known_only_if_their_output_was_counted_too(tmp_path, written, expected):
    def reply(_):
        return Reply("[Mute]", usage={"input_tokens": 10, "output_tokens": written})

    steps = [asks("wall", "red", at=[1, 2], scene="A wall."), asks("door", at=[5, 6], scene="A door.")]
    found = score(run_text(tmp_path, steps, reply, poll=1)).unasked
    assert found.polls
    assert found.poll_tokens_per_hour == (expected and pytest.approx(expected * found.polls * 3600 / found.watched_s))
