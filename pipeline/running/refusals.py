"""Refusing what cannot go together with an assistant that takes its own turns, before any work."""

from collections.abc import Iterable, Sequence

from wearbench.errors import InputError
from wearbench.pipeline.config.mode import BASELINE, Mode, Scene, Speech, TurnTaking
from wearbench.pipeline.config.model_options import ModelSpec, read_pairs
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.models.base import Model
from wearbench.pipeline.models.loading import name_of
from wearbench.pipeline.models.session import OffersSessions
from wearbench.pipeline.runs.wording import some_of
from wearbench.scenarios.checks import Rubric
from wearbench.scenarios.script import Scenario

_OPTION = "--turn-taking model"


def speech_for(config: RunConfig, speech: Speech, scene: Scene | None, scenarios: Sequence[Scenario] | None) -> Speech:
    """The speech that the model gets, which is the sound itself if it takes its own turns."""
    if config.models.turn_taking is TurnTaking.CAPTURE:
        if config.models.wait_for_reply:
            raise InputError(f"--wait-for-reply is for an assistant that takes its own turns. Add {_OPTION}.")
        return speech
    if scenarios is None:
        raise InputError(f"{_OPTION} matches replies to the lines of a script. Name the scenarios.")
    if speech is Speech.SCRIPT:
        raise InputError(f"{_OPTION} gives the assistant sound, and never the script. Leave out --speech.")
    if scene is Scene.TEXT:
        raise InputError(f"{_OPTION} gives the assistant no descriptions. Use --scene frames or --scene none.")
    if config.models.frame_policy.count:
        raise InputError(f"--frames {config.models.frames} needs a turn, and {_OPTION} streams frames. Use fps:R.")
    trials, models = config.trials, config.models
    given = {"--probe": trials.probe, "--control": trials.control, "--history": models.history, "--poll": trials.poll}
    for option, is_given in given.items():
        if is_given:
            raise InputError(f"{option} needs messages, and {_OPTION} sends only the take. Leave it out.")
    if models.unpaced and not name_of(models.model).startswith("py:"):
        raise InputError(f"{models.model}: goes by the clock, and only a py: session can be played --unpaced.")
    has_prompt = models.system_prompt or trials.prompts or trials.condition not in (None, [], [BASELINE])
    if has_prompt and read_pairs(models.model_option or ()).get("keep_prompt"):
        raise InputError(
            "keep_prompt sends a bot no prompt. Leave it out, or --system-prompt, --prompts and --condition."
        )
    if dialogues := [one.id for one in scenarios if one.is_multilingual]:
        raise InputError(
            f"{_OPTION} cannot score a translated dialogue, such as {some_of(dialogues)}. Choose others with --task."
        )
    return Speech.AUDIO


def check_judge(judge: ModelSpec, units: Iterable[Scenario]) -> None:
    """Raise InputError if the judge cannot decide one of the checks."""
    if judge == "local" and (asking := [unit.id for unit in units if unit.check(Rubric)]):
        raise InputError(
            f"The local judge cannot weigh a 'rubric', as in {some_of(asking)}. Name a model that sees with --judge, "
            "or write 'answer' in its place."
        )


def refuse_own_turns(config: RunConfig, command: str) -> None:
    if config.models.turn_taking is TurnTaking.MODEL or config.models.wait_for_reply:
        raise InputError(
            f"`{command}` cannot play takes to an assistant that takes its own turns. "
            f"Use `wearbench replay` or `wearbench live` for {_OPTION}, or leave it out."
        )


def check_turn_taking(model: Model, turn_taking: TurnTaking, mode: Mode) -> None:
    """Raise InputError if the model cannot be driven in this way."""
    name = model.info.name
    if turn_taking is TurnTaking.CAPTURE:
        if not model.capabilities.takes_messages:
            raise InputError(
                f"{name}: takes a stream of sound, and no messages. Use `wearbench replay` or `wearbench live`, "
                f"with {_OPTION}."
            )
    elif not (isinstance(model, OffersSessions) and model.capabilities.takes_streams):
        raise InputError(
            f"{name}: answers messages, and cannot take its own turns. Leave out {_OPTION}, or name an assistant that "
            "can: realtime:NAME, gemini-live:NAME, pipecat:LABEL, or a py: class with the methods open and push_sound."
        )
    elif mode.scene is Scene.FRAMES and not model.info.sees:
        raise InputError(f"{name}: takes no frames. Add --scene none.")
