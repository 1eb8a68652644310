"""A `realtime:` model that is asked turn by turn, against a server that validates every event."""

import base64
import json
import socket
from itertools import count

import numpy as np
import pytest
from openai.types.realtime import RealtimeClientEvent

from tests.support.helpers import frame, silence
from tests.support.stand_ins import STAND_IN_JUDGE
from tests.support.streaming_services import ASKED, RealtimePeer, after_preamble, streaming_service, validated
from wearbench import InputError, Message
from wearbench.pipeline.config.mode import FULL_MEDIA
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import ModelError, NoAnswerError, RefusedError, SilenceError, TryAgainError
from wearbench.pipeline.models.capabilities import check_capabilities
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.request.wav import to_wav

KEY = "key-that-must-stay-secret"
JPEGS = frame(0, seed=1).jpeg, frame(0, seed=2).jpeg
HUM = to_wav(np.sin(2 * np.pi * 440 * np.arange(40_000) / 16_000))
HELLO = [Message("user", "Hello.")]


@pytest.fixture
def service(monkeypatch, retry_clock):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with streaming_service(RealtimePeer) as running:
        monkeypatch.setenv("OPENAI_BASE_URL", running.url)
        yield running


def load(service, **options):
    return load_model("realtime:stand-in", ModelOptions(**{"base_url": service.url, "timeout_s": 20} | options))


def ask(service, act, messages=HELLO, **options):
    service.plans = [{ASKED: act}]
    return ModelClient(load(service, **options)).reply(messages)


def test_history_pictures_and_speech_go_out_in_order_and_the_turn_is_ours_to_end(service):
    chat = [
        Message("system", "Be brief."),
        Message("user", "", JPEGS[:1], HUM),
        Message("assistant", "Two"),
        Message("user", "Three", JPEGS[1:], HUM),
    ]
    reply = ModelClient(load(service)).reply(chat)
    assert reply.text == "A hammer."
    assert (reply.usage.version, reply.usage.input_image_tokens, reply.usage.output_audio_tokens) == (
        "stand-in-001",
        170,
        2,
    )
    (peer,) = service.peers
    assert peer.socket.request.path == "/v1/realtime?model=stand-in"
    assert peer.socket.request.headers["Authorization"] == f"Bearer {KEY}"
    assert (peer.prompt, peer.session["audio"]["input"]["turn_detection"]) == ("Be brief.", None)
    items = [event["item"] for event in peer.events("conversation.item.create")]
    assert [(item["role"], *(part["type"] for part in item["content"])) for item in items] == [
        ("user", "input_image", "input_audio"),
        ("assistant", "output_text"),
        ("user", "input_image", "input_text"),
    ]
    assert [event["type"] for event in peer.received[-2:]] == ["input_audio_buffer.commit", "response.create"]
    assert tuple(peer.frames) == JPEGS
    assert base64.b64decode(items[0]["content"][1]["audio"]) == peer.pcm
    heard = np.frombuffer(peer.pcm, "<i2")
    assert len(heard) == 60_000
    assert np.abs(np.fft.rfft(heard)).argmax() * 24_000 / len(heard) == 440


@pytest.mark.parametrize("event", [{"type": "response.make"}, {"type": "response.create", "response": {"heat": 1}}])
def test_the_stand_in_takes_no_event_that_the_sdk_does_not_know(event):
    with pytest.raises((AssertionError, ValueError)):
        validated(RealtimeClientEvent, event)


def test_a_blip_of_speech_is_padded_to_what_the_server_will_commit(service):
    assert ModelClient(load(service)).reply([Message("user", "", audio=to_wav(silence(0.02) + 1))]).text == "A hammer."


@pytest.mark.parametrize("ending", ["/", "/realtime"])
def test_the_address_may_be_given_as_the_server_prints_it(service, ending):
    model = load(service, base_url=service.url.replace("http", "ws") + ending)
    assert ModelClient(model).reply(HELLO).text == "A hammer."
    assert model.info.endpoint == service.url


def test_options_reach_the_session_and_the_record(service):
    extra = {"output_modalities": ["text"], "audio.output.voice": "marin", "audio.input.turn_detection.threshold": 0.7}
    model = load(service, reasoning="low", extra=extra)
    assert ModelClient(model).reply(HELLO).text == "A hammer."
    session = service.peers[0].session
    assert (session["reasoning"], session["max_output_tokens"]) == ({"effort": "low"}, 4096)
    assert (session["audio"]["output"]["voice"], session["audio"]["input"]["turn_detection"]) == ("marin", None)
    assert model.info.settings["max_tokens"] == 4096
    assert "temperature" not in model.info.settings
    assert not model.capabilities.speaks_only


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ({"temperature": 0.5}, "Leave out --temperature"),
        ({"max_tokens": 5000}, "at most 4096"),
        ({"reasoning": "none"}, "Choose from minimal"),
        ({"extra": {"audio.input.format.type": "audio/pcmu"}}, "set by wearbench itself"),
        ({"extra": {"audio": {}}}, "Set one field"),
        ({"base_url": "localhost:8000"}, "must start with http"),
    ],
)
def test_what_the_protocol_lacks_is_refused_before_any_connection(service, options, fix):
    with pytest.raises(InputError, match=fix):
        load(service, **options)


def test_openai_itself_needs_a_key(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(InputError, match="Set OPENAI_API_KEY"):
        load_model("realtime:any", ModelOptions())


def test_a_tool_call_comes_back_under_the_tools_own_name(service):
    tool = {"name": "timer.set", "description": "Sets one.", "parameters": {"properties": {"s": {"type": "int"}}}}
    reply = ask(service, lambda peer: peer.call("timer_set", {"s": 5}), [Message("system", "", tools=(tool,)), *HELLO])
    assert json.loads(reply.text) == {"name": "timer.set", "arguments": {"s": 5}}
    assert [one["name"] for one in service.peers[0].session["tools"]] == ["timer_set"]


def ending(*status, **details):
    return lambda peer: (peer.begin("A ham"), peer.finish(*status, **details))


def test_a_reply_at_the_cap_is_an_answer_marked_as_cut(service):
    reply = ask(service, ending("incomplete", reason="max_output_tokens"))
    assert (reply.text, reply.usage.is_cut) == ("A ham", True)


@pytest.mark.parametrize(
    ("act", "error", "words"),
    [
        (ending("incomplete", reason="content_filter"), NoAnswerError, "blocked"),
        (ending("cancelled", reason="client_cancelled"), ModelError, "aborted"),
        (ending("failed", error={"code": "insufficient_quota"}), RefusedError, "account's credit"),
        (lambda peer: peer.say("", 0), SilenceError, "empty reply"),
        (lambda peer: peer.error("invalid_api_key", f"Wrong: {KEY}"), RefusedError, r"\[key\].*Check the key"),
    ],
)
def test_a_stump_or_an_error_is_never_an_answer(service, act, error, words):
    with pytest.raises(error, match=words):
        ask(service, act)


def test_a_key_that_is_refused_after_the_handshake_is_final(service, monkeypatch):
    def greet(peer, real=RealtimePeer.greet):
        real(peer)
        peer.error("invalid_api_key", "Wrong.")
        peer.hang_up(3000)

    monkeypatch.setattr(RealtimePeer, "greet", greet)
    with pytest.raises(RefusedError, match="Check the key"):
        ModelClient(load(service)).reply(HELLO)
    assert len(service.peers) == 1


def test_outages_are_ridden_out(service):
    service.plans[:0] = [
        {ASKED: lambda peer: (peer.begin("A sp"), peer.hang_up())},
        {ASKED: ending("failed", error={"type": "server_error"})},
        {ASKED: lambda peer: peer.error("rate_limit_exceeded", "Slow down.")},
    ]
    assert ModelClient(load(service)).reply(HELLO).text == "A hammer."
    assert len(service.peers) == 4


def test_a_server_that_is_mute_or_absent_is_named(service):
    service.plans = [{ASKED: lambda peer: None}]
    with pytest.raises(TryAgainError, match=r"no word of the reply came for 0\.2 s"):
        list(load(service, timeout_s=0.2).stream(HELLO))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(TryAgainError, match=r"nothing listens at http://127.*check --base-url"):
            list(load(service, base_url=f"ws://127.0.0.1:{deaf.getsockname()[1]}").stream(HELLO))


def test_a_server_that_takes_no_pictures_is_found_out_before_the_run(service):
    service.plans = [{ASKED: lambda peer: peer.error("invalid_value", "No images.") if peer.frames else peer.say("OK")}]
    with pytest.raises(InputError, match=r"cannot see frames.*No images"):
        check_capabilities(load(service), FULL_MEDIA)


def test_a_run_that_is_refused_keeps_the_key_out_of_its_folder_and_then_resumes(service, cli, tmp_path):
    command = ["run", "starter", "--limit", 2, "--model", "realtime:stand-in", "--base-url", service.url]
    command += ["--judge", STAND_IN_JUDGE, "--out", tmp_path, "--json"]
    service.refusal = 401, f"Incorrect API key: {KEY}"
    refused = cli(*command)
    assert refused.status == 1
    assert "Check the key" in " ".join(refused.err.split())
    assert KEY not in refused.out + refused.err + "".join(path.read_text() for path in tmp_path.glob("*.json*"))
    service.refusal = None
    resumed = cli(*command)
    assert (resumed.status, resumed.json["scored"]) == (0, 2)


def test_a_preamble_is_neither_judged_nor_timed(service):
    service.plans = [{ASKED: lambda peer: (peer.begin("An apple? Let me look."), after_preamble(peer))}]
    reply = ModelClient(load(service), clock=count().__next__).reply(HELLO)
    assert (reply.text, reply.thinking) == ("A hammer.", "An apple? Let me look.")
    assert reply.last_token_at - reply.first_token_at == 1  # The clock ticks at each event, and the answer has two.


def test_words_that_come_only_with_the_end_of_a_response_are_its_answer(service):
    item = {"id": "item_1", "type": "message", "content": [{"type": "audio", "transcript": "A hammer."}]}
    assert ask(service, lambda peer: peer.send({"type": "response.done", "response": {"output": [item]}})).text == (
        "A hammer."
    )


def test_a_server_of_the_beta_is_refused_since_it_has_ignored_the_settings(service, monkeypatch):
    session = {"model": "omni", "modalities": ["text"], "input_audio_format": "pcm16"}
    monkeypatch.setattr(
        RealtimePeer, "handle", lambda peer, _: peer.send({"type": "session.updated", "session": session})
    )
    with pytest.raises(RefusedError, match="speaks the beta"):
        ModelClient(load(service)).reply(HELLO)


def test_an_error_that_is_only_a_string_is_passed_on_and_not_tried_again(service):
    with pytest.raises(ModelError, match=r"Unknown event type.*unknown_event"):
        ask(service, lambda peer: peer.send({"type": "error", "error": "Unknown event type", "code": "unknown_event"}))
    assert len(service.peers) == 1


def test_a_model_of_the_live_protocol_is_refused(service):
    with pytest.raises(InputError, match="Live protocol"):
        load_model("realtime:gpt-live-1", ModelOptions(base_url=service.url))
