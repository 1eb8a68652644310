"""Joining search results to questions by id. WearVox ships none; CRAG has them."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from wearbench.base.documents import parse_json, read_document, stream_lines
from wearbench.errors import InputError
from wearbench.scenarios.forms.voice import Question
from wearbench.scenarios.loading import ScenarioSet

log = logging.getLogger(__name__)

_TITLE_KEYS = ("page_name", "title")
_TEXT_KEYS = ("page_snippet", "snippet", "text", "content")


def with_search_results(scenarios: ScenarioSet, path: Path) -> ScenarioSet:
    wanted = {one.id: one for one in scenarios.scenarios if isinstance(one, Question) and one.kind == "search_qa"}
    joined = {}
    for place, row in _rows(path):
        fields = row if isinstance(row, dict) else {}
        name, results = fields.get("id", fields.get("interaction_id")), fields.get("search_results")
        if name is None or not isinstance(results, list | str):
            raise InputError(f"{place}: needs an 'id' and a list of 'search_results'. Correct that row.")
        if question := wanted.get(str(name)):
            texts = [_text(one, place) for one in ([results] if isinstance(results, str) else results)]
            joined[question.id] = question.model_copy(update={"results": tuple(filter(None, texts))})
    if wanted and not joined:
        raise InputError(f"{path}: has no id of a search question, such as '{next(iter(wanted))}'. Check the file.")
    log.info("Search results were joined to %d of %d questions.", len(joined), len(wanted))
    return replace(scenarios, entries=tuple(joined.get(entry.id, entry) for entry in scenarios.entries))


def _rows(path: Path) -> Iterator[tuple[str, object]]:
    """Yield each row with its place. JSON Lines are streamed, since CRAG's hold whole web pages."""
    if path.suffix.lower() == ".json":
        content = read_document(path)
        if isinstance(content, dict):
            content = [{"id": name, "search_results": results} for name, results in content.items()]
        listed = content if isinstance(content, list) else [content]
        yield from ((f"{path}, row {number}", row) for number, row in enumerate(listed, start=1))
    else:
        yield from ((f"{path}, line {number}", parse_json(line, path, number)) for number, line in stream_lines(path))


def _text(result: object, place: str) -> str:
    if isinstance(result, str):
        return result.strip()
    if not (isinstance(result, dict) and result.keys() & set(_TEXT_KEYS)):
        raise InputError(f"{place}: a search result must be text, or have one of {', '.join(_TEXT_KEYS)}. Correct it.")
    parts = (next((str(result[key]) for key in keys if result.get(key)), "") for keys in (_TITLE_KEYS, _TEXT_KEYS))
    return ": ".join(filter(None, parts))
