"""From an entry to the scenario of its form, with each fault named by its place in the file."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from wearbench.base.schemas import invalid, with_plain_keys
from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.kinds import SCHEMAS
from wearbench.scenarios.readers.entries import Entry
from wearbench.scenarios.readers.published import PublishedRow
from wearbench.scenarios.script import Scenario


def scenario_of(entry: Entry) -> Scenario:
    """Raises InputError if the entry cannot run."""
    if entry.unreadable:
        raise InputError(f"{entry.place}: {entry.unreadable}")
    fields, place = entry.mapping, f"{entry.place} ({entry.id})" if entry.id else entry.place
    if (schema := SCHEMAS.get(entry.kind or "context")) is None:
        hint = did_you_mean(str(entry.kind), SCHEMAS) or f" Choose from {', '.join(SCHEMAS)}."
        raise InputError(f"{place}: 'kind' is '{entry.kind}'.{hint}")
    is_published = bool(fields.keys() & {"scenario_id", "target_context"})
    try:
        scenario = (
            PublishedRow.model_validate(fields).to_scenario() if is_published else schema.model_validate(entry.fields)
        )
    except ValidationError as error:
        faults = str(invalid(place, error, PublishedRow if is_published else schema)).removeprefix(place)
        raise InputError(place + _with_parts_named(_with_cells_named(faults, entry.columns), fields)) from error
    # This is no part of the schema, since a stored run with such a key must still open.
    if fault := scenario.key_fault:
        raise InputError(f"{place}: {fault}.")
    return scenario


def _with_cells_named(faults: str, columns: Mapping[str, str]) -> str:
    def name(found: re.Match[str]) -> str:
        cell = columns.get(found[1])
        return cell[0].upper() + cell[1:] if cell else found[0]

    return re.sub(r"(?<=[:.] )'([\w.]+?)(?:\.\d+)?'", name, faults)


def _with_parts_named(problem: str, fields: Mapping[str, Any]) -> str:
    """The problem with each stop or step called by its id, since nobody counts to step 23."""

    def name(found: re.Match[str]) -> str:
        if not isinstance(parts := fields.get(f"{found[1]}s"), list):
            return found[0]
        part = parts[number := int(found[2])]
        given = with_plain_keys(part).get("id") if isinstance(part, dict) else None
        where = f"{found[1]} {number + 1}" + (f" ({given})" if given else "")
        return f"At {where}, '" if found[3] == "." else where[0].upper() + where[1:]

    return re.sub(r"'(stop|step)s\.(\d+)([.'])", name, problem)
