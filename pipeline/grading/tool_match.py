"""Matches tool calls against their key, by the AST rules of the Berkeley Function Calling Leaderboard."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from scipy.optimize import linear_sum_assignment

from wearbench.scenarios.calls import Call
from wearbench.scenarios.checks import AcceptedCall, Tool

MAY_BE_LEFT_OUT = ""
_TYPES: dict[str, type] = {
    **dict.fromkeys(("string", "str"), str),
    **dict.fromkeys(("integer", "int"), int),
    **dict.fromkeys(("number", "float"), float),
    **dict.fromkeys(("boolean", "bool"), bool),
    **dict.fromkeys(("array", "list", "tuple"), list),
    **dict.fromkeys(("object", "dict"), dict),
}


def mismatch(calls: Sequence[Call], key: Sequence[AcceptedCall], tools: Sequence[Tool]) -> str | None:
    """Returns why the calls do not match the key, or None if they do. Calls may come in any order."""
    if not calls:
        return "The reply holds no tool call." if key else None
    if len(calls) != len(key):
        return f"The reply makes {len(calls)} call{'s' * (len(calls) != 1)}, and the key has {len(key)}."
    schemas = {tool.name: tool.parameters for tool in tools}
    faults = [[_call_mismatch(call, wanted, schemas.get(call.name)) for wanted in key] for call in calls]
    # One call may fit several entries, so taking the first fit could leave another call with none.
    costs = [
        [bool(fault) * len(key) + (call.name not in wanted) for fault, wanted in zip(row, key, strict=True)]
        for call, row in zip(calls, faults, strict=True)
    ]
    pairs = zip(*linear_sum_assignment(costs), strict=True)
    return next(filter(None, (faults[one][other] for one, other in pairs)), None)


def _call_mismatch(call: Call, wanted: AcceptedCall, schema: Mapping[str, Any] | None) -> str | None:
    ((name, accepted),) = wanted.items()
    if call.name != name:
        return f"It calls {call.name}, and not {name}."
    properties = schema.get("properties", {}) if schema is not None else dict.fromkeys(accepted)
    needed = [*(schema or {}).get("required", ()), *(one for one in accepted if MAY_BE_LEFT_OUT not in accepted[one])]
    if missing := [parameter for parameter in needed if parameter not in call.arguments]:
        return f"{name} lacks '{missing[0]}'."
    for parameter, value in call.arguments.items():
        if parameter not in properties or parameter not in accepted:
            return f"{name} should have no '{parameter}'."
        if not any(_fits(value, one, properties[parameter], is_top=True) for one in accepted[parameter]):
            return f"{name} has {parameter}={value!r:.80}, which is not among {accepted[parameter]!r:.200}."
    return None


def _fits(value: object, accepted: object, schema: object, is_top: bool = False) -> bool:
    fields = schema if isinstance(schema, dict) else {}
    declared = _TYPES.get(str(fields.get("type")), type(accepted))
    if accepted == MAY_BE_LEFT_OUT and declared is not str:
        return False
    if type(value) in (int, float) and type(accepted) in (int, float):
        return value == accepted and (type(value) in (declared, type(accepted)) or (is_top and declared is float))
    if type(value) is not type(accepted):
        return False
    if isinstance(value, str) and declared is str:
        return _normalise(value) == _normalise(str(accepted))
    if isinstance(value, list) and isinstance(accepted, list):
        pairs = zip(value, accepted, strict=False)
        return len(value) == len(accepted) and all(_fits(one, other, fields.get("items")) for one, other in pairs)
    if isinstance(value, dict) and isinstance(accepted, dict):
        return _object_fits(value, accepted, fields.get("properties"))
    return value == accepted


def _object_fits(value: dict[str, object], accepted: dict[str, object], properties: object) -> bool:
    schemas = properties if isinstance(properties, dict) else {}
    choices = {key: one if isinstance(one, list) else [one] for key, one in accepted.items()}
    return value.keys() <= choices.keys() and all(
        any(_fits(value[key], one, schemas.get(key)) for one in listed) if key in value else MAY_BE_LEFT_OUT in listed
        for key, listed in choices.items()
    )


def _normalise(text: str) -> str:
    return re.sub(r"[ ,./\-_*^]", "", text).lower().replace("'", '"')
