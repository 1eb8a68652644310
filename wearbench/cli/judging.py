"""`score` and `override`: a run's score, under its own verdicts or added ones."""

from contextlib import ExitStack, closing
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import wearbench
from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.pipeline.mode import BASELINE
from wearbench.pipeline.models.options import Compute, ModelOptions
from wearbench.terminal.output import complain, exit_unless_finished, progress, say

if TYPE_CHECKING:
    from wearbench.pipeline.judges.base import Judge
    from wearbench.pipeline.runs.run import Run


class Label(StrEnum):
    CURRENT = "current"
    PRIOR = "prior"
    CLARIFY = "clarify"
    ABSTAIN = "abstain"
    NEITHER = "neither"
    CORRECT = "correct"
    INCORRECT = "incorrect"


def score(
    run: options.RunFolder,
    condition: options.Condition = None,
    judge: Annotated[str | None, Option(help="Judge the replies again with this, and score by its verdicts.")] = None,
    scenarios: Annotated[str | None, Option(help="The scenarios of a transcript file, to judge it by.")] = None,
    base_url: options.BaseUrl = None,
    compute: options.Compute = Compute.CPU,
    timeout: options.Timeout = ModelOptions.timeout_s,
    as_json: options.Json = False,
) -> None:
    """Print a run's score, or judge it again."""
    from wearbench.pipeline.judges.loading import load_judge
    from wearbench.pipeline.runs.published import read_transcripts, transcript_file
    from wearbench.pipeline.runs.verdicts import as_judged_by
    from wearbench.scenarios.loading import load_scenarios
    from wearbench.terminal.tables import show_score

    transcripts = transcript_file(run)
    opened = (
        read_transcripts(transcripts, load_scenarios(scenarios))
        if scenarios and transcripts
        else wearbench.open_run(run)
    )
    if judge:
        if opened.is_imported and not scenarios:
            raise InputError(f"{run}: a transcript file holds no keys to judge by. Pass its set to --scenarios.")
        its_options = ModelOptions(compute, base_url=base_url, timeout_s=timeout)
        with closing(load_judge(judge, its_options, opened.is_voice)) as loaded:
            opened = as_judged_by(add_verdicts(opened, loaded), judge)
    show_score(opened, as_json, condition)
    exit_unless_finished(opened)


def add_verdicts(run: "Run", judge: "Judge[Any]") -> "Run":
    """They are stored as they come, except for a transcript file, which is never written to."""
    from wearbench.pipeline.runs.store import write_run
    from wearbench.pipeline.runs.verdicts import judge_again, unjudged

    added, failures = list(run.added), []
    with ExitStack() as stack:
        advance = stack.enter_context(progress(f"judging with {judge.info.name}", len(unjudged(run, judge.info))))
        keep = (
            (lambda _: None)
            if run.is_imported
            else stack.enter_context(write_run(run.folder, run.manifest)).add_verdict
        )
        for result in judge_again(run, judge, keep):
            if isinstance(result, Exception):
                failures.append(str(result))
            else:
                added.append(result)
            advance()
    complain("\n".join(failures[:10]))
    if failures and not any(one.judge == judge.info for one in added):
        raise wearbench.WearbenchError(f"{judge.info.name} gave no verdict at all. The run is as it was.")
    # The judge that was asked for goes last, which makes it the one that kappa is given for.
    return replace(run, added=tuple(sorted(added, key=lambda one: one.judge == judge.info)))


def override(
    run: Annotated[Path, Argument(help="The folder of a run.")],
    scenario_id: str,
    label: Label,
    reason: Annotated[str, Option(help="Why, for the report.")] = "",
    repair: Annotated[bool, Option("--repair", help="Label the reply to the repair, and not to Turn 2.")] = False,
    condition: Annotated[str, Option(help="The trial's condition.")] = BASELINE,
    take: Annotated[int, Option(min=1, help="The trial's take.")] = 1,
    trial: Annotated[int, Option(min=1, help="The trial's number.")] = 1,
) -> None:
    """Label a reply yourself. The judge's verdict is kept."""
    from wearbench.pipeline.runs import verdicts
    from wearbench.pipeline.runs.store import write_run

    opened = wearbench.open_run(run)
    condition = opened.condition if condition == BASELINE else condition
    found = [one for one in opened.trials if one.slot.key == (scenario_id, condition, take, trial)]
    if opened.is_imported or not found or not opened.scenarios:
        raise InputError(
            f"{run}: is not a run folder with that trial of '{scenario_id}'. Check --condition, --take and --trial."
        )
    if opened.is_voice != (label in (Label.CORRECT, Label.INCORRECT)):
        raise InputError(
            f"{run}: cannot have the label '{label}'. Voice tasks, and no others, are correct or incorrect."
        )
    turn = 3 if repair else opened.scenarios[scenario_id].judged_turn
    with write_run(run, opened.manifest) as writer:
        writer.add_verdict(verdicts.override(found[0], turn, label.value, f"A person's override. {reason}".strip()))
    say(f"{scenario_id}: now labelled {label}.")
