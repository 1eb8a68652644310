"""Judging a finished run again, by another judge or by a person."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from wearbench.errors import InputError, WearbenchError, did_you_mean
from wearbench.pipeline.config.mode import BASELINE
from wearbench.pipeline.config.model_options import ModelSpec
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.grading.grader import Grader
from wearbench.pipeline.judges.base import Judge, JudgeError, Verdict
from wearbench.pipeline.running.loading import load_judge_for
from wearbench.pipeline.running.progress import Progress, log_problems
from wearbench.pipeline.running.refusals import check_judge
from wearbench.pipeline.runs.plan import TrialKey
from wearbench.pipeline.runs.records import AddedVerdict
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.store import open_run
from wearbench.pipeline.runs.storage.writer import add_to_run
from wearbench.pipeline.runs.verdicts import as_judged_by, as_override, unjudged
from wearbench.scenarios.kinds import task_of
from wearbench.scenarios.task import Task

_MAX_FAILURES_NAMED = 10


def rejudge(run: Run, judge: ModelSpec, config: RunConfig, progress: Progress) -> Run:
    """Add this judge's verdicts to those that are stored, and return the run under them."""
    if run.is_imported and not all(scenario.key_words for scenario in run.scenarios.values() if scenario.score_class):
        raise InputError(f"{run.folder}: a transcript file holds no keys to judge by. Pass its set to --scenarios.")
    check_judge(judge, run.scenarios.values())
    gets_frames = any(exchange.judges_frame for trial in run.trials for exchange in trial.exchanges)
    with closing(load_judge_for(judge, config, task_of(run.scenarios.values()), gets_frames)) as loaded:
        return as_judged_by(_add_verdicts(run, loaded, progress), loaded.info.name)


@contextmanager
def second_opinion(
    config: RunConfig, task: Task, progress: Progress, gets_frames: bool = False
) -> Iterator[Callable[[Run], Run]]:
    """A function that adds any second judge's verdicts to a run. The judge is loaded now, so a fault shows early."""
    if config.trials.second_judge is None:
        yield lambda run: run
        return
    with closing(load_judge_for(config.trials.second_judge, config, task, gets_frames)) as judge:
        yield lambda run: _add_verdicts(run, judge, progress)


def _add_verdicts(run: Run, judge: Judge[Any], progress: Progress) -> Run:
    """The run with this judge's verdicts. They are stored as they come, but a transcript file is never written to."""
    added, failures = list(run.added), []
    with ExitStack() as stack:
        advance = stack.enter_context(progress(f"judging with {judge.info.name}", len(unjudged(run, judge.info))))
        writer = None if run.is_imported else stack.enter_context(add_to_run(run))
        for result in judge_again(run, judge):
            if isinstance(result, Exception):
                failures.append(str(result))
            else:
                added.append(result)
                if writer:
                    writer.add_verdict(result)
            advance()
    log_problems(failures[:_MAX_FAILURES_NAMED])
    if failures and not any(one.judge == judge.info for one in added):
        raise WearbenchError(f"{judge.info.name} gave no verdict at all. The run is as it was.")
    # The judge that was asked for goes last, which makes it the one that kappa is given for.
    return replace(run, added=tuple(sorted(added, key=lambda one: one.judge == judge.info)))


def judge_again(run: Run, judge: Judge[Any]) -> Iterator[AddedVerdict | JudgeError]:
    """Judge each reply that this judge has no verdict on, and yield the result."""
    grader = Grader(judge, run.manifest.timing, run.read_frame)
    for trial, exchange in unjudged(run, judge.info):
        try:
            verdict = grader.verdict(run.scenarios[trial.slot.scenario_id], exchange, trial.slot)
        except JudgeError as error:
            yield JudgeError(f"{trial.slot.scenario_id}: {error}")
            continue
        assert verdict
        yield AddedVerdict(slot=trial.slot, turn=exchange.turn, judge=judge.info, verdict=verdict)


def override(folder: Path, key: TrialKey, label: Any, reason: str, of_repair: bool) -> None:
    """Store a person's label for one reply."""
    run = open_run(folder)
    key = key._replace(condition=run.condition) if key.condition == BASELINE else key
    trial = next((one for one in run.trials if one.slot.key == key), None)
    if (unit := run.scenarios.get(key.scenario_id)) is None:
        inside = [name for name, one in run.scenarios.items() if one.script_id == key.scenario_id]
        hint = f" Name a part of it, such as '{inside[0]}'." if inside else did_you_mean(key.scenario_id, run.scenarios)
        raise InputError(f"{folder}: has no such trial of '{key.scenario_id}'.{hint}")
    if run.is_imported or trial is None:
        raise InputError(f"{folder}: has no such trial of '{key.scenario_id}'. Check --condition, --take and --trial.")
    if not unit.checks:
        raise InputError(f"{unit.id}: has no 'expect', so it is not scored and takes no label. Add one, and run again.")
    if label not in (labels := unit.verdict_labels):
        raise InputError(f"{unit.id}: cannot have the label '{label}'. Choose from {', '.join(labels)}.")
    exchange = trial.repair_exchange if of_repair else trial.exchange(unit.judged_turn)
    if exchange is None or exchange.reply is None:
        raise InputError(f"{key.scenario_id}: has no reply to its {'repair' if of_repair else 'question'} to label.")
    with add_to_run(run) as writer:
        writer.add_verdict(as_override(trial.slot, exchange.turn, Verdict(label=label, reason=reason)))
