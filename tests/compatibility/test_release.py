"""The two promises: what the latest release's docs show keeps working, and what any release stored opens whole."""

import json
import shutil

import pytest

from tests.compatibility import sent, surface
from tests.support.helpers import FIXTURES
from wearbench import open_run

FIRST, LATEST = FIXTURES / "release-d4c9757", FIXTURES / "release-74014fe"
PINNED = json.loads((LATEST / "pinned.json").read_text())
RUNS = sorted(path.parent for release in (FIRST, LATEST) for path in release.rglob("manifest.json"))
JUDGE = ["--judge", "py:assistant.py:judge"]
STAND_INS = ["--model", "py:assistant.py:reply", *JUDGE]


@pytest.fixture
def release(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(LATEST, tmp_path / "release"))


@pytest.mark.parametrize(("part", "today"), [("python", surface.python_api), ("scenarios", surface.scenario_ids)])
def test_public_functions_and_built_in_scenarios_keep_their_names(part, today):
    found = today()
    assert {name: found.get(name) for name in PINNED[part]} == PINNED[part]


def test_each_command_keeps_its_documented_flags():
    today = surface.flags()
    assert [(name, flag) for name, own in PINNED["flags"].items() for flag in own if flag not in today[name]] == []


@pytest.mark.parametrize("command", surface.COMMANDS)
def test_a_command_prints_the_figures_that_it_did(release, cli, command):
    was, now = PINNED["figures"][command], surface.leaves(cli(*command.split(), "--json").json)
    assert {path: now[path] for path in was} == pytest.approx(was)


@pytest.mark.parametrize("folder", RUNS, ids=lambda folder: folder.relative_to(FIXTURES).as_posix())
def test_a_stored_run_opens_whole(folder):
    def place(slot):
        return slot["scenario_id"], slot["trial"]

    run = open_run(folder)
    stored = {place(row["slot"]): row for row in map(json.loads, (folder / "trials.jsonl").read_text().splitlines())}
    opened = {place(dict(trial.slot)): trial.model_dump(mode="json", exclude_unset=True) for trial in run.trials}
    for overridden in (place(dict(added.slot)) for added in run.added if added.judge.name == "override"):
        assert opened.pop(overridden)["outcome"] != stored.pop(overridden)["outcome"]
    assert opened == stored
    manifest = json.loads((folder / "manifest.json").read_text())
    assert run.manifest.model_dump(mode="json", exclude_unset=True) == manifest


def test_the_first_releases_runs_keep_their_scores(cli):
    scores = [cli("score", FIRST / name, "--json").json for name in ("text", "session/run", "voice")]
    assert [(one["scored"], one["primary"]["value"]) for one in scores] == [(2, 100), (2, 50), (5, 0)]
    assert cli("compare", FIRST / "text", FIRST / "media", "--json").json["gaps"][0]["value"] == -50


def test_a_recordings_corrections_reach_a_new_text_run(release, cli):
    def scored(*options):
        return cli("run", "walk.yaml", *STAND_INS, *options, "--json").json["primary"]["value"]

    assert scored("--out", "as-written") == 50
    assert scored("--corrections", "session/recording", "--out", "as-corrected") == 100
    assert cli("compare", "as-corrected", "session/run", "--json").json["gaps"][0]["pairs"] == 2


@pytest.mark.real
@pytest.mark.parametrize(
    ("recording", "first_turn"),
    [
        (FIRST / "session", (0.928, 1.76, "Can I go in yet?", [1.0])),
        (LATEST / "session", (0.96, 2.24, "Is this expensive?", [0.0])),
    ],
)
def test_a_stored_recording_gives_the_same_turns(cli, recording, first_turn):
    turn = cli("turns", recording / "recording", "--json").json_lines[0]
    assert (turn["start_s"], turn["end_s"], turn["text"], turn["frames_s"]) == first_turn


@pytest.mark.real
def test_stored_recordings_replay(release, cli):
    walk = cli("replay", "session/recording", "--scenarios", "walk.yaml", *STAND_INS, "--out", "again", "--json").json
    assert (walk["scored"], walk["primary"]["value"]) == (2, 100)
    assert cli("replay", "conversation/recording", *STAND_INS, "--out", "talk").status == 0
    heard = [trial.exchanges[0].transcript for trial in open_run("talk").trials]
    assert heard == ["Is this expensive?", "Can I go in yet?"]


@pytest.mark.parametrize("name", sent.SETS)
def test_a_model_gets_the_same_requests_and_outcomes_on_each_built_in_set(tmp_path, name):
    assert sent.requests_of(name, tmp_path) == json.loads((LATEST / "sent.json").read_text())[name]
