"""A turn's cost in words, the same in the terminal and on the page."""

from wearbench.pipeline.runs.wording import dollars
from wearbench.pipeline.scores.resources.cost import Cost

COST_ROW = "cost of 1,000 turns"


def size(count: float) -> str:
    return f"{count:,.0f} bytes" if count < 1000 else f"{count / 1000:,.1f} kB"


def price_origin(cost: Cost) -> str:
    source = "the given price" if cost.price_source == "given" else cost.price_source
    return ", ".join(filter(None, [source, cost.price_date and f"as of {cost.price_date}"]))


def money(cost: Cost) -> str:
    return "unknown" if cost.usd_per_1000_turns is None else dollars(cost.usd_per_1000_turns)


def details(cost: Cost) -> list[str]:
    """The lines that stand under `money`: what it rests on, and then a turn's bytes and tokens."""
    sent, tokens = cost.bytes_per_turn, cost.tokens_per_turn
    sizes = [
        "unknown bytes" if sent is None else size(sent),
        "unknown tokens" if tokens is None else f"{tokens:,.0f} tokens",
    ]
    basis = [] if cost.usd_per_1000_turns is None else [f"for 1,000 turns, by {price_origin(cost)}"]
    return [*basis, f"{' and '.join(sizes)} a turn"]


def in_a_line(cost: Cost) -> str:
    *basis, sizes = details(cost)
    return "; ".join([sizes, *(f"{money(cost)} {one}" for one in basis)])


def cost_rows(cost: Cost) -> dict[str, str]:
    """Each figure beside its name, or why it is unknown."""
    sent, tokens, usd = cost.bytes_per_turn, cost.tokens_per_turn, cost.usd_per_1000_turns
    rows = {
        "bytes": ("sent up a turn", sent is not None and size(sent)),
        "tokens": ("tokens a turn", tokens is not None and f"{tokens:,.0f}"),
        "usd": (COST_ROW, usd is not None and f"{dollars(usd)} ({price_origin(cost)})"),
    }
    return {name: text or f"unknown: {cost.unknown[key]}" for key, (name, text) in rows.items()} if cost.turns else {}
