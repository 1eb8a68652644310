"""The commands to give after a live session."""

from collections.abc import Iterator
from dataclasses import fields, replace

from wearbench.base.shell import command_line
from wearbench.pipeline.config.model_options import DEFAULT_MODEL
from wearbench.pipeline.config.settings import ModelConfig, TrialConfig
from wearbench.pipeline.live.plan import SessionPlan
from wearbench.pipeline.models.loading import name_of
from wearbench.pipeline.models.providers.server import Address

Steps = tuple[str, list[str]]
"""A purpose, and the commands for it."""


def to_the_gap(plan: SessionPlan) -> Steps:
    """For a session of scenarios: a text run that differs from its media run only in its input."""
    models, trials, name, out = plan.config.models, plan.config.trials, plan.scenarios_name, plan.recording.parent
    has_run = models.model != "none"
    if plan.scenarios and any(script.shares_lines for script in plan.scenarios.scripts):
        trials = replace(trials, limit=None)  # The recording says which stops were filmed.
    same = [*_flags(models if has_run else replace(models, model=DEFAULT_MODEL)), *_flags(trials)]
    text, media = out / "text", plan.run_folder if has_run else out / "media"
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
    replay = command_line("replay", plan.recording, *scenarios, *model, "--out", plan.recording.parent / "other")
    return "To put the recording to any model", [replay]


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
