"""The report's chart of score against the age of the evidence."""

from wearbench.pipeline.runs.wording import duration
from wearbench.report.charts import Chart, Point, ticks_from_zero
from wearbench.report.summary import Summary


def evidence_ages_s(summary: Summary) -> list[int]:
    return sorted({group.up_to_s for result in summary.results for group in result.score.memory or ()})


def memory_chart(summary: Summary) -> Chart:
    """A line for each run. The groups stand evenly apart, since their ages range from seconds to hours."""
    ages_s = evidence_ages_s(summary)
    series = {
        summary.title(result): [Point(ages_s.index(group.up_to_s), group.value) for group in result.score.memory]
        for result in summary.in_order
        if result.score.memory
    }
    ticks = {float(place): duration(age_s) for place, age_s in enumerate(ages_s)}
    return Chart("age of the evidence, at most", "steps passed, %", ticks, ticks_from_zero([100]), series)
