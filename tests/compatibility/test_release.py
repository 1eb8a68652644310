"""The two promises, held against what release 0.1.0 (commit d4c9757) offered, wrote and printed."""

import json
import re
import shutil

import pytest

from tests.compatibility import surface
from tests.helpers import FIXTURES
from tests.pipeline.services import http_service
from wearbench import open_run

RELEASE = FIXTURES / "release-0.1.0"
PINNED = json.loads((RELEASE / "pinned.json").read_text())
RUNS = ["text", "media", "other-text", "other-media", "voice", "hosted", "session/run"]
STAND_INS = ["--model", "py:assistant.py:reply", "--judge", "py:assistant.py:judge"]
# Sentences may be reworded, and a machine has its own devices. All other values must stay as they were.
FREE_VALUES = re.compile(r"/(warnings|cameras|microphones|loudspeakers|profiles)\b.*")
# The release counted a trial that an override had turned into a pass as a failed repair. It also counted the word
# errors of whichever repairs were asked, which gave `media` and `other-media` two rates for the same audio.
CORRECTED = {
    "score text": {"/repair/named": None},
    "score session/run": {"/word_error_rate": 0},
    "compare": {"/runs/text/repair/named": None, "/runs/media/word_error_rate": 0},
}
# A flag that the release required has become optional, which no old command notices.
PINNED["flags"]["replay --scenarios"][0] = "None"


@pytest.fixture
def release(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "release"))


@pytest.mark.parametrize(
    ("part", "today"), [("python", surface.python_api), ("flags", surface.flags), ("digests", surface.digests)]
)
def test_every_public_name_argument_flag_and_digest_is_as_it_was(part, today):
    found = today()
    assert {name: found.get(name) for name in PINNED[part]} == PINNED[part]


@pytest.mark.parametrize(("part", "today"), [("python", surface.python_api), ("flags", surface.flags)])
def test_nothing_new_is_required_of_an_old_call(part, today):
    def owner(name):
        return re.split(r"[( ]", name)[0]

    old_calls = set(map(owner, PINNED[part]))
    added = {name: facts for name, facts in today().items() if name not in PINNED[part] and owner(name) in old_calls}
    assert [name for name, facts in added.items() if "required" in facts] == []


@pytest.mark.parametrize("command", surface.COMMANDS)
def test_a_command_prints_every_key_and_figure_that_it_did(release, cli, command):
    printed = cli(*command.split(), "--json").json
    was, now = surface.leaves(PINNED["printed"][command]), surface.leaves(printed)
    assert {FREE_VALUES.sub(r"/\1", path) for path in was} <= {FREE_VALUES.sub(r"/\1", path) for path in now}
    fixed = {path: value for path, value in was.items() if not FREE_VALUES.search(path) and value not in ({}, [])}
    fixed |= next((values for start, values in CORRECTED.items() if command.startswith(start)), {})
    assert {path: now[path] for path in fixed} == pytest.approx(fixed)


@pytest.mark.parametrize("name", RUNS)
def test_a_stored_run_opens_whole(name):
    run = open_run(RELEASE / name)
    rows = map(json.loads, (RELEASE / name / "trials.jsonl").read_text().splitlines())
    stored = {row["slot"]["scenario_id"]: row for row in rows}
    opened = {trial.slot.scenario_id: trial.model_dump(mode="json", exclude_unset=True) for trial in run.trials}
    for added in run.added:
        if added.judge.name == "override":
            assert opened.pop(added.slot.scenario_id)["outcome"] != stored.pop(added.slot.scenario_id)["outcome"]
    assert opened == stored
    assert run.manifest.model_dump(mode="json", exclude_unset=True) == json.loads(
        (RELEASE / name / "manifest.json").read_text()
    )


def test_a_stored_run_of_a_hosted_model_resumes(release, cli):
    with http_service() as service:
        hosted = ["--model", "openai:ok", "--base-url", service.url, "--judge", "py:assistant.py:judge"]
        result = cli("run", "scenarios.yaml", *hosted, "--out", "hosted", "--json")
    assert result.json["scored"] == 2
    assert len(service.requests) == 2


@pytest.mark.real
def test_a_stored_recording_gives_the_same_turns_and_its_replay_resumes(release, cli):
    was, now = PINNED["printed"]["turns session/recording"], cli("turns", "session/recording", "--json").json_lines[0]
    assert {key: now[key] for key in was} == was
    resumed = cli("replay", "session/recording", "--scenarios", "scenarios.yaml", *STAND_INS, "--out", "media")
    assert resumed.status == 0
    assert "Trials to run: 0." in resumed.err
