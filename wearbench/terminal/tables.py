"""The tables of scores and gaps in the terminal."""

from wearbench.pipeline.compare.gap import Estimate, Gap
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import (
    detectable,
    estimate,
    figure,
    p_value,
    run_names,
    signed,
    signed_interval,
    trial_noun,
)
from wearbench.pipeline.scores.causes import CAUSES
from wearbench.pipeline.scores.profile import profile
from wearbench.pipeline.scores.score import Score, scenarios_needed, score
from wearbench.pipeline.scores.summary import summary_rows, telling_breakdown
from wearbench.report import phrases
from wearbench.report.costs import cost_rows
from wearbench.report.summary import Summary
from wearbench.scenarios.kinds import task_of
from wearbench.terminal.output import print_json, print_table, say, warn
from wearbench.terminal.trade_off_tables import show_trade_offs

_USUAL_SETTINGS = ("compute", "precision", "max_tokens", "temperature")


def show_score(run: Run, as_json: bool, condition: str | None = None) -> Score:
    result = score(run, condition)
    for caution in result.warnings:
        warn(caution)
    if result.primary.value is None and run.scenarios and run.has_scenes:
        warn(f"The score is undefined until the run has scored {scenarios_needed(run)}.")
    if as_json:
        print_json(result.to_json())
        return result
    task = task_of(run.scenarios.values())
    rows = [row for row in summary_rows(result, task).items() if row[1]]
    counts = f"{result.scored} scored, {result.unscored} unscored"
    counts += "" if run.takes_own_turns else f", {result.capture_misses} failed in capture"
    rows.append((f"{trial_noun(run)}s", counts))
    rows += profile(run).turn_taking.rows().items() if run.takes_own_turns else ()
    rows += result.lapses.rows().items() if result.lapses else ()
    rows += [(f"failed: {CAUSES[cause]}", str(count)) for cause, count in result.failures.items() if count]
    if len(result.conditions) > 1:
        rows += [(f"score under {name}", figure(value, "%")) for name, value in result.conditions.items()]
    for field, groups in telling_breakdown(result, task).items():
        if not groups.keys() <= result.recall.keys():  # Those have rows of their own above.
            rows += [
                (f"{field.replace('_', ' ')}: {name}", f"{figure(one.pass_rate, '%')} of {one.scenarios}")
                for name, one in groups.items()
                if task.is_stepwise or name not in result.recall
            ]
    if result.judge_kappa is not None:
        rows.append(("κ between judges", f"{result.judge_kappa:.2f}"))
    if found := result.reviewer_agreement:
        rows.append(("judge agrees with reviewer", f"{estimate(found.value, found.ci95)} of {found.reviewed}"))
    rows += [(f"{name.replace('_', ' ')} tokens", f"{count:,}") for name, count in result.tokens.items() if count]
    rows += cost_rows(result.cost)
    print_table((run_names([run])[0], f"{result.condition} prompt"), rows)
    if result.interval_scope:
        say(result.interval_scope, "dim")
    say(_provenance(run), "dim")
    return result


def comparison_json(summary: Summary) -> dict[str, object]:
    return {
        "gaps": [result.gap.to_json() for result in summary.results if result.gap],
        "choice": summary.choice.to_json(),
        "controls": [one.gap.to_json() for one in summary.controls],
        "trade_offs": [one.to_json() for one in summary.trade_offs],
        "ranking": summary.ranking and summary.ranking.to_json(),
        "runs": {str(result.run.folder): result.score.to_json() for result in summary.results},
    }


def show_gaps(summary: Summary, as_json: bool) -> None:
    first = summary.first
    gaps = [(result.name, result.gap) for result in summary.results if result.gap]
    for caution in summary.merged(summary.warnings):
        warn(caution)
    if as_json:
        print_json(comparison_json(summary))
        return
    if not summary.has_checks:
        say("To score these runs, write their steps' expectations, and pass that file to --scenarios.", "dim")
        return
    placed = [run for found in summary.trade_offs for point in found.points for run in point.runs]
    settings = [run for found in summary.trade_offs for point in found.settings for run in point.runs]
    if not (summary.leading_trade_off and len(placed) == len(summary.results)):
        _print_gaps(summary)
    if floors := phrases.floors(first.score.floors):
        say(floors, "dim")
    if first.score.interval_scope:
        say(first.score.interval_scope, "dim")
    if not first.run.has_scenes and summary.task.gap_by:
        by_task = [(task, *(signed(gap.by_class[task]) for _, gap in gaps)) for task in summary.task.gap_by]
        print_table(("gap by task", *(name for name, _ in gaps)), by_task)
    for provenance in dict.fromkeys(_provenance(result.run) for result in summary.results if result not in settings):
        say(provenance, "dim")
    for review in summary.reviews():
        say(review, "dim")
    if summary.is_contest:
        _print_choice(summary)
    elif lead := summary.lead:
        say(f"\n{phrases.verdict(lead.gap, lead.first.name, lead.later.name, summary.task.unit)}", "bold")
        power = detectable(lead.gap.detectable, summary.task.unit)
        findings = [phrases.strict_gap(lead.gap, lead.first, lead.later), power]
        say("\n".join(filter(None, [*findings, *summary.modes.findings(), *summary.causes()])))
    show_trade_offs(summary.trade_offs)


def _print_choice(summary: Summary) -> None:
    choice = summary.choice
    rows = [
        (
            one.model,
            estimate(one.value, one.ci95),
            f"{signed(one.behind.value)}, {one.behind.verdict}" if one.behind else "best",
            estimate(one.text),
            f"{signed(one.gap.value)}, {one.gap.verdict}" if one.gap else "",
        )
        for one in choice.models
    ]
    print_table(("model", choice.basis, "against the best", "as text", "own gap"), rows)
    say(phrases.decision(choice, summary.task.unit), "bold")
    ranking = phrases.ranking(summary.ranking, summary.task.unit) if summary.ranking else ""
    say("\n".join(filter(None, [phrases.proxy_pick(choice), ranking, *summary.causes()])))


def _print_gaps(summary: Summary) -> None:
    """The table of scores and gaps, and a second one for the strict score where that is not the same."""
    results, headings = summary.results, ("pairs", "gap", "95% interval", "p", "verdict")
    rows = [[one.name, figure(one.score.primary.value, "%"), *_gap_cells(one.gap, one.gap)] for one in results]
    print_table(("run", "score", *headings), rows)
    if any(one.score.strict.value not in (None, one.score.primary.value) for one in results):
        strict = [
            [one.name, figure(one.score.strict.value, "%"), *_gap_cells(one.gap, one.gap and one.gap.strict)]
            for one in results
        ]
        print_table(("run", "strict", *headings), strict)
    if corrected := [one.name for one in results if one.gap and one.gap.comparisons > 1]:
        say(f"Holm's correction is in the p-values of: {', '.join(corrected)}.", "dim")


def _gap_cells(gap: Gap | None, found: Estimate | None) -> list[str]:
    if not (gap and found):
        return []
    pairs = str(gap.pairs) if gap.rests_on == gap.pairs else f"{gap.rests_on} of {gap.pairs}"
    p = p_value(found.p).replace(" ", "")  # With the space, the table is wider than 80 columns.
    return [pairs, signed(found.value), signed_interval(found.ci95), p, found.verdict]


def _provenance(run: Run) -> str:
    model, judge = run.manifest.model, run.manifest.judge
    judged = f"{judge.name} judge" + (f" ({judge.agreement})" if judge.agreement else "")
    if run.is_imported:
        return f"Imported from {run.folder}; {judged}."
    source = " and ".join(run.media_kinds) or "text only"
    source += f", degraded by {run.manifest.degradation}" if run.manifest.degradation else ""
    chosen = [f"{name} {value}" for name, value in model.settings.items() if name not in _USUAL_SETTINGS]
    build = f"{run.manifest.label}: " if run.manifest.label else ""
    return f"{build}{', '.join([f'{model.name} at {model.revision[:7]}', *chosen])}; {judged}; {source}."
