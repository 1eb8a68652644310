"""Reading a verdict out of what a model wrote, which is JSON or nearly that."""

import json
import re
from contextlib import suppress
from typing import Any

from wearbench.errors import whole_characters
from wearbench.pipeline.judges.base import Verdict

_QUOTES = "\"'“”‘’"  # noqa: RUF001
_OPENING = re.compile(rf"\{{\s*(?:[{_QUOTES}]|(?:reason|label)\s*:)")
# A quotation mark ends a string only where a string could end. A brace within one may be pasted JSON, so none is read.
_END = r"\s*[:}]|\s*,\s*(?:}|[QUOTES]?\w+[QUOTES]?\s*:)|\s*\n\s*[QUOTES]".replace("QUOTES", _QUOTES)
_STRING = rf"[{_QUOTES}](?:\\.|[^{_QUOTES}\\{{}}]|[{_QUOTES}](?!{_END}))*+[{_QUOTES}]"
_PAIR = re.compile(rf"\s*({_STRING}|\w+)\s*:\s*({_STRING}|[\w.-]+)\s*,?\s*", re.DOTALL)


def read_verdict(text: str, judged: str) -> Verdict | None:
    """The verdict in a judge's answer, which may stand in a code fence or a sentence.

    There is none if two disagree, or if any object is unreadable, since what can be read of it may be a quotation.
    """
    verdicts, read_until = [], 0
    for opening in _OPENING.finditer(text):
        if opening.start() < read_until:
            continue
        try:
            fields, end = _read_object(text, opening.start())
            if "label" in fields:
                read_until, label = end, fields["label"].strip().lower()
                is_quotation = text[opening.start() : end] in judged and text[opening.start() : end] != text
                if not is_quotation:
                    verdicts.append(Verdict(label=label, reason=whole_characters(str(fields.get("reason") or ""))))
        except (ValueError, AttributeError, RecursionError):
            return None
    return verdicts[0] if len({verdict.label for verdict in verdicts}) == 1 else None


def _read_object(text: str, start: int) -> tuple[dict[str, Any], int]:
    """An object and its end. A flat one may have other quotation marks or none, odd escapes and stray commas."""
    with suppress(ValueError):
        return json.JSONDecoder(strict=False).raw_decode(text, start)
    fields, place = {}, start + 1
    while pair := _PAIR.match(text, place):
        name, value = map(_unquoted, pair.groups())
        if name in fields:
            raise ValueError("One of two such keys is a quotation.")
        fields[name], place = value, pair.end()
    if not text.startswith("}", place):
        raise ValueError("The object does not end here.")
    return fields, place + 1


def _unquoted(token: str) -> str:
    return re.sub(rf"\\([{_QUOTES}])", r"\1", token[1:-1]) if token[0] in _QUOTES else token
