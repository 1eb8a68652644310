"""The commands to give after a live session."""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import chain, count
from pathlib import Path

from wearbench.base.shell import command_line
from wearbench.pipeline.config.mode import TurnTaking
from wearbench.pipeline.config.model_options import DEFAULT_MODEL
from wearbench.pipeline.config.settings import ModelConfig, TrialConfig
from wearbench.pipeline.live.plan import SessionPlan
from wearbench.pipeline.models.loading import name_of
from wearbench.pipeline.models.providers.server import Address
from wearbench.replay.recording.reader import Recording

Steps = tuple[str, list[str]]
"""A purpose, and the commands for it."""


def next_steps(plan: SessionPlan) -> list[Steps]:
    """What can be done with a session, with the likeliest first."""
    recording, scenarios = Recording(plan.recording), plan.scenarios
    if scenarios is None:
        return [to_a_draft(plan), to_another_model(plan)]
    has_text = scenarios.has_descriptions or not scenarios.has_scenes
    steps = [to_the_gap(plan)] if has_text and plan.config.models.turn_taking is TurnTaking.CAPTURE else []
    return [*steps, to_another_model(plan), *([to_a_draft(plan)] if recording.marks else [])]


def to_a_draft(plan: SessionPlan) -> Steps:
    out = _unused(plan.recording.parent / "conversation.yaml")  # An earlier draft may have been labelled since.
    draft = command_line("draft", plan.recording, "--conversation", "--out", out)
    return "To make a test of it, which starts from your marks", [draft]


def to_the_gap(plan: SessionPlan) -> Steps:
    """For a session of scenarios: a text run that differs from its media run only in its input."""
    models, trials, name, out = plan.config.models, plan.config.trials, plan.scenarios_name, plan.recording.parent
    has_run = models.model != "none"
    if plan.scenarios and any(script.shares_lines for script in plan.scenarios.scripts):
        trials = replace(trials, limit=None)  # The recording says which stops were filmed.
    same = [*_flags(models if has_run else replace(models, model=DEFAULT_MODEL)), *_flags(trials)]
    text, media = _unused(out / "text"), plan.run_folder if has_run else _unused(out / "media")
    commands = [command_line("run", name, "--corrections", plan.recording, *same, "--out", text)]
    if not has_run:
        commands.append(command_line("replay", plan.recording, "--scenarios", name, *same, "--out", media))
    return "To get the gap, run the same scenarios as text, and compare", [
        *commands,
        command_line("compare", text, media),
    ]


def to_another_model(plan: SessionPlan) -> Steps:
    scenarios = ["--scenarios", plan.scenarios_name] if plan.scenarios_name else []
    model = ["--model", "MODEL", *_flags(ModelConfig(turn_taking=plan.config.models.turn_taking))]
    out = _unused(plan.recording.parent / "other")
    replay = command_line("replay", plan.recording, *scenarios, *model, "--out", out)
    return "To put the recording to any model", [replay]


def _unused(path: Path) -> Path:
    """The path, or the next of its name that is free. What an earlier sitting led to has other takes or corrections."""
    later = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(one for one in chain([path], later) if not one.exists())


def _flags(config: ModelConfig | TrialConfig) -> Iterator[str]:
    """The flags for each setting that is not the default."""
    for one in fields(config):
        value, flag = getattr(config, one.name), f"--{one.name.replace('_', '-')}"
        if value == one.default or not one.init:
            continue
        if one.name in ("model", "judge"):
            value = name_of(value)
        elif one.name.endswith("_url") and any(Address.parse(value).secrets):
            value = "URL"  # It may hold a key.
        for each in value if isinstance(value, list) else [value]:
            yield from [flag] if each is True else [flag, str(each)]
