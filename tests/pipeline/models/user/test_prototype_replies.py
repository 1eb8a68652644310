"""The user's own code in a conversation: async, with calls, usage and silence, and past its context."""

import asyncio
import json
import sys
import time
from contextlib import closing
from types import MappingProxyType

import numpy as np
import pytest

import wearbench
from tests.support.helpers import ROOT
from tests.support.services import Body, Fault, http_service
from wearbench import Message, Reply
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.grading.checks import SILENCE
from wearbench.pipeline.models.base import ContextOverflowError, EmptyReplyError, ModelError, RunawayError, SilenceError
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.user import user_loop
from wearbench.scenarios.calls import Call, read_calls

TALK = {
    "tools": [{"name": "weather", "description": "Looks it up.", "parameters": {"properties": {"city": {}}}}],
    "scenarios": [
        {
            "id": "talk",
            "kind": "conversation",
            "steps": [
                {
                    "say": "Is it warm?",
                    "results": {"weather": 21},
                    "expect": {"calls": [{"weather": {"city": "Oslo"}}]},
                },
                {"say": "Nice day, Bob.", "expect": {"silent": True}},
                {"say": "Thanks.", "expect": {"max_words": 3}},
            ],
        }
    ],
}
OSLO = {"name": "weather", "arguments": {"city": "Oslo"}}


def ask(code, **options):
    with closing(load_model(code, ModelOptions(**options))) as model:
        return ModelClient(model).reply([Message("user", "Hello.")])


@pytest.fixture
def talk(tmp_path):
    (tmp_path / "talk.json").write_text(json.dumps(TALK))
    return lambda model: wearbench.run_scenarios(tmp_path / "talk.json", tmp_path / "run", model=model)


def test_one_async_object_lives_on_one_loop_for_a_whole_conversation_under_the_callers_own_loop(talk):
    class Bot:
        def __init__(self):
            self.loop = asyncio.get_running_loop()
            self.replies = [{"calls": [OSLO], "usage": {"input_tokens": 5}}]
            self.replies += [Reply("21.", usage={"prompt_tokens": 7}, revision="b7"), None, "Any time."]

        async def __call__(self, messages):
            await self.loop.create_task(asyncio.sleep(0))
            return self.replies.pop(0)

    async def from_a_notebook():
        return talk(Bot)

    run = asyncio.run(from_a_notebook())
    first, silent, last = (trial.exchanges[0] for trial in run.trials)
    assert [trial.outcome for trial in run.trials] == ["pass"] * 3
    assert (first.reply, first.usage.input_tokens, first.usage.version) == (f"{json.dumps(OSLO)}\n21.", 12, "b7")
    assert (silent.reply, last.reply) == (SILENCE, "Any time.")


def test_an_async_generator_streams_within_one_task_and_may_end_with_its_usage():
    async def stream(messages):
        task = asyncio.current_task()
        yield "A "
        yield "cat." if asyncio.current_task() is task else "dog."
        details = {"prompt_tokens_details": {"cached_tokens": 4}, "completion_tokens_details": None}
        yield {"usage": {"prompt_tokens": 9, "completion_tokens": np.int64(2), "total_tokens": 11, **details}}

    reply = ask(stream)
    assert reply.text == "A cat."
    assert (reply.usage.input_tokens, reply.usage.output_tokens, reply.usage.cache_read_tokens) == (9, 2, 4)


def test_a_wait_without_end_is_cancelled_on_a_loop_that_lives_on_and_a_blocked_loop_is_replaced(monkeypatch):
    monkeypatch.setattr(user_loop, "_STIRS_WITHIN_S", 0.3)
    loops, ended = [], []

    async def waits(messages):
        loops.append(asyncio.get_running_loop())
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(True)

    async def blocks(messages):
        loops.append(asyncio.get_running_loop())
        while True:
            time.sleep(0.01)

    async def works(messages):
        return "Fine."

    for code in (waits, blocks):
        with pytest.raises(RunawayError, match="hung"):
            ask(code, timeout_s=0.2)
    assert (loops[0] is loops[1], ended, ask(works).text) == (True, [True], "Fine.")


async def floods(messages):
    while True:
        yield "word " * 100


async def exits(messages):
    sys.exit()


async def is_cancelled(messages):
    raise asyncio.CancelledError


@pytest.mark.parametrize(("code", "words"), [(floods, "flooded"), (exits, "SystemExit"), (is_cancelled, "Cancelled")])
def test_async_code_that_goes_wrong_is_a_model_error(code, words):
    with pytest.raises(ModelError, match=words):
        ask(code)


def test_calls_are_read_back_exactly():
    odd = {"name": 'it\'s <think>x</think> } \n "é"', "nested": MappingProxyType({"n": np.float32(0.5)})}
    calls = [{"name": "notes.add", "arguments": odd}, {"name": "stop"}, {"name": "go", "arguments": '{"to": [1]}'}]
    assert read_calls(ask(lambda _: Reply("[I'll do it]", calls)).text) == [
        Call("notes.add", odd | {"nested": {"n": 0.5}}),
        Call("stop", {}),
        Call("go", {"to": [1]}),
    ]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"txt": "Hi."}, "unknown key 'txt'. Did you mean 'text'"),
        ({"text": 5}, "`text` of the type int"),
        ({"calls": OSLO}, "`calls` of the type dict. Give a list"),
        ({"calls": [{"name": "a", "args": {}}]}, "a call with the unknown key 'args'"),
        ({"calls": [{"arguments": {}}]}, "no `name`"),
        ({"calls": [{"name": "a", "arguments": {"b": {1}}}]}, "JSON cannot hold"),
        (Reply("Hi.", usage={"tokens": 3}), "unknown key 'tokens'"),
        (Reply("Hi.", usage={"input_tokens": -1}), "-1 as its `input_tokens`"),
        (["Hi.", None], "NoneType, not text"),
    ],
)
def test_a_wrong_shape_is_named(given, words):
    with pytest.raises(ModelError, match=words):
        ask(lambda _: given)


@pytest.mark.parametrize(("given", "is_silence"), [(None, True), (Reply(None), True), ("", False), ([], False)])
def test_only_none_is_deliberate_silence(given, is_silence):
    with pytest.raises(EmptyReplyError) as raised:
        ask(lambda _: given)
    assert isinstance(raised.value, SilenceError) == is_silence


def test_code_that_says_it_is_past_its_context_leaves_the_later_steps_unscored(talk):
    def short_memory(messages):
        if len(messages) > 2:
            raise ValueError("Error 400\nThis model's maximum context length is 64 tokens.")
        return "No."

    first, *later = talk(short_memory).trials
    assert [one.outcome for one in (first, *later)] == ["fail", "unscored", "unscored"]
    assert all("--history" in one.cause for one in later)


@pytest.mark.parametrize("provider", ["openai", "gemini"])
@pytest.mark.parametrize(
    ("fault", "is_overflow"),
    [
        (Fault(400, "This model's maximum context length is 128000 tokens."), True),
        (Fault(400, "Unsupported max_tokens: the prompt is longer than the maximum model length of 4096."), True),
        (Fault(500, "request (7000 tokens) exceeds the available context size (4096 tokens), try increasing it"), True),
        (Fault(400, "The input token count (34000) exceeds the maximum number of tokens allowed (32768)."), True),
        (Fault(400, "prompt is too long: 34000 tokens > 32768 maximum"), True),
        (Fault(400, "At most 4 image(s) may be provided in one prompt."), True),
        (Fault(429, "Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 50000."), True),
        (Fault(413), True),
        (Fault(429, "Rate limit reached on tokens per min. Too many tokens, please wait."), False),
        (Fault(500, "context deadline exceeded"), False),
    ],
)
def test_a_servers_refusal_of_a_long_request_is_neither_retried_nor_adapted_to(
    provider, fault, is_overflow, retry_clock
):
    with http_service() as service:
        service.script = [fault]
        if is_overflow:
            with pytest.raises(ContextOverflowError):
                ask(f"{provider}:m", base_url=service.url)
        else:
            assert ask(f"{provider}:m", base_url=service.url).text == "A hammer."
    assert len(service.requests) == (1 if is_overflow else 2)


def test_the_example_reaches_a_prototype_behind_its_own_api(talk, monkeypatch):
    example = ROOT / "examples" / "http_prototype.py"
    answers = [{"reply": None, "calls": [OSLO]}, {"reply": "21."}, {"reply": None}]
    answers.append({"reply": "Sure.", "usage": {"input_tokens": 8}, "version": "b7"})
    with http_service() as service:
        service.script = [Body([json.dumps(one).encode()], "application/json") for one in answers]
        monkeypatch.setenv("PROTOTYPE_URL", service.url)
        run = talk(f"py:{example}:ask")
    assert [trial.outcome for trial in run.trials] == ["pass"] * 3
    assert service.requests[1]["messages"][-1] == {"role": "user", "text": "[Result of weather: 21]", "images": []}
    assert run.trials[-1].exchanges[0].usage.version == "b7"
    assert len(example.read_text().splitlines()) < 25
