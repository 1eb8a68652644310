import base64
import io
import json

import pytest
from PIL import Image

from tests.support.helpers import FakeModel
from tests.support.services import counted, http_service
from wearbench import open_run
from wearbench.pipeline.judges.base import Abstention, Assertion, Avoidance, JudgeError
from wearbench.pipeline.judges.llm import LlmJudge

SET = """
scenarios:
- id: wall
  kind: conversation
  steps:
  - {say: "What is ahead?", picture: wall.png, expect: {rubric: It names the colour of the wall.}}
"""
OWN_CODE = """
def reply(messages):
    return "A red wall."

def judge(messages):
    return '{"label": "%s"}' % ("declined" if messages[-1].images else "incorrect")

def blind(messages):
    return '{"label": "correct"}'

blind.sees = False
"""
RUN = ("run", "set.yaml", "--scene", "frames", "--model", "py:own.py:reply", "--out", "run")


@pytest.fixture
def service(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set.yaml").write_text(SET)
    (tmp_path / "own.py").write_text(OWN_CODE)
    Image.new("RGB", (320, 240), "red").save(tmp_path / "wall.png")
    with http_service() as service:
        service.usual = lambda request: '{"label": "correct"}' if "rubric" in json.dumps(request) else "Green."
        service.judge = ("--judge", "openai:marker", "--judge-base-url", f"{service.url}/v1")
        yield service


def shown_to_the_judge(service):
    """The size of the picture, and the case, of the one request for a verdict."""
    (request,) = [one for one in service.requests if "rubric" in json.dumps(one)]
    assert "own.py" not in json.dumps(request)
    parts = {part["type"]: part[part["type"]] for part in request["messages"][-1]["content"]}
    jpeg = base64.b64decode(parts["image_url"]["url"].partition(",")[2])
    return Image.open(io.BytesIO(jpeg)).size, json.loads(parts["text"])


def test_a_rubrics_judge_gets_the_original_frame_as_a_picture(cli, service):
    result = cli(*RUN, *service.judge, "--degrade", "side=48")
    assert result.status == 0, result.err
    size, case = shown_to_the_judge(service)
    assert (size, set(case)) == ((320, 240), {"question", "scene", "reply", "rubric"})
    run = open_run("run")
    (exchange,) = run.trials[0].exchanges
    assert max(Image.open(io.BytesIO(run.read_frame(exchange.frames[0].file))).size) == 48
    assert (exchange.verdict.label, len(run.manifest.judge.steps_prompt_sha256)) == ("correct", 64)


def test_own_code_and_a_later_judge_get_the_frame_too(cli, service, tmp_path):
    cli(*RUN, "--judge", "py:own.py:judge", "--degrade", "side=48")
    assert open_run("run").trials[0].exchanges[0].verdict.label == "declined"
    (tmp_path / "wall.png").unlink()
    assert "cannot see frames" in cli("score", "run", "--judge", "py:own.py:blind").err
    assert cli("score", "run", *service.judge).status == 0
    assert shown_to_the_judge(service)[0] == (320, 240)


def test_a_judge_that_would_miss_the_frame_is_refused_before_any_work(cli, service, tmp_path):
    service.usual = lambda request: counted("I see nothing.", prompt_tokens=9 + 9 * ("colour" in json.dumps(request)))
    for judges in (service.judge, ("--judge", "py:own.py:judge", "--second-judge", "py:own.py:blind")):
        assert "Name a vision model as the judge" in " ".join(cli(*RUN, *judges).err.split())
        assert not (tmp_path / "run").exists()


def test_a_rubric_with_no_footage_needs_no_judge_that_sees(cli, service, tmp_path):
    (tmp_path / "set.yaml").write_text(SET.replace("picture: wall.png", "scene: A red wall."))
    assert cli("run", "set.yaml", *RUN[4:], "--judge", "py:own.py:blind").status == 0


def test_each_check_has_its_own_labels_and_one_call():
    model, said = FakeModel(lambda _: '{"label": "declined"}'), ("Which way?", None, "No idea.")
    judge = LlmJudge(model)
    assert judge.judge(Assertion(*said, ("Left",), ("Left", "Right"))).label == "declined"
    (asked,) = model.asked
    assert json.loads(asked[-1].text)["options"] == {"A": "Left", "B": "Right"}
    for case in (Avoidance(*said, ("left",)), Abstention(*said)):
        with pytest.raises(JudgeError):
            judge.judge(case)
    assert judge.info.steps_prompt_sha256 is None
