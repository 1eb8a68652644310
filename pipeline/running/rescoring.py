"""Scoring a stored run against a conversation's new expectations, with no call to its model."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.errors import InputError
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.grading.grader import Grader, Transcript
from wearbench.pipeline.grading.windows import Span, window_exchange
from wearbench.pipeline.running.loading import load_judge_for
from wearbench.pipeline.running.planning import new_plan
from wearbench.pipeline.running.progress import Progress, no_progress
from wearbench.pipeline.running.refusals import check_judge
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.relabelling import NOT_JUDGED, Relabelled, relabelled, same_conversations, with_steps
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage import store
from wearbench.pipeline.runs.storage.scrubbing import scrub
from wearbench.pipeline.runs.storage.store import open_run
from wearbench.pipeline.runs.storage.writer import RunWriter, add_to_run
from wearbench.pipeline.runs.watching import Watched
from wearbench.pipeline.runs.wording import some_of
from wearbench.replay.align.forgetting import forget
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


def rescore(
    run: Run,
    scenarios: ScenarioSet,
    config: RunConfig | None = None,
    progress: Progress = no_progress,
    own_tools: Collection[str] = (),
) -> Run:
    """Bring a stored run under these scenarios, and judge the replies whose expectations are new.

    The run's own judge does that, with the server and the key that `config` gives a judge. If `config` names
    another judge, the replies are left for that one. Every plan that the model was asked under stays in the folder.
    """
    config = config or RunConfig()
    if not scenarios.task.is_stepwise:
        raise InputError(
            f"{run.folder}: holds its own scenarios, and only a conversation's expectations can be changed afterwards. "
            "Leave out --scenarios."
        )
    if scenarios.invalid:
        raise InputError("\n".join(entry.problem for entry in scenarios.invalid))
    scripts = same_conversations(with_steps(run), scenarios.scenarios)
    relabelled(run, list(scripts.values()))  # Nothing is erased for the script of other media.
    with add_to_run(run) as writer:
        if scrub(run.folder, scripts):
            forget_media(scenarios, [run])
            writer.reload()
        run = open_run(run.folder)
        result, watched = relabelled(run, list(scripts.values()), own_tools), _renamed_watches(run, scripts)
        result.trials.extend(window_trials(run, scripts))
        _store(run, result, watched, scenarios, writer)
        stored = open_run(run.folder)
        todo = [trial for trial in stored.trials if trial.outcome == "unscored" and trial.has_every_reply]
        if todo and config.models.judge in (None, run.manifest.judge.name):
            _judge(stored, todo, writer, config, progress)
    return open_run(run.folder)


def _renamed_watches(run: Run, scripts: Mapping[str, Scenario]) -> list[Slot]:
    """Store the run's watches under their conversations' new ids, and return their slots."""

    def renamed(slot: Slot) -> Slot:
        return (
            slot.model_copy(update={"scenario_id": scripts[slot.scenario_id].id})
            if slot.scenario_id in scripts
            else slot
        )

    if any(renamed(one.slot) != one.slot for one in run.watched):
        watches = store.stored_watches(run.folder)
        store.rewrite(
            run.folder / store.WATCHES, (one.model_copy(update={"slot": renamed(one.slot)}) for one in watches)
        )
    return [renamed(one.slot) for one in run.watched if one.slot.scenario_id in scripts]


def window_trials(run: Run, scripts: Mapping[str, Scenario]) -> Iterator[Trial]:
    """A trial for each window as it is now written, which still lacks its verdict."""
    for watched in (one for one in run.watched if one.slot.scenario_id in scripts):
        script, old = scripts[watched.slot.scenario_id], run.trials_of(watched)
        lines = [span for trial in old if (span := _line_span(trial, run))]
        spans = {unit.id: (unit, span) for unit in script.windows if (span := _window_span(unit, watched, run))}
        for unit in script.windows:
            slot = watched.slot.model_copy(update={"scenario_id": unit.id, "scenario_digest": unit.digest})
            if unit.id in spans:
                exchange, fault = window_exchange(unit, spans, lines, watched)
                yield Trial(slot=slot, outcome="unscored", cause=fault or NOT_JUDGED, exchanges=(exchange,))
            else:
                yield Trial(
                    slot=slot, outcome="unscored", cause="Its take was simulated without it. Simulate it again."
                )


def _line_span(trial: Trial, run: Run) -> Span | None:
    unit, heard = run.scenarios[trial.slot.scenario_id], [turn for one in trial.exchanges for turn in one.heard]
    is_moved = any(watched.has_own_clock for watched in run.watched)
    written = None if is_moved or unit.window_s else unit.questions[0].span_s
    return written or ((heard[0].start_s, heard[-1].end_s) if heard else None)


def _window_span(unit: Scenario, watched: Watched, run: Run) -> Span | None:
    if not watched.has_own_clock:
        return unit.window_s
    same = (one for one in run.trials_of(watched) if run.scenarios[one.slot.scenario_id].window_s == unit.window_s)
    return next(
        ((one.window.start_s, one.window.end_s) for trial in same for one in trial.exchanges if one.window), None
    )


def _store(run: Run, result: Relabelled, watched: Sequence[Slot], scenarios: ScenarioSet, writer: RunWriter) -> None:
    units, added = {unit.id: unit for unit in scenarios.units}, defaultdict(list)
    for one in run.added:
        added[one.slot.inputs].append(one)
    for trial in result.trials:
        # Which remarks a window holds turns on the steps around it too.
        if (stored := writer.trials.get(trial.slot.inputs)) and trial.window in (None, stored.window):
            continue
        # An override is stored apart from its trial, and goes with it for as long as its checks do.
        first = [one.model_copy(update={"verdict": one.first_verdict or one.verdict}) for one in trial.exchanges]
        writer.add(
            concluded(trial.model_copy(update={"exchanges": tuple(first)}), units[trial.slot.scenario_id], trial.cause)
        )
        if any(one.verdict for one in trial.exchanges):
            for one in added[result.sources[trial.slot].slot.inputs]:
                writer.add_verdict(one.model_copy(update={"slot": trial.slot, "turn": trial.exchanges[0].turn}))
    slots = [trial.slot for trial in result.trials]
    places = {name: place for place, name in enumerate(units)}
    plan = new_plan(scenarios, scenarios.scenarios, sorted(slots, key=lambda slot: places[slot.scenario_id]), watched)
    writer.replace_plan(
        plan.model_copy(update={"setting_name": run.setting_name, "is_rescored": True}), keeps_warnings=True
    )
    _drop_last_rescoring(run.folder, result)
    if left_over := list(dict.fromkeys(trial.slot.scenario_id for trial in result.left_over)):
        log.warning(
            "%s: %s has no step for %s, which no longer count. Later replies were made with them in the history.",
            *(run.folder, scenarios.name, some_of(left_over)),
            extra=NOT_FOR_THE_RUN,
        )


def _drop_last_rescoring(folder: Path, result: Relabelled) -> None:
    """Erase the plan and the copied trials that this one supersedes, so that a long review does not bloat a run."""
    *earlier, plan = store.stored_plans(folder)
    # A trial that is left over can be found by a later erasure only through its plan.
    if not (earlier and earlier[-1].is_rescored and earlier[-1].units.keys() <= plan.units.keys()):
        return
    plans = [*earlier[:-1], plan]
    planned = {slot.inputs for one in plans for slot in one.slots}
    copies = {trial.slot.inputs for trial in result.sources.values()} - planned
    if copies:
        store.rewrite(
            folder / store.TRIALS, (one for one in store.stored_trials(folder) if one.slot.inputs not in copies)
        )
    store.rewrite(folder / store.PLANS, plans)


def _judge(run: Run, trials: list[Trial], writer: RunWriter, config: RunConfig, progress: Progress) -> None:
    name, units = run.manifest.judge.name, [run.scenarios[trial.slot.scenario_id] for trial in trials]
    check_judge(name, units)
    with closing(load_judge_for(name, config, units[0].task)) as judge:
        if judge.info.differences(run.manifest.judge):
            if config.models.judge:
                return
            raise InputError(
                f"{run.folder}: was judged by another version of {name}, and a score cannot mix the two. "
                f"Add --judge {name}, which judges every reply again."
            )
        grader = Grader(judge, run.manifest.timing, run.read_frame)
        with progress(f"judging with {name}", len(trials)) as advance:
            for trial, unit in zip(trials, units, strict=True):
                writer.add(grader.grade(Transcript.of(_with_a_frame_to_judge(trial, unit, run)), unit))
                advance()


def _with_a_frame_to_judge(trial: Trial, unit: Scenario, run: Run) -> Trial:
    """A new rubric's judge is shown the model's own frame, where that is as it was recorded."""
    degradation, (exchange,) = run.manifest.degradation, trial.exchanges
    is_original = exchange.frames and not (degradation and degradation.changes_frames)
    if exchange.judges_frame or not (unit.steps_with_frames_for_the_judge and is_original):
        return trial
    framed = exchange.model_copy(update={"judges_frame": exchange.frames[-1].file})
    return trial.model_copy(update={"exchanges": (framed,)})


def forget_media(scenarios: ScenarioSet, runs: Sequence[Run]) -> None:
    """Erase the cached turns of the scenarios' and the runs' media, which hold the private lines too."""
    named = {Path(trial.slot.media.name) for run in runs for trial in run.trials if trial.slot.media}
    named |= {scenarios.folder / media for one in scenarios.scenarios if (media := one.own_media())}
    files = [file for path in named for file in ([path] if path.is_file() else path.glob("**/*.wav"))]
    forget(files)
    for run in (one for one in runs if one.manifest.capture and not files):
        log.warning(
            "The media of %s were not found, so the cache may still hold their speech. Run `wearbench forget` on them.",
            run.folder,
            extra=NOT_FOR_THE_RUN,
        )
