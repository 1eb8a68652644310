"""How a session ages, in words that are the same in the terminal and on the page."""

from wearbench.pipeline.runs.wording import UNDEFINED, duration, milliseconds
from wearbench.pipeline.scores.resources.ageing import Ageing
from wearbench.report.words.costs import size


def ageing_rows(ageing: Ageing) -> list[tuple[str, str, str, str]]:
    return [
        (
            f"up to turn {one.up_to_turn}" + (f", at {duration(round(one.up_to_s))}" if one.up_to_s else ""),
            milliseconds(one.pause_ms),
            UNDEFINED if one.tokens is None else f"{one.tokens:,.0f}",
            UNDEFINED if one.bytes is None else size(one.bytes),
        )
        for one in ageing.quarters
    ]


def ageing_finding(ageing: Ageing) -> str:
    trends = {True: "grows", False: "shows no growth", None: "is unknown"}
    pause, cost = trends[ageing.pause_grows], trends[ageing.cost_grows]
    return f"As the session ages, the pause {pause}, and the cost of a turn {cost}."
