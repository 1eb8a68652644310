import bz2
import json
from collections import Counter

import pytest

from tests.support.wearvox import row, write_rows
from wearbench.errors import InputError
from wearbench.scenarios.forms.voice import TASKS
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.readers.wearvox.search_results import with_search_results


def load(folder, *rows, names=None):
    return load_scenarios(str(write_rows(folder, list(rows))), names)


@pytest.mark.parametrize(
    "gold",
    [
        {"name": "add", "arguments": {"items": ["a", "b"], "count": 2}},
        '[{"name": "add", "parameters": {"items": ["a", "b"], "count": 2}}]',
        {"add": {"items": ["a", "b"], "count": 2}},
        [{"add": {"items": [["a", "b"]], "count": [2]}}],
        "add(items=['a', 'b'], count=2)",
        ["add(items=['a', 'b'], count=2)"],
    ],
)
def test_each_likely_form_of_a_gold_call(tmp_path, gold):
    (one,) = load(tmp_path, row("a", "tool_call", gold)).scenarios
    assert one.calls == ({"add": {"items": [["a", "b"]], "count": [2]}},)


def test_a_list_is_the_value_itself_where_other_rows_give_plain_values(tmp_path):
    listed, _ = load(
        tmp_path, row("a", "tool_call", {"add": {"items": ["a", "b"]}}), row("b", "tool_call", {"play": {"song": "x"}})
    ).scenarios
    assert listed.calls == ({"add": {"items": [["a", "b"]]}},)


@pytest.mark.parametrize("task", ["translation", "speech_translation", "ST"])
@pytest.mark.parametrize(
    "gold",
    [
        "SELF: Hallo\nOTHER: Good day",
        ["wearer: Hallo", "partner: Good day"],
        [["self", "Hallo"], ["other", "Good day"]],
        '{"turns": [{"speaker": "self", "translation": "Hallo"}, {"speaker": "other", "text": "Good day"}]}',
    ],
)
def test_each_likely_form_of_a_dialogue(tmp_path, task, gold):
    (one,) = load(tmp_path, row("a", task, gold)).scenarios
    assert one.answer_key == "Key: wearer: Hallo / partner: Good day"


def test_other_names_can_be_mapped(tmp_path):
    odd = row("a", "dlg", None, gold_turns=[{"who": "A", "en": "Hello"}]), row("b", "non-assistant-directed", "ignore")
    names = {"dlg": "translation", "gold_turns": "ground_truth", "who": "speaker", "en": "translation", "A": "wearer"}
    dialogue, aside = load(tmp_path, *odd, names=names | {"ignore": "[Mute]"}).scenarios
    assert dialogue.answer_key == "Key: wearer: Hello"
    assert aside.mute is True


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"task": "poem"}, "'task' is none of"),
        ({"task": "tool_call", "ground_truth": "play some jazz"}, 'is not a tool call.*"play some jazz"'),
        ({"task": "non-assistant-directed", "ground_truth": "maybe"}, 'neither .Mute.*"maybe"'),
        ({"task": "translation", "ground_truth": "Hallo"}, "is not a dialogue"),
        ({"ground_truth": ""}, "is not an answer"),
        ({"gt_transcript": None}, "holds no text"),
        ({"text_prompt": 7}, "'text_prompt' is neither"),
        ({"audio_query": "../outside.wav"}, "leaves the set's folder"),
        ({"audio_query_mc": "/somewhere/else.wav"}, "leaves the set's folder"),
    ],
)
def test_a_row_of_no_known_form_is_shown_and_holds_back_no_other(tmp_path, changes, message):
    loaded = load(tmp_path, row("good"), row("odd") | changes)
    (invalid,) = loaded.invalid
    assert ([one.id for one in loaded.scenarios], invalid.id) == (["good"], "odd")
    with pytest.raises(InputError, match=f"data_public.json, row 2.*{message}"):
        raise InputError(invalid.problem)


def test_tasks_filter_by_either_name_and_a_sample_is_seeded_and_grows(tmp_path):
    rows = [row(f"r{number}", "grounding" if number % 2 else "closed_book") for number in range(40)]
    loaded = load(tmp_path, *rows, row("odd", "poem"))
    assert loaded.of_tasks(["grounding"]).entries == loaded.of_tasks(["search_qa"]).entries
    assert len(loaded.of_tasks(["grounding"]).entries) == 20
    five, ten, other = ({one.id for one in loaded.sample(*how).entries} for how in ((5, 1), (10, 1), (5, 2)))
    assert len(five) == 5
    assert five < ten
    assert five != other
    with pytest.raises(InputError, match="has no task 'tool_call'"):
        loaded.of_tasks(["tool_call"])


def test_search_results_join_by_id_without_their_pages(tmp_path):
    loaded = load(tmp_path, row("a", "grounding"), row("b", "grounding"), row("c"))
    found = [{"page_name": "France", "page_snippet": "Its capital is Paris.", "page_result": "<html>"}]
    lines = [json.dumps({"interaction_id": name, "search_results": found}) for name in "ac"]
    (tmp_path / "crag.jsonl.bz2").write_bytes(bz2.compress("\n".join(lines).encode()))
    joined = with_search_results(loaded, tmp_path / "crag.jsonl.bz2").scenarios
    assert [one.results for one in joined] == [("France: Its capital is Paris.",), (), ()]
    (tmp_path / "other.json").write_text('{"z": ["Nothing."]}')
    with pytest.raises(InputError, match="has no id of a search question"):
        with_search_results(loaded, tmp_path / "other.json")


@pytest.mark.parametrize("suffix", ["json", "jsonl"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Ask at the café.", "cp1252"), ("Это столица Франции.", "cp1251"), ("Café", "utf-16"), ("Café", "utf-8-sig")],
)
def test_search_results_load_in_any_usual_encoding(tmp_path, suffix, text, encoding):
    path = tmp_path / f"results.{suffix}"
    found = {"id": "a", "search_results": [text]}
    path.write_bytes(json.dumps([found] if suffix == "json" else found, ensure_ascii=False).encode(encoding))
    assert with_search_results(load(tmp_path, row("a", "grounding")), path).scenarios[0].results == (text,)


def test_the_built_in_set_has_every_task_eight_tools_and_both_kinds_of_side_talk():
    voice = load_scenarios("voice")
    counts = Counter(one.kind for one in voice.scenarios)
    assert (voice.invalid, min(counts[task] for task in TASKS)) == ([], 12)
    requests = voice.of_tasks(["tool_call"]).scenarios
    called = {name for one in requests for call in one.calls for name in call}
    assert (called, len(called)) == ({tool.name for tool in requests[0].tools}, 8)
    assert requests[0].calls == ({"set_timer": {"minutes": [12]}},)
    assert {one.speaker for one in voice.of_tasks(["side_talk"]).scenarios if one.mute} == {"wearer", "bystander"}
    assert all(len({turn.speaker for turn in one.turns}) == 2 for one in voice.of_tasks(["translation"]).scenarios)


def test_rows_that_share_a_recording_are_one_cluster(tmp_path):
    call = {"task": "tool_call", "gold": "set_timer(minutes=5)"}
    rows = [
        row("timer", said="Set a timer.", **call),
        row("its copy", "non-assistant-directed", "[Active]", "set a timer"),
        row("question"),
        row("its clip", "grounding", said="Other words.", audio_query="wav/question.wav"),
        row("same words"),
        row("alarm", said="Set an alarm.", **call),
    ]
    clusters = [one.cluster for one in load(tmp_path, *rows).scenarios]
    assert clusters == [*["recording of timer"] * 2, *["recording of question"] * 2, None, None]
