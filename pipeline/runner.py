"""From options to a finished run. The commands, the sweep and the Python API all come through here."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from wearbench.cli import choosing, options
from wearbench.cli.judging import add_verdicts
from wearbench.device.profile import load_profile
from wearbench.errors import InputError
from wearbench.pipeline.judges.loading import load_judge
from wearbench.pipeline.loading import judge_options, load_bench, load_capturer
from wearbench.pipeline.mode import Mode, Scene, Speech, mode_name
from wearbench.pipeline.runs.bench import Bench
from wearbench.pipeline.runs.planning import Work, plan_work
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run
from wearbench.replay.align.captured_take import TakeCapturer
from wearbench.replay.align.cutting import cut_into_takes
from wearbench.replay.recording.corrections import corrected
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.replay.takes.finding import find_takes
from wearbench.replay.takes.own_clips import Channels, own_takes
from wearbench.replay.takes.take import BadTake, Clip, Take
from wearbench.scenarios.loading import ScenarioSet
from wearbench.terminal.output import complain, note, progress, warn


@dataclass(frozen=True)
class Settings:
    models: options.Models
    protocol: options.Protocol
    speed: options.Speed
    voice: options.VoiceTasks
    hearing: options.Hearing
    device: str | None = None
    realtime: bool = False


class Runner:
    """One set of scenarios under one set of options. `recordings` bring corrections and capture settings."""

    def __init__(self, scenarios: str, settings: Settings, recordings: Sequence[Path] = ()) -> None:
        protocol, loaded = settings.protocol, choosing.load_set(scenarios, settings.voice)
        self.settings = replace(settings, hearing=settings.hearing.for_voice(loaded.is_voice))
        self.whole_set = corrected(loaded, [Recording(path) for path in recordings if is_recording(path)])
        self.prompts = choosing.prompts_for(loaded, protocol.conditions, protocol.prompts)
        self._chosen = choosing.select(self.whole_set, protocol, settings.voice)
        self._profile = load_profile(settings.device) if settings.device else None
        self._capturer = cache(
            lambda: load_capturer(
                recordings, self.settings.hearing, settings.speed, settings.models.compute, settings.realtime
            )
        )
        if settings.models.native_tools:
            choosing.check_tools_are_declared(self._chosen)
        if loaded.is_voice and protocol.control:
            raise InputError("--control tests the context task, and these are voice tasks. Leave it out.")

    def mode(self, speech: Speech, scene: Scene | None, usual: Scene) -> Mode:
        mode = Mode(speech, choosing.scene_for(self.whole_set, scene, usual))
        if self.settings.realtime and not mode.needs_media:
            raise InputError(
                "--realtime times the wearer's speech, which this mode does not use. Add --speech whisper."
            )
        return mode

    def takes_in(self, recordings: Sequence[Path]) -> list[Take | BadTake]:
        found = find_takes(recordings, [entry.id for entry in self.whole_set.entries], self._profile)
        return [*found.takes, *(_cut(found.uncut, self.whole_set, self._capturer()) if found.uncut else ())]

    def own_takes(self, channels: Channels) -> list[Take | BadTake]:
        return own_takes(self._chosen, channels, self._profile)

    def plan(self, mode: Mode, takes: Sequence[Take | BadTake] | None = None, channels: Channels | None = None) -> Work:
        return plan_work(self._chosen, mode, takes, self.settings.protocol.trials, self.prompts, channels)

    def run(self, out: Path, speech: Speech | None, scene: Scene | None, channels: Channels | None) -> Run:
        mode = self.mode(speech or (Speech.WHISPER if channels else Speech.SCRIPT), scene, Scene.TEXT)
        if not (mode.needs_media and self.whole_set.is_voice):
            return self._make(self.plan(mode), out)
        return self._make(self.plan(mode, self.own_takes(channels or "published"), channels or "published"), out)

    def replay(self, recordings: Sequence[Path], out: Path, speech: Speech, scene: Scene | None) -> Run:
        return self._make(self.plan(self.mode(speech, scene, Scene.FRAMES), self.takes_in(recordings)), out)

    @contextmanager
    def second_opinion(self) -> Iterator[Callable[[Run], Run]]:
        """Loads any second judge now, so that a fault in it shows before the work."""
        if (name := self.settings.protocol.second_judge) is None:
            yield lambda run: run
            return
        its_options = judge_options(name, self.settings.models, self.settings.speed.switches)
        with closing(load_judge(name, its_options, self.whole_set.is_voice)) as judge:
            yield lambda run: add_verdicts(run, judge)

    def _make(self, work: Work, out: Path) -> Run:
        complain("\n".join(work.problems))
        capturer = self._capturer() if work.mode.needs_media else None
        with (
            closing(bench_for(self.settings, self.prompts, work.is_voice, self.settings.models.model)) as bench,
            self.second_opinion() as add_second_opinion,
        ):
            return add_second_opinion(carry_out(replace(bench, capturer=capturer), work, out))


def bench_for(settings: Settings, prompts: dict[str, str], is_voice: bool, model: str) -> Bench:
    return load_bench(
        replace(settings.models, model=model),
        settings.speed.switches,
        is_voice,
        timing="realtime" if settings.realtime else "unpaced",
        repair=settings.protocol.repair.value,
        prompts=prompts,
        control=settings.protocol.control,
        concurrency=settings.protocol.concurrency,
    )


def carry_out(bench: Bench, work: Work, out: Path) -> Run:
    with watching(mode_name(work.mode, work.is_voice, work.channels), len(work.jobs)) as on_trial:
        return bench.run(work, out, on_trial)


@contextmanager
def watching(label: str, trials: int) -> Iterator[Callable[[Trial], None]]:
    """A progress bar, with what went wrong in each trial. An outage is named once."""
    outages: set[str] = set()
    with progress(label, trials) as advance:

        def on_trial(trial: Trial) -> None:
            if trial.cause and (trial.is_finished or trial.cause not in outages):
                outages.add(trial.cause)
                (warn if trial.is_finished else complain)(f"{trial.slot.scenario_id}: {trial.cause}")
            advance()

        yield on_trial


def _cut(clips: Sequence[Clip], scenarios: ScenarioSet, capturer: TakeCapturer) -> list[Take]:
    takes = []
    for clip in clips:
        note(f"{clip.source.name}: is not named for a scenario, so it is cut into takes by its speech.")
        cut = cut_into_takes(clip, capturer.turns(clip), scenarios.scenarios)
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
