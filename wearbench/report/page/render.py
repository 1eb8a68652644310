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
from wearbench.pipeline.config import mode
from wearbench.pipeline.config.media_setting import as_typed
from wearbench.pipeline.config.settings import MARGIN
from wearbench.pipeline.runs import wording
from wearbench.pipeline.runs.latency import STAGES
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.outputs import write_output
from wearbench.pipeline.scores.diagnosis.causes import CAUSES
from wearbench.pipeline.scores.summary import unasked_rows
from wearbench.pipeline.scores.voice import TASK_NAMES
from wearbench.pipeline.scores.warnings import is_cut
from wearbench.replay.simulator.camera import PHOTOS
from wearbench.report import builds, trade_offs
from wearbench.report.disclosure import Disclosure
from wearbench.report.hearing import hearing_charts
from wearbench.report.page import cards, memory
from wearbench.report.page.media import PageMedia
from wearbench.report.page.search import MAIN_FILTERS, SearchIndex
from wearbench.report.page.speed import speed_charts
from wearbench.report.page.timeline import timelines
from wearbench.report.summary import Summary
from wearbench.report.words import ageing, costs, phrases, remarks, steps

CARDS_AT_ONCE = 10
STEPS_AT_ONCE = 40
_LONG_NAME = 14
_NAME_PARTS = re.compile(r"(?<=[/\\:_=,@+])(?=\w)|(?<=\.)(?=[^\W\d])")
_TEMPLATES = Path(__file__).parent / "templates"


def write_report(
    runs: Sequence[Run],
    out: str | os.PathLike[str],
    condition: str | None = None,
    *,
    media: bool = True,
    margin: float = MARGIN,
    words: mode.Words | str | None = None,
    paths: bool = False,
) -> Path:
    """Write one HTML file that needs no network and no other file.

    Without `media` it holds no frames and no sound. `words` says which speech it holds: `scripted`, which is the
    default without media, `sent` or `all`. With `paths` it names this machine's paths in full. `margin` is the points
    that a cheaper setting may lose against the clean run.
    """
    if not runs:
        raise InputError("A report needs at least one run.")
    if words not in (None, *mode.Words):
        raise InputError(f"words is {words!r}. Choose from: {', '.join(mode.Words)}.")
    check_is_html(Path(out))
    return write_summary(
        Summary(runs, condition, margin), Path(out), media, mode.Words(words) if words else None, paths
    )


def check_is_html(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the report is one HTML file. Give it a name that ends in .html.")


def write_summary(
    summary: Summary, path: Path, media: bool = True, words: mode.Words | None = None, paths: bool = False
) -> Path:
    """Write the report of runs whose summary has been made."""
    runs = [result.whole for result in summary.results]
    disclosure = Disclosure(runs, words or (mode.Words.SENT if media else mode.Words.SCRIPTED), paths)
    write_output(path, _page(runs, summary, media, disclosure), runs)
    return path


def _page(runs: Sequence[Run], summary: Summary, has_media: bool, disclosure: Disclosure) -> str:
    made = cards.make_cards(summary, disclosure)
    is_stepwise = summary.task.is_stepwise and all(card.scenario for card in made)  # An open request has no script.
    at_once = STEPS_AT_ONCE if is_stepwise else CARDS_AT_ONCE
    first_cards, script = made[:at_once], (_TEMPLATES / "report.js").read_text(encoding="utf-8")
    index = SearchIndex(summary, made, disclosure.text)
    said = {result: remarks.remarks_of(result.run, disclosure) for result in summary.results}
    environment = _environment(disclosure)
    environment.globals.update(
        summary=summary,
        index=index,
        link=index.link,
        card_link=index.card_link,
        gap_link=index.gap_link,
        media=PageMedia(first_cards, made[at_once:], may_shrink=is_stepwise) if has_media else None,
        unit_name=summary.task.unit,
        card_template="step.html" if is_stepwise else "scenario.html",
    )
    environment.filters["title_of"] = summary.title
    return environment.get_template("report.html").render(
        all_cards=made,
        first_cards=first_cards,
        timelines=timelines(summary, made, said),
        said=said,
        credits=_photo_credits(runs) if has_media else {},
        script=Markup(script),
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )


def _environment(disclosure: Disclosure) -> jinja2.Environment:
    def without_paths(value: object) -> object:
        return (
            disclosure.text(str(value))
            if isinstance(value, str | PurePath) and not isinstance(value, Markup)
            else value
        )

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
        words=disclosure.words,
        phrases=phrases,
        wording=wording,
        builds=builds,
        cards=cards,
        steps=steps,
        costs=costs,
        remarks=remarks,
        memory=memory,
        ageing=ageing,
        unasked_rows=unasked_rows,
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
    environment.filters["wraps"] = lambda text: _with_breaks(disclosure.text(str(text)))
    environment.filters["notice"] = disclosure.notice
    environment.filters["timing"] = phrases.TIMING.__getitem__
    return environment


def _with_breaks(text: str) -> Markup:
    """The text as HTML in which a long name may wrap after its punctuation, so that it need not in mid-word."""

    def broken(word: str) -> Markup:
        return Markup("<wbr>").join(_NAME_PARTS.split(word) if len(word) > _LONG_NAME else [word])

    return Markup(" ").join(map(broken, text.split(" ")))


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
