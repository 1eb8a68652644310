"""The scenarios, prompts and input mode of a run. All that cannot go together is refused here, before any loading."""

import logging
from collections.abc import Sequence
from pathlib import Path

from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Mode, Scene, Speech, TurnTaking
from wearbench.pipeline.config.own_prompt import read_own_prompt
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.judges.loading import chosen_judge
from wearbench.pipeline.play.prompts import choose_prompts
from wearbench.pipeline.running.refusals import check_judge
from wearbench.pipeline.runs.wording import some_of
from wearbench.replay.recording.corrections import corrected
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.scenarios.checks import Calls, Rubric
from wearbench.scenarios.loading import ScenarioSet, load_scenarios
from wearbench.scenarios.readers.names import read_map
from wearbench.scenarios.readers.wearvox.search_results import with_search_results
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.task import Task

log = logging.getLogger(__name__)


def checked_prompts(task: Task, config: RunConfig) -> dict[str, str]:
    """The system prompt of each condition. Raises InputError if it cannot be read."""
    own = read_own_prompt(config.models.system_prompt)
    if config.trials.poll and not task.is_stepwise:
        raise InputError(f"--poll is for conversations, and these are {task.name} tasks. Leave it out.")
    return choose_prompts(task, config.trials.condition, config.trials.prompts, own, bool(config.trials.poll))


class Selection:
    """A set of scenarios, as any recordings have corrected it, and the part of it that is to run."""

    def __init__(
        self, scenarios: str | ScenarioSet, config: RunConfig, recordings: Sequence[Path] = (), is_live: bool = False
    ) -> None:
        voice, trials = config.voice, config.trials
        loaded = load_scenarios(scenarios, read_map(voice.map)) if isinstance(scenarios, str) else scenarios
        loaded = with_search_results(loaded, voice.search_results) if voice.search_results else loaded
        is_spoken = is_live or config.models.turn_taking is TurnTaking.MODEL
        if (is_spoken or trials.control) and any(walk.back for walk in loaded.walks):
            log.warning(
                "A walk's 'back' is left out. Only `run` and `replay` ask it, of a chat model with no --control."
            )
            loaded = loaded.without_look_backs()

        self.whole_set = corrected(loaded, [Recording(path) for path in recordings if is_recording(path)])
        of_subset = self.whole_set.of_tasks(voice.task or ()).select(trials.subset)
        self.chosen = of_subset.sample(voice.sample, voice.seed).select(limit=trials.limit)
        self.task = loaded.task
        self.prompts = checked_prompts(self.task, config)
        units = self.chosen.units
        _check_tools(self.chosen.scenarios, config.models.native_tools)
        if any(unit.check(Rubric) for unit in units) and config.models.model != "none":
            for judge in filter(None, (chosen_judge(config), trials.second_judge)):
                check_judge(judge, units)
        if trials.probe and not any(unit.probes(of_pictures=True) for unit in loaded.units):
            raise InputError(
                f"--probe asks about the scenes that a key is about, and {loaded.name} has none. Leave it out."
            )
        if trials.control and not self.task.has_controls:
            raise InputError(f"--control tests the context task, and these are {self.task.name} tasks. Leave it out.")
        for notice in (notice for scenario in self.chosen.scenarios for notice in scenario.notices):
            log.warning("%s", notice)
        if given_away := [one.id for one in self.chosen.scenarios if one.gives_script_away]:
            log.warning(
                "The prompts of %s hold their own transcript, so a model need not hear them.", some_of(given_away)
            )

    def mode(self, speech: Speech, scene: Scene | None, usual: Scene) -> Mode:
        whole = self.whole_set
        if not whole.has_scenes:
            if scene is Scene.FRAMES:
                raise InputError(f"{whole.name}: its {self.task.name} tasks have no scene. Leave out --scene.")
            return Mode(speech, Scene.NONE)
        if (scene or usual) is Scene.TEXT and not whole.has_descriptions:
            if scene:
                raise InputError(f"{whole.name}: has no 'scene' to send as text. Use --scene frames or --scene none.")
            usual = Scene.FRAMES if whole.has_own_footage else Scene.NONE
            log.info(
                "%s describes no scene, so the model gets %s.",
                whole.name,
                "its frames" if whole.has_own_footage else "none",
            )
        return Mode(speech, scene or usual)


def _check_tools(scenarios: Sequence[Scenario], native_tools: bool) -> None:
    """Refuse, or warn of, --native-tools where it would declare nothing."""
    if not native_tools:
        return
    calling = [one for one in scenarios if one.briefing.tools or any(unit.check(Calls) for unit in one.units)]
    without = [one.id for one in calling if not one.briefing.tools]
    if not calling:
        log.warning("--native-tools declares nothing, as none of these scenarios is a tool call.")
    elif len(without) == len(calling):
        raise InputError(
            "This set lists no 'tools' for --native-tools to declare, as they stand only in its prompts. "
            "Leave out --native-tools, or add 'tools' to its tool calls."
        )
    elif without:
        log.warning("--native-tools declares nothing for %s, which list no 'tools'.", some_of(without))
