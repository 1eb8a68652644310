"""What each setting costs, in the terminal."""

from collections.abc import Sequence

from wearbench.pipeline.compare.trade_off import OperatingPoint, TradeOff
from wearbench.pipeline.runs.wording import figure, signed, signed_interval
from wearbench.report import trade_offs
from wearbench.report.costs import size
from wearbench.terminal.output import print_table, say, warn


def show_trade_offs(all_found: Sequence[TradeOff]) -> None:
    for found in all_found:
        for caution in found.warnings:
            warn(caution)
        has_words = trade_offs.shows_word_errors(found.points)
        headings = ["setting", "score", "gap", "95% interval", f"within {found.margin:g}", "a turn", "word errors"]
        shown = slice(None if has_words else -1)
        say(f"\n{trade_offs.title(found)}")
        print_table(headings[shown], [_row(one, found.margin)[shown] for one in found.points])
        say(trade_offs.finding(found), "bold")
        say(trade_offs.grounds(found))


def _row(one: OperatingPoint, margin: float) -> list[str]:
    sent = one.expenses["bytes_per_turn"]
    gap = [signed(one.gap.value), signed_interval(one.gap.ci95)] if one.gap else ["", ""]
    spent = "unknown" if sent is None else size(sent)
    return [
        one.name,
        figure(one.value, "%"),
        *gap,
        trade_offs.standing(one, margin),
        spent,
        figure(one.word_errors, "%"),
    ]
