"""Several runs in the terminal: the verdict, what broke, and a table where there are more than two."""

from collections.abc import Iterator, Sequence

from wearbench.pipeline.compare.gap import Estimate
from wearbench.pipeline.compare.trade_off import OperatingPoint, TradeOff
from wearbench.pipeline.runs.wording import counted, estimate, figure, signed, signed_interval
from wearbench.report import trade_offs
from wearbench.report.modes import Comparison
from wearbench.report.summary import Summary
from wearbench.report.words import phrases
from wearbench.report.words.change_notes import Notes
from wearbench.report.words.costs import size
from wearbench.terminal.advice import advice
from wearbench.terminal.change_lists import show_changes
from wearbench.terminal.output import print_table, say, warn
from wearbench.terminal.score import input_of


def comparison_json(summary: Summary) -> dict[str, object]:
    return {
        "gaps": [result.gap.to_json() for result in summary.results if result.gap],
        "choice": summary.choice.to_json(),
        "controls": [one.gap.to_json() for one in summary.controls],
        "trade_offs": [one.to_json() for one in summary.trade_offs],
        "ranking": summary.ranking and summary.ranking.to_json(),
        "runs": {str(result.run.folder): result.score.to_json() for result in summary.results},
    }


def show_comparison(summary: Summary, changes: Sequence[Notes] = ()) -> None:
    """`changes` are those from the first run to each later one."""
    if len(changes) == 1:
        say(changes[0].headline(), "bold")
    for place, sentence in enumerate(filter(None, _findings(summary))):
        say(sentence, "bold" if place == 0 else None)
    if summary.has_checks:
        _show_tables(summary)
    show_changes(changes, has_headlines=len(changes) > 1)
    warn_of(summary)


def warn_of(summary: Summary) -> None:
    for caution in summary.merged([*summary.warnings, *(one for its in summary.trade_offs for one in its.warnings)]):
        warn(caution)


def show_trade_off(found: TradeOff) -> None:
    say(f"\n{trade_offs.title(found)}: {trade_offs.finding(found)}", "bold")
    say(trade_offs.grounds(found))
    _print_settings(found)


def _findings(summary: Summary) -> Iterator[str]:
    if not summary.has_checks:
        yield "To score these runs, write their steps' expectations, and pass that file to --scenarios."
        return
    unit = summary.task.unit
    if summary.offers_choice:
        yield phrases.decision(summary.choice, unit)
        if any(one.text is not None for one in summary.choice.models):
            yield phrases.proxy_pick(summary.choice)
        if summary.ranking and not summary.ranking.same_order:
            yield phrases.ranking(summary.ranking, unit)
    elif found := summary.leading_trade_off:
        yield from (trade_offs.finding(found), trade_offs.grounds(found))
    if len(summary.results) == 2 and (gap := summary.results[1].gap):
        yield from _of_gap(summary, Comparison(summary.first, summary.results[1], gap))
    elif not summary.offers_choice and (lead := summary.builds.lead if summary.builds else summary.lead):
        yield from _of_gap(summary, lead)
    if not summary.is_contest:
        yield from summary.modes.findings()
    inputs = dict.fromkeys(input_of(side.run) for side in summary.sides)
    yield f"That is on {' and on '.join(inputs)}. {phrases.floors(summary.sides[0].score.floors)}".strip()
    yield advice(summary.sides[0 if summary.offers_choice and not summary.builds else -1])


def _of_gap(summary: Summary, lead: Comparison) -> Iterator[str]:
    gap, first, later, unit = lead.gap, lead.first.name, lead.later.name, summary.task.unit
    if gap.value is not None:
        yield (
            f"The score goes from {figure(gap.paired['first'], '%')} in {first} to {figure(gap.paired['later'], '%')} "
            f"in {later}: {signed(gap.value)} points (95% interval {signed_interval(gap.ci95)}) over "
            f"{counted(gap.rests_on, unit)}."
        )
    if not summary.offers_choice:
        yield phrases.verdict(gap, first, later, unit)
    yield phrases.strict_gap(gap, lead.first, lead.later)


def _show_tables(summary: Summary) -> None:
    if summary.offers_choice and len(summary.results) > 2:
        _print_choice(summary)
    placed = [run for found in summary.trade_offs for point in found.points for run in point.runs]
    if len(summary.results) > 2 and not (summary.leading_trade_off and len(placed) == len(summary.results)):
        _print_gaps(summary)
    if not summary.first.run.has_scenes and summary.task.gap_by:
        gaps = {result.name: result.gap for result in summary.results if result.gap}
        by_task = [(task, *(signed(gap.by_class[task]) for gap in gaps.values())) for task in summary.task.gap_by]
        print_table(("gap by task", *gaps), by_task)
    for found in summary.trade_offs:
        (_print_settings if found is summary.leading_trade_off else show_trade_off)(found)


def _print_choice(summary: Summary) -> None:
    rows = [
        (
            one.model,
            estimate(one.value, one.ci95),
            _with_verdict(one.behind) or "best",
            estimate(one.text),
            _with_verdict(one.gap),
        )
        for one in summary.choice.models
    ]
    print_table(("model", summary.choice.basis, "against the best", "as text", "own gap"), rows)


def _print_gaps(summary: Summary) -> None:
    """It has the strict gap too where the strict score is not the same."""
    headings = ["run", "score", "gap", "95% interval", "strict gap"]
    has_strict = any(one.score.strict.value not in (None, one.score.primary.value) for one in summary.results)
    shown = slice(None if has_strict else -1)
    rows = [
        [one.name, figure(one.score.primary.value, "%")]
        + ([_with_verdict(one.gap), signed_interval(one.gap.ci95), _with_verdict(one.gap.strict)] if one.gap else [])
        for one in summary.results
    ]
    print_table(headings[shown], [row[: len(headings[shown])] for row in rows])


def _with_verdict(gap: Estimate | None) -> str:
    return f"{signed(gap.value)}, {gap.verdict}" if gap else ""


def _print_settings(found: TradeOff) -> None:
    headings = ["setting", "score", "gap", "95% interval", f"within {found.margin:g}", "a turn", "word errors"]
    shown = slice(None if trade_offs.shows_word_errors(found.points) else -1)
    print_table(headings[shown], [_setting(one, found.margin)[shown] for one in found.points])


def _setting(one: OperatingPoint, margin: float) -> list[str]:
    sent = one.expenses["bytes_per_turn"]
    return [
        one.name,
        figure(one.value, "%"),
        *([signed(one.gap.value), signed_interval(one.gap.ci95)] if one.gap else ["", ""]),
        trade_offs.standing(one, margin),
        "unknown" if sent is None else size(sent),
        figure(one.word_errors, "%"),
    ]
