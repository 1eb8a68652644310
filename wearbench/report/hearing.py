"""The report's table and charts of score and word errors, by noise level and by beamformer."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wearbench.pipeline.config.mode import Speech
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.scores.score import Score, score
from wearbench.report.charts import Chart, Point, ticks_from_zero


@dataclass(frozen=True)
class HearingRow:
    name: str
    snr_db: float | None
    score: Score
    folder: Path


def hearing_rows(runs: Sequence[Run]) -> list[HearingRow]:
    """Returns a row for each set-up at each noise level, or no rows unless levels or beamformers differ."""
    heard = [run for run in runs if run.manifest.speech is not Speech.SCRIPT and run.manifest.capture]
    parts = [part for run in heard for part in _split_by_surroundings(run)]
    traits = [_traits(part) for part in parts]
    levels = [_snr_db(part) for part in parts]
    if len({one["beamformer"] for one in traits}) < 2 and len(set(levels) - {None}) < 2:
        return []
    shown = [name for name in traits[0] if name == "beamformer" or len({one[name] for one in traits}) > 1]
    names = [", ".join(filter(None, (one[name] for name in shown))) for one in traits]
    if len(set(zip(names, levels, strict=True))) < len(parts):
        names = [f"{name} ({part.folder})" for name, part in zip(names, parts, strict=True)]
    rows = map(HearingRow, names, levels, map(score, parts), (part.folder for part in parts))
    return sorted(rows, key=lambda row: (names.index(row.name), row.snr_db or 0))


def hearing_charts(rows: Sequence[HearingRow]) -> list[Chart]:
    levels = sorted({row.snr_db for row in rows if row.snr_db is not None})
    places: Sequence[float | None]
    if len(levels) > 1:
        x_label, x_ticks = "speech above the noise, dB", {level: f"{level:g}".replace("-", "−") for level in levels}
        places = [row.snr_db for row in rows]
    else:
        x_label, x_ticks = "beamformer", {float(index): row.name.split(",")[0] for index, row in enumerate(rows)}
        places = list(x_ticks)
    scores: dict[str, list[Point]] = {row.name: [] for row in rows}
    errors: dict[str, list[Point]] = {row.name: [] for row in rows}
    for x, row in zip(places, rows, strict=True):
        if x is not None and row.score.primary.value is not None:
            scores[row.name].append(Point(x, row.score.primary.value, row.score.primary.ci95))
        if x is not None and row.score.word_error_rate is not None:
            errors[row.name].append(Point(x, row.score.word_error_rate))
    error_ticks = ticks_from_zero([point.y for points in errors.values() for point in points])
    charts = [
        Chart(x_label, "score, %", x_ticks, ticks_from_zero([100]), scores),
        Chart(x_label, "word errors, %", x_ticks, error_ticks, errors),
    ]
    return [chart for chart in charts if any(chart.series.values())]


def _split_by_surroundings(run: Run) -> list[Run]:
    """Splits a run by device and surroundings, since it may have replayed recordings of several noise levels."""
    trials: dict[object, list[Trial]] = defaultdict(list)
    for trial in run.trials:
        if media := trial.slot.media:
            trials[media.device, media.surroundings and media.surroundings.model_copy(update={"seed": 0})].append(trial)
    return [replace(run, trials=tuple(group)) for group in trials.values()]


def _snr_db(part: Run) -> float | None:
    media = part.trials[0].slot.media
    return media.surroundings.snr_db if media and media.surroundings else None


def _traits(part: Run) -> dict[str, str]:
    """Returns the settings that tell one line of the chart from another."""
    media, capture = part.trials[0].slot.media, part.manifest.capture
    assert media
    assert capture
    around = media.surroundings
    has_bystander = around and around.bystander != "none"
    return {
        "beamformer": capture.beamformer,
        "vad": capture.vad,
        "whisper": capture.whisper,
        "model": part.manifest.model.name,
        "mode": str(part.manifest.mode),
        "device": media.device,
        "degradation": str(part.manifest.degradation or "not degraded"),
        "noise": Path(around.noise).name if around else "recorded",
        "room": f"{around.reverberation_s:g} s of reverberation" if around else "",
        "bystander": f"bystander {around.bystander} at {around.bystander_db:g} dB" if around and has_bystander else "",
        "voice": (around and around.voice) or "",
    }
