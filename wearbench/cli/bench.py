"""`run` and `replay`: the commands that make a run."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.cli import options
from wearbench.cli.terminal import complain, note, progress, warn
from wearbench.errors import InputError
from wearbench.pipeline.mode import NAMES, Mode, Scene, Speech

if TYPE_CHECKING:
    from wearbench.pipeline.runs.bench import Bench
    from wearbench.pipeline.runs.planning import Work
    from wearbench.pipeline.runs.records import Trial
    from wearbench.pipeline.runs.run import Run
    from wearbench.replay.performance import Listener
    from wearbench.replay.takes import BadTake, Clip, Take
    from wearbench.scenarios.loading import ScenarioSet


def run(
    scenarios: options.Scenarios,
    out: options.RunOut,
    models: options.Models,
    protocol: options.Protocol,
    speed: options.Speed,
    corrections: Annotated[
        Path | None, typer.Option(help="A recording whose corrected descriptions and keys to use.")
    ] = None,
    speech: options.Speech = Speech.SCRIPT,
    scene: options.Scene = Scene.TEXT,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Run scenarios as text: the text proxy."""
    from wearbench.replay.corrections import corrected
    from wearbench.replay.recording import Recording
    from wearbench.scenarios.loading import load_scenarios

    whole_set = corrected(load_scenarios(scenarios), [Recording(corrections)] if corrections else [])
    _run_and_show(whole_set, Mode(speech, scene), models, protocol, speed, out, as_json)


def replay(
    recordings: Annotated[
        list[Path], typer.Argument(help="Recordings, files named by scenario id, folders of those, or one long video.")
    ],
    scenarios: options.ScenariosOption,
    out: options.RunOut,
    models: options.Models,
    protocol: options.Protocol,
    speed: options.Speed,
    hearing: options.Hearing,
    device: options.Device = None,
    speech: options.Speech = Speech.WHISPER,
    scene: options.Scene = Scene.FRAMES,
    realtime: Annotated[
        bool, typer.Option("--realtime", help="Play takes at their own pace, for true pauses.")
    ] = False,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Run recorded takes through capture and the bench."""
    from wearbench.cli.loading import load_listener
    from wearbench.device.profile import load_profile
    from wearbench.replay.corrections import corrected
    from wearbench.replay.finding import find_takes
    from wearbench.replay.recording import Recording, is_recording
    from wearbench.scenarios.loading import load_scenarios

    if realtime and not Mode(speech, scene).needs_media:
        raise InputError("--realtime times the wearer's speech, which this mode does not use. Add --speech whisper.")
    listener = cache(lambda: load_listener(recordings, hearing, speed, realtime))
    whole_set = corrected(load_scenarios(scenarios), [Recording(path) for path in recordings if is_recording(path)])
    found = find_takes(recordings, [entry.id for entry in whole_set.entries], load_profile(device) if device else None)
    if found.uncut:
        found.takes += _cut(found.uncut, whole_set, listener())
    _run_and_show(
        whole_set, Mode(speech, scene), models, protocol, speed, out, as_json, found.takes, listener, realtime
    )


def _cut(clips: Sequence["Clip"], scenarios: "ScenarioSet", listener: "Listener") -> list["Take"]:
    from wearbench.replay.cutting import cut_into_takes

    takes = []
    for clip in clips:
        note(f"{clip.source.name}: is not named for a scenario, so it is cut into takes by its speech.")
        cut = cut_into_takes(clip, listener.turns(clip), scenarios.scenarios)
        for take in sorted(cut.takes + cut.superseded, key=lambda take: take.parts[0].start_ms):
            remark = " (superseded by a later try)" if take in cut.superseded else ""
            note(f"  {take.parts[0].start_ms / 1000:7.1f} s  {take.scenario_id}{remark}")
        for turn in cut.unmatched:
            warn(f"{clip.source.name}: the speech at {turn.start_s:.1f} s matches no script: {turn.text}")
        takes += cut.takes
    found = {take.scenario_id for take in takes}
    if absent := [scenario.id for scenario in scenarios.scenarios if scenario.id not in found]:
        warn(f"No speech was found for: {', '.join(absent)}.")
    return takes


def carry_out(bench: "Bench", work: "Work", out: Path) -> "Run":
    label = f"{NAMES[work.mode]} ({work.mode})" if work.mode in NAMES else str(work.mode)
    outages: set[str] = set()
    with progress(label, len(work.jobs)) as advance:

        def on_trial(trial: "Trial") -> None:
            if trial.cause and (trial.is_finished or trial.cause not in outages):
                outages.add(trial.cause)
                (warn if trial.is_finished else complain)(f"{trial.slot.scenario_id}: {trial.cause}")
            advance()

        return bench.run(work, out, on_trial)


def _run_and_show(
    scenarios: "ScenarioSet",
    mode: Mode,
    models: options.Models,
    protocol: options.Protocol,
    speed: options.Speed,
    out: Path,
    as_json: bool,
    takes: Sequence["Take | BadTake"] | None = None,
    listener: Callable[[], "Listener"] | None = None,
    realtime: bool = False,
) -> None:
    from wearbench.cli.judging import add_verdicts
    from wearbench.cli.loading import judge_options, load_bench
    from wearbench.cli.tables import show_score
    from wearbench.pipeline.judges.loading import load_judge
    from wearbench.pipeline.runs.planning import plan_work
    from wearbench.pipeline.runs.verdicts import as_judged_by
    from wearbench.pipeline.tasks.prompts import choose_prompts

    prompts = choose_prompts(protocol.conditions, protocol.prompts)
    work = plan_work(scenarios.select(protocol.subset, protocol.limit), mode, takes, protocol.trials, prompts)
    complain("\n".join(work.problems))
    bench = load_bench(
        models,
        speed.switches,
        timing="realtime" if realtime else "unpaced",
        listener=listener() if listener and mode.needs_media else None,
        repair=protocol.repair.value,
        prompts=prompts,
        control=protocol.control,
        concurrency=protocol.concurrency,
    )
    name = protocol.second_judge
    second = load_judge(name, judge_options(name, models, speed.switches)) if name else None
    finished = carry_out(bench, work, out)
    finished = add_verdicts(finished, second) if second else finished
    show_score(finished, as_json)
    exit_unless_finished(finished)
    if second:
        exit_unless_finished(as_judged_by(finished, second.info.name))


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
