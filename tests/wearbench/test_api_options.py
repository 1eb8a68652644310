"""The public API's keywords, its callables and its silence."""

import inspect
import json
import subprocess
import sys
from contextlib import contextmanager

import pytest
import typer

import wearbench
from tests.support.helpers import ROOT
from tests.support.stand_ins import STAND_IN_JUDGE, STAND_IN_MODEL
from tests.support.stand_ins.instant import judge
from wearbench.cli.app import app


def cat(messages):
    return "A cat."


class Counter:
    """Says how many requests it remembers."""

    def __init__(self):
        self.asked = []

    def __call__(self, messages):
        self.asked.append(messages)
        return f"Request {len(self.asked)}."


@pytest.mark.parametrize(
    ("command", "function"),
    [("run", "run_scenarios"), ("replay", "run_replay"), ("live", "run_live"), ("sweep", "run_sweep")],
)
def test_every_option_of_a_command_is_a_keyword(command, function):
    options = {one.name for one in typer.main.get_command(app).commands[command].params} - {"as_json"}
    assert options == set(inspect.signature(getattr(wearbench, function)).parameters) - {"progress"}


def test_keywords_flags_and_a_file_make_the_same_run(tmp_path, cli):
    options = {"model": STAND_IN_MODEL, "judge": STAND_IN_JUDGE, "limit": 2, "trials": 2, "repair": "deictic"}
    (tmp_path / "options.yaml").write_text(json.dumps({**options, "limit": 9, "no-warm-up": True}))
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    cli("run", "starter", "--out", tmp_path / "flags", "--no-warm-up", *flags)
    runs = [
        wearbench.open_run(tmp_path / "flags"),
        wearbench.run_scenarios("starter", tmp_path / "keywords", warm_up=False, **options),
        wearbench.run_scenarios("starter", tmp_path / "file", config=tmp_path / "options.yaml", limit=2),
    ]
    made = [(run.manifest.repair, run.manifest.tuning, [trial.slot for trial in run.trials]) for run in runs]
    assert len(runs[0].trials) == 4
    assert made == [made[0]] * 3


@pytest.mark.parametrize("model", [Counter, Counter()], ids=["class", "object"])
def test_an_object_starts_each_trial_as_it_was_given(model, tmp_path):
    run = wearbench.run_scenarios("starter", tmp_path, model=model, judge=judge, limit=3)
    assert [trial.exchanges[0].reply for trial in run.trials] == ["Request 1."] * 3


def test_a_run_is_judged_again_by_a_function(tmp_path):
    run = wearbench.run_scenarios("starter", tmp_path, model=cat, judge=judge, limit=4)
    again = wearbench.rejudge(run, judge=lambda _: '{"label": "neither", "reason": "Strict."}')
    assert "pass" in {trial.outcome for trial in run.trials}
    assert {trial.outcome for trial in again.trials} == {"fail"}
    assert wearbench.open_run(tmp_path).trials == run.trials


def test_an_observer_is_told_of_each_stage_and_trial(tmp_path):
    seen = []

    @contextmanager
    def observer(stage, size):
        seen.append((stage, size))
        yield lambda: seen.append("done")

    wearbench.run_scenarios("starter", tmp_path, model=cat, judge=judge, limit=2, progress=observer)
    assert seen == [("text proxy", 2), "done", "done"]


@pytest.mark.parametrize("progress", [False, True])
def test_nothing_is_printed_unless_asked_for(progress, tmp_path):
    call = f"wearbench.run_scenarios('starter', r'{tmp_path}', model=lambda _: 1 / 0, judge=repr, progress={progress})"
    done = subprocess.run([sys.executable, "-c", f"import wearbench; {call}"], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stdout) == (0, "")
    assert "ZeroDivisionError" in done.stderr if progress else done.stderr == ""


def test_a_sweep_gives_its_runs(tmp_path):
    grid = {"scenarios": "starter", "models": [STAND_IN_MODEL], "modes": ["script+text", "script+none"]}
    (tmp_path / "grid.yaml").write_text(json.dumps({**grid, "judge": STAND_IN_JUDGE, "limit": 5}))
    runs = wearbench.run_sweep(tmp_path / "grid.yaml", tmp_path / "out", limit=2, workers=1)
    assert [(run.manifest.scene, len(run.trials), run.is_finished) for run in runs] == [
        ("text", 2, True),
        ("none", 2, True),
    ]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [({"trials": 0}, "trials cannot be 0"), ({"temperature": "warm"}, "temperature"), ({"model": 3}, "model")],
)
def test_a_bad_value_is_refused_before_anything_is_made(keywords, message, tmp_path):
    with pytest.raises(wearbench.InputError, match=message):
        wearbench.run_scenarios("starter", tmp_path / "run", **keywords)
    assert not (tmp_path / "run").exists()
