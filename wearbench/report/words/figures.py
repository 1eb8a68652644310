"""A run's figures as named rows: the few that the terminal shows, and all of them for the report."""

from wearbench.pipeline.compare.gap import ScoredRun
from wearbench.pipeline.runs.latency import STAGES
from wearbench.pipeline.runs.wording import estimate, figure, milliseconds
from wearbench.pipeline.scores.resources.profile import BESIDE, Profile
from wearbench.pipeline.scores.summary import summary_rows
from wearbench.report.words.costs import COST_ROW, cost_rows
from wearbench.report.words.phrases import TIMING
from wearbench.scenarios.kinds import task_of

_FOR_THE_REPORT = ("per-trial interval", "truthfulness", "plain mean of the four", "repairs that passed", "its turns")
_UNITS = {"ms": " ms", "percent": "% of a core", "mb": " MB"}
_LABELS = {
    "ahead_ms": "work done ahead",
    "cpu_percent": "wearbench's CPU",
    "peak_memory_mb": "wearbench's peak memory",
    "model_cpu_ms": "the model's CPU time",
    "model_memory_mb": "the model's memory",
    "frame_wait_ms": "frame's wait on the uplink",
    "link_delay_ms": "link delay, in queue",
}


def key_figures(result: ScoredRun, profile: Profile) -> dict[str, str]:
    """Those that a team acts on, without the score itself."""
    found = result.score
    _, *of_task = summary_rows(found, task_of(result.run.scenarios.values())).items()
    rows = {name: cell for name, cell in of_task if not name.endswith(_FOR_THE_REPORT)}
    if not found.strict.unlabelled and found.strict.value == found.primary.value:
        rows.pop("strict score", None)
    if not found.word_error_rate:
        rows.pop("word error rate")
    if found.capture_misses:
        rows["failed in capture"] = str(found.capture_misses)
    rows |= profile.turn_taking.rows() | (found.lapses.rows() if found.lapses else {})
    if len(found.conditions) > 1:
        rows |= {f"score under {name}": figure(value, "%") for name, value in found.conditions.items()}
    if found.cost.usd_per_1000_turns is not None:
        rows[COST_ROW] = cost_rows(found.cost)[COST_ROW]
    return {name: cell for name, cell in rows.items() if cell}


def every_figure(result: ScoredRun, profile: Profile) -> dict[str, str]:
    """One that is undefined has an empty cell, or no row."""
    found, reviewed = result.score, result.score.reviewer_agreement
    rows = summary_rows(found, task_of(result.run.scenarios.values())) if result.run.has_checks else {}
    rows["failed in capture"] = str(found.capture_misses) if result.run.media_kinds else ""
    rows["judge agrees with reviewer"] = (
        f"{estimate(reviewed.value, reviewed.ci95)} of {reviewed.reviewed}" if reviewed else ""
    )
    rows |= {f"{name.replace('_', ' ')} tokens": f"{count:,}" for name, count in found.tokens.items() if count}
    rows |= cost_rows(found.cost)
    if profile.p50_ms is None or (result.run.takes_own_turns and profile.timing == "unpaced"):
        return rows
    times = [] if result.run.takes_own_turns else stage_rows(profile)
    times += [beside_row(name, profile) for name in BESIDE if profile.beside_p95[name] is not None]
    rows["the times below are"] = TIMING[profile.timing]
    return rows | {name: f"p50 {p50}, p95 {p95}" for name, p50, p95 in times}


def stage_percentiles(profile: Profile) -> list[tuple[str, float | None, float | None]]:
    """The name, p50 and p95 of each stage, and then of the total."""
    stages = [(name.replace("_", " "), profile.stages_p50_ms[name], profile.stages_p95_ms[name]) for name in STAGES]
    return [*stages, ("total", profile.p50_ms, profile.p95_ms)]


def stage_rows(profile: Profile) -> list[tuple[str, str, str]]:
    return [(name, milliseconds(p50), milliseconds(p95)) for name, p50, p95 in stage_percentiles(profile)]


def beside_row(name: str, profile: Profile) -> tuple[str, str, str]:
    label, _, unit = name.rpartition("_")
    p50, p95 = (f"{values[name]:,.0f}{_UNITS.get(unit, '')}" for values in (profile.beside_p50, profile.beside_p95))
    return _LABELS.get(name) or (label if unit in _UNITS else name).replace("_", " "), p50, p95
