"""What a command says first, and what it says to do next."""

import shlex

from tests.support.conversations import answering, asks, run_text
from wearbench.pipeline.running.progress import no_progress, watching_trials
from wearbench.pipeline.runs.records import Exchange
from wearbench.pipeline.scores.diagnosis.causes import CAUSES
from wearbench.terminal.advice import TO_TRY

STEPS = [asks(name, "red") for name in ("wall", "door", "roof", "shed", "gate", "barn", "well")]


def test_a_score_leads_with_the_finding_and_ends_with_a_command_that_works(cli, tmp_path):
    run = run_text(tmp_path, STEPS, answering(wall="Red.", well=ValueError("down")), label="main")
    printed = cli("score", run.folder, "--price", "1,2").out
    first, *_, last = printed.splitlines()
    assert first.startswith("main scores 16.7% (steps passed; 95% interval ")
    assert first.endswith("with 6 steps scored and 1 unscored. That is on text only, by the local judge.")
    assert all(words in printed for words in ("floor: one fixed answer", "Failed (5)", "Also day.gate, day.barn."))
    assert last.endswith("--price 1,2")
    assert cli(*shlex.split(last.partition(": wearbench ")[2])).status == 0

    found, page = cli("score", run.folder, "--json").json, (run.folder / "report.html").read_text(encoding="utf-8")
    for method in (found["source"]["judge"]["agreement"], found["interval_scope"], "truthfulness"):
        assert (method in printed, method in page) == (False, True)


def test_every_known_cause_has_something_to_try():
    assert TO_TRY.keys() == CAUSES.keys() - {"other"}


def test_lines_that_were_lost_in_one_way_make_one_warning(tmp_path, caplog):
    trials = run_text(tmp_path, STEPS, answering()).trials
    caplog.clear()
    with watching_trials(no_progress, "replay", len(trials)) as on_trial:
        for place, trial in enumerate(trials):
            lost = Exchange(turn=1, script="", miss=f"Lost {place}.", miss_cause="unanswered" if place else "cut_off")
            on_trial(trial.model_copy(update={"exchanges": (lost,), "cause": lost.miss}))
    assert caplog.messages == [
        "day.wall: Lost 0.",
        "day.door: Lost 1. Likewise day.roof, day.shed, day.gate and 2 more.",
    ]
