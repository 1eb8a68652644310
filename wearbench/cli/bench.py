"""`run` and `replay`: the commands that make a run."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.cli import options
from wearbench.cli.terminal import complain, progress, warn
from wearbench.pipeline.mode import NAMES, Mode, Scene, Speech
from wearbench.pipeline.models.loading import DEFAULT_MAX_TOKENS, DEFAULT_MODEL, Compute

if TYPE_CHECKING:
    from wearbench.pipeline.runs.bench import Bench
    from wearbench.pipeline.runs.planning import Work
    from wearbench.pipeline.runs.records import Trial
    from wearbench.pipeline.runs.store import Run


def run(
    scenarios: options.Scenarios,
    out: options.RunOut,
    model: options.Model = DEFAULT_MODEL,
    judge: options.Judge = "local",
    speech: options.Speech = Speech.SCRIPT,
    scene: options.Scene = Scene.TEXT,
    repair: options.Repair = options.RepairStyle.NAMED,
    trials: options.Trials = 1,
    subset: options.Subset = None,
    limit: options.Limit = None,
    compute: options.Compute = Compute.CPU,
    max_tokens: options.MaxTokens = DEFAULT_MAX_TOKENS,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Run scenarios as text: the text proxy."""
    from wearbench.cli.loading import load_bench
    from wearbench.pipeline.runs.planning import plan_work
    from wearbench.scenarios.loading import load_scenarios

    work = plan_work(load_scenarios(scenarios).select(subset, limit), Mode(speech, scene), trials=trials)
    complain("\n".join(work.problems))
    _finish(carry_out(load_bench(model, compute, max_tokens, judge, repair), work, out), as_json)


def replay(
    recordings: Annotated[
        list[Path], typer.Argument(help="Recordings, media files named by scenario id, or folders of those.")
    ],
    scenarios: options.ScenariosOption,
    out: options.RunOut,
    device: options.Device = None,
    model: options.Model = DEFAULT_MODEL,
    judge: options.Judge = "local",
    speech: options.Speech = Speech.WHISPER,
    scene: options.Scene = Scene.FRAMES,
    repair: options.Repair = options.RepairStyle.NAMED,
    trials: options.Trials = 1,
    subset: options.Subset = None,
    limit: options.Limit = None,
    compute: options.Compute = Compute.CPU,
    max_tokens: options.MaxTokens = DEFAULT_MAX_TOKENS,
    whisper: options.Whisper = None,
    language: options.Language = None,
    endpoint: options.Endpoint = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Run recorded takes through capture and the bench."""
    from wearbench.cli.loading import load_bench, load_capture
    from wearbench.device.profile import load_profile
    from wearbench.pipeline.runs.planning import plan_work
    from wearbench.replay.performance import Listener
    from wearbench.replay.takes import find_takes
    from wearbench.scenarios.loading import load_scenarios

    whole_set = load_scenarios(scenarios)
    takes = find_takes(recordings, [entry.id for entry in whole_set.entries], load_profile(device) if device else None)
    work = plan_work(whole_set.select(subset, limit), Mode(speech, scene), takes, trials)
    complain("\n".join(work.problems))
    listener = Listener(load_capture(recordings, whisper, language, endpoint)) if work.mode.needs_media else None
    _finish(carry_out(load_bench(model, compute, max_tokens, judge, repair, listener), work, out), as_json)


def carry_out(bench: "Bench", work: "Work", out: Path) -> "Run":
    label = f"{NAMES[work.mode]} ({work.mode})" if work.mode in NAMES else str(work.mode)
    with progress(label, len(work.jobs)) as advance:

        def on_trial(trial: "Trial") -> None:
            if trial.cause:
                (warn if trial.is_finished else complain)(f"{trial.slot.scenario_id}: {trial.cause}")
            advance()

        return bench.run(work, out, on_trial)


def _finish(finished: "Run", as_json: bool) -> None:
    from wearbench.cli.tables import show_score

    show_score(finished, as_json)
    exit_unless_finished(finished)


def exit_unless_finished(*runs: "Run") -> None:
    unfinished = [one for one in runs if not one.is_finished]
    for one in unfinished:
        count = sum(not trial.is_finished for trial in one.trials)
        warn(
            f"{one.folder}: {count} of {len(one.trials)} trials left work unscored. "
            "Once the cause is gone, the command that made the run does only what is missing."
        )
    if unfinished:
        raise typer.Exit(1)
