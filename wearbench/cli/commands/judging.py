"""`score` and `override`: a run's score, under its own verdicts or added ones."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from wearbench.cli import options
from wearbench.cli.ci_files import CiFiles
from wearbench.cli.finishing import exit_unless_finished, exit_unless_passed, show_report_command
from wearbench.cli.opening import open_under
from wearbench.cli.options import ConditionOption, JsonOption, MinScoreOption, RunArgument, StrictOption
from wearbench.pipeline.config.mode import BASELINE, Words
from wearbench.pipeline.config.settings import (
    ComputeSetting,
    EncodingSetting,
    MapSetting,
    ModelConfig,
    PriceSetting,
    RunConfig,
    TimeoutSetting,
)
from wearbench.terminal.output import progress, say


def score(
    run: RunArgument,
    condition: ConditionOption = None,
    judge: Annotated[str | None, Option(help="Judge the replies again with this, and score by its verdicts.")] = None,
    scenarios: options.ScenariosOption = None,
    map: MapSetting = None,  # noqa: A002
    base_url: Annotated[str | None, Option("--base-url", "--judge-base-url", help="That judge's server.")] = None,
    api_key_env: Annotated[
        str | None, Option("--api-key-env", "--judge-api-key-env", help="The environment variable that holds its key.")
    ] = None,
    compute: ComputeSetting = ModelConfig.compute,
    timeout: TimeoutSetting = ModelConfig.timeout,
    encoding: EncodingSetting = None,
    min_score: MinScoreOption = None,
    max_false_alarms: options.MaxFalseAlarmsOption = None,
    strict: StrictOption = False,
    junit: options.JunitOption = None,
    markdown: options.MarkdownOption = None,
    words: options.WordsOption = Words.SENT,
    paths: options.PathsOption = False,
    price: PriceSetting = None,
    as_json: JsonOption = False,
) -> None:
    """Print a run's score, or judge it again."""
    from wearbench.pipeline.compare.gap import score_all
    from wearbench.pipeline.compare.gates import false_alarm_gate, score_gate
    from wearbench.pipeline.scores.resources.prices import with_prices
    from wearbench.report.disclosure import Disclosure
    from wearbench.report.words.change_notes import Notes
    from wearbench.scenarios.readers.names import read_map
    from wearbench.terminal.score import show_score

    models = ModelConfig(
        judge=judge, judge_base_url=base_url, judge_api_key_env=api_key_env, compute=compute, timeout=timeout
    )
    (opened,) = with_prices([open_under(run, scenarios, RunConfig(models), read_map(map))], price or ())
    files = CiFiles(junit, markdown)
    files.check([opened], scenarios)
    if judge:
        from wearbench.pipeline.running.judging import rejudge

        opened = replace(rejudge(opened, judge, RunConfig(models), progress), price=opened.price)
    show_score(opened, as_json, condition)
    if not as_json:
        show_report_command([run], condition=condition, judge=judge, scenarios=scenarios, map=map, price=price)
    failures = None if min_score is None else list(score_gate(opened, condition, min_score, strict))
    if max_false_alarms is not None:
        failures = [*(failures or ()), *false_alarm_gate(opened, condition, max_false_alarms)]
    if files:
        (result,) = score_all([opened], condition)
        files.write([Notes.of_run(result, Disclosure([opened], words, paths))], [], failures)
    exit_unless_passed(failures or ())
    exit_unless_finished(opened)


def override(
    run: Annotated[Path, Argument(help="The folder of a run.")],
    scenario_id: Annotated[str, Argument(help="A scenario's id, or a step's as SCENARIO.STEP.")],
    label: Literal["current", "prior", "clarify", "abstain", "neither", "correct", "declined", "incorrect"],
    reason: Annotated[str, Option(help="Why, for the report.")] = "",
    repair: Annotated[bool, Option("--repair", help="Label the reply to the repair, not the question.")] = False,
    condition: Annotated[str, Option(help="The trial's condition.")] = BASELINE,
    take: Annotated[int, Option(min=1, help="The trial's take.")] = 1,
    trial: Annotated[int, Option(min=1, help="The trial's number.")] = 1,
) -> None:
    """Label a reply yourself. The judge's verdict is kept."""
    from wearbench.pipeline.running import judging
    from wearbench.pipeline.runs.plan import TrialKey

    judging.override(run, TrialKey(scenario_id, condition, take, trial), label, reason, repair)
    say(f"{scenario_id}: now labelled {label}.")
