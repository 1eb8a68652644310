"""Settings that come from a file or from Python keywords, checked as a flag's value would be."""

import json
import math
import os
from collections.abc import Mapping
from enum import EnumType
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import ConfigDict, TypeAdapter, ValidationError

from wearbench.base.documents import as_path, read_document, typed
from wearbench.base.schemas import in_plain_words
from wearbench.errors import InputError


def read_config(path: Path) -> dict[str, Any]:
    """A file's options by their flags, without the dashes in front."""
    values = read_document(path) or {}
    if not isinstance(values, dict):
        raise InputError(f"{path}: must map option names to values, such as 'device: aria-gen1'.")
    plain = {str(key).strip().lower().replace("_", "-"): value for key, value in values.items()}
    if len(plain) < len(values):
        raise InputError(f"{path}: gives one option twice, spelt in two ways. Keep one.")
    return plain


def is_grid_file(path: Path) -> bool:
    """Whether a sweep's argument is a file of axes, and not a recording."""
    from wearbench.device.files.opening import MEDIA_SUFFIXES

    return not (path.is_dir() or path.suffix.lower() in MEDIA_SUFFIXES)


def checked(annotation: Any, value: Any, name: str, place: str = "") -> Any:
    """The value in the type of its annotated setting. Raises InputError, which names the place, if it cannot be."""
    kind, setting = get_args(annotation)
    kinds, subject = (kind, *get_args(kind)), f"{place}: '{name}'" if place else name
    if name == "model" and hasattr(value, "push_sound"):  # A session is the one model that cannot be called.
        return value
    if isinstance(value, Mapping) and list[str] in kinds:
        value = [f"{key}={one if name == 'map' else json.dumps(typed(one))}" for key, one in value.items()]
    elif isinstance(value, os.PathLike):
        value = as_path(value)
    if value is not None and list[str] in kinds and not isinstance(value, list | tuple):
        value = [value]
    if isinstance(value, list | dict) and list[str] not in kinds:
        raise InputError(f"{subject} takes one value, not a list or a mapping.")
    if isinstance(value, str) and any(isinstance(one, EnumType) or get_origin(one) is Literal for one in kinds):
        value = value.lower()
    try:
        value = TypeAdapter(kind, config=ConfigDict(coerce_numbers_to_str=True)).validate_python(value)
    except ValidationError as error:
        raise InputError(f"{subject} {in_plain_words(error.errors()[0])}") from error
    if isinstance(value, float) and math.isnan(value):  # It is within any range.
        raise InputError(f"{subject} cannot be nan. Give a number.")
    if value is not None and setting.min is not None and value < setting.min:
        raise InputError(f"{subject} cannot be {value}. It must be at least {setting.min}.")
    if value is not None and setting.max is not None and value > setting.max:
        raise InputError(f"{subject} cannot be {value}. It must be at most {setting.max}.")
    return value
