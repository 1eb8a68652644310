"""All that `check` says of a set: its size, its faults, and what its author should know before a run."""

from collections.abc import Iterator
from dataclasses import dataclass

from wearbench.device.images import still_sides
from wearbench.errors import InputError
from wearbench.pipeline.runs.wording import counted, some_of
from wearbench.replay.align.by_time import check_within
from wearbench.replay.takes.own_footage import OwnFootage
from wearbench.replay.takes.take import BadTake
from wearbench.scenarios import lint
from wearbench.scenarios.checks import Abstain, Rubric
from wearbench.scenarios.forms.lints.findings import Finding
from wearbench.scenarios.loading import ScenarioSet


@dataclass(frozen=True)
class SetReport:
    scenarios: int
    steps: int
    """The units that each get a result."""
    scored_steps: int
    findings: list[Finding]
    notices: list[str]


def check_set(scenarios: ScenarioSet) -> SetReport:
    units = scenarios.units
    findings = [*lint.check(scenarios), *_footage_faults(scenarios)]
    scored = sum(bool(unit.checks) for unit in units)
    if units and not scored:
        findings.append(Finding(scenarios.name, "nothing_scored", "No step expects anything. Add an 'expect'."))
    return SetReport(len(scenarios.entries), len(units), scored, findings, list(_notices(scenarios)))


def _footage_faults(scenarios: ScenarioSet) -> Iterator[Finding]:
    """The faults of the pictures and videos that the set itself names."""
    own = OwnFootage(scenarios.folder, None)
    for script in scenarios.scripts:
        for name in dict.fromkeys(script.own_stills.values()):
            try:
                still_sides(scenarios.folder / name)
            except InputError as error:
                yield Finding(script.id, "bad_file", str(error))
        if not (script.views and script.own_media()):
            continue
        if isinstance(take := own.take_of(script), BadTake):
            yield Finding(script.id, "bad_file", take.problem)
        elif take.is_plain and not isinstance(take := own.with_pictures(take, script), BadTake):
            try:
                check_within(take, script)
            except InputError as error:
                yield Finding(script.id, "past_the_end", str(error))


def _notices(scenarios: ScenarioSet) -> Iterator[str]:
    units = scenarios.units
    yield from (notice for scenario in scenarios.scenarios for notice in scenario.notices)
    if windows := [unit.id for unit in units if unit.window_s]:
        yield f"A window is scored under --poll, or for an assistant that takes its own turns: {some_of(windows)}."
    if unchecked := [unit.id for unit in units if not unit.checks]:
        yield f"With no 'expect', these are played and not scored: {some_of(unchecked)}."
    if rubrics := [unit.id for unit in units if unit.check(Rubric)]:
        yield f"A 'rubric' needs a model as --judge, since the local judge refuses it: {some_of(rubrics)}."
    scored, abstaining = len(units) - len(unchecked), sum(bool(unit.check(Abstain)) for unit in units)
    if abstaining > max(scored / 2, 1):
        yield f"{counted(abstaining, 'step')} of {scored} expect 'abstain', so a model that always declines does well."
