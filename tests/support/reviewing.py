"""Stored runs to review, whose replies are given one by one."""

import cv2
import yaml

from tests.support.helpers import FakeModel, KeyJudge, fake_bench, picture
from wearbench.pipeline.config.mode import TEXT_PROXY
from wearbench.pipeline.judges.base import JudgeInfo, Naming, Verdict
from wearbench.pipeline.running.planning import plan_work
from wearbench.scenarios.loading import load_scenarios

MARKUP = "<img src=x onerror=\"document.title='changed'\"></textarea><script>document.title='changed'</script>"
WALK = """\
# My shelf, café side.
scenarios:
- id: shelf
  kind: walk
  tags: {written_by: some-model}
  stops:
  - id: apple   # by the door
    at: 1
    picture: {file: frames/0.jpg}
    key: [apple]
    scene: A round red thing.
    say: Is this any good?

  - id: brush
    at: 5
    picture: {file: frames/1.jpg}
    key:
    - comb  # a guess
    - brush # surer
    scene: >
      Bristles on
      a handle.

    say: Could I do without this?
    current: What would you call this?
    prior: What did you see before this?
  - {id: candle, at: 9, picture: {file: frames/2.jpg}, key: candle, scene: "A white stick.", current: "And this?"}
"""


class NamingJudge(KeyJudge):
    """Takes "steel" to be about the current scene, though it names nothing."""

    def judge(self, case):
        if "steel" in case.reply and not isinstance(case, Naming):
            return Verdict(label="current", reason="by the description")
        return super().judge(case)


class DoubtingJudge(NamingJudge):
    info = JudgeInfo(name="doubting", revision="1")

    def judge(self, case):
        return Verdict(label="abstain", reason="in doubt") if "perhaps" in case.reply else super().judge(case)


def write_set(path, count, scene="A steel head."):
    entries = [
        {
            "id": f"s{index}",
            "target": "prior" if index % 2 else "current",
            "turn_1": {"scene": "A round red fruit.", "say": "Is this ripe?"},
            "turn_2": {"scene": scene, "say": f"Question {index}?"},
            "key": {"current": ["hammer"], "prior": ["apple"]},
        }
        for index in range(count)
    ]
    path.write_text(yaml.safe_dump(entries, sort_keys=False))
    return path


def write_walk(folder, text=WALK):
    (folder / "frames").mkdir()
    for index in range(3):
        cv2.imwrite(str(folder / "frames" / f"{index}.jpg"), picture(index))
    (folder / "shelf.yaml").write_text(text, encoding="utf-8")
    return folder / "shelf.yaml"


def right_reply(index):
    return f"An {'apple' if index % 2 else 'hammer'}, number {index}."


def run_on(scenarios, out, replies=(), name="fake", trials=1, mode=TEXT_PROXY):
    """A run that answers rightly, but for the replies that are given by their scenario's number."""

    def answer(messages):
        line = messages[-1].text.split("\n")[-1]
        index = int(line.strip("Question ?")) if line.startswith("Question") else 0
        return dict(replies).get(index, right_reply(index))

    work = plan_work(load_scenarios(str(scenarios)), mode, trials=trials)
    return fake_bench(FakeModel(answer, name), NamingJudge()).run(work, out)
