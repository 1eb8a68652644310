"""`run` and `replay`: the commands that make a run."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wearbench.cli import options
from wearbench.cli.terminal import complain, note, progress, warn
from wearbench.errors import InputError
from wearbench.pipeline.mode import Mode, Scene, Speech, mode_name

if TYPE_CHECKING:
    from wearbench.pipeline.runs.bench import Bench
    from wearbench.pipeline.runs.planning import Work
    from wearbench.pipeline.runs.records import Trial
    from wearbench.pipeline.runs.run import Run
    from wearbench.replay.performance import Listener
    from wearbench.replay.takes import Clip, Take
    from wearbench.scenarios.loading import ScenarioSet


def run(
    scenarios: options.Scenarios,
    out: options.RunOut,
    models: options.Models,
    protocol: options.Protocol,
    speed: options.Speed,
    voice: options.VoiceTasks,
    hearing: options.Hearing,
    corrections: Annotated[
        Path | None, typer.Option(help="A recording whose corrected descriptions and keys to use.")
    ] = None,
    speech: Annotated[
        Speech | None, typer.Option(help="script, whisper or audio. [default: script, or whisper with --channels]")
    ] = None,
    scene: options.Scene = None,
    channels: Annotated[
        options.Channels | None, typer.Option(help="Of a set's own clips: the beamformed ones, or the raw channels.")
    ] = None,
    device: options.Device = None,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Run scenarios as text, or from the clips that they bring."""
    from wearbench.cli import choosing
    from wearbench.cli.loading import load_listener
    from wearbench.device.profile import load_profile
    from wearbench.pipeline.runs.planning import plan_work
    from wearbench.replay.corrections import corrected
    from wearbench.replay.own_clips import Channels, own_takes
    from wearbench.replay.recording import Recording

    whole_set = corrected(choosing.load_set(scenarios, voice), [Recording(corrections)] if corrections else [])
    chosen = choosing.select(whole_set, protocol, voice)
    speech = speech or (Speech.WHISPER if channels else Speech.SCRIPT)
    mode = Mode(speech, choosing.scene_for(whole_set, scene, Scene.TEXT))
    prompts = choosing.prompts_for(whole_set, protocol.conditions, protocol.prompts)
    takes = None
    heard: Channels | None = None
    if mode.needs_media and whole_set.is_voice:
        heard = "raw" if channels is options.Channels.RAW else "published"
        takes = own_takes(chosen, heard, load_profile(device) if device else None)
    work = plan_work(chosen, mode, takes, protocol.trials, prompts, heard)
    _run_and_show(work, prompts, models, protocol, speed, out, as_json, lambda: load_listener([], hearing, speed))


def replay(
    recordings: Annotated[
        list[Path], typer.Argument(help="Recordings, files named by scenario id, folders of those, or one long video.")
    ],
    scenarios: options.ScenariosOption,
    out: options.RunOut,
    models: options.Models,
    protocol: options.Protocol,
    speed: options.Speed,
    voice: options.VoiceTasks,
    hearing: options.Hearing,
    device: options.Device = None,
    speech: options.Speech = Speech.WHISPER,
    scene: options.Scene = None,
    realtime: Annotated[
        bool, typer.Option("--realtime", help="Play takes at their own pace, for true pauses.")
    ] = False,
    as_json: options.Json = False,
    config: options.Config = None,
) -> None:
    """Run recorded takes through capture and the bench."""
    from wearbench.cli import choosing
    from wearbench.cli.loading import load_listener
    from wearbench.device.profile import load_profile
    from wearbench.pipeline.runs.planning import plan_work
    from wearbench.replay.corrections import corrected
    from wearbench.replay.finding import find_takes
    from wearbench.replay.recording import Recording, is_recording

    reviewed = [Recording(path) for path in recordings if is_recording(path)]
    whole_set = corrected(choosing.load_set(scenarios, voice), reviewed)
    mode = Mode(speech, choosing.scene_for(whole_set, scene, Scene.FRAMES))
    prompts = choosing.prompts_for(whole_set, protocol.conditions, protocol.prompts)
    if realtime and not mode.needs_media:
        raise InputError("--realtime times the wearer's speech, which this mode does not use. Add --speech whisper.")
    listener = cache(lambda: load_listener(recordings, hearing.for_voice(whole_set.is_voice), speed, realtime))
    found = find_takes(recordings, [entry.id for entry in whole_set.entries], load_profile(device) if device else None)
    if found.uncut:
        found.takes += _cut(found.uncut, whole_set, listener())
    work = plan_work(choosing.select(whole_set, protocol, voice), mode, found.takes, protocol.trials, prompts)
    _run_and_show(work, prompts, models, protocol, speed, out, as_json, listener, realtime)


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
    label = mode_name(work.mode, work.is_voice, work.channels)
    outages: set[str] = set()
    with progress(label, len(work.jobs)) as advance:

        def on_trial(trial: "Trial") -> None:
            if trial.cause and (trial.is_finished or trial.cause not in outages):
                outages.add(trial.cause)
                (warn if trial.is_finished else complain)(f"{trial.slot.scenario_id}: {trial.cause}")
            advance()

        return bench.run(work, out, on_trial)


def _run_and_show(
    work: "Work",
    prompts: dict[str, str],
    models: options.Models,
    protocol: options.Protocol,
    speed: options.Speed,
    out: Path,
    as_json: bool,
    listener: Callable[[], "Listener"],
    realtime: bool = False,
) -> None:
    from wearbench.cli.judging import add_verdicts
    from wearbench.cli.loading import judge_options, load_bench
    from wearbench.cli.tables import show_score
    from wearbench.pipeline.judges.loading import load_judge
    from wearbench.pipeline.runs.verdicts import as_judged_by

    if work.is_voice and protocol.control:
        raise InputError("--control tests the context task, and these are voice tasks. Leave it out.")
    complain("\n".join(work.problems))
    bench = load_bench(
        models,
        speed.switches,
        work.is_voice,
        timing="realtime" if realtime else "unpaced",
        listener=listener() if work.mode.needs_media else None,
        repair=protocol.repair.value,
        prompts=prompts,
        control=protocol.control,
        concurrency=protocol.concurrency,
    )
    name = protocol.second_judge
    second = load_judge(name, judge_options(name, models, speed.switches), work.is_voice) if name else None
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
