"""Servers that take a request without a word, and read only a part of it."""

import base64
import io
import json

import pytest
from PIL import Image

from tests.support.helpers import fake_bench, frame, scenario, scenario_set
from tests.support.services import Fault, counted, http_service
from tests.support.walks import Footage, as_scripted, walk, walk_set
from wearbench import InputError, Message
from wearbench.pipeline.config.mode import FULL_MEDIA, TEXT_PROXY, Mode, Scene, Speech
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.models.capabilities import check_capabilities
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.running.planning import plan_work

HEARING = Mode(Speech.AUDIO, Scene.NONE)
WALK = walk(3)


@pytest.fixture
def service(retry_clock):
    with http_service() as running:
        yield running


def connect(service):
    return load_model("openai:stand-in", ModelOptions(base_url=service.url))


def parts(*messages):
    contents = (one["content"] for one in messages)
    return [part for one in contents for part in (one if isinstance(one, list) else [{"type": "text", "text": one}])]


def tokens(messages, picture=0, sound=0):
    prices = {"image_url": picture, "input_audio": sound}
    return sum(prices.get(part["type"], len(part.get("text", "")) // 4) for part in parts(*messages))


def server(answer="A hammer.", **prices):
    return lambda request: counted(answer, prompt_tokens=tokens(request["messages"], **prices), completion_tokens=3)


def ollama(picture, context=4096):
    """It keeps the system prompt and the last message, and as many of the latest others as fit. Then it cuts."""

    def reply(request):
        kept = list(request["messages"])
        while len(kept) > 2 and tokens(kept, picture) > context:
            del kept[1]
        return counted("A hammer.", prompt_tokens=min(tokens(kept, picture), context), completion_tokens=3)

    return reply


def replay(service, out):
    footage = Footage.of(as_scripted(WALK))
    work = plan_work(walk_set(WALK), FULL_MEDIA, footage.takes(WALK))
    return fake_bench(connect(service), capturer=footage.capturer(), concurrency=1, scenes_at_once=2).run(work, out)


def test_a_trial_whose_first_turn_was_dropped_is_unscored_on_resuming_too(service, tmp_path):
    service.usual = ollama(picture=2500)
    for _ in range(2):
        trials = replay(service, tmp_path).trials
        assert {trial.outcome for trial in trials} == {"unscored"}
        assert "dropped the start of the conversation" in trials[0].cause
    service.usual = ollama(picture=2500, context=8192)
    assert replay(service, tmp_path).is_finished


@pytest.mark.parametrize("picture", [64, 1900])
def test_a_server_that_reads_it_all_is_seldom_checked(service, tmp_path, picture):
    service.usual = ollama(picture)
    assert replay(service, tmp_path).is_finished
    assert sum("Here is what I have to ask" in json.dumps(request) for request in service.requests) <= 2


def test_one_long_message_that_was_cut_is_no_answer(service):
    service.usual = ollama(picture=0)
    with pytest.raises(ModelError, match="read only 4,096 tokens"):
        ModelClient(connect(service)).reply([Message("user", "A search result. " * 1000)])


def test_a_server_whose_counts_are_all_the_same_is_not_accused(service):
    service.usual = counted("A hammer.", prompt_tokens=100, completion_tokens=3)
    assert ModelClient(connect(service)).reply([Message("user", "What?", (frame(0).jpeg,) * 3)]).text == "A hammer."


def pictures_in(request):
    return [part for part in parts(*request["messages"]) if part["type"] == "image_url"]


@pytest.mark.parametrize("is_silent", [False, True])
def test_a_server_that_takes_one_picture_is_refused_only_where_more_are_sent(service, tmp_path, is_silent):
    def one_at_most(request):
        if pictures_in(request)[1:] and not is_silent:
            return Fault(400, "At most 1 image(s) may be provided in one prompt.")
        return counted("Grey.", prompt_tokens=tokens(request["messages"]) + 300 * bool(pictures_in(request)))

    service.usual = one_at_most
    check_capabilities(connect(service), FULL_MEDIA)
    with pytest.raises(InputError, match="cannot take the 2 frames of one request"):
        replay(service, tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(("mode", "refusal"), [(FULL_MEDIA, "cannot see frames"), (HEARING, "cannot hear audio")])
def test_a_server_that_strips_media_is_refused(service, mode, refusal):
    service.usual = server()
    with pytest.raises(InputError, match=refusal):
        check_capabilities(connect(service), mode)


def test_a_server_that_sees_and_hears_without_counting_tokens_for_it_is_taken(service, caplog):
    def looks(request):
        urls = (part["image_url"]["url"].partition(",")[2] for part in pictures_in(request))
        pixels = (Image.open(io.BytesIO(base64.b64decode(url))).getpixel((0, 0)) for url in urls)
        colours = ["green" if green > 2 * red else "gray" for red, green, _ in pixels]
        return server(" and ".join(colours) or "Is this expensive?")(request)

    service.usual = looks
    check_capabilities(connect(service), Mode(Speech.AUDIO, Scene.FRAMES), frames_at_once=2)
    assert "missed" not in caplog.text


def test_a_check_that_an_outage_put_off_is_made_before_any_frame_is_sent(service, tmp_path):
    service.script, service.usual = [Fault(503)], server()
    trials = replay(service, tmp_path).trials
    assert {trial.outcome for trial in trials} == {"unscored"}
    assert "cannot see frames" in trials[0].cause
    assert not any("smart glasses" in json.dumps(request) for request in service.requests)


def test_text_needs_no_check(service, tmp_path):
    service.usual = server()
    fake_bench(connect(service)).run(plan_work(scenario_set(scenario()), TEXT_PROXY), tmp_path)
    assert len(service.requests) == 2


@pytest.mark.parametrize("options", [{"reasoning": "high"}, {"extra": {"seed": 1}}, {"temperature": 1.5}])
def test_what_anthropics_server_ignores_is_refused(options):
    """Loading a model opens no connection."""
    url = "https://api.anthropic.com/v1/"
    assert not load_model("openai:any", ModelOptions(base_url=url)).info.hears
    with pytest.raises(InputError, match="Anthropic's server"):
        load_model("openai:any", ModelOptions(base_url=url, **options))
