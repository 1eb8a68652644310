import base64
import json
import signal
import threading
import time

import pytest

from tests.support.helpers import ROOT, KeyJudge, fake_bench, frame, scenario, scenario_set, silence
from tests.support.rigs import free_port, is_listening, wait_until
from tests.support.services import BLOCKED, BROKEN_OFF, KEEPS_ALIVE, Fault, http_service, live_service
from tests.support.stand_ins import STAND_IN_JUDGE
from wearbench import InputError, Message, open_run, score
from wearbench.pipeline.config.mode import FULL_MEDIA, TEXT_PROXY, Mode, Scene, Speech
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import ModelError, TryAgainError
from wearbench.pipeline.models.capabilities import check_capabilities
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.request.wav import to_wav
from wearbench.pipeline.running.planning import plan_work

KEY = "key-that-must-stay-secret"
JPEG, WAV = frame(0).jpeg, to_wav(silence(0.1) + 1)
CHAT = [
    Message("system", "Be brief."),
    Message("user", "One", (JPEG,)),
    Message("assistant", "Two"),
    Message("user", "", (JPEG,), WAV),
]
FILMSTRIP = Message("user", "What is it?", tuple(frame(0, number).jpeg for number in range(3)))
WORK = plan_work(scenario_set(*(scenario(f"s{number}") for number in range(8))), TEXT_PROXY)


@pytest.fixture(autouse=True)
def keys(monkeypatch, retry_clock):
    monkeypatch.delenv("GOOGLE_API_KEY", raising=False)
    for name in ("GEMINI_API_KEY", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, KEY)


@pytest.fixture
def service():
    with http_service() as running:
        yield running


@pytest.fixture(params=["gemini", "openai"])
def model(request, service):
    return load_model(f"{request.param}:stand-in", ModelOptions(base_url=service.url, timeout_s=2))


def holds(request, content):
    return any(
        encode(content).decode() in json.dumps(request) for encode in (base64.b64encode, base64.urlsafe_b64encode)
    )


def test_frames_audio_and_history_go_out_and_the_reply_streams_back(model, service):
    *pieces, usage = model.stream(CHAT)
    assert pieces == ["A ", "hammer."]
    assert usage.input_tokens == 11
    assert usage.output_tokens == 3
    assert usage.version == "stand-in-001"
    (request,) = service.requests
    assert holds(request, JPEG)
    assert holds(request, WAV)
    assert all(text in json.dumps(request) for text in ("Be brief.", "One", "Two"))


def test_every_frame_of_a_filmstrip_goes_out(model, service):
    list(model.stream([FILMSTRIP]))
    assert all(holds(service.requests[0], jpeg) for jpeg in FILMSTRIP.images)


def test_the_servers_own_delay_is_honoured(model, service, retry_clock):
    service.script = [Fault(429, wait="7"), Fault(503), BROKEN_OFF]
    assert ModelClient(model).reply(CHAT).text == "A hammer."
    assert retry_clock.waits == [7, 2, 4]


@pytest.mark.parametrize("provider", ["gemini", "openai"])
def test_keep_alives_do_not_put_off_the_deadline(provider, service):
    service.usual = KEEPS_ALIVE
    model = load_model(f"{provider}:stand-in", ModelOptions(base_url=service.url, timeout_s=0.5))
    with pytest.raises(TryAgainError, match=r"no word of the reply came for 0\.5 s"):
        list(model.stream(CHAT))


def test_a_silent_server_times_out_and_is_tried_again(model, service):
    service.script = [lambda _: time.sleep(3) or "Too late."]
    assert ModelClient(model).reply(CHAT).text == "A hammer."


@pytest.mark.parametrize(
    "fault", [Fault(429), Fault(401, f"Bad key {KEY}"), BLOCKED, ""], ids=["429", "401", "blocked", "empty"]
)
def test_a_lasting_fault_is_never_a_score_and_resuming_does_only_what_is_missing(model, service, fault, tmp_path):
    service.script, service.usual = ["A hammer."] * 5, fault
    first = fake_bench(model, concurrency=1).run(WORK, tmp_path)
    assert [trial.outcome for trial in first.trials] == ["pass"] * 2 + ["unscored"] * 6
    assert len(service.requests) <= 5 + 11  # Nine tries in 47 s, then one each for two more trials.
    assert KEY not in "".join(path.read_text() for path in tmp_path.glob("*.json*"))

    service.usual, service.requests = "A hammer.", []
    resumed = score(fake_bench(model).run(WORK, tmp_path))
    assert resumed.scored == 8
    assert len(service.requests) == 11
    assert resumed.tokens["model_input"] == 16 * 11


def test_hosted_calls_run_at_once(model, service, tmp_path):
    together = threading.Barrier(4, timeout=1.5)
    service.usual = lambda _: (together.wait(), "A hammer.")[1]
    assert score(fake_bench(model).run(WORK, tmp_path)).scored == 8


def test_it_says_so_before_media_are_sent(model, service, caplog):
    check_capabilities(model, TEXT_PROXY)
    assert caplog.text == ""
    assert service.requests == []
    check_capabilities(model, Mode(Speech.AUDIO, Scene.FRAMES))
    assert "sends frames and audio from your recordings to 127.0.0.1" in caplog.text


@pytest.mark.parametrize(
    ("status", "words"), [(400, "This model takes no images."), (500, "image input is not supported - hint: mmproj")]
)
def test_a_compatible_server_that_takes_no_frames_is_refused(service, status, words):
    service.usual = lambda request: Fault(status, words) if "image_url" in json.dumps(request) else "OK."
    with pytest.raises(InputError, match=r"cannot see frames.*image"):
        check_capabilities(load_model("openai:stand-in", ModelOptions(base_url=service.url)), FULL_MEDIA)


@pytest.mark.parametrize("provider", ["gemini", "gemini-live", "openai"])
def test_a_missing_key_is_named(provider, monkeypatch):
    for name in ("GEMINI_API_KEY", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(InputError, match=r"needs a key. Set \w+_API_KEY"):
        load_model(f"{provider}:any", ModelOptions())


def test_gemini_live_gets_our_turns_with_its_own_voice_detection_off(tmp_path, monkeypatch):
    with live_service(tmp_path / "authority.pem") as service:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        assistant = ModelClient(
            load_model("gemini-live:gemini-3-stand-in", ModelOptions(base_url=service.url, timeout_s=5))
        )
        service.script = [Fault(1011, "Overloaded.")]
        spoken, typed = assistant.reply(CHAT), assistant.reply([CHAT[0], FILMSTRIP])
        service.script = [Fault(1008, "No such model.")]
        with pytest.raises(ModelError, match="Check the key, the model's name"):
            assistant.reply(CHAT)
    assert spoken.text == "A hammer."
    assert typed.text == "A hammer."
    assert spoken.usage.input_tokens == 11
    setup, history, *turn = (json.dumps(message).replace("_", "").lower() for message in service.requests[1])
    assert '"automaticactivitydetection": {"disabled": true}' in setup
    assert '"two"' in history
    assert [json.loads(message)["realtimeinput"].popitem()[0] for message in turn] == [
        "activitystart",
        "video",
        "audio",
        "activityend",
    ]
    assert holds(service.requests[1][-2], WAV[44:])
    assert all(holds(service.requests[2], jpeg) for jpeg in FILMSTRIP.images)


def test_the_example_prototype_runs_and_a_broken_one_is_unscored(tmp_path):
    example = load_model(f"py:{ROOT}/examples/prototype.py:assistant", ModelOptions())
    assert fake_bench(example).run(WORK, tmp_path / "a").trials[0].exchange(2).reply == scenario().turn_2.scene
    with pytest.raises(InputError, match="cannot see frames"):
        check_capabilities(example, FULL_MEDIA)
    (tmp_path / "broken_prototype.py").write_text("def reply(messages):\n    return 1 / 0\n")
    broken = fake_bench(load_model(f"py:{tmp_path}/broken_prototype.py:reply", ModelOptions()), KeyJudge())
    assert "raised ZeroDivisionError" in broken.run(WORK, tmp_path / "b").trials[0].cause
    with pytest.raises(InputError, match="cannot be loaded"):
        load_model("py:no_such_module:reply", ModelOptions())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_process_loses_no_finished_trial(service, start, cli, stop, tmp_path):
    verdict = '{"label": "current"}'
    arguments = [
        "run",
        "context",
        "--limit",
        8,
        "--model",
        "openai:a",
        "--judge",
        "openai:b",
        "--base-url",
        service.url,
    ]
    arguments += ["--out", tmp_path, "--concurrency", 1, "--json"]
    service.script, service.usual = [verdict] * 12, Fault(429, wait="100")
    process = start("wearbench", *arguments)
    process.wait_for("Trying again in 100 s")
    process.popen.send_signal(stop)
    assert process.finish(30) != 0
    assert score(open_run(tmp_path)).scored == 3
    assert score(open_run(tmp_path)).unscored == 5

    service.usual, service.requests = verdict, []
    resumed = cli(*arguments)
    assert resumed.status == 0
    assert resumed.json["scored"] == 8
    assert len(service.requests) == 20
    assert "Trials to run: 5. Model calls: 10, and judge calls: 10" in resumed.err


@pytest.mark.real
def test_openai_against_a_real_local_server(start, cli, tmp_path):
    port, name = free_port(), "HuggingFaceTB/SmolLM2-135M-Instruct"
    # The model's own bfloat16 is very slow on a processor that emulates it.
    options = ["--host", "127.0.0.1", "--port", port, "--dtype", "float32"]
    server = start("python", "-m", "transformers.cli.transformers", "serve", name, *options)
    wait_until(lambda: is_listening(port) or server.popen.poll() is not None, lambda: server.err)
    address = ["--model", f"openai:{name}", "--base-url", f"http://127.0.0.1:{port}/v1", "--max-tokens", 4]
    result = cli("run", "starter", "--limit", 2, *address, "--judge", STAND_IN_JUDGE, "--out", tmp_path, "--json")
    assert result.status == 0, result.err + server.err
    assert result.json["scored"] == 2
    assert result.json["tokens"]["model_input"] > result.json["tokens"]["model_output"] > 0
