"""Schemas for what people write, and the wording of what is wrong with it."""

from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from wearbench.errors import InputError, did_you_mean

MAX_FAULTS_NAMED = 8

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
    for fault in error.errors()[:MAX_FAULTS_NAMED]:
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
            subject = f"'{key}' is {fault['input']!r:.60}: " if key else ""
            faults.append(f"{subject}{fault['msg'][0].lower()}{fault['msg'][1:]}.")
    return InputError(f"{place}: {' '.join(faults)}")


def _key_names(json_schema: dict[str, Any]) -> set[str]:
    models = [json_schema, *json_schema.get("$defs", {}).values()]
    return {name for model in models for name in model.get("properties", {})}
