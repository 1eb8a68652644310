"""Models, judges and servers that hang or flood."""

import json
import threading
import time
from itertools import chain, repeat

import pytest

import wearbench
from tests.support.services import Body, as_events, http_service
from tests.support.stand_ins import STAND_IN_JUDGE
from tests.support.streaming_services import ASKED, RealtimePeer, streaming_service
from wearbench import Message
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.response import limits

HELLO = [Message("user", "Hello.")]
HANGS_IN_A_POOL = """
import time
from concurrent.futures import ThreadPoolExecutor
from wearbench.base import hung_threads

hung_threads.GRACE_S = 0.2

def reply(messages):
    return ThreadPoolExecutor().submit(time.sleep, 9999).result()
"""


def slowly(pieces):
    for piece in pieces:
        time.sleep(0.01)
        yield piece


def spin(_):
    while True:
        pass


@pytest.fixture
def run(tmp_path):
    def run(**options):
        options = {"judge": STAND_IN_JUDGE, "limit": 1, "timeout": 0.3} | options
        return wearbench.run_scenarios("starter", tmp_path / "run", **options)

    return run


@pytest.mark.parametrize("role", ["model", "judge"])
@pytest.mark.parametrize(
    ("fault", "timeout", "cause"),
    [
        (spin, 0.3, "hung, with no word for 0.3 s"),
        (lambda _: repeat("apple " * 200), 30, "flooded, with over 50,000 characters"),
        (lambda _: "An apple. " * 500_000, 30, "flooded, with over 50,000 characters"),
        (lambda _: slowly(repeat("")), 0.3, "had not ended its reply after 1.5 s"),
    ],
)
def test_code_that_hangs_or_floods_is_unscored(run, role, fault, timeout, cause):
    (trial,) = run(**{"model": lambda _: "A cat.", role: fault}, timeout=timeout).trials
    assert trial.outcome == "unscored"
    assert cause in trial.cause


def test_a_higher_cap_on_tokens_allows_a_longer_reply(run):
    assert run(model=lambda _: "A cat. " * 9000, max_tokens=4000, timeout=30).is_finished


def test_each_hang_halves_the_wait_and_the_other_trials_are_still_tried(cases, run_case, monkeypatch):
    monkeypatch.setattr(limits, "_LEAST_WAIT_S", 0.25)
    (cases / "bot.py").write_text(
        "import time\ncalls = []\ndef reply(m):\n    calls.append(m)\n"
        "    time.sleep(30 * (len(calls) <= 3))\n    return 'A hammer.'"
    )
    result = run_case("py:bot.py:reply", "--timeout", 1)
    assert (result.status, result.json["unscored"], result.json["scored"]) == (1, 3, 5)
    waits = [trial.cause.split(" for ")[1].split()[0] for trial in wearbench.open_run("run").trials[:3]]
    assert waits == ["1", "0.5", "0.25"]


def test_a_class_that_hangs_as_it_is_made_again_costs_one_trial(run):
    made, released = [], threading.Event()

    class Bot:
        def __init__(self):
            made.append(self)
            self.thread = threading.get_ident()
            released.wait(30 * (len(made) == 2))

        def __call__(self, messages):
            assert self.thread == threading.get_ident()  # An SQLite connection insists on this.
            return "A cat."

    trials = run(model=Bot, limit=3, timeout=0.5).trials
    released.set()
    assert [trial.is_scored for trial in trials] == [True, False, True]


def test_the_process_exits_although_the_hung_code_has_threads_of_its_own(start, tmp_path):
    (tmp_path / "bot.py").write_text(HANGS_IN_A_POOL)
    models = ["--model", f"py:{tmp_path}/bot.py:reply", "--judge", STAND_IN_JUDGE, "--timeout", 0.2]
    process = start("wearbench", "run", "starter", "--limit", 1, *models, "--out", tmp_path / "run", "--json")
    assert process.finish(60) == 1
    assert json.loads(process.out)["unscored"] == 1


def delta(**fields):
    return as_events({"choices": [{"delta": fields}]})[0]


def part(**fields):
    return as_events({"candidates": [{"content": {"parts": [fields]}}]})[0]


@pytest.mark.parametrize(
    ("provider", "body", "timeout", "cause"),
    [
        ("openai", lambda: Body(repeat(delta(content="apple " * 2000))), 30, "50,000 characters"),
        ("gemini", lambda: Body(repeat(part(text="apple " * 2000))), 30, "50,000 characters"),
        ("openai", lambda: Body(slowly(repeat(delta(reasoning_content="hm ")))), 0.3, "had not ended"),
        ("openai", lambda: Body(repeat(delta(audio={"data": "A" * 500_000}))), 30, "32 MB"),
        ("openai", lambda: Body(repeat(b"x" * 500_000), status=500), 30, "32 MB"),
        ("gemini", lambda: Body(chain([b"data: "], repeat(b"x" * 500_000))), 30, "32 MB"),
    ],
)
def test_a_server_that_streams_without_end_is_cut_off_and_not_asked_again(provider, body, timeout, cause, retry_clock):
    with http_service() as service:
        service.usual = body()
        with pytest.raises(ModelError, match=cause):
            ModelClient(load_model(f"{provider}:m", ModelOptions(base_url=service.url, timeout_s=timeout))).reply(HELLO)
    assert len(service.requests) == 1


def test_a_socket_that_floods_is_cut_off():
    def flood(peer):
        peer.create()
        while True:
            peer.go_on("apple " * 2000, 0)

    with streaming_service(RealtimePeer) as service:
        service.plans = [{ASKED: flood}]
        with pytest.raises(ModelError, match="50,000 characters"):
            ModelClient(load_model("realtime:m", ModelOptions(base_url=service.url))).reply(HELLO)
