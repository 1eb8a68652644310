"""From a configuration to a finished run. `run`, `replay`, `demo`, sweeps and the Python API all come through here."""

import logging
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from wearbench.device.degrade.degradation import Degradation
from wearbench.device.profile import load_profile
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Mode, Scene, Speech, TurnTaking, mode_name
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.models.loading import check_model_name, name_of
from wearbench.pipeline.running.degrading import check_reaches_the_model, reaching_the_model
from wearbench.pipeline.running.judging import second_opinion
from wearbench.pipeline.running.loading import load_capturer, load_evaluator
from wearbench.pipeline.running.planning import RunPlan, Watching, plan_work
from wearbench.pipeline.running.progress import Progress, log_problems, no_progress, watching_trials
from wearbench.pipeline.running.refusals import refuse_own_turns, speech_for
from wearbench.pipeline.running.selection import Selection
from wearbench.pipeline.running.unscripted import lines_in, unscripted_clips
from wearbench.pipeline.runs.run import Run
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.cutting import cut_by_speech
from wearbench.replay.align.splitting import scenario_takes
from wearbench.replay.recording.reader import is_recording
from wearbench.replay.takes.degraded import check_can_give, degraded_takes
from wearbench.replay.takes.finding import FoundTakes, find_takes
from wearbench.replay.takes.own_clips import Channels, own_takes
from wearbench.replay.takes.own_footage import OwnFootage
from wearbench.replay.takes.redacted import redacted_takes
from wearbench.replay.takes.take import BadTake, Clip, Part, Take
from wearbench.scenarios.forms.unscripted import unscripted
from wearbench.scenarios.kinds import task_of
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


def run_scenarios(
    scenarios: str,
    out: Path,
    config: RunConfig,
    progress: Progress = no_progress,
    speech: Speech | None = None,
    scene: Scene | None = None,
    channels: Channels | None = None,
    corrections: Path | None = None,
) -> Run:
    """Run a set as text, or from the clips that it brings."""
    refuse_own_turns(config, "run")
    if corrections and not is_recording(corrections):
        raise InputError(f"{corrections}: is not a recording. Pass the 'recording' folder of a live session.")
    runner = Runner(scenarios, config, progress, [corrections] if corrections else [])
    mode = runner.selection.mode(speech or (Speech.WHISPER if channels else Speech.SCRIPT), scene, Scene.TEXT)
    check_reaches_the_model(runner.degradation, mode)
    return runner.carry_out({out: runner.plan_from_own(mode, channels)})[0]


def replay(
    recordings: Sequence[Path],
    scenarios: str | None,
    out: Path,
    config: RunConfig,
    progress: Progress = no_progress,
    speech: Speech = Speech.WHISPER,
    scene: Scene | None = None,
    realtime: bool = False,
) -> Run:
    """Run recordings or plain media files through capture and the bench, or with no scenarios, open conversations."""
    if realtime and config.models.unpaced:
        raise InputError("--realtime and --unpaced cannot both hold. Keep one.")
    realtime = realtime or (config.models.turn_taking is TurnTaking.MODEL and not config.models.unpaced)
    if not (recordings or scenarios):
        raise InputError("There is nothing to replay. Name a video or a recording.")
    if scenarios is None:
        return _replay_unscripted(recordings, out, config, progress, speech, scene, realtime)
    runner = Runner(scenarios, config, progress, recordings, realtime)
    speech = speech_for(config, speech, scene, runner.selection.chosen.scenarios)
    mode = runner.selection.mode(speech, scene, Scene.FRAMES)
    check_reaches_the_model(runner.degradation, mode)
    if not (recordings or runner.selection.whole_set.has_own_footage):
        raise InputError(f"{scenarios}: names no 'media' of its own. Pass the video or the recording to replay.")
    if realtime and not mode.needs_media:
        raise InputError("--realtime times the wearer's speech, which this mode does not use. Add --speech whisper.")
    return runner.carry_out({out: runner.plan(mode, runner.takes_in(recordings, mode))})[0]


def _replay_unscripted(
    paths: Sequence[Path],
    out: Path,
    config: RunConfig,
    progress: Progress,
    speech: Speech,
    scene: Scene | None,
    realtime: bool,
) -> Run:
    """Listen to the media, and play each clip as a conversation that has a step for each of the wearer's lines."""
    if speech is Speech.SCRIPT or scene is Scene.TEXT:
        raise InputError("These media have no script or descriptions. Name the scenarios with --scenarios.")
    clips = unscripted_clips(paths, load_profile(config.device) if config.device else None)
    has_video = any(clip.source.has_video for clip in clips)
    mode = Mode(speech_for(config, speech, scene, []), scene or (Scene.FRAMES if has_video else Scene.NONE))
    check_reaches_the_model(config.degradation, mode)
    check_model_name(name_of(config.models.model))
    for clip in clips:  # All that can be refused is, before the long work of listening.
        check_can_give(clip, reaching_the_model(config.degradation, mode))
    capturer = load_capturer(paths, config, task_of([]), realtime)
    scripts, takes = [], []
    for number, (clip, lines) in enumerate(lines_in(clips, capturer).items(), start=1):
        scripts.append(script := unscripted(number, [line.span_s for line in lines if not line.is_anothers]))
        takes.append(Take(script.id, (Part(clip),)))
    runner = Runner(ScenarioSet("", Path(), tuple(scripts)), config, progress, [], realtime, capturer)
    return runner.carry_out(
        {out: runner.plan(mode, degraded_takes(takes, reaching_the_model(config.degradation, mode)))}
    )[0]


class Runner:
    """One set of scenarios under one configuration. `recordings` bring corrections and capture settings."""

    def __init__(
        self,
        scenarios: str | ScenarioSet,
        config: RunConfig,
        progress: Progress,
        recordings: Sequence[Path],
        realtime: bool = False,
        capturer: TakeCapturer | None = None,
    ) -> None:
        if capturer:
            self._capturer = capturer
        self.selection = Selection(scenarios, config, recordings)
        self._config, self._progress, self._recordings, self._realtime = config, progress, recordings, realtime
        self._profile = load_profile(config.device) if config.device else None
        self.degradation, self._takes_own_turns = config.degradation, config.models.turn_taking is TurnTaking.MODEL
        self._own = OwnFootage(self.selection.whole_set.folder, self._profile)
        self._found: dict[Sequence[Path], FoundTakes] = {}
        self._takes: dict[tuple[Sequence[Path], bool, Degradation], list[Take | BadTake]] = {}

    def takes_in(
        self, recordings: Sequence[Path], mode: Mode, degradation: Degradation | None = None
    ) -> list[Take | BadTake]:
        """A take for each scenario that the recordings hold. Modes that can share takes are given the same ones.

        `degradation` stands in place of the configuration's.
        """
        key = tuple(recordings), mode.speech is not Speech.SCRIPT, self._degradation_in(mode, degradation)
        if key not in self._takes:
            self._takes[key] = self._find_takes(*key)
        return self._takes[key]

    def check_can_give(self, recordings: Sequence[Path], degradation: Degradation) -> None:
        """Raise InputError if the recordings have less than a degradation asks for. It listens to none of them."""
        found = self._found_in(tuple(recordings))
        for clip in found.uncut:
            check_can_give(clip, degradation)
        degraded_takes(found.takes, degradation)

    def plan(
        self, mode: Mode, takes: Sequence[Take | BadTake] | None = None, channels: Channels | None = None
    ) -> RunPlan:
        selection, trials = self.selection, self._config.trials
        judged = {} if mode.needs_media else self._takes_for_the_judge(takes)
        polls: Watching | None = ("paced polls" if self._realtime else "polls") if trials.poll else None
        how = trials.probe, judged, "session" if self._takes_own_turns else polls
        return plan_work(selection.chosen, mode, takes, trials.trials, selection.prompts, channels, *how)

    def plan_from_own(self, mode: Mode, channels: Channels | None, degradation: Degradation | None = None) -> RunPlan:
        """The plan of a run on what the set itself holds: its script, and any clips, videos or pictures."""
        whole = self.selection.whole_set
        if not mode.needs_media or (whole.has_scenes and not whole.has_own_footage):
            return self.plan(mode)
        if whole.has_scenes:
            return self.plan(mode, self.takes_in((), mode, degradation))
        takes = own_takes(self.selection.chosen, channels := channels or "published", self._profile)
        return self.plan(mode, degraded_takes(takes, self._degradation_in(mode, degradation)), channels)

    def carry_out(self, works: dict[Path, RunPlan]) -> list[Run]:
        """Load the parts once, and make a run in each folder. A mode that the model cannot take stops all."""
        config, selection, runs = self._config, self.selection, []
        log_problems([problem for work in works.values() for problem in work.problems])
        if config.models.frame_policy.is_filmstrip and all(
            work.mode.scene is not Scene.FRAMES for work in works.values()
        ):
            log.warning("--frames %s changes nothing, as this run sends no frames.", config.models.frames)
        listens = {out: work.listens or self._realtime or self._takes_own_turns for out, work in works.items()}
        capturer = self._capturer if any(listens.values()) else None
        task, gets_frames = selection.task, self.judge_gets_frames
        loaded = load_evaluator(config, task, selection.prompts, config.models.model, self._realtime, gets_frames)
        with closing(loaded), second_opinion(config, task, self._progress, gets_frames) as add_second_opinion:
            for work in works.values():
                loaded.check(work.mode)
            for out, work in works.items():
                stage = mode_name(work.mode, selection.whole_set.has_scenes, work.channels)
                with watching_trials(self._progress, stage, work.trial_count) as on_trial:
                    runs.append(replace(loaded, capturer=capturer if listens[out] else None).run(work, out, on_trial))
            return list(map(add_second_opinion, runs))

    @property
    def judge_gets_frames(self) -> bool:
        chosen = self.selection.chosen
        has_footage = bool(self._recordings) or chosen.has_own_footage
        return has_footage and any(one.steps_with_frames_for_the_judge for one in chosen.scenarios)

    @cached_property
    def _capturer(self) -> TakeCapturer:
        return load_capturer(self._recordings, self._config, self.selection.task, self._realtime)

    def _degradation_in(self, mode: Mode, chosen: Degradation | None) -> Degradation:
        return reaching_the_model(self.degradation if chosen is None else chosen, mode)

    def _takes_for_the_judge(self, found: Sequence[Take | BadTake] | None) -> dict[str, Take]:
        """The footage of a text run's scenarios that have a rubric, if its frames can be had without listening."""
        takes = {}
        for scenario in (one for one in self.selection.chosen.scenarios if one.steps_with_frames_for_the_judge):
            take = next((one for one in found or () if one.scenario_id == scenario.id), None)
            if take is None and scenario.is_timed and self._own.paths_of(scenario):
                take = self._own.with_pictures(self._own.take_of(scenario), scenario)
                (take,) = redacted_takes([take], {scenario.id: scenario})
                (take,) = scenario_takes(take, scenario, False, lambda: self._capturer)
            if isinstance(take, Take) and take.is_by_the_clock:
                takes[scenario.id] = take
            else:
                log.warning(
                    "%s: a rubric's judge gets only the description, as this run has no frame for it.", scenario.id
                )
        return takes

    def _found_in(self, recordings: Sequence[Path]) -> FoundTakes:
        """The takes in these paths, where a script's own `media` counts as named for it. With none, all of those."""
        if recordings not in self._found:
            whole_set, own = self.selection.whole_set, self._own
            claimed = {one.id: one for one in whole_set.scripts if not recordings or own.is_among(one, recordings)}
            names = [one.id for one in whole_set.scripts if one.id not in claimed]
            names += [one.id for one in whole_set.invalid]
            used = {path.resolve() for script in claimed.values() for path in own.paths_of(script)}
            others = [path for path in recordings if path.resolve() not in used and (names or not path.is_dir())]
            found = self._found[recordings] = find_takes(others, names or list(claimed), self._profile)
            found.takes += [own.take_of(one) for one in self.selection.chosen.scripts if one.id in claimed]
        return self._found[recordings]

    def _find_takes(
        self, recordings: Sequence[Path], needs_speech: bool, degradation: Degradation
    ) -> list[Take | BadTake]:
        scripts = {script.id: script for script in self.selection.whole_set.scripts}
        found = self._found_in(recordings)
        for clip in found.uncut:  # Before the long work of listening to it.
            check_can_give(clip, degradation)
        lines = {line.say: script.id for script in scripts.values() for line in script.questions}
        named = [
            replace(one, other_lines=lines) if isinstance(one, Take) and not one.questions else one
            for one in found.takes
        ]
        filmed = [*named, *self._takes_of_unnamed(found.uncut, list(scripts.values()), needs_speech)]
        filmed = [
            self._own.with_pictures(one, scripts[one.scenario_id]) for one in filmed if one.scenario_id in scripts
        ]
        return [
            one
            for take in degraded_takes(redacted_takes(filmed, scripts), degradation)
            for one in scenario_takes(take, scripts[take.scenario_id], needs_speech, lambda: self._capturer)
        ]

    def _takes_of_unnamed(self, clips: Sequence[Clip], scripts: Sequence[Scenario], needs_speech: bool) -> list[Take]:
        """The takes in clips that are not named for a script."""
        whole = [script.id for script in scripts if script.fills_a_take]
        # Several conversations may ask about one video, if all say when.
        is_shared = len(clips) == 1 and all(
            not one.own_media() and all(line.span_s for line in one.lines) for one in scripts
        )
        if clips and whole and len(scripts) > 1 and not is_shared:
            raise InputError(
                f"{clips[0].source.name}: is not named for a walk or a scenario of the set. "
                f"Name it for the one that it shows, such as {whole[0]}.mp4."
            )
        if whole or (not needs_speech and all(script.is_timed for script in scripts)):
            return [Take(script.id, (Part(clip),)) for clip in clips for script in scripts]
        return cut_by_speech(clips, scripts, self._capturer.turns) if clips else []
