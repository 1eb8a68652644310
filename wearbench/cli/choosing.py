"""From options to the scenarios, mode and prompts of a run. All that cannot go together is refused here."""

from collections.abc import Sequence
from pathlib import Path

from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.pipeline.mode import BASELINE, Scene
from wearbench.pipeline.tasks.prompts import choose_prompts
from wearbench.pipeline.tasks.voice.prompts import VOICE_PROMPTS
from wearbench.pipeline.wording import some_of
from wearbench.scenarios.loading import ScenarioSet, load_scenarios
from wearbench.scenarios.voice import ToolRequest, VoiceScenario
from wearbench.scenarios.wearvox.search_results import with_search_results
from wearbench.terminal.output import warn

# A shorter request, such as "Play music", may well be an example in its prompt.
_TELLING_WORDS = 4


def load_set(name_or_path: str, voice: options.VoiceTasks) -> ScenarioSet:
    pairs = [entry.partition("=") for entry in voice.names or ()]
    if odd := [theirs for theirs, _, ours in pairs if not (theirs and ours)]:
        raise InputError(f"--map {odd[0]}: needs two names. Write THEIRS=OURS, such as --map st_dialog=translation.")
    scenarios = load_scenarios(name_or_path, {theirs: ours for theirs, _, ours in pairs})
    return with_search_results(scenarios, voice.search_results) if voice.search_results else scenarios


def select(scenarios: ScenarioSet, protocol: options.Protocol, voice: options.VoiceTasks) -> ScenarioSet:
    of_subset = scenarios.of_tasks(voice.tasks or ()).select(protocol.subset)
    chosen = of_subset.sample(voice.sample, voice.seed).select(limit=protocol.limit)
    if given_away := [one.id for one in chosen.scenarios if isinstance(one, VoiceScenario) and _holds_script(one)]:
        warn(
            f"The prompts of {len(given_away)} scenarios, such as '{given_away[0]}', hold their own transcript, "
            "so a model need not hear them."
        )
    return chosen


def scene_for(scenarios: ScenarioSet, given: Scene | None, usual: Scene) -> Scene:
    if not scenarios.is_voice:
        return given or usual
    if given is Scene.FRAMES:
        raise InputError(f"{scenarios.name}: holds voice tasks, which have no scene. Leave out --scene.")
    return Scene.NONE


def prompts_for(scenarios: ScenarioSet | None, conditions: Sequence[str] | None, path: Path | None) -> dict[str, str]:
    if not (scenarios and scenarios.is_voice):
        return choose_prompts(conditions, path)
    if path or set(conditions or ()) - {BASELINE}:
        raise InputError(
            f"{scenarios.name}: holds voice tasks, which have one prompt each. Leave out --condition and --prompts."
        )
    return VOICE_PROMPTS


def check_tools_are_declared(scenarios: ScenarioSet) -> None:
    """For --native-tools, which has nothing to declare where the tools stand only in a prompt's words."""
    requests = [one for one in scenarios.scenarios if isinstance(one, ToolRequest)]
    without_tools = [one.id for one in requests if not one.tools]
    if requests and len(without_tools) == len(requests):
        raise InputError(
            f"{scenarios.name}: lists no 'tools' for --native-tools to declare, as they stand only in its prompts. "
            "Leave out --native-tools, or add 'tools' to its tool calls."
        )
    if without_tools:
        warn(f"--native-tools declares nothing for {some_of(without_tools)}, which list no 'tools'.")
    elif not requests:
        warn("--native-tools declares nothing, as none of these scenarios is a tool call.")


def _holds_script(scenario: VoiceScenario) -> bool:
    script = scenario.script.casefold()
    return len(script.split()) >= _TELLING_WORDS and any(script in one.content.casefold() for one in scenario.prompt)
