"""What hosted services really do, played by stand-ins that the real SDKs talk to."""

import base64
import json
import re

import pytest

from tests.support.helpers import fake_bench, frame, scenario, scenario_set, silence
from tests.support.services import Body, Fault, Raw, ToolCall, as_events, http_service, live_service
from wearbench import InputError, Message, open_run, score
from wearbench.pipeline.config.mode import TEXT_PROXY, VOICE_TEXT, Mode, Scene, Speech
from wearbench.pipeline.config.model_options import ModelOptions, read_pairs
from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.judges.llm import LlmJudge
from wearbench.pipeline.judges.matching import OfflineMatch
from wearbench.pipeline.models.base import ModelError, RefusedError
from wearbench.pipeline.models.capabilities import check_capabilities
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.request.tools import NativeTools
from wearbench.pipeline.models.request.wav import to_wav
from wearbench.pipeline.running.planning import plan_work
from wearbench.scenarios.calls import read_calls
from wearbench.scenarios.forms.voice import SideTalk, ToolRequest

pytestmark = pytest.mark.usefixtures("retry_clock")

CHAT = [Message("system", "Be brief."), Message("user", "What is it?")]
SPOKEN = Message("user", "", audio=to_wav(silence(0.1) + 1))
SOUND = {"modelTurn": {"parts": [{"inlineData": {"mimeType": "audio/pcm", "data": base64.b64encode(b"00").decode()}}]}}
TIMER = ToolRequest(id="t", kind="tool_call", say="Time it.", calls=[{"timer": {}}], tools=[{"name": "timer"}])


@pytest.fixture
def service():
    with http_service() as running:
        yield running


@pytest.fixture
def live(tmp_path, monkeypatch):
    with live_service(tmp_path / ".authority.pem") as running:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / ".authority.pem"))
        yield running


def connect(provider, server, **options):
    return load_model(f"{provider}:stand-in", ModelOptions(base_url=server.url, timeout_s=5, **options))


def deltas(*each, finish="stop"):
    return Raw(
        [*({"choices": [{"delta": one}]} for one in each), {"choices": [{"delta": {}, "finish_reason": finish}]}]
    )


def candidate(*parts, finish="STOP"):
    return Raw([{"candidates": [{"content": {"role": "model", "parts": list(parts)}, "finishReason": finish}]}])


def contents(*each):
    return Raw({"serverContent": one} for one in each)


def with_tools(*names):
    return [
        Message("system", "", tools=tuple({"name": one, "description": "", "parameters": {}} for one in names)),
        CHAT[1],
    ]


def reasoning_model(request):
    if "max_tokens" in request:
        return Fault(400, "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    if "temperature" in request:
        return Fault(400, "Unsupported value: 'temperature' does not support 0.0 with this model.")
    if "tools" in request and request.get("reasoning_effort") != "none":
        return Fault(400, "Function tools with reasoning_effort are not supported in /v1/chat/completions.")
    return '{"label": "current"}'


def test_a_reasoning_model_works_as_model_and_as_judge_and_the_changes_are_on_record(service, cli, tmp_path):
    service.usual = reasoning_model
    hosted = ["--model", "openai:m", "--judge", "openai:j", "--base-url", service.url, "--concurrency", 1]
    result = cli("run", "starter", "--limit", 3, *hosted, "--out", tmp_path, "--json")
    changes = ["max_tokens was sent as max_completion_tokens", "the temperature was left at the server's default"]
    assert result.json["scored"] == 3
    assert result.json["adaptations"] == {"model": changes, "judge": changes}
    assert sum(isinstance(reasoning_model(request), Fault) for request in service.requests) == 4
    assert changes[1] in cli("compare", tmp_path, tmp_path).err


def test_thinking_is_turned_off_for_tools_unless_the_user_chose_it(service):
    service.usual = reasoning_model
    assert (
        "reasoning_effort" in ModelClient(connect("openai", service)).reply(with_tools("timer")).usage.adaptations[-1]
    )
    with pytest.raises(ModelError, match="Function tools with reasoning_effort"):
        ModelClient(connect("openai", service, reasoning="high")).reply(with_tools("timer"))


@pytest.mark.parametrize("words", ["Unsupported parameter: 'temperature'.", "max_tokens is too large: 2048."])
def test_a_refusal_that_stays_is_not_tried_for_ever(service, words):
    service.usual = Fault(400, words)
    with pytest.raises(ModelError, match=words):
        ModelClient(connect("openai", service)).reply(CHAT)
    assert len(service.requests) == 1 + ("temperature" in words)


@pytest.mark.parametrize("url", ["https://api.openai.com/v1/", "https://mine.openai.azure.com/openai/v1"])
def test_openais_own_hosts_get_the_new_name_of_the_cap(url, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "set")
    model = load_model("openai:any", ModelOptions(base_url=url))
    assert "max_completion_tokens" in model._settings(NativeTools([]), ())


def test_a_model_that_insists_on_audio_hears_and_also_answers_text_aloud(service):
    def audio_model(request):
        if "input_audio" in json.dumps(request):
            return "Heard."
        if "audio" not in request.get("modalities", ()):
            return Fault(400, "This model requires that either input content or output modality contain audio.")
        return deltas({"audio": {"data": "AAAA"}}, {"audio": {"transcript": "Spoken."}})

    service.usual = audio_model
    check_capabilities(model := connect("openai", service), Mode(Speech.AUDIO, Scene.NONE))
    heard, typed = ModelClient(model).reply([SPOKEN]), ModelClient(model).reply(CHAT)
    assert (heard.text, heard.usage.adaptations) == ("Heard.", ())
    assert typed.text == "Spoken."
    assert "as speech" in typed.usage.adaptations[0]


@pytest.mark.parametrize("first_role", ["system", "user"])
def test_a_scene_before_the_conversation_suits_a_template_that_needs_alternating_roles(service, tmp_path, first_role):
    def strict(request):
        roles = [message["role"] for message in request["messages"]]
        turns = roles[roles[0] == first_role == "system" :]
        is_right = all(role == ("user", "assistant")[index % 2] for index, role in enumerate(turns))
        return "A hammer." if is_right else Fault(500, "Conversation roles must alternate user/assistant/user")

    service.usual = strict
    work = plan_work(scenario_set(scenario(before={"scene": "A grey wall."})), TEXT_PROXY)
    assert fake_bench(connect("openai", service)).run(work, tmp_path).trials[0].outcome == "pass"
    assert all(words in json.dumps(service.requests[-1]) for words in ("A grey wall.", "smart glasses"))


@pytest.mark.parametrize("fault", [Fault(429, "insufficient_quota"), Fault(402, "Out of credit.")])
def test_an_empty_account_is_final(service, fault):
    service.usual = fault
    with pytest.raises(RefusedError, match="credit"):
        ModelClient(connect("openai", service)).reply(CHAT)
    assert len(service.requests) == 1


def test_a_404_is_an_outage_once_the_model_has_answered(service):
    service.script = ["One.", Fault(404), "Two."]
    assistant = ModelClient(connect("openai", service))
    assert [assistant.reply(CHAT).text for _ in range(2)] == ["One.", "Two."]


@pytest.mark.parametrize(
    ("provider", "step", "text", "thinking", "is_cut"),
    [
        ("openai", deltas({"refusal": "I can't help."}), "I can't help.", None, False),
        ("openai", deltas({"reasoning_content": "Hm."}, {"content": "Yes."}), "Yes.", "Hm.", False),
        ("openai", deltas({"content": [{"thinking": [{"text": "Hm."}]}, {"text": "Yes."}]}), "Yes.", "Hm.", False),
        ("openai", deltas({"content": "It is"}, finish="length"), "It is", None, True),
        (
            "gemini",
            candidate({"text": "Hm.", "thought": True}, {"text": "It is"}, finish="MAX_TOKENS"),
            "It is",
            "Hm.",
            True,
        ),
    ],
)
def test_each_part_of_a_reply_is_taken_for_what_it_is(service, provider, step, text, thinking, is_cut):
    service.usual = step
    reply = ModelClient(connect(provider, service)).reply(CHAT)
    assert (reply.text, reply.thinking, reply.usage.is_cut) == (text, thinking, is_cut)


@pytest.mark.parametrize(
    ("provider", "step"),
    [
        *(("openai", deltas({"content": "Well, it"}, finish=word)) for word in ("abort", "error", "never_heard_of")),
        ("openai", deltas({"content": "<think>Let me"}, finish="length")),
        ("gemini", candidate({"text": "Let me", "thought": True}, finish="MAX_TOKENS")),
    ],
)
def test_a_stump_is_unscored(service, provider, step, tmp_path):
    service.usual = step
    run = fake_bench(connect(provider, service)).run(plan_work(scenario_set(scenario()), TEXT_PROXY), tmp_path)
    assert run.trials[0].outcome == "unscored"


@pytest.mark.parametrize("place", [{}, {"index": 0}])
def test_tool_calls_without_indices_of_their_own_stay_apart(service, place):
    pieces = [{"name": "timer", "arguments": '{"s":'}, {"arguments": " 1}"}, {"name": "timer", "arguments": '{"s": 2}'}]
    service.usual = deltas(*({"tool_calls": [{**place, "function": one}]} for one in pieces), finish="tool_calls")
    reply = ModelClient(connect("openai", service)).reply(with_tools("timer"))
    assert [call.arguments for call in read_calls(reply.text)] == [{"s": 1}, {"s": 2}]


def test_tool_names_go_out_in_ascii_short_and_distinct_and_come_back_as_they_were(service):
    names = ["a.b", "a_b", "größe", "gr__e", "7up", "x" * 70, "x" * 71]
    model = connect("openai", service)
    for place, name in enumerate(names):
        service.usual = lambda request, place=place: ToolCall(request["tools"][place]["function"]["name"], {})
        assert json.loads(ModelClient(model).reply(with_tools(*names)).text)["name"] == name
    sent = [tool["function"]["name"] for tool in service.requests[0]["tools"]]
    assert all(re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,63}", name) for name in sent)


def test_a_malformed_call_is_the_models_own_miss(service, tmp_path):
    service.usual = candidate({"functionCall": {"name": "timer", "args": {}}}, finish="MALFORMED_FUNCTION_CALL")
    bench = fake_bench(connect("gemini", service), OfflineMatch(), native_tools=True)
    assert bench.run(plan_work(scenario_set(TIMER), VOICE_TEXT), tmp_path).trials[0].outcome == "fail"


def test_reasoning_and_options_reach_the_model_and_the_manifest_but_not_the_judge(service, cli, tmp_path):
    service.usual = '{"label": "current"}'
    (tmp_path / "mine.yaml").write_text("model_option: {top_p: 0.5, chat_template_kwargs.mode: '7', stop: [END]}")
    command = ["run", "starter", "--limit", 1, "--model", "openai:m", "--judge", "openai:j", "--base-url", service.url]
    command += ["--out", tmp_path / "run", "--config", tmp_path / "mine.yaml"]
    assert cli(*command, "--reasoning", "High").status == 0
    asked, judged = service.requests[0], service.requests[2]
    sent = {"reasoning_effort": "high", "top_p": 0.5, "chat_template_kwargs": {"mode": "7"}, "stop": ["END"]}
    assert {key: asked[key] for key in sent} == sent
    assert not sent.keys() & judged.keys()
    settings = open_run(tmp_path / "run").manifest.model.settings
    assert settings.items() >= {"reasoning": "high", "top_p": 0.5, "stop": '["END"]'}.items()
    assert "reasoning was high, not low" in cli(*command, "--reasoning", "low").err


@pytest.mark.parametrize(
    ("effort", "sent"),
    [("none", '"thinkingbudget": 0'), ("low", '"thinkinglevel": "low"'), ("300", '"thinkingbudget": 300')],
)
def test_geminis_thinking_is_set(service, effort, sent):
    ModelClient(connect("gemini", service, reasoning=effort, extra={"top_k": 3})).reply(CHAT)
    request = json.dumps(service.requests[0]).replace("_", "").lower()
    assert sent in request
    assert '"topk": 3' in request


def test_an_older_gemini_gets_a_budget_for_a_level(service):
    service.script = [Fault(400, "Thinking level is not supported for this model.")]
    assert "budget" in ModelClient(connect("gemini", service, reasoning="low")).reply(CHAT).usage.adaptations[0]
    assert "1024" in json.dumps(service.requests[1])


@pytest.mark.parametrize(
    ("provider", "reasoning", "pair", "message"),
    [
        ("openai", "lots", "a=1", "is not an effort"),
        ("openai", "300", "a=1", "takes no budget"),
        ("openai", None, "top_p", "Write KEY=VALUE"),
        ("openai", None, "temperature=1", "Use --temperature"),
        ("openai", None, "stream=false", "set by wearbench"),
        ("openai", None, "api_key=sk-123", "looks like a secret"),
        ("gemini", None, 'http_options={"headers": {"x-goog-api-key": "sk-123"}}', "looks like a secret"),
        ("gemini", None, "top_q=1", "top_q: does not fit"),
    ],
)
def test_a_bad_option_is_refused_before_any_request(service, provider, reasoning, pair, message):
    with pytest.raises(InputError, match=message) as refused:
        connect(provider, service, reasoning=reasoning, extra=read_pairs([pair]))
    assert "sk-123" not in str(refused.value)


@pytest.mark.parametrize("last_status", ["IDLE", "IN_PROGRESS"])
def test_lives_filler_is_not_its_answer(live, last_status):
    live.usual = contents(
        SOUND,
        {"outputTranscription": {"text": "One moment."}},
        {"turnComplete": True, "interactionStatus": "IN_PROGRESS"},
        SOUND,
        {"outputTranscription": {"text": "A hammer."}},
        {"turnComplete": True, "interactionStatus": last_status},
        {"turnComplete": True, "interactionStatus": "IDLE"},
    )
    reply = ModelClient(connect("gemini-live", live)).reply(CHAT)
    assert (reply.text, reply.thinking) == ("A hammer.", "One moment.")


@pytest.mark.parametrize("last", [SPOKEN, Message("user", "And now?"), Message("user", "", (frame(0).jpeg,))])
def test_a_newer_live_model_has_its_history_seeded(live, last):
    def newer(messages):
        is_seeded = "history" in json.dumps(messages[0])
        return "A hammer." if is_seeded else Fault(1007, "Request contains an invalid argument.")

    live.usual = newer
    reply = ModelClient(connect("gemini-live", live)).reply([*CHAT, Message("assistant", "An apple."), last])
    assert "history_config" in reply.usage.adaptations[0]
    _, history, *turn = (json.dumps(message).replace("_", "").lower() for message in live.requests[-1])
    assert "an apple." in history
    assert '"turncomplete": true' in history
    assert all("realtimeinput" in message for message in turn)


@pytest.mark.parametrize(
    "words", ["Operation is not implemented, or supported, or enabled.", "Requested entity was not found."]
)
def test_a_random_close_of_live_is_an_outage(live, words):
    live.script = [Fault(1008, words)]
    assert ModelClient(connect("gemini-live", live)).reply(CHAT).text == "A hammer."


@pytest.mark.parametrize("step", [contents({"turnComplete": True}), contents({"waitingForInput": True}), "Mute."])
def test_a_model_that_only_speaks_rejects_side_talk_by_silence_or_by_the_word(live, step, tmp_path):
    live.usual = step
    talk = [SideTalk(id=str(mute), kind="side_talk", say="Is this seat free?", mute=mute) for mute in (True, False)]
    run = fake_bench(connect("gemini-live", live), OfflineMatch()).run(
        plan_work(scenario_set(*talk), VOICE_TEXT), tmp_path
    )
    assert [trial.outcome for trial in run.trials] == ["pass", "fail"]
    assert score(run).voice.model_alone.false_rejects == 100


def test_silence_at_any_other_request_is_unscored(live, tmp_path):
    live.usual = contents({"turnComplete": True})
    run = fake_bench(connect("gemini-live", live), OfflineMatch()).run(
        plan_work(scenario_set(TIMER), VOICE_TEXT), tmp_path
    )
    assert run.trials[0].outcome == "unscored"


SPEECH = [{"choices": [{"delta": {"audio": one}}]} for one in ({"data": "AAAA"}, {"transcript": "Canberra."})]
WHOLE = {"choices": [{"message": {"content": "Canberra."}}], "usage": {"prompt_tokens": 9, "completion_tokens": 5}}


@pytest.mark.parametrize(
    "body",
    [
        Body(as_events(*SPEECH, {"choices": [{"delta": {"audio": {"expires_at": 1}}}]})),
        Body(as_events({"choices": [{"delta": {"content": "Canberra."}}]}, "[DONE]")),
        Body([json.dumps(WHOLE).encode()], "application/json"),
        Body([json.dumps(WHOLE, indent=1).encode(), b"\n\n"]),
        Body(as_events(*deltas({"content": "Canberra."})), "application/json"),
    ],
)
def test_a_whole_reply_without_a_finish_reason_or_a_stream_is_paid_for_once(service, body):
    service.usual = body
    assert ModelClient(connect("openai", service)).reply(CHAT).text == "Canberra."
    assert len(service.requests) == 1


@pytest.mark.parametrize("body", [Body(as_events(*SPEECH)), Body([json.dumps(WHOLE).encode()[:50]])])
def test_a_reply_that_really_broke_off_is_asked_for_again(service, body):
    service.script = [body]
    assert ModelClient(connect("openai", service)).reply(CHAT).text == "A hammer."


@pytest.mark.parametrize("provider", ["openai", "gemini"])
def test_a_judge_that_writes_no_json_is_asked_again_with_a_schema(service, provider):
    service.usual = lambda request: '{"label": "prior"}' if "enum" in json.dumps(request) else "It is the prior one."
    verdict = LlmJudge(connect(provider, service)).judge(Case.of(scenario().right_scene(), "An apple."))
    assert (verdict.label, verdict.usage.input_tokens) == ("prior", 22)


def test_a_live_model_of_version_2_remembers_its_history_when_it_is_spoken_to(live):
    def version_2(messages):
        is_streamed = any("realtime" in json.dumps(message) for message in messages[1:])
        return "An apple." if "An apple." in json.dumps(messages) and not is_streamed else "I have seen nothing."

    live.usual = version_2
    model = load_model("gemini-live:gemini-2.5-stand-in", ModelOptions(base_url=live.url))
    assert ModelClient(model).reply([*CHAT, Message("assistant", "An apple."), SPOKEN]).text == "An apple."
    assert base64.urlsafe_b64encode(SPOKEN.audio).decode() in json.dumps(live.requests[0])


@pytest.mark.parametrize("early", [[], ["A "]])
def test_lives_transcript_may_follow_the_end_of_its_turn(live, early):
    before, after = ([{"outputTranscription": {"text": one}} for one in words] for words in (early, ["ham", "mer."]))
    live.usual = contents(SOUND, *before, {"turnComplete": True}, *after)
    assert ModelClient(connect("gemini-live", live)).reply(CHAT).text == "".join([*early, "hammer."])


@pytest.mark.parametrize("refusal", ["Thinking level must be set.", "Request contains an invalid argument."])
def test_a_live_model_that_needs_a_level_of_thinking_gets_the_lowest(live, refusal):
    live.usual = lambda messages: "A hammer." if '"low"' in json.dumps(messages[0]).lower() else Fault(1007, refusal)
    reply = ModelClient(load_model("gemini-live:extended-thinking", ModelOptions(base_url=live.url))).reply(CHAT)
    assert reply.usage.adaptations == ("the thinking level was set to low, since the model needs one",)
