"""Corrections to descriptions and keys, as they reach the user's file."""

import json
import shutil
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.helpers import FIXTURES, frame, scenario
from tests.support.made_up import FRAME, stored, walk_of, walked
from tests.support.reviewing import WALK, run_on, write_set, write_walk
from wearbench import open_run
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.images import read_still
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Control
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.pipeline.review.errors import ChangedMeanwhileError
from wearbench.pipeline.review.opening import open_for_review, runs_of
from wearbench.pipeline.review.sheets import findings, frames_of, sheets_of, was_run_otherwise
from wearbench.scenarios.keys import unmatchable
from wearbench.scenarios.loading import ScenarioSet, load_scenarios
from wearbench.scenarios.schema import evened


def correct(path, sheet_id, **values):
    source = EditableSet(str(path))
    source.correct(sheet_id, values, source.sheet(sheet_id).values)
    return source


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n")]
)
def test_only_the_corrected_values_change_in_the_file(tmp_path, encoding, newline):
    (path := tmp_path / "shelf.yaml").write_bytes(before := WALK.replace("\n", newline).encode(encoding))
    path.chmod(0o640)
    source = correct(path, "shelf.brush", scene="Stiff hairs: black.", key=("brush", " hairbrush ", ""))
    source.correct("shelf.candle", {"key": ("candle", "no")}, source.sheet("shelf.candle").values)

    expected = (
        WALK.replace("- comb  # a guess\n    - brush # surer", "- brush # surer\n    - hairbrush")
        .replace(">\n      Bristles on\n      a handle.", "'Stiff hairs: black.'")
        .replace("key: candle", "key: [candle, 'no']")
    )
    assert path.read_bytes() == expected.replace("\n", newline).encode(encoding)
    assert [copy.read_bytes() for copy in source.copies] == [before]
    assert (path.stat().st_mode & 0o777, sorted(tmp_path.iterdir())) == (0o640, [path, *source.copies])


def test_a_stops_correction_reaches_its_scenarios_in_later_runs_and_no_stored_one(tmp_path):
    path = write_walk(tmp_path)
    earlier = run_on(path, tmp_path / "shelf-text-1", {0: "A hairbrush."})
    source = open_for_review([str(earlier.folder)])[1][0]
    assert not was_run_otherwise(source.sheet("shelf.brush"), [earlier])
    source.correct("shelf.brush", {"key": ("toothbrush",)}, source.sheet("shelf.brush").values)

    later = run_on(path, tmp_path / "later", {0: "A hairbrush."})
    assert [("toothbrush",) in one.key_words.values() for one in later.scenarios.values()] == [True] * 3
    assert [run.trials[0].outcome for run in (open_run(earlier.folder), later)] == ["pass", "fail"]
    assert was_run_otherwise(source.sheet("shelf.brush"), [earlier])
    assert source.next_commands()[1].endswith("shelf-text-2")
    with pytest.raises(InputError, match="have changed"):
        run_on(path, earlier.folder)


def _published(name):
    scenes = {"turn_1_image": "Red.", "turn_1_user": "Ripe?", "turn_2_image": "Steel.", "turn_2_user": "And this?"}
    gold = {"current_answers": ["hammer"], "prior_answers": ["apple"]}
    return {"scenario_id": name, "target_context": "current", **scenes, "gold": gold}


_ROWS = [scenario(name, notes="😀").model_dump(mode="json", exclude_none=True) for name in ("one", "twö")]
_FILES = {
    "block.yaml": yaml.safe_dump({"scenarios": _ROWS}),
    "flow.yml": yaml.safe_dump(_ROWS, default_flow_style=True, allow_unicode=True),
    "tabs.json": json.dumps(_ROWS, indent="\t"),
    "rows.jsonl": "\r\n\r\n".join(map(json.dumps, _ROWS)),
    "published.jsonl": "\n".join(json.dumps(_published(name), ensure_ascii=False) for name in ("one", "twö")),
}
_TEXTS = st.text(st.characters(codec="utf-8") | st.sampled_from("#:,[]{}'\"&*!|>-?“ \\")).filter(str.strip)


@pytest.mark.parametrize("name", _FILES)
@settings(max_examples=15)
@given(
    description=_TEXTS | st.sampled_from(["null", "~", "007", "a: b", "\x7f😀"]),
    word=_TEXTS.map("a {}".format).filter(lambda word: not unmatchable([word])),
)
def test_any_text_is_read_back_as_it_was_typed(tmp_path_factory, name, description, word):
    (path := tmp_path_factory.mktemp("set") / name).write_text(_FILES[name], encoding="utf-8", newline="")
    first, second = load_scenarios(str(path)).scenarios
    correct(path.parent, "twö", turn_2=description, prior=(word,))
    description, word = (evened(" ".join(text.split())) for text in (description, word))
    changes = {
        "turn_2": second.turn_2.model_copy(update={"scene": description}),
        "key": second.key.model_copy(update={"prior": (word,)}),
    }
    assert load_scenarios(str(path)).scenarios == [first, second.model_copy(update=changes)]


def test_a_change_on_disk_is_kept_and_a_clash_with_it_is_refused(tmp_path):
    source = EditableSet(str(path := write_walk(tmp_path)))
    seen = source.sheet("shelf.apple").values
    path.write_text(theirs := "# Mine.\n" + WALK.replace("[apple]", "[pear]"), encoding="utf-8")
    with pytest.raises(ChangedMeanwhileError) as refused:
        source.correct("shelf.apple", {"key": ("quince",), "scene": "Green."}, seen)
    assert (refused.value.current["key"], path.read_text(encoding="utf-8")) == (("pear",), theirs)

    source.correct("shelf.apple", {"key": seen["key"], "scene": "Green."}, seen)
    assert path.read_text(encoding="utf-8") == theirs.replace("A round red thing.", "Green.")


def test_an_alias_is_corrected_alone_and_its_anchor_is_refused(tmp_path):
    text = WALK.replace("scene: A round", "scene: &red A round").replace('"A white stick."', "*red")
    path = write_walk(tmp_path, text)
    with pytest.raises(InputError, match="shares this"):
        correct(path, "shelf.apple", scene="Green.")
    assert path.read_text(encoding="utf-8") == text
    correct(path, "shelf.candle", scene="White.")
    assert path.read_text(encoding="utf-8") == text.replace("*red", "White.")


@pytest.mark.parametrize("values", [{"scene": " "}, {"key": ("", " ")}, {"scene": "x" * 10_001}, {"say": "Hi."}])
def test_a_bad_correction_changes_nothing(tmp_path, values):
    with pytest.raises(InputError):
        correct(write_walk(tmp_path), "shelf.apple", **values)
    assert (tmp_path / "shelf.yaml").read_text(encoding="utf-8") == WALK


def test_a_key_that_no_reply_could_match_is_refused_for_that_reason(tmp_path):
    with pytest.raises(InputError, match="no letter or digit"):
        correct(write_walk(tmp_path), "shelf.apple", key=("?",))
    assert (tmp_path / "shelf.yaml").read_text(encoding="utf-8") == WALK


def test_a_built_in_set_is_not_changed_and_a_link_stays_a_link(tmp_path):
    with pytest.raises(InputError, match="built in"):
        correct("starter", "starter-01", turn_1="Other.")
    (link := tmp_path / "link.yaml").symlink_to(path := write_walk(tmp_path))
    source = correct(link, "shelf.apple", scene="An apple.")
    assert (link.is_symlink(), "An apple." in path.read_text(encoding="utf-8")) == (True, True)
    assert "Its scene says" in findings(source.sheet("shelf.apple"), source.read()[0])[0]


def test_frames_come_from_the_runs_or_else_from_the_file(tmp_path):
    folder = shutil.copytree(FIXTURES / "release-d4c9757", tmp_path / "old")
    (run,), (source,) = open_for_review([str(folder / "media"), str(folder / "scenarios.yaml")])
    trial = run.trials[0]
    sheet, sent = source.sheet(trial.slot.scenario_id), [trial.exchange(turn).frames[-1].file for turn in (1, 2)]
    assert frames_of(sheet, [run], folder) == [[read_still(run.folder / file)] for file in sent]
    swapped = replace(run, manifest=run.manifest.model_copy(update={"control": Control.SWAPPED_FRAMES}))
    assert frames_of(sheet, [swapped], folder) == frames_of(sheet, [], folder)

    walk = EditableSet(str(write_walk(tmp_path)))
    (tmp_path / "frames" / "0.jpg").unlink()
    assert frames_of(walk.sheet("shelf.brush"), [], tmp_path) == [[read_still(tmp_path / "frames" / "1.jpg")]]
    assert "cannot be read as a picture" in frames_of(walk.sheet("shelf.apple"), [], tmp_path)[0][0]


def test_a_frame_that_may_not_show_its_stop_is_shown_only_as_a_last_resort_and_is_marked(tmp_path):
    walk = walk_of(["apple", "brush"])
    sheet = next(
        one for one in sheets_of(ScenarioSet("set", tmp_path, tuple(walk.scenarios), (walk,))) if one.stop == "apple"
    )

    def run(name, seed, **fields):
        shown = {"frames": (FRAME.model_copy(update={"file": f"media/{name}.jpg", **fields}),)}
        return stored(walked(tmp_path / name, walk=walk, changes={("apple", "say"): shown}), frame(0, seed).jpeg)

    sound, stale, worse = run("sound", 1), run("stale", 2, stale_s=4), run("worse", 3)
    worse = replace(worse, manifest=worse.manifest.model_copy(update={"degradation": Degradation(jpeg=10)}))
    assert frames_of(sheet, [stale, worse, sound], tmp_path) == [[read_still(sound.folder / "media" / "sound.jpg")]]
    for doubtful, doubt in ((stale, "stale, by 4.0 s"), (worse, "degraded by jpeg=10")):
        ((shown,),) = frames_of(sheet, [doubtful], tmp_path)
        assert doubt in shown.doubt


def test_a_namesake_above_the_run_is_never_taken_and_a_run_that_names_no_file_in_full_gets_none(
    tmp_path, monkeypatch, caplog
):
    (project := tmp_path / "project").mkdir()
    monkeypatch.chdir(project)
    own, namesake = write_set(project / "set.yaml", 2), write_set(tmp_path / "set.yaml", 2)
    run, other = run_on("set.yaml", tmp_path / "runs" / "a"), run_on(namesake, tmp_path / "runs" / "b")
    monkeypatch.chdir(tmp_path)
    runs, sets = open_for_review([str(run.folder), str(other.folder)])
    assert [one.location for one in sets] == [str(own), str(namesake)]
    assert runs_of(sets[0], sets, runs) == runs[:1]

    plan = json.loads((run.folder / "plans.jsonl").read_text())
    del plan["scenario_file"]
    (run.folder / "plans.jsonl").write_text(json.dumps(plan))
    assert open_for_review([str(run.folder)])[1] == []
    assert "does not record which set.yaml" in caplog.text


def test_a_runs_file_is_found_from_another_folder_and_a_namesake_is_not_taken(tmp_path, monkeypatch, caplog):
    for name in ("project", "elsewhere"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "project")
    run = run_on(write_set(tmp_path / "project" / "set.yaml", 2).name, tmp_path / "project" / "runs" / "a")
    monkeypatch.chdir(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "set.yaml").write_text(WALK, encoding="utf-8")
    assert [one.name for one in open_for_review([str(run.folder)])[1]] == [str(tmp_path / "project" / "set.yaml")]
    (tmp_path / "project" / "set.yaml").unlink()
    assert open_for_review([str(run.folder)])[1] == []
    assert "pass their file too" in caplog.text


@pytest.mark.parametrize(("stop", "key"), [("apple", ["apple", "comb"]), ("candle", ["brush"]), ("brush", ["apple"])])
def test_a_key_that_clashes_with_either_neighbours_is_not_saved(tmp_path, stop, key):
    source = EditableSet(str(path := write_walk(tmp_path)))
    with pytest.raises(InputError, match=r"(both hold|shares its whole key).*Nothing was saved"):
        source.correct(f"shelf.{stop}", {"key": tuple(key)}, source.sheet(f"shelf.{stop}").values)
    assert path.read_text(encoding="utf-8") == WALK
    assert [" --model py:a:b " in one for one in source.next_commands("py:a:b")] == [False, True, True, False]
