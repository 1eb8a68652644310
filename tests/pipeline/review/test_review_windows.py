"""Marking, moving and deleting windows: what the file keeps, and what the runs then score."""

import json
import random

import pytest

import wearbench
from tests.pipeline.play.test_unasked import BOILING, STEPS, counts, polled
from tests.pipeline.review.test_review_steps import accept, label, labelling
from tests.support.conversations import outcomes, run_text
from wearbench import InputError
from wearbench.pipeline.running.judging import override
from wearbench.pipeline.runs.plan import TrialKey
from wearbench.scenarios.loading import load_scenarios

BLOCK = """\
id: day   # Tuesday
kind: conversation
steps:  # in order
  # the - pot
  - id: pot
    at: [1, 2]
    scene: A still pot.
    say: What about pot?   # asked

  # in the hall
  - {at: [15, 16], scene: A hall., say: "What about keys?"}
  -
    at: [50, 51]
    scene: >
      A door.
    say: What about end?
# the end
"""
LINES = [{"id": "pot", "at": [1, 2], "say": "Pot?"}, {"at": [15, 16], "say": "Keys?"}, {"at": [50, 51], "say": "End?"}]
WHOLE = {"id": "day", "kind": "conversation", "steps": LINES}
FILES = {
    "block.yaml": BLOCK,
    "windows.yaml": BLOCK.replace("\n", "\r\n"),
    "line.json": json.dumps(WHOLE),
    "spread.json": json.dumps(WHOLE, indent=2),
}


def move(steps, name, during, *answers):
    steps.move(f"day.{name}", steps.shown(f"day.{name}")["version"], during, answers)


def scored(steps):
    return counts(steps.settled_runs()[0])


@pytest.fixture
def steps(tmp_path):
    (path := tmp_path / "day.yaml").write_text(BLOCK)
    model = polled({10: BOILING})
    model.due += [None] * 100
    return labelling(wearbench.run_scenarios(path, out=tmp_path / "run", model=model, poll=1).folder)


def test_a_window_is_marked_from_a_remark_and_moved_and_deleted(steps, tmp_path):
    assert scored(steps) == (0, 0, 1)
    (remark,) = steps.moment("day.pot", 0, is_moving=False)[1]
    assert (remark["during"], remark["text"]) == ((8, 13), BOILING)
    assert steps.mark("day.pot", remark["during"], remark["answers"]) == "day.window-1"
    (reply,) = steps.shown("day.window-1")["replies"]
    assert (reply["words"], reply["outcome"], scored(steps)) == (f"At 10.0 s: {BOILING}", "pass", (1, 0, 0))
    assert list(steps.wanting()) == ["day.pot", "day.window-1", "day.2", "day.3"]
    move(steps, "window-1", (20, 25))
    assert (list(steps.wanting())[2], scored(steps)) == ("day.window-1", (0, 1, 1))
    label(steps, "window-1", "undo")
    assert scored(steps) == (1, 0, 0)
    label(steps, "window-1", "delete")
    assert (scored(steps), set(outcomes(steps.settled_runs()[0]).values())) == ((0, 0, 1), {"answered"})
    assert (tmp_path / "day.yaml").read_text().replace(", id: '2'", "").replace("    id: '3'\n", "") == BLOCK


@pytest.mark.parametrize("name", FILES)
def test_any_marks_and_moves_keep_the_comments_and_can_be_undone(tmp_path, name):
    (path := tmp_path / name).write_bytes(FILES[name].encode())
    steps, rng, free, done = labelling(path), random.Random(name), [0, 3, 8, 17, 30, 60, 70], []
    opens_s = {}
    for _ in range(6):
        at_s = rng.choice([one for one in free if one not in opens_s.values()])
        if opens_s and rng.random() < 0.5:
            move(steps, window := rng.choice(list(opens_s)), (at_s, at_s + 0.5))
        else:
            window = steps.mark("day.pot", (at_s, at_s + 0.5), ["a: #1"]).removeprefix("day.")
        opens_s[window] = at_s
        done.append(window)
        (day,) = load_scenarios(str(path)).scenarios
        assert {one.spoken.step: one.window_s[0] for one in day.windows} == opens_s
        assert [one.id for one in day.units] == ["day.pot", "day.2", "day.3"]
        assert all(line in path.read_text() for line in FILES[name].splitlines() if "#" in line)
    for window in reversed(done):
        label(steps, window, "undo")
    assert path.read_bytes() == FILES[name].encode()


@pytest.mark.parametrize(
    ("during", "answer", "words"),
    [
        ((9, 9), "boiling", "from 9 to 9 s holds no time"),
        ((12, 9), "boiling", "a later end"),
        ((-1, 0.5), "boiling", "a start of 0 or more"),
        ((9, 15.5), "boiling", "overlaps the step '2' at 15 to 16 s"),
        ((9, 12), " ", "Type an answer"),
    ],
)
def test_a_bad_window_is_refused_and_nothing_is_written(tmp_path, during, answer, words):
    (path := tmp_path / "day.yaml").write_text(BLOCK)
    with pytest.raises(InputError, match=words):
        labelling(path).mark("day.pot", during, [answer])
    assert path.read_text() == BLOCK


def test_a_review_keeps_a_runs_windows_and_their_overrides(tmp_path):
    run = run_text(tmp_path, STEPS, polled({10: "Lots of steam now."}), poll=1)
    override(run.folder, TrialKey("day.boil", "baseline", 1, 1), "correct", "It means the same.", of_repair=False)
    steps = labelling(run.folder)
    label(steps, "keys", "answer", "car")
    assert (scored(steps), steps.shown("day.boil")["replies"][0]["outcome"]) == ((1, 0, 0), "pass")
    label(steps, "boil", "answer", "bubbles")
    assert scored(steps) == (0, 1, 1)
    assert (accept(steps, "boil"), scored(steps)) == (["pass"], (1, 0, 0))


def test_a_window_is_scored_anew_when_its_twin_goes(tmp_path):
    twins = [STEPS[0], STEPS[1], {"id": "again", "during": [13, 14.5], "expect": STEPS[1]["expect"]}, STEPS[2]]
    steps = labelling(run_text(tmp_path, twins, polled({10: BOILING, 14: BOILING}), poll=1).folder)
    assert scored(steps) == (2, 0, 0)
    label(steps, "boil", "delete")
    assert scored(steps) == (0, 1, 2)
