"""Labelling a conversation's steps: what is written, what is kept, and what the runs then hold."""

import json
import shutil
import time
from contextlib import suppress

import pytest
import yaml

import wearbench
from tests.support.conversations import TIMER, answering, asks, outcomes, write
from wearbench import InputError, open_run
from wearbench.pipeline.grading.accepting import expectation_of
from wearbench.pipeline.grading.checks import SILENCE, Evidence, apply_checks
from wearbench.pipeline.judges.matching import OfflineMatch
from wearbench.pipeline.review.errors import ChangedMeanwhileError
from wearbench.pipeline.review.opening import open_for_review, steps_to_label
from wearbench.pipeline.runs.storage.store import stored_plans, stored_trials
from wearbench.pipeline.runs.storage.writer import write_run
from wearbench.scenarios.forms.expect import Expect
from wearbench.scenarios.steps import Step


def call(name, **arguments):
    return json.dumps({"name": name, "arguments": arguments})


def labelling(*paths):
    return steps_to_label(*open_for_review(list(map(str, paths))))


def label(steps, name, kind, *texts):
    steps.label(f"day.{name}", steps.shown(f"day.{name}")["version"], kind, texts)


def accept(steps, name, index=0):
    shown = steps.shown(f"day.{name}")
    steps.accept(shown["id"], shown["version"], index, shown["replies"][index]["expectation"])
    return [reply["outcome"] for reply in steps.shown(shown["id"])["replies"]]


def run_of(path, out, **replies):
    return wearbench.run_scenarios(path, out=path.parent / out, model=answering(**replies))


@pytest.mark.parametrize(
    ("question", "reply", "answer", "reworded", "other"),
    [
        ("What colour are these doors?", "The doors are white.", "white", "They're painted white.", "They are green."),
        ("What does that sign say?", 'It says "Courtyard Café".', "Courtyard Café", "courtyard cafe", "It says Exit."),
        ("What word is on this screen?", "The word on the screen is Physics.", "Physics", "Physics", "Biology"),
        ("Where am I right now?", "You appear to be in a long corridor.", "corridor", "A corridor.", "A kitchen."),
        ("What is on it?", "A small water bottle stands on it.", "water bottle", "A water bottle.", "A red mug."),
        ("How many stools are there?", "I can see three stools here.", "three", "3.", "There are four stools."),
        ("How long is left?", "You have 3 minutes left.", "3 minutes", "Three minutes.", "3 seconds."),
        ("How much did this cost?", "It was $4.50, I think.", "$4.50", "4.50 dollars", "$5.40"),
        ("What was the cafe?", "It was the Courtyard Café.", "Courtyard Café", "Courtyard cafe.", "Courtyard Bar."),
        (
            "What is this?",
            "The object is a pair of scissors.",
            "scissors",
            "Scissors.",
            "The object is a pen.",
        ),
        ("Who is that?", "That's Dr. Jane Smith.", "Dr. Jane Smith", "It is Dr Jane Smith.", "That's Dr. Bob Lee."),
        ("Set 4 minutes.", "It is set for 4 minutes.", "4 minutes", "Four minutes, from now.", "Set for 40 minutes."),
        ("Is the door open?", "No, the door is shut.", "no", "No.", "Yes, it is."),
        ("Is it raining or sunny?", "It looks sunny.", "sunny", "Sunny today.", "It is raining."),
        ("What did that cost?", "I can't tell from here.", None, "Sorry, I don't know.", "It cost $3."),
        ("Tell me when it boils.", "Sure, I'll keep an eye out.", None, "Sure thing.", "[Mute]"),
        ("Coming to lunch?", SILENCE, None, "[Mute]", "Yes."),
        ("Set a timer.", f"Done! {call('set', at={'m': [4]})}", None, "set(at={'m': [4]})", call("set", at={"m": [5]})),
    ],
)
def test_an_accepted_reply_lets_a_rewording_pass_and_no_other_answer(question, reply, answer, reworded, other):
    found = expectation_of(Evidence(Step(1, script=question), reply))
    step = Step(1, script=question, checks=Expect.model_validate(found).checks())
    labels = [apply_checks(Evidence(step, one), OfflineMatch(True)).label for one in (reply, reworded, other)]
    assert found.get("answer") == (answer and [answer])
    assert [label == "correct" for label in labels] == [True, True, False]


def test_a_marked_step_comes_first_and_its_quote_goes_once_an_earlier_step_is_private(tmp_path):
    path = write(tmp_path, asks("code"), asks("again", notes="Marked wrong: “Is it swordfish?”"))
    run = run_of(path, "run")
    steps = labelling(run.folder)
    assert [*steps.wanting()] == ["day.again", "day.code"]
    label(steps, "code", "private")
    assert steps.shown("day.again")["notes"] == "Marked wrong."
    assert not any(b"swordfish" in file.read_bytes() for file in run.folder.rglob("*") if file.is_file())


BLOCK = """\
# Tuesday, at the café.
scenarios:
  - id: day   # the first
    steps:
      # By the door.
      - say: What about door?  # heard twice
        "id": door
        expect:
          answer:
          - red  # surely
          max_words: 9  # short
        tags:
          written_by: some-model

      - {id: wall, 'say': "What about wall?", tags: {skill: colour, written_by: m}}  # flow
      - say: |
          My code is swordfish.
        id: code
        scene: A swordfish.  # swordfish
        at: [1, 2]
"""
LABELLED = """\
# Tuesday, at the café.
scenarios:
  - id: day   # the first
    steps:
      # By the door.
      - say: What about door?  # heard twice
        "id": door
        expect:
          answer:
          - red  # surely
          - 'no'
          max_words: 9  # short

      - {id: wall, 'say': 'What, about: wall?', tags: {skill: colour}, speaker: bystander, expect: {silent: true}}  # flow
      - id: code
        at: [1, 2]
        private: true
"""  # noqa: E501


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("cp1252", "\r\n"), ("utf-16", "\r\n")])
def test_labels_keep_a_files_layout_and_an_undo_restores_its_bytes(tmp_path, encoding, newline):
    (path := tmp_path / "day.yaml").write_bytes(original := BLOCK.replace("\n", newline).encode(encoding))
    steps = labelling(path)
    presses = [
        ("door", "answer", "red", "no"),
        ("wall", "say", "What, about: wall?"),
        ("wall", "bystander"),
        ("wall", "silent"),
    ]
    for press in [*presses, ("door", "answer", "赤 #1"), ("door", "silent"), ("code", "abstain")]:
        label(steps, *press)
    for name in ("code", "door", "door", "wall", "wall", "wall", "door"):
        label(steps, name, "undo")
    assert path.read_bytes() == original

    for press in [*presses, ("code", "private")]:
        label(steps, *press)
    assert path.read_bytes() == LABELLED.replace("\n", newline).encode(encoding)
    assert steps.wanting() == {"day.door": False, "day.wall": False}
    assert not steps.shown("day.wall")["can_undo"]
    assert [one.name for one in tmp_path.glob("*day*")] == ["day.yaml"]


@pytest.mark.parametrize("form", ["day.json", "day.jsonl", "day.yaml"])
@pytest.mark.parametrize("tools", [[], [TIMER]], ids=["none offered", "one offered"])
def test_an_accepted_call_adds_its_tool_and_every_build_keeps_its_replies(tmp_path, form, tools):
    fields = {"id": "day", "notes": "😀", "steps": [asks("tea"), asks("lamp"), asks("door")]}
    fields |= {"tools": tools} if tools else {}
    dumped = {"day.json": json.dumps(fields, indent="\t"), "day.jsonl": json.dumps(fields)}
    (path := tmp_path / form).write_text(dumped.get(form) or yaml.safe_dump([fields]))
    first = run_of(path, "a", tea=call("set_timer", minutes=4), lamp=call("light", on=True), door="It is red.")
    later = run_of(path, "b", tea=call("set_timer", minutes=40), door=f"Red. {call('unlock')}")
    steps, original = labelling(first.folder, later.folder), path.read_bytes()

    accept(steps, "tea", 1)
    steps.settled_runs()
    label(steps, "tea", "undo")
    assert path.read_bytes() == original
    for name in ("tea", "lamp", "door"):
        assert accept(steps, name) == ["pass", "fail"]
        steps.settled_runs()
    assert [set(outcomes(open_run(run.folder)).values()) for run in (first, later)] == [{"pass"}, {"fail"}]


def test_a_tool_that_a_build_was_not_offered_and_never_called_voids_its_replies(tmp_path, cli):
    run = run_of(write(tmp_path, asks("door", "red"), tools=[TIMER]), "a", door="Red.")
    path = write(tmp_path, asks("door", "red"), tools=[TIMER, {"name": "unlock"}])
    with labelling(run.folder).scoring():
        pass
    assert outcomes(open_run(run.folder)) == {"door": "pass"}  # Looking at it takes nothing away.
    cli("score", run.folder, "--scenarios", path)
    assert outcomes(open_run(run.folder)) == {"door": "unscored"}


def test_a_reply_that_would_fail_its_own_label_is_refused(tmp_path):
    path = write(tmp_path, asks("door"), expect_always={"max_words": 2})
    steps, original = labelling(run_of(path, "a", door="That door is red.").folder), path.read_bytes()
    with pytest.raises(InputError, match="It has 4 words, of at most 2"):
        accept(steps, "door")
    assert path.read_bytes() == original


def test_no_label_replaces_anothers_in_silence_and_a_deleted_step_gets_a_message(tmp_path):
    path = write(tmp_path, asks("door"), asks("wall"), asks("roof"))
    ours, theirs = labelling(path), labelling(path)
    seen = {name: ours.shown(f"day.{name}")["version"] for name in ("door", "wall", "roof")}
    label(theirs, "door", "answer", "red")
    with pytest.raises(ChangedMeanwhileError, match="Someone else has changed") as raised:
        ours.label("day.door", seen["door"], "abstain")
    assert raised.value.current["answers"] == ("red",)

    path.write_text(edited := path.read_text().replace('"id": "roof"', '"id": "attic"'))
    with pytest.raises(ChangedMeanwhileError, match=r"'day\.roof' has been deleted"):
        ours.label("day.roof", seen["roof"], "abstain")
    path.write_text(edited[:-1])
    with pytest.raises(InputError, match="is not JSON"):
        ours.label("day.wall", seen["wall"], "abstain")
    path.write_text(edited)
    ours.label("day.wall", seen["wall"], "abstain")
    written = {step["id"]: step.get("expect") for step in json.loads(path.read_text())["steps"]}
    assert written == {"door": {"answer": ["red"]}, "wall": {"abstain": True}, "attic": None}


def test_a_long_sitting_adds_one_plan_and_the_next_catches_up_after_a_kill(tmp_path):
    names = [f"n{number}x" for number in range(6)]
    run = run_of(write(tmp_path, *map(asks, names)), "a", **dict.fromkeys(names, "Red."))
    steps = labelling(run.folder)
    for name in names[:-1]:
        label(steps, name, "bystander")  # Every later step gets a new digest.
        accept(steps, name)
        steps.settled_runs()
    assert len(stored_plans(run.folder)) == 2
    assert len(stored_trials(run.folder)) <= 3 * len(names)

    label(steps, names[-1], "answer", "blue")
    assert outcomes(open_run(run.folder))[names[-1]] == "answered"
    with labelling(run.folder).scoring():
        assert list(outcomes(open_run(run.folder)).values()) == ["pass"] * 5 + ["fail"]


def test_a_locked_run_loses_no_label_and_is_not_shown_while_it_holds_a_private_step(tmp_path):
    path = write(tmp_path, asks("door"), asks("my swordfish"), asks("wall"))
    run = run_of(path, "a", door="Red.", wall="You said: what about my swordfish?")
    steps = labelling(run.folder)
    with write_run(run.folder, run.manifest):
        accept(steps, "door")
        label(steps, "my swordfish", "private")
        shown = steps.shown("day.wall")
        assert steps.settled_runs() == []
    assert "another process is writing to it. It still holds a private step. Your labels" in shown["problems"][0]
    assert "swordfish" not in str(shown)
    assert outcomes(steps.settled_runs()[0]) == {"door": "pass", "wall": "unscored"}
    assert not steps.builds.problems
    assert not [one for one in run.folder.glob("*.jsonl") if "about my swordfish" in one.read_text()]


def test_a_folder_of_runs_is_opened_and_another_conversations_run_is_left_alone(tmp_path):
    path = write(tmp_path, asks("door"))
    shutil.copytree(run_of(path, "sweep/model/clean").folder, tmp_path / "sweep/model/small")
    other = run_of(write(tmp_path, asks("door"), name="night.json", id="night"), "other")
    steps = labelling(tmp_path / "sweep", other.folder, path)
    assert [build.run.folder.name for build in steps.builds.each] == ["clean", "small"]


def test_runs_are_scored_in_a_pause_as_after_a_closed_tab_and_at_ctrl_c(tmp_path, monkeypatch):
    monkeypatch.setattr("wearbench.pipeline.review.steps.IDLE_S", 0.03)
    run = run_of(write(tmp_path, asks("door"), asks("wall")), "a", door="Red.", wall="Blue.")
    steps, deadline = labelling(run.folder), time.monotonic() + 20
    with suppress(KeyboardInterrupt), steps.scoring():
        accept(steps, "door")
        while outcomes(open_run(run.folder))["door"] != "pass":
            assert time.monotonic() < deadline
            time.sleep(0.02)
        label(steps, "wall", "abstain")
        raise KeyboardInterrupt
    assert outcomes(open_run(run.folder)) == {"door": "pass", "wall": "fail"}
