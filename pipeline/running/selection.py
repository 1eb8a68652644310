"""The scenarios, prompts and input mode of a run. All that cannot go together is refused here, before any loading."""

from collections.abc import Sequence
from pathlib import Path

from wearbench.errors import InputError
from wearbench.pipeline.config.frame_policy import FramePolicy
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.pipeline.config.own_prompt import read_own_prompt
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.tasks.base import Task
from wearbench.pipeline.tasks.registry import task_of
from wearbench.replay.recording.corrections import corrected
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.readers.wearvox.search_results import with_search_results


def checked_prompts(task: Task, config: RunConfig) -> dict[str, str]:
    """The system prompt of each condition. Raises InputError if it, or the frame policy, cannot be read."""
    FramePolicy.parse(config.models.frames)
    return task.prompts(config.trials.condition, config.trials.prompts, read_own_prompt(config.models.system_prompt))


class Selection:
    """A set of scenarios, as any recordings have corrected it, and the part of it that is to run."""

    def __init__(self, name_or_path: str, config: RunConfig, recordings: Sequence[Path] = ()) -> None:
        voice, trials = config.voice, config.trials
        pairs = [entry.partition("=") for entry in voice.map or ()]
        if odd := [theirs for theirs, _, ours in pairs if not (theirs and ours)]:
            raise InputError(f"--map {odd[0]}: needs two names. Write THEIRS=OURS, such as st_dialog=translation.")
        loaded = load_scenarios(name_or_path, {theirs: ours for theirs, _, ours in pairs})
        loaded = with_search_results(loaded, voice.search_results) if voice.search_results else loaded

        self.whole_set = corrected(loaded, [Recording(path) for path in recordings if is_recording(path)])
        of_subset = self.whole_set.of_tasks(voice.task or ()).select(trials.subset)
        self.chosen = of_subset.sample(voice.sample, voice.seed).select(limit=trials.limit)
        self.task = task_of(loaded.scenarios)
        self.prompts = checked_prompts(self.task, config)
        self.task.check(self.chosen.scenarios, config.models.native_tools)
        if trials.probe and not any(isinstance(scenario, ContextScenario) for scenario in loaded.scenarios):
            raise InputError(
                f"--probe asks what a context scenario's scenes show, and {loaded.name} has none. Leave it out."
            )
        if trials.control and not loaded.has_scenes:
            raise InputError(f"--control tests the context task, and these are {self.task.name} tasks. Leave it out.")

    def mode(self, speech: Speech, scene: Scene | None, usual: Scene) -> Mode:
        if self.whole_set.has_scenes:
            return Mode(speech, scene or usual)
        if scene is Scene.FRAMES:
            raise InputError(f"{self.whole_set.name}: its {self.task.name} tasks have no scene. Leave out --scene.")
        return Mode(speech, Scene.NONE)
