"""Renders the report's templates into one HTML file."""

import base64
import logging
import os
from collections.abc import Sequence
from pathlib import Path

import jinja2

from wearbench.errors import InputError
from wearbench.pipeline import mode, wording
from wearbench.pipeline.latency import STAGES
from wearbench.pipeline.runs.outputs import write_output
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.store import MEDIA
from wearbench.pipeline.stats.cautions import is_cut
from wearbench.replay.simulator.camera import PHOTOS
from wearbench.report import phrases
from wearbench.report.cards import make_cards, split_for_the_page
from wearbench.report.hearing import hearing_charts
from wearbench.report.speed import speed_charts
from wearbench.report.summary import Summary

log = logging.getLogger(__name__)

# A browser keeps a decoder open for each sound whose length it shows.
MAX_CARDS_PRELOADED = 20
_MEDIA_TYPES = {".jpg": "image/jpeg", ".flac": "audio/flac"}


def write_report(runs: Sequence[Run], out: str | os.PathLike[str], condition: str | None = None) -> Path:
    """Write one HTML file that needs no network and no other file. Gaps are against the first run."""
    path = Path(out)
    if not runs:
        raise InputError("A report needs at least one run.")
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the report is one HTML file. Give it a name that ends in .html.")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        phrases=phrases,
        wording=wording,
        is_cut=is_cut,
        modes=mode,
        stages=STAGES,
        embed=_embed,
        hearing_charts=hearing_charts,
        speed_charts=speed_charts,
    )
    environment.filters["timing"] = phrases.TIMING.__getitem__
    summary = Summary(runs, condition)
    cards, listed = split_for_the_page(make_cards(summary))
    environment.globals["preload"] = "metadata" if len(cards) <= MAX_CARDS_PRELOADED else "none"
    page = environment.get_template("report.html").render(
        summary=summary, cards=cards, listed=listed, credits=_photo_credits(runs)
    )
    write_output(path, page, runs)
    return path


def _embed(run: Run, name: str) -> str | None:
    """A file as a data URL. A run may come from someone else, so only its own media folder is read."""
    path = (run.folder / name).resolve()
    if path.parent != run.folder.resolve() / MEDIA or path.suffix not in _MEDIA_TYPES or not path.is_file():
        log.warning("%s: is not among the run's media, so the report leaves it out.", run.folder / name)
        return None
    return f"data:{_MEDIA_TYPES[path.suffix]};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _photo_credits(runs: Sequence[Run]) -> dict[str, str]:
    used = {
        view.picture.photo
        for run in runs
        if "simulated media" in run.media_kinds
        for scenario in run.scenarios.values()
        for view in scenario.views.values()
        if view.picture
    }
    return {name: credit for name, credit in PHOTOS.items() if name in used}
