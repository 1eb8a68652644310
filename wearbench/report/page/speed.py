"""The report's charts of score against latency, for choosing among models."""

from wearbench.report.charts import Chart, Point, ticks_from_zero
from wearbench.report.summary import Summary

_LABELS = {"realtime": "median pause to the first token, ms", "unpaced": "median compute time to the first token, ms"}


def speed_charts(summary: Summary) -> list[Chart]:
    """A chart for each kind of timing that several models have, since pauses and compute times cannot share an axis.

    It holds only the runs that the models are ranked on, so no text run stands beside one on media.
    """
    charts = []
    for timing, label in _LABELS.items():
        series = {
            one.model: [Point(one.profile.p50_ms, one.value, one.ci95)]
            for one in summary.choice.models
            if one.profile.timing == timing and one.profile.p50_ms is not None
        }
        if len(series) > 1:
            x_ticks = ticks_from_zero([point.x for (point,) in series.values()])
            y_label = f"score {summary.choice.basis}, %"
            charts.append(Chart(label, y_label, x_ticks, ticks_from_zero([100]), series, dodge=0))
    return charts
