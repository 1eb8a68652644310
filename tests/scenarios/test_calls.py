import pytest
from hypothesis import given
from hypothesis import strategies as st

from wearbench.scenarios.calls import Call, read_calls
from wearbench.scenarios.dialogue import Spoken, read_dialogue

PLAY = Call("music.play", {"genre": "jazz", "shuffle": True})


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "music.play", "arguments": {"genre": "jazz", "shuffle": true}}',
        'Sure (I\'ll do it): <tool_call>[{"name": "music.play", '
        '"parameters": {"genre": "jazz", "shuffle": true}}]</tool_call>',
        r'{"tool_calls": [{"type": "function", "function": {"name": "music.play", '
        r'"arguments": "{\"genre\": \"jazz\", \"shuffle\": true}"}}]}',
        '{"music.play": {"genre": "jazz", "shuffle": true}}',
        "{'tool': 'music.play', 'genre': 'jazz', 'shuffle': True}",
        "```python\n[music.play(genre='jazz', shuffle=True)]\n```",
        '<think>or stop()?</think> music.play(\n  genre="jazz",\n  shuffle=true)',
    ],
)
def test_each_way_to_write_a_call(text):
    assert read_calls(text) == [PLAY]


@pytest.mark.parametrize(
    "text", ["Playing jazz.", "f(x=1+1)", "f(**y)", "f(x=1, x=2)", '{"name": "f", "arguments": {"x"', "[1, 2]"]
)
def test_what_is_no_call(text):
    assert read_calls(text) == []


def test_nothing_is_evaluated(tmp_path):
    made = tmp_path / "made"
    assert read_calls(f"f(x=open({str(made)!r}, 'w'))") == []
    assert read_calls(f"open({str(made)!r}, mode='w')") == [Call("open", {"#1": str(made), "mode": "w"})]
    assert not made.exists()


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(["name", "x", "query"]), values))
def test_any_arguments_come_back_from_json_and_from_python(arguments):
    call = Call("f", arguments)
    assert read_calls(call.to_json()) == [call]
    assert read_calls(f"f({', '.join(f'{key}={value!r}' for key, value in arguments.items())})") == [call]


@pytest.mark.parametrize(
    "text",
    [
        "wearer: Hallo\npartner: Good day",
        "Here is the translation:\n\n1. **Wearer:** Hallo\n2. **Partner (German):** Good day",
        "[SELF] Hallo\n[OTHER]: Good day",
        "Wearer:\nHallo\nPartner:\nGood day",
        '```json\n[{"speaker": "user", "translation": "Hallo"}, {"speaker": "other", "text": "Good day"}]\n```',
    ],
)
def test_each_way_to_write_a_dialogue(text):
    assert read_dialogue(text) == [Spoken("wearer", "Hallo"), Spoken("partner", "Good day")]
