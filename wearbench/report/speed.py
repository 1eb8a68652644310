"""The report's charts of score against latency, for choosing among models."""

from wearbench.pipeline.runs.sameness import model_differences
from wearbench.report.charts import Chart, Point, ticks_from_zero
from wearbench.report.summary import Summary

_LABELS = {"realtime": "median pause to the first token, ms", "unpaced": "median compute time to the first token, ms"}


def speed_charts(summary: Summary) -> list[Chart]:
    """A chart for each kind of timing that several models have, since pauses and compute times cannot share an axis."""
    charts = []
    for timing, label in _LABELS.items():
        series, runs = {}, []
        for result in summary.results:
            median_ms, primary, manifest = result.profile.p50_ms, result.score.primary, result.run.manifest
            if result.profile.timing == timing and median_ms is not None and primary.value is not None:
                name = f"{manifest.model.name}, {manifest.mode} ({result.name})"
                series[name] = [Point(median_ms, primary.value, primary.ci95)]
                runs.append(result.run)
        if any(model_differences(runs[0], run) for run in runs):
            x_ticks = ticks_from_zero([point.x for (point,) in series.values()])
            charts.append(Chart(label, "score, %", x_ticks, ticks_from_zero([100]), series, dodge=0))
    return charts
