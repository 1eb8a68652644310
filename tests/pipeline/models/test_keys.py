"""Keys, passwords and queries: each reaches the server that it was meant for, whole, and nowhere else."""

import base64
import json
import logging
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

import wearbench
from tests.support.helpers import run_with_outcomes
from tests.support.services import Body, Fault, http_service
from tests.support.stand_ins import STAND_IN_JUDGE
from tests.support.streaming_services import LivePeer, PipecatPeer, RealtimePeer, streaming_service
from wearbench import InputError, Message
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.config.settings import ModelConfig, RunConfig
from wearbench.pipeline.live.next_steps import to_the_gap
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.play.stream.host import SessionHost

VENDORS = {
    "OPENAI_API_KEY": "vendor-key-of-openai",
    "OPENAI_ADMIN_KEY": "vendor-admin-key",
    "OPENAI_ORG_ID": "vendor-organisation",
    "OPENAI_PROJECT_ID": "vendor-project",
    "OPENAI_CUSTOM_HEADERS": "X-Gateway: vendor-gateway\nauthorization: Bearer vendor-custom",
    "GEMINI_API_KEY": "vendor-key-of-gemini",
}
MINE, JUDGES = "the-models-own-key", "the-judges-own-key"
VERDICT = '{"label": "current"}'
PEERS = {"realtime": RealtimePeer, "gemini-live": LivePeer, "pipecat": PipecatPeer}
EVERY_KIND = pytest.mark.parametrize("kind", ["openai", "gemini", *PEERS])


@pytest.fixture(autouse=True)
def environment(monkeypatch, retry_clock):
    for name in ("OPENAI_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_API_KEY", "WEARBENCH_JUDGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in (VENDORS | {"MINE": MINE, "JUDGES": JUDGES}).items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def serve(request, tmp_path_factory, monkeypatch):
    """Starts a stand-in of any kind."""
    authorities = tmp_path_factory.mktemp("authorities")

    def start(kind="openai"):
        own = kind == "gemini-live" and authorities / f"{len(list(authorities.glob('*.pem')))}.pem"
        running = streaming_service(PEERS[kind], own) if kind in PEERS else http_service()
        service = running.__enter__()
        request.addfinalizer(lambda: running.__exit__(None, None, None))
        service.usual = VERDICT
        (trusted := authorities / "all").write_text("".join(path.read_text() for path in authorities.glob("*.pem")))
        if own:
            monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
        return service

    return start


def contact(kind, **options):
    with closing(load_model(f"{kind}:stand-in", ModelOptions(timeout_s=10, **options))) as model:
        if kind not in PEERS:
            return ModelClient(model).reply([Message("user", "Hello.")])
        with closing(SessionHost(model, Message("system", "Be brief."), timeout_s=10)) as host:
            host.open()
            return host.wait()


def headers_at(service):
    assert service.heads
    return "".join(str(headers) for _, headers in service.heads)


def all_that_is_kept(folder, *shown):
    return "".join([*shown, *(path.read_text() for path in folder.glob("**/*.json*"))])


@EVERY_KIND
def test_another_server_gets_nothing_of_the_vendors_and_only_the_key_that_is_named(kind, serve):
    contact(kind, base_url=(service := serve(kind)).url)
    assert "vendor" not in headers_at(service)
    contact(kind, base_url=service.url, api_key_env="MINE")
    assert "vendor" not in headers_at(service)
    assert MINE in headers_at(service)


@pytest.mark.parametrize(
    ("kind", "variable"), [("openai", "OPENAI"), ("realtime", "OPENAI"), ("gemini", "GOOGLE_GEMINI")]
)
def test_the_address_in_the_sdks_own_variable_gets_the_vendors_key_and_is_on_record(kind, variable, serve, monkeypatch):
    monkeypatch.setenv(f"{variable}_BASE_URL", (service := serve(kind)).url)
    monkeypatch.delenv("OPENAI_CUSTOM_HEADERS")
    contact(kind)
    assert "vendor-key" in headers_at(service)
    assert load_model(f"{kind}:any", ModelOptions()).info.endpoint == service.url


@pytest.mark.parametrize(
    ("url", "is_vendor"),
    [
        ("https://API.openai.com:443/v1/", True),
        ("https://eu.api.openai.com/v1", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example/v1", False),
        ("https://api.openai.com@other.example/v1", False),
        ("https://api.openai.com:8443/v1", False),
    ],
)
def test_only_the_vendors_own_origin_is_the_vendor(url, is_vendor):
    """Loading a model opens no connection."""
    client = load_model("openai:any", ModelOptions(base_url=url))._client
    assert (client.api_key == VENDORS["OPENAI_API_KEY"]) == is_vendor


@EVERY_KIND
def test_a_redirect_takes_no_key_to_another_server(kind, serve):
    first, other = serve(kind), serve(kind)
    first.usual, first.redirect = Body([], status=307, location=other.url), other.url.replace("http", "ws")
    with pytest.raises(ModelError, match="redirects to another server"):
        contact(kind, base_url=first.url, api_key_env="MINE")
    assert other.heads == []


def test_a_redirect_within_the_server_is_followed(serve):
    (service := serve()).script = [Body([], status=307, location="/v2/chat/completions")]
    contact("openai", base_url=f"{service.url}/v1?tenant=a", api_key_env="MINE")
    path, headers = service.heads[-1]
    assert (path, headers["Authorization"]) == ("/v2/chat/completions?tenant=a", f"Bearer {MINE}")


@pytest.fixture
def run(cli, tmp_path):
    return lambda *options: cli("run", "starter", "--limit", 1, "--out", tmp_path / "run", "--json", *options)


def test_the_model_and_each_judge_keep_their_own_keys(run, serve, monkeypatch):
    tested, vendor, google = serve(), serve(), serve()
    monkeypatch.setenv("OPENAI_BASE_URL", vendor.url)
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", google.url)
    monkeypatch.delenv("OPENAI_CUSTOM_HEADERS")
    model = ["--model", "openai:m", "--base-url", tested.url, "--api-key-env", "MINE"]
    assert run(*model, "--judge", "openai:j", "--judge-base-url", vendor.url).status == 0
    assert {headers["Authorization"] for _, headers in tested.heads} == {f"Bearer {MINE}"}
    assert {headers["Authorization"] for _, headers in vendor.heads} == {"Bearer vendor-key-of-openai"}


def test_a_key_that_is_named_for_one_judge_is_not_the_second_judges(run, serve, monkeypatch):
    vendor, google = serve(), serve()
    monkeypatch.setenv("OPENAI_BASE_URL", vendor.url)
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", google.url)
    monkeypatch.delenv("OPENAI_CUSTOM_HEADERS")
    judges = ["--judge", "openai:j", "--judge-api-key-env", "JUDGES", "--second-judge", "gemini:j"]
    assert run("--model", "openai:m", "--api-key-env", "MINE", *judges).status == 0
    assert {headers["Authorization"] for _, headers in vendor.heads} == {f"Bearer {MINE}", f"Bearer {JUDGES}"}
    assert {headers["x-goog-api-key"] for _, headers in google.heads} == {"vendor-key-of-gemini"}


def test_a_judge_on_the_models_server_has_the_models_key_and_never_a_vendors(run, serve):
    shared = ["--model", "openai:m", "--judge", "openai:j", "--base-url", (tested := serve()).url]
    refused = run(*shared, "--judge-api-key-env", "OPENAI_API_KEY")
    assert (refused.status, tested.heads) == (2, [])
    assert "--judge-base-url" in refused.err
    assert run(*shared, "--api-key-env", "MINE").status == 0
    assert {headers["Authorization"] for _, headers in tested.heads} == {f"Bearer {MINE}"}


def test_a_file_of_options_score_and_the_api_name_keys_too(cli, serve, tmp_path):
    service, stored = serve(), run_with_outcomes(tmp_path / "stored", "C")
    cli("score", stored.folder, "--judge", "openai:a", "--base-url", service.url, "--api-key-env", "JUDGES")
    wearbench.rejudge(stored, judge="openai:b", base_url=service.url, api_key_env="JUDGES")
    (options := tmp_path / "options.yaml").write_text(f"judge-base-url: {service.url}\njudge-api-key-env: JUDGES")
    wearbench.run_scenarios(
        "starter", tmp_path / "run", model=lambda _: "A.", judge="openai:c", limit=1, config=options
    )
    assert {request["model"] for request in service.requests} == {"a", "b", "c"}
    assert {headers["Authorization"] for _, headers in service.heads} == {f"Bearer {JUDGES}"}


def test_a_sweep_gives_no_key_to_two_vendors(cli, serve, tmp_path, monkeypatch):
    for variable in ("OPENAI_BASE_URL", "GOOGLE_GEMINI_BASE_URL"):
        monkeypatch.setenv(variable, serve().url)
    (grid := tmp_path / "grid.yaml").write_text("scenarios: starter\nmodels: [openai:a, gemini:b]\napi-key-env: MINE")
    result = cli("sweep", grid, "--out", tmp_path / "sweep")
    assert (result.status, "several vendors" in result.err) == (2, True)


@pytest.mark.parametrize("flag", ["--api-key-env", "--judge-api-key-env"])
def test_a_server_that_wants_a_key_has_the_option_named(run, serve, flag):
    (service := serve()).usual = Fault(401)
    service.script = [VERDICT] * 2 * (flag == "--judge-api-key-env")
    result = run("--model", "openai:m", "--judge", "openai:j", "--base-url", service.url)
    assert f"with {flag}." in " ".join(result.err.split())


@pytest.mark.parametrize(("given", "words"), [("NOT_SET", "NOT_SET: that"), (MINE, "and not the key")])
def test_a_variable_that_is_not_set_is_refused_and_a_pasted_key_is_not_repeated(serve, given, words):
    with pytest.raises(InputError, match=words) as refused:
        contact("openai", base_url=serve().url, api_key_env=given)
    assert MINE not in str(refused.value)


def test_no_model_option_takes_geminis_key_elsewhere(serve):
    with pytest.raises(InputError, match="Use --base-url"):
        contact("gemini", base_url=serve().url, extra={"http_options.base_url": serve().url})


@EVERY_KIND
def test_a_password_and_a_query_arrive_whole_and_are_masked_when_they_are_echoed(kind, serve, caplog):
    query, basic = (
        "api-version=2031-07&sig=s3cr%2Ft%3D&tenant=my+own+tenant",
        base64.b64encode(b"me:p@ss/word").decode(),
    )
    url = f"{(service := serve(kind)).url.replace('//', '//me:p%40ss%2Fword@')}?{query}"
    with caplog.at_level(logging.INFO), suppress(ModelError):
        contact(kind, base_url=url)
    ((path, headers),) = service.heads
    assert path.count("?") == 1
    assert path.endswith(query)
    assert headers["Authorization"] == f"Basic {basic}"

    echo = f"No {url} for p@ss/word at {path} with {basic}, s3cr/t= and my own tenant"
    service.usual, service.refusal = Fault(400, echo), (400, echo)
    with pytest.raises(ModelError, match="No ") as refused:
        contact(kind, base_url=url)
    shown = str(refused.value) + "".join(one.getMessage() for one in caplog.records if "server" not in one.name)
    assert [secret for secret in ("word", basic, "s3cr", "2031", "own") if secret in shown] == []


def test_a_run_keeps_no_secret_that_a_reply_repeats_and_tells_deployments_apart(run, serve, tmp_path):
    (service := serve()).usual = lambda _: f"I got {service.heads[-1][0]} and {service.heads[-1][1]['Authorization']}"

    def at(query):
        url = f"{service.url}/v1?{query}"
        return run("--model", "openai:m", "--base-url", url, "--api-key-env", "MINE", "--judge", STAND_IN_JUDGE)

    results = [at(one) for one in ("deployment=first-of-two&key=old-key-in-query", "key=new&deployment=first-of-two")]
    results.append(at("deployment=second-of-two&key=old-key-in-query"))
    assert [result.status for result in results] == [0, 0, 2]
    kept = all_that_is_kept(tmp_path, *(result.out + result.err for result in results))
    assert "I got /v1/chat/completions?" in kept
    assert [secret for secret in (MINE, "of-two", "in-query") if secret in kept] == []


@pytest.mark.parametrize("url", ["http://me:12/s3cret@127.0.0.1/v1", "http://me:s3cret#1@127.0.0.1", "me:s3cret@host"])
def test_an_address_that_cannot_be_read_is_refused_without_repeating_it(url):
    with pytest.raises(InputError, match="In a password") as refused:
        load_model("openai:any", ModelOptions(base_url=url))
    assert "s3cret" not in json.dumps(str(refused.value))


@pytest.mark.parametrize("url", ["http://:hunter2@host/v1", "http://host/v1?key=hunter2", "ws://host/ws/hunter2"])
def test_the_commands_that_end_a_live_session_hold_no_secret(tmp_path, url):
    config = RunConfig(models=ModelConfig(model="openai:any", base_url=url))
    places = {"recording": tmp_path / "recording", "run_folder": tmp_path / "run"}
    _, commands = to_the_gap(SimpleNamespace(config=config, scenarios=None, scenarios_name="starter", **places))
    assert "--base-url URL" in commands[0]
    assert "hunter2" not in " ".join(commands)
