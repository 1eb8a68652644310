import json
from collections import Counter

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.support.helpers import FIXTURES, STARTER, scenario
from wearbench.errors import InputError
from wearbench.replay.simulator.speech import speech_file
from wearbench.scenarios.loading import load_scenarios


def fields(name="one", **changes):
    return scenario(name).model_dump(mode="json", exclude_defaults=True) | changes


def load(folder, content, name="set.yaml"):
    (folder / name).write_text(content if isinstance(content, str) else yaml.safe_dump(content), encoding="utf-8")
    return load_scenarios(str(folder / name))


def test_the_starter_set_is_balanced():
    assert not STARTER.invalid
    assert Counter(one.target for one in STARTER.scenarios) == {"current": 4, "prior": 4}


def test_just_the_speech_of_the_sets_with_pictures_is_shipped():
    speech = STARTER.folder / "speech"
    scenarios = [one for name in ("starter", "gallery", "morning") for one in load_scenarios(name).scenarios]
    needed = {speech_file(speech, line.say) for one in scenarios for line in one.lines}
    assert set(speech.iterdir()) == needed
    assert sum(path.stat().st_size for path in needed) < 2_000_000


def test_format_version_1_opens_whole_and_keeps_its_digest():
    (opened,) = load_scenarios(str(FIXTURES / "scenarios-v1.yaml")).scenarios
    (written,) = yaml.safe_load((FIXTURES / "scenarios-v1.yaml").read_text())["scenarios"]
    assert opened.model_dump(mode="json", exclude_unset=True) == written
    # Runs store this digest, so a change in how it is made would stop them from resuming.
    assert opened.digest.startswith("c2a2dbf71c35ad6c")


def test_the_published_bank_loads_unchanged(data):
    bank = load_scenarios(str(data / "context-bench" / "scenarios.jsonl"))
    assert (len(bank.scenarios), bank.invalid) == (70, [])
    chosen = bank.select(subset="bank").scenarios
    assert Counter(one.target for one in chosen) == {"current": 33, "prior": 12, "clarify": 3, "abstain": 2}
    assert sum(one.before is not None for one in chosen) == 4
    row = json.loads((data / "context-bench" / "scenarios.jsonl").read_text().splitlines()[0])
    assert (chosen[0].turn_2.say, chosen[0].turn_2.scene) == (row["turn_2_user"], row["turn_2_image"])
    assert list(chosen[0].key.prior) == row["gold"]["prior_answers"]


@pytest.mark.parametrize("shape", [lambda one: one, lambda one: [one], lambda one: {"scenarios": [one]}])
def test_a_file_holds_one_scenario_a_list_or_a_set(tmp_path, shape):
    assert load(tmp_path, shape(fields())).scenarios == [scenario()]


def test_bare_words_and_numbers_stay_text(tmp_path):
    (one,) = load(tmp_path, yaml.safe_dump(fields("ID")).replace("ID", "007").replace("hammer", "no")).scenarios
    assert (one.id, one.key.current) == ("007", ("no",))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"target": "now"}, "'target' is 'now', and must be 'current', 'prior'"),
        ({"turn_2": {"scene": "A thing."}}, "'turn_2.say' is missing"),
        ({"turn_2": "What is it?"}, "'turn_2' must be a mapping"),
        ({"reapir": None}, "Did you mean 'repair'"),
        ({"key": {"prior": ["apple"]}}, "no 'current' answers"),
        ({"kind": "poem"}, "'kind' is 'poem'"),
        ({"id": "../two"}, "cannot start with a dot or hold a slash"),
    ],
)
def test_an_invalid_scenario_is_named_by_its_line_and_the_others_load(tmp_path, change, message):
    loaded = load(tmp_path, [fields(), fields("two", **change)])
    line = len(yaml.safe_dump([fields()]).splitlines()) + 1
    (invalid,) = loaded.invalid
    assert loaded.scenarios == [scenario()]
    assert f"set.yaml, line {line} " in invalid.problem
    assert message in invalid.problem


def test_a_bad_json_line_is_named_in_the_files_own_terms(tmp_path):
    lines = [json.dumps(fields()), "", "{oops", json.dumps({"scenario_id": "two"})]
    broken, incomplete = load(tmp_path, "\ufeff" + "\r\n".join(lines), "set.jsonl").invalid
    assert "line 3: is not JSON" in broken.problem
    assert "line 4 (two): 'target_context' is missing" in incomplete.problem


def test_neither_of_two_scenarios_with_one_id_runs(tmp_path):
    load(tmp_path, [fields(), fields("two")], "a.yaml")
    load(tmp_path, fields(), "b.yaml")
    loaded = load_scenarios(str(tmp_path))
    assert [one.id for one in loaded.scenarios] == ["two"]
    assert "b.yaml, line 1: share the id 'one'" in loaded.invalid[0].problem


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no scenarios"),
        ("id: a\n  b: c", "line 2: is not valid YAML"),
        ("id: a\nid: b", "'id' is given twice"),
        ("format_version: 2\nscenarios: []", "'format_version' is '2'"),
    ],
)
def test_a_file_with_nothing_to_run_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


def test_an_unknown_subset_is_refused():
    with pytest.raises(InputError, match="has no subset 'bank'"):
        STARTER.select(subset="bank")


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


@given(key=st.sampled_from([*fields(), "before", "scenario_id"]), value=anything)
def test_any_value_under_any_key_loads_or_is_explained(tmp_path_factory, key, value):
    loaded = load(tmp_path_factory.mktemp("set"), [fields("sound"), fields(**{key: value})])
    assert len(loaded.entries) == 2
    assert all("set.yaml, line" in invalid.problem for invalid in loaded.invalid)
