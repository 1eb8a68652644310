"""Schemas for what people write, and the wording of what is wrong with it."""

from collections.abc import Sized
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from wearbench.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

MAX_FAULTS_NAMED = 8
_BOUNDS = {"greater_than": "over", "greater_than_equal": "at least", "less_than": "under", "less_than_equal": "at most"}
_KINDS = {
    **dict.fromkeys(("list", "tuple"), "a list"),
    **dict.fromkeys(("float", "finite"), "a number"),
    "dict": "a mapping of keys to values",
    "int": "a whole number",
    "bool": "true or false",
    "string": "text",
    "path": "a path",
}

_Schema = TypeVar("_Schema", bound=BaseModel)


def with_plain_keys(fields: dict[Any, Any]) -> dict[Any, Any]:
    """Return the mapping with its keys in lower case. If two would then be one, all stay and fail as unknown."""
    plain = {key.strip().lower() if isinstance(key, str) else key: value for key, value in fields.items()}
    return plain if len(plain) == len(fields) else fields


class InputSchema(BaseModel):
    """The base of users' schemas. Keys and fixed choices may be in any letter case, and an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        choices = _choices(cls)
        return {
            key: value.strip().lower() if key in choices and isinstance(value, str) else value
            for key, value in with_plain_keys(given).items()
        }


@cache
def _choices(schema: type[BaseModel]) -> set[str]:
    def is_choice(annotation: object) -> bool:
        return any(get_origin(one) is Literal for one in (annotation, *get_args(annotation)))

    return {name for name, field in schema.model_fields.items() if is_choice(field.annotation)}


def validated(schema: type[_Schema], fields: object, place: str | Path) -> _Schema:
    """Return the fields as an instance of the schema, or raise InputError."""
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        raise invalid(place, error, schema) from error


def invalid(place: str | Path, error: ValidationError, schema: type[BaseModel]) -> InputError:
    """Word a failure to validate against `schema` for the person who wrote the file."""
    faults = []
    found = error.errors()
    # A list whose only entry is faulty is reported as too short as well.
    found = [one for one in found if one["type"] != "too_short" or not one["input"]] or found
    for fault in found[:MAX_FAULTS_NAMED]:
        key = ".".join(str(part) for part in fault["loc"])
        if fault["type"] == "missing":
            faults.append(f"'{key}' is missing. Add it.")
        elif fault["type"] == "extra_forbidden":
            hint = did_you_mean(str(fault["loc"][-1]).lower(), _key_names(schema.model_json_schema()))
            faults.append(f"'{key}' is not a known key.{hint or ' Remove it.'}")
        elif fault["type"] == "value_error":
            subject = f"'{key}' " if key else ""
            faults.append(f"{subject}{fault['ctx']['error']}.")
        elif fault["type"] == "model_type":
            faults.append(f"{repr(key) if key else 'It'} must be a mapping of keys to values.")
        else:
            faults.append(f"{repr(key) if key else 'It'} {in_plain_words(fault)}")
    return InputError(f"{place}: {' '.join(dict.fromkeys(faults))}")


def in_plain_words(fault: "ErrorDetails") -> str:
    """Say what is wrong with a value and how to mend it, in a sentence that lacks only its subject."""
    given, limits = fault["input"], fault.get("ctx", {})
    size = len(given) if isinstance(given, Sized) else 0
    match fault["type"]:
        case "too_long" | "string_too_long":
            unit = "characters" if isinstance(given, str) else "entries"
            return f"has {size:,} {unit}, and the limit is {limits['max_length']:,}. Split or shorten it."
        case "too_short" | "string_too_short":
            return "is empty. Fill it in." if limits["min_length"] == 1 else f"needs {limits['min_length']} entries."
        case "literal_error" | "enum":
            wanted = limits["expected"]
        case kind if kind in _BOUNDS:
            (limit,) = limits.values()
            wanted = f"{_BOUNDS[kind]} {limit:g}"
        case kind:
            wanted = _KINDS.get(kind.partition("_")[0], "in the form that the manual shows")
    shown = "empty" if given is None else _KINDS.get(type(given).__name__) if isinstance(given, list | dict) else None
    return f"is {shown or f'{given!r:.60}'}, and must be {wanted}."


def _key_names(json_schema: dict[str, Any]) -> set[str]:
    models = [json_schema, *json_schema.get("$defs", {}).values()]
    return {name for model in models for name in model.get("properties", {})}
