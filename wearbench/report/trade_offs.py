"""A trade-off in words and in charts: the score along each axis, and against what each setting costs."""

from collections.abc import Sequence

from wearbench.pipeline.compare.trade_off import CLEAN, Expense, OperatingPoint, TradeOff
from wearbench.pipeline.config.media_setting import KEYS
from wearbench.pipeline.runs.wording import counted, signed, signed_interval, unit_of
from wearbench.report.charts import Chart, Point, ticks_from_zero
from wearbench.report.words.costs import size

_AXES = {
    "fps": "frames a second",
    "side": "longest side, pixels",
    "jpeg": "JPEG quality",
    "fov": "share of the field of view",
    "aspect": "longer side, in shorter sides",
    "light": "share of the light",
    "rate": "sample rate, Hz",
    "codec": "codec and kbit/s",
    "mics": "microphones, by channel",
    "uplink_kbps": "uplink, kbit/s",
    "delay_ms": "uplink delay, ms",
    "freeze": "seconds frozen / of every",
    "lag_ms": "picture's lag, ms",
    "loss": "share of sound packets lost",
    "frames": "frame policy",
}
_UNORDERED = ("codec", "frames")
_EXPENSES: dict[Expense, tuple[str, float]] = {
    "bytes_per_turn": ("kB sent to the model a turn", 1e-3),
    "usd_per_1000_turns": ("US dollars for 1,000 turns", 1),
    "pause_p50_ms": ("median pause, ms", 1),
    "compute_p50_ms": ("median compute time, ms (not the pause)", 1),
}


def title(found: TradeOff) -> str:
    return f"{found.model}, {found.mode}"


def finding(found: TradeOff) -> str:
    points = f"{found.margin:g} point{'s' * (found.margin != 1)}"
    within = f"shown to lose no more than {points}"
    if found.cheapest is None and any(one.is_within_margin for one in found.settings):
        return f"The settings that are {within} save nothing on the clean run."
    if found.cheapest is None:
        is_plain = all(standing(one, found.margin) == "loses more" for one in found.settings)
        return f"Every setting {'loses' if is_plain else 'may lose'} more than {points} against the clean run."
    return f"The cheapest setting that is {within} is {found.cheapest.name}."


def _saving(amount: float, clean: float) -> str:
    return f"{1 - amount / clean:.0%} less than" if amount < 0.995 * clean else "which saves nothing on"


def grounds(found: TradeOff) -> str:
    """What the finding saves and rests on, or why there may be none."""
    if (best := found.cheapest) and best.gap:
        (kbps, sent), (clean_kbps, clean) = best.sent, found.clean.sent
        facts = [f"Its gap to the clean run is {signed(best.gap.value)} points ({signed_interval(best.gap.ci95)})."]
        if kbps is not None and clean_kbps:
            saving = _saving(kbps, clean_kbps)
            facts.append(f"The glasses send {kbps:,.0f} kbit/s, {saving} the clean run's {clean_kbps:,.0f}.")
        if sent is not None and clean:
            facts.append(
                f"It sends the model {size(sent)} a turn, {_saving(sent, clean)} the clean run's {size(clean)}."
            )
        return " ".join(facts)
    if any(one.is_within_margin for one in found.settings):
        return "Each sends about as much as the clean run, or more."
    if found.clean.value is None:
        return "The clean run has too few scores to compare with."
    gaps = {one.name: one.gap.value for one in found.settings if one.gap and one.gap.value is not None}
    if gaps and max(gaps.values()) < -found.margin:  # More footage would most likely only confirm that.
        nearest = max(gaps, key=gaps.__getitem__)
        return f"The nearest, {nearest}, has a gap of {signed(gaps[nearest])} points. Try milder settings."
    if round(found.size) >= found.size_needed:
        return "That does not show that each loses more. The gaps' intervals say how much each could lose."
    unit = unit_of(found.clean.pooled.run)
    return (
        f"The clean run counts as {counted(round(found.size), f'independent {unit}')}. "
        f"With {counted(len(found.settings), 'setting')} tested, "
        f"one that changes no outcome needs up to {found.size_needed}. "
        "Record more, test fewer settings, or widen --margin."
    )


def standing(point: OperatingPoint, margin: float) -> str:
    """How a setting stands to the margin. Failing to show that it is within is not showing that it is beyond."""
    if point.gap is None:
        return ""
    if point.p is None or point.gap.ci95 is None:
        return "not tested"
    return "shown" if point.is_within_margin else "loses more" if point.gap.ci95[1] < -margin else "not shown"


def shows_word_errors(points: Sequence[OperatingPoint]) -> bool:
    return any(one.changes_sound and one.word_errors is not None for one in points)


def axis_charts(found: TradeOff) -> list[Chart]:
    """The score along each key that was varied alone, and the word errors too where that changes the sound."""
    charts = []
    for key in filter(found.curve, KEYS):
        points = [found.clean, *found.curve(key)]
        ticks = {float(place): one.keys.get(key, CLEAN) for place, one in enumerate(points)}
        scores = [Point(x, one.value, one.ci95) for x, one in enumerate(points) if one.value is not None]
        lines = {"score, %": (_score_ticks(found), scores)}
        if shows_word_errors(points):
            errors = [Point(x, one.word_errors) for x, one in enumerate(points) if one.word_errors is not None]
            lines["word errors, %"] = ticks_from_zero([one.word_errors or 0 for one in found.points]), errors
        charts += [
            Chart(_AXES.get(key, key), label, ticks, y_ticks, {key: line}, is_joined=key not in _UNORDERED)
            for label, (y_ticks, line) in lines.items()
            if line
        ]
    return charts


def expense_charts(found: TradeOff) -> list[Chart]:
    """The score against each expense that is known for two settings or more, with the Pareto front filled in."""
    charts = []
    for expense, (label, scale) in _EXPENSES.items():
        front = found.front(expense)
        points = [
            Point(spent * scale, one.value, one.ci95, label=str(number), is_filled=one in front)
            for number, one in enumerate(found.points, start=1)
            if one.value is not None and (spent := one.expenses[expense]) is not None
        ]
        if len(points) > 1:
            x_ticks = ticks_from_zero([point.x for point in points], at_least=1e-6)
            series = {label: sorted(points, key=lambda point: point.x)}
            charts.append(Chart(label, "score, %", x_ticks, _score_ticks(found), series))
    return charts


def _score_ticks(found: TradeOff) -> dict[float, str]:
    return ticks_from_zero([one.ci95[1] for one in found.points if one.ci95])
