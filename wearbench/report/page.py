"""Renders the report's templates into one HTML file."""

import base64
import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePath

import jinja2
from markupsafe import Markup

from wearbench.errors import InputError
from wearbench.pipeline import mode, wording
from wearbench.pipeline.config import MARGIN
from wearbench.pipeline.latency import STAGES
from wearbench.pipeline.media_setting import as_typed
from wearbench.pipeline.runs.outputs import write_output
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.causes import CAUSES
from wearbench.pipeline.stats.cautions import is_cut
from wearbench.pipeline.tasks.voice.summary import TASK_NAMES
from wearbench.replay.simulator.camera import PHOTOS
from wearbench.report import cards, costs, phrases, trade_offs
from wearbench.report.hearing import hearing_charts
from wearbench.report.media import PageMedia
from wearbench.report.paths import PathHider
from wearbench.report.search import MAIN_FILTERS, SearchIndex
from wearbench.report.speed import speed_charts
from wearbench.report.summary import Summary

CARDS_AT_ONCE = 10
_TEMPLATES = Path(__file__).parent / "templates"


def write_report(
    runs: Sequence[Run],
    out: str | os.PathLike[str],
    condition: str | None = None,
    *,
    media: bool = True,
    margin: float = MARGIN,
) -> Path:
    """Write one HTML file that needs no network and no other file, and names no path of this machine.

    Without `media` it holds no frames, no sound and no speech that the model was not sent. `margin` is the points
    that a cheaper setting may lose against the clean run.
    """
    if not runs:
        raise InputError("A report needs at least one run.")
    check_is_html(Path(out))
    return write_summary(Summary(runs, condition, margin), Path(out), media)


def check_is_html(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the report is one HTML file. Give it a name that ends in .html.")


def write_summary(summary: Summary, path: Path, media: bool = True) -> Path:
    """Write the report of runs whose summary has been made."""
    runs = [result.whole for result in summary.results]
    write_output(path, _page(runs, summary, media), runs)
    return path


def _page(runs: Sequence[Run], summary: Summary, has_media: bool) -> str:
    hide = PathHider(runs)
    made = cards.make_cards(summary)
    first_cards, script = made[:CARDS_AT_ONCE], (_TEMPLATES / "report.js").read_text(encoding="utf-8")
    index = SearchIndex(made, hide)
    environment = _environment(hide)
    environment.globals.update(
        summary=summary, link=index.link, media=PageMedia(first_cards, made[CARDS_AT_ONCE:]) if has_media else None
    )
    return environment.get_template("report.html").render(
        all_cards=made,
        first_cards=first_cards,
        index=index,
        credits=_photo_credits(runs) if has_media else {},
        script=Markup(script),
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )


def _environment(hide: PathHider) -> jinja2.Environment:
    def without_paths(value: object) -> object:
        return hide(str(value)) if isinstance(value, str | PurePath) and not isinstance(value, Markup) else value

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_unindented),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        finalize=without_paths,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        phrases=phrases,
        wording=wording,
        cards=cards,
        costs=costs,
        trade_offs=trade_offs,
        as_typed=as_typed,
        is_cut=is_cut,
        modes=mode,
        stages=STAGES,
        causes=CAUSES,
        kind_of_row={name: kind for kind, name in TASK_NAMES.items()},
        main_filters=MAIN_FILTERS,
        hearing_charts=hearing_charts,
        speed_charts=speed_charts,
    )
    environment.filters["timing"] = phrases.TIMING.__getitem__
    return environment


def _unindented(template: str) -> str:
    """A template without its indentation, which every trial of a large page would repeat."""
    return re.sub(r"(?m)^ +", "", (_TEMPLATES / template).read_text(encoding="utf-8"))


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
