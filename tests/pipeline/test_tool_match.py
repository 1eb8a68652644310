import json
import random

import pytest

from wearbench.pipeline.grading.tool_match import mismatch
from wearbench.scenarios.calls import Call, read_calls
from wearbench.scenarios.checks import Tool

# Their gold lets a parameter be left out that their schema requires. The schema wins.
CONTRADICTIONS = {"parallel_88", "simple_python_17", "simple_python_200"}


@pytest.fixture(scope="module")
def cases(data):
    found = []
    for path in sorted((data / "bfcl").glob("*.json")):
        asked, gold = (
            map(json.loads, one.read_text().splitlines()) for one in (path, path.parent / "possible_answer" / path.name)
        )
        found += [
            (one["id"], other["ground_truth"], [Tool(**tool) for tool in one["function"]])
            for one, other in zip(asked, gold, strict=True)
        ]
    assert len(found) == 800
    return found


def drawn(accepted, choose, required=()):
    """Arguments made of accepted values."""

    def value(one):
        if isinstance(one, dict):
            return drawn(one, choose)
        return [value(item) for item in one] if isinstance(one, list) else one

    chosen = {
        name: choose([one for one in values if one != "" or name not in required] or values)
        for name, values in accepted.items()
    }
    return {name: value(one) for name, one in chosen.items() if one != ""}


def answer(key, tools, choose):
    required = {tool.name: tool.parameters.get("required", ()) for tool in tools}
    return [Call(name, drawn(accepted, choose, required[name])) for call in key for name, accepted in call.items()]


def as_json(calls):
    return f"Here you are:\n```json\n[{', '.join(call.to_json() for call in calls)}]\n```"


def as_python(calls):
    return "\n".join(
        f"{one.name}({', '.join(f'{key}={value!r}' for key, value in one.arguments.items())})" for one in calls
    )


@pytest.mark.parametrize("written", [as_json, as_python])
def test_every_answer_made_of_accepted_values_passes_in_any_order(cases, written):
    failed = {}
    for name, key, tools in cases:
        for place in range(12):
            calls = answer(key, tools, lambda values, place=place: values[place % len(values)])
            random.Random(place).shuffle(calls)
            if fault := mismatch(read_calls(written(calls)), key, tools):
                failed[name] = fault
    assert failed == {}


def test_leaving_out_all_that_gold_allows_fails_only_where_it_contradicts_its_schema(cases):
    def sparest(key):
        return [
            Call(name, drawn(one, lambda values: "" if "" in values else values[0]))
            for call in key
            for name, one in call.items()
        ]

    assert {name for name, key, tools in cases if mismatch(sparest(key), key, tools)} == CONTRADICTIONS


def test_seeded_faults_all_fail(cases):
    chance, tried = random.Random(0), 0
    for name, key, tools in cases:
        first, *others = answer(key, tools, chance.choice)
        required = next(tool for tool in tools if tool.name == first.name).parameters["required"]
        parameter, value = chance.choice(list(first.arguments.items()))
        mistyped = [value] if isinstance(value, str) else str(value) + " "
        faults = [
            Call(first.name + "s", first.arguments),
            Call(first.name, first.arguments | {"surplus": 1}),
            Call(first.name, first.arguments | {parameter: mistyped}),
            *(Call(first.name, {k: v for k, v in first.arguments.items() if k != one}) for one in required[:1]),
        ]
        for calls in (others, [first, first, *others], *([fault, *others] for fault in faults)):
            tried += 1
            assert mismatch(calls, key, tools), (name, calls)
    assert tried > 4700


@pytest.mark.parametrize(
    ("schema", "accepted", "value", "passes"),
    [
        ({"type": "float"}, [2.0], 2, True),
        ({"type": "integer"}, [2], 2.0, False),
        ({"type": "integer"}, [1], True, False),
        ({"type": "boolean"}, [True], 1, False),
        ({"type": "integer"}, [2], "2", False),
        ({"type": "integer"}, ["", 2], "", False),
        ({"type": "array", "items": {"type": "float"}}, [[2.0]], [2], False),
        ({"type": "string"}, ["New York, NY"], "new-york ny.", True),
        ({"type": "string"}, ['say "hi"'], "say 'hi'", True),
        ({"type": "array"}, ["my_list"], "my_list", True),
        ({"type": "array"}, ["my_list"], "MY LIST", False),
        ({"type": "array"}, [["a", "b"]], ["b", "a"], False),
        ({"type": "dict"}, [{"a": [1, 2], "b": ["", 3]}], {"a": 2}, True),
        ({"type": "dict"}, [{"a": [1]}], {"a": 1, "c": 1}, False),
        ({"type": "dict"}, [{"a": [1]}], {}, False),
    ],
)
def test_each_rule(schema, accepted, value, passes):
    tools = [Tool(name="f", parameters={"properties": {"x": schema}})]
    assert (mismatch([Call("f", {"x": value})], [{"f": {"x": accepted}}], tools) is None) == passes


def test_a_call_that_fits_two_entries_leaves_the_other_its_own():
    key = [{"f": {"x": [1, 2]}}, {"f": {"x": [1]}}]
    assert mismatch([Call("f", {"x": 1}), Call("f", {"x": 2})], key, []) is None
    assert mismatch([Call("f", {"x": 2}), Call("f", {"x": 2})], key, [])
