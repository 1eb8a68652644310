"""The errors that users see. Each message names the place, the cause and the fix."""

from __future__ import annotations

import difflib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import BaseModel, ValidationError


class WearbenchError(Exception):
    """Work failed for a reason that the message explains."""

    exit_status = 1


class InputError(WearbenchError):
    """A file or an option cannot be used as it is."""

    exit_status = 2


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A hint to append to a message, or nothing when no choice is close."""
    close = difflib.get_close_matches(word, list(choices), n=1, cutoff=0.7)
    return f" Did you mean '{close[0]}'?" if close else ""


def first_line(error: BaseException) -> str:
    """A library's error, short enough to quote inside one of ours."""
    lines = str(error).strip().splitlines()
    return lines[0].rstrip(".") if lines else type(error).__name__


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read or parse the text file at `path` into an InputError."""
    import yaml

    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    except UnicodeError as error:
        raise InputError(f"{path}: is not UTF-8 text. Save it as UTF-8.") from error
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: is not JSON ({error.msg}). Mend that line.") from error
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"{path}{line}: is not valid YAML ({error.problem}). "
            "Check the indentation, and quote text that holds a colon."
        ) from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: is not valid YAML ({first_line(error)}). Save it as plain text.") from error


def invalid(place: str | Path, error: ValidationError, schema: type[BaseModel]) -> InputError:
    """Word a failure to validate against `schema` for the person who wrote the file."""
    faults = []
    for fault in error.errors():
        key = ".".join(str(part) for part in fault["loc"])
        if fault["type"] == "missing":
            faults.append(f"'{key}' is missing. Add it.")
        elif fault["type"] == "extra_forbidden":
            hint = did_you_mean(str(fault["loc"][-1]), _key_names(schema.model_json_schema()))
            faults.append(f"'{key}' is not a known key.{hint or ' Remove it.'}")
        elif fault["type"] == "value_error":
            subject = f"'{key}' " if key else ""
            faults.append(f"{subject}{fault['ctx']['error']}.")
        elif fault["type"] == "model_type":
            faults.append(f"{repr(key) if key else 'It'} must be a mapping of keys to values.")
        else:
            subject = f"'{key}' is {fault['input']!r:.60}: " if key else ""
            faults.append(f"{subject}{fault['msg'][0].lower()}{fault['msg'][1:]}.")
    return InputError(f"{place}: {' '.join(faults)}")


def _key_names(json_schema: dict[str, Any]) -> set[str]:
    models = [json_schema, *json_schema.get("$defs", {}).values()]
    return {name for model in models for name in model.get("properties", {})}
