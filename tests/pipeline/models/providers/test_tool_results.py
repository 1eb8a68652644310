"""Tools' results in each service's own form, against stand-ins that refuse what the services refuse."""

import json
from contextlib import closing

import pytest

from tests.support.services import SIGNATURE, Fault, Raw, ToolCall, http_service, live_service
from tests.support.streaming_services import ASKED, RealtimePeer, streaming_service
from wearbench import Message
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.play.asking import ask
from wearbench.pipeline.play.prompts import tool_round
from wearbench.scenarios.steps import Step

RESULTS = {"weather.get": {"degrees_c": 21}}
OSLO = json.dumps({"name": "weather.get", "arguments": {"city": "Oslo"}})
CALL = ToolCall("weather_get", {"city": "Oslo"})
REQUEST = [
    Message("system", "Be brief.", tools=({"name": "weather.get", "description": "Gets it.", "parameters": {}},)),
    Message("user", "And in Rome, twice?"),
    *tool_round(f"Checking.\n{OSLO}\n{OSLO}", RESULTS),
    Message("assistant", "Warm."),
    Message("user", "Is it warm?"),
]


def asked(name, url, request=REQUEST):
    with closing(load_model(name, ModelOptions(base_url=url, timeout_s=5))) as model:
        reply, _ = ask(ModelClient(model), Step(1, results=RESULTS), request)
    return reply


def test_openai_gets_tool_messages_with_its_own_id_and_signature_and_its_thinking_if_it_insists():
    call = {"index": 0, "id": "abcdefghi", "extra_content": {"google": {"thought_signature": "x"}}}
    call["function"] = {"name": "weather_get", "arguments": '{"city": "Oslo"}'}
    delta = {"reasoning_content": "Look it up.", "tool_calls": [call]}
    insists = Fault(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")
    with http_service() as service:
        service.script = [Raw([{"choices": [{"delta": delta, "finish_reason": "tool_calls"}]}]), insists, "Yes."]
        assert asked("openai:m", service.url).text == f"{OSLO}\nYes."
    sent = service.requests[-1]["messages"]
    assert " ".join(one["role"] for one in sent) == "system user assistant tool tool assistant user assistant tool"
    assert (sent[2]["content"], sent[-2]["content"], sent[-2]["reasoning_content"]) == (
        "Checking.",
        None,
        "Look it up.",
    )
    assert sent[-2]["tool_calls"][0]["extra_content"] == call["extra_content"]
    assert sent[-1] == {"role": "tool", "tool_call_id": "abcdefghi", "content": '{"degrees_c": 21}'}


@pytest.mark.parametrize(("first", "signature"), [(CALL, SIGNATURE), (OSLO, "skip_thought_signature_validator")])
def test_gemini_gets_function_responses_and_its_thought_signature(first, signature):
    with http_service() as service:
        service.script = [first, "Yes."]
        assert asked("gemini:m", service.url).text == f"{OSLO}\nYes."
    _, _, earlier, *_, call, result = service.requests[-1]["contents"]
    assert call["parts"][0]["thoughtSignature"] == signature
    response = {"functionResponse": {"name": "weather_get", "response": {"output": {"degrees_c": 21}}}}
    assert (result["parts"], earlier["parts"]) == ([response], [response] * 2)


def test_without_native_tools_a_round_stays_text():
    with http_service() as service:
        service.script = [OSLO, "Yes."]
        asked("openai:m", service.url, [Message("user", "Is it warm?")])
    assert service.requests[-1]["messages"][1:] == [
        {"role": "assistant", "content": OSLO},
        {"role": "user", "content": '[Result of weather.get: {"degrees_c": 21}]'},
    ]


@pytest.mark.parametrize("then", [(), ({"serverContent": {"turnComplete": True}},)])
def test_gemini_live_gets_its_result_on_the_connection_that_made_the_call(tmp_path, monkeypatch, then):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setattr("wearbench.pipeline.models.providers.gemini_live.LATE_WORDS_S", 0.2)
    with live_service(tmp_path / "authority.pem") as service:
        service.script = [ToolCall(CALL.name, CALL.arguments, then), "Yes."]
        assert asked("gemini-live:m", service.url).text == f"{OSLO}\nYes."
    (answer,) = service.requests[-1]
    assert answer["tool_response"]["functionResponses"][0]["response"] == {"output": {"degrees_c": 21}}


def test_realtime_gets_calls_and_outputs_as_items():
    with streaming_service(RealtimePeer) as service:
        service.plans = [{ASKED: lambda peer: peer.call(CALL.name, CALL.arguments)}, {ASKED: lambda p: p.say("Yes.")}]
        assert asked("realtime:m", service.url).text == f"{OSLO}\nYes."
    assert (service.peers[1].results, service.peers[1].calls) == ([{"degrees_c": 21}] * 3, [])
    assert "[Result of" not in json.dumps(service.peers[1].received)


@pytest.mark.real
@pytest.mark.parametrize("has_calls", [True, False])
def test_a_local_model_gets_a_round_in_the_form_that_its_template_has(has_calls):
    import transformers

    from wearbench.base.hub import find_model
    from wearbench.pipeline.models.hf.chat import Chat

    tokenizer = transformers.AutoTokenizer.from_pretrained(find_model("HuggingFaceTB/SmolLM2-135M-Instruct").folder)
    calls = "{% for c in m.tool_calls %}{{ c.function.name }}@{{ c.function.arguments.city }}{% endfor %}" * has_calls
    tokenizer.chat_template = "{{ tools }}{% for m in messages %}|{{ m.role }}:{{ m.content }}" + calls + "{% endfor %}"
    prompt = Chat(tokenizer, {}).text([*REQUEST, *tool_round(f"<tool_call>{OSLO}</tool_call>", RESULTS)])
    native = '|assistant:weather.get@Oslo|tool:{"degrees_c": 21}'
    assert prompt.endswith(native if has_calls else '</tool_call>|user:[Result of weather.get: {"degrees_c": 21}]')
