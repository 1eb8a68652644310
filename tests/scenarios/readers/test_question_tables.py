"""Tables of questions. Every row here is model-written."""

import csv
import json

import openpyxl
import pytest

import wearbench
from tests.replay.simulator.test_dubbing import write_video
from tests.support.helpers import ROOT, frame
from wearbench.errors import InputError
from wearbench.scenarios.checks import Abstain, Answer
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.readers.names import read_map

COLOURS = ["red", "green, dark", "blue"]


def write(folder, rows, name="table.json"):
    path, columns = folder / name, list(dict.fromkeys(key for row in rows for key in row))
    grid = [["My questions"], [], columns, *([row.get(column, "") for column in columns] for row in rows)]
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in grid:
            book.active.append([str(cell) if isinstance(cell, list) else cell for cell in row])
        book.save(path)
    elif path.suffix in (".csv", ".tsv"):
        with path.open("w", newline="") as file:
            csv.writer(file, delimiter=";" if path.suffix == ".csv" else "\t").writerows(grid)
    else:
        whole = {"description": "Mine.", "data": rows} if "wrapped" in name else rows
        path.write_text("\n".join(map(json.dumps, rows)) if path.suffix == ".jsonl" else json.dumps(whole))
    return path


def load(folder, rows, *flags, name="table.json"):
    return load_scenarios(str(write(folder, [{"say": "Which?"} | row for row in rows], name)), read_map(flags))


@pytest.mark.parametrize("name", ["a.json", "wrapped.json", "a.jsonl", "a.csv", "a.tsv", "a.xlsx"])
def test_every_format_gives_the_same_conversations(tmp_path, name):
    row = {"Video": "a.mp4", "question": "Which?", "options": COLOURS, "answer": 0, "task": "hue", "why": "x" * 99}
    rows = [row, row | {"answer": 1, "at": 2.5, "models": [{"choice": 1}]}]
    names = read_map(["video=media,question=say", "answer=answer_index"])
    first, second = load_scenarios(str(write(tmp_path, rows, name)), names).units
    assert (first.id, second.id, first.media, second.tags) == ("1", "2", "a.mp4", {"task": "hue"})
    assert (first.spoken.span_s[0], second.spoken.span_s) == (float("inf"), (2.5, 2.5))
    assert second.checks == (Answer(("green, dark",), tuple(COLOURS)),)


@pytest.mark.parametrize(
    "options",
    [
        json.dumps(COLOURS),
        "['red' 'green, dark'\n 'blue']",
        "red\ngreen, dark\nblue",
        "red | green, dark | blue",
        "A. red B. green, dark C. blue",
        ["(a) red", "(b) green, dark", "(c) blue"],
        {"B": "green, dark", "A": "red", "C": "blue"},
        {"label": ["A", "B", "C"], "text": COLOURS},
    ],
)
def test_options_are_read_in_each_spelling(tmp_path, options):
    rows = [{"options": options, "answer": answer} for answer in ("C", "(c)", "Blue.", "C. blue")]
    assert [unit.checks for unit in load(tmp_path, rows).units] == [(Answer(("blue",), tuple(COLOURS)),)] * 4


def test_several_columns_give_options_in_the_order_of_the_map(tmp_path):
    row = {"y": "green", "x": "red", "z": None, "answer": "A"}
    (unit,) = load(tmp_path, [row], "x=options", "y=options", "z=options").units
    assert unit.checks == (Answer(("red",), ("red", "green")),)


@pytest.mark.parametrize(
    ("answer", "check"),
    [
        (3.0, Answer(("3",))),
        (False, Answer(("no", "False"))),
        ("['mug', 'cup']", Answer(("mug", "cup"))),
        ("Unanswerable", Abstain()),
        (
            [{"answer": one} for one in ["soda"] * 3 + ["cola"] * 4 + ["unanswerable"] * 2 + ["tea"]],
            Answer(("cola", "soda")),
        ),
        (["cola"] * 4 + ["unanswerable"] * 6, Abstain()),
        (["cola", "cola", "soda", "tea", "can"], Answer(("cola",))),
    ],
)
def test_an_open_answer(tmp_path, answer, check):
    for names in ([], ["unanswerable=abstain"]):
        assert load(tmp_path, [{"answer": answer}], *names).units[0].checks == (check,)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"answer": "pink"}, "Column 'answer' is “pink”, which is not among the options"),
        ({"answer": 1}, "An index belongs under 'answer_index'"),
        ({"answer": "1", "options": ["1", "2"]}, "could be an option's text or its index"),
        ({"answer": None}, "Column 'answer' is empty"),
        ({"answer_index": 7}, "Column 'answer_index' is “7”, and must be 0 to 2"),
        ({"answer_index": 0}, "the index names another option"),
        ({"say": ["One?", "Two?"]}, "Column 'say' holds 2 questions"),
        ({"options": ["red", "", "blue"]}, "leaves option 2 empty"),
        ({"at": "soon"}, "Column 'at' is 'soon', and must be a number"),
        ({"picture": "in/../../a.jpg"}, "outside the table's folder"),
        ({"media": "C:\\a.mp4"}, "outside the table's folder"),
    ],
)
def test_a_bad_row_is_named_and_holds_back_no_other(tmp_path, fault, message):
    sound = {"options": COLOURS, "answer": "B"}
    loaded = load(tmp_path, [sound, sound | fault, sound])
    (bad,) = loaded.invalid
    assert [unit.id for unit in loaded.units] == ["1", "3"]
    assert "table.json, row 2" in bad.problem
    assert message in bad.problem


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "Its columns are: image, question, choices, gt. .* --map image=picture --map question=say --map choices="),
        (["qestion=say"], "has no column 'qestion' .* Did you mean 'question'"),
        (["say=question"], "the wrong way round"),
        (["question=say", "image=photo"], "Did you mean 'picture'"),
        (["question=say,choices=options,gt=answer"], "holds numbers, .* --map gt=answer_index"),
        (["question=say,choices=options,gt=answer_index"], "seems to count from 1, .* --map gt=answer --map 1=A"),
    ],
)
def test_a_map_that_does_not_fit_is_refused_with_the_one_to_give(tmp_path, flags, message):
    rows = [{"image": "a.jpg", "question": "Which?", "choices": COLOURS, "gt": number} for number in (1, 3)]
    with pytest.raises(InputError, match=message):
        load_scenarios(str(write(tmp_path, rows)), read_map(flags))


def test_a_number_is_an_options_text_only_if_its_column_or_the_map_says_so(tmp_path, caplog):
    count = {"options": [1, 2, 3], "answer": 2}
    with pytest.raises(InputError, match="If they are the options' text, give --map answer=answer"):
        load(tmp_path, [count])
    assert load(tmp_path, [count, {"options": COLOURS, "answer": "red"}]).units[0].checks[0].answers == ("2",)
    assert load(tmp_path, [count], "1=A,2=B,3=C").units[0].checks[0].answers == ("2",)
    assert not caplog.text
    assert load(tmp_path, [count], "answer=answer").units[0].checks[0].answers == ("2",)
    assert "are read as the options' text" in caplog.text


def test_a_column_or_a_value_that_seems_forgotten_is_warned_of(tmp_path, caplog):
    load(tmp_path, [{"image": "a.jpg", "answer": "unanswerable"}], "unanswerble=abstain")
    assert "add --map image=picture" in caplog.text
    assert "does nothing. Did you mean 'unanswerable'?" in caplog.text


def test_a_folder_holds_conversations_and_tables_and_other_files(tmp_path):
    write(tmp_path, [{"q": "Which?", "answer": "red"}], "a.csv")
    write(tmp_path, [{"id": "day", "steps": [{"say": "Hello."}]}], "b.json")
    write(tmp_path, [{"clip": "a.mp4", "seconds": 3}], "c.json")
    assert [one.id for one in load_scenarios(str(tmp_path), {"q": "say"}).entries] == ["1", "day"]


def test_a_missing_or_cut_picture_costs_only_its_row(tmp_path):
    (tmp_path / "a.jpg").write_bytes(frame(0).jpeg)
    (tmp_path / "cut.jpg").write_bytes(frame(0).jpeg[:900])
    rows = [{"say": "What?", "picture": name, "answer": "kite"} for name in ("gone.jpg", "cut.jpg", "a.jpg")]
    options = {"model": lambda messages: "A kite.", "scene": "frames", "degrade": "side=80"}
    run = wearbench.run_scenarios(write(tmp_path, rows), tmp_path / "run", **options)
    assert [trial.outcome for trial in run.trials] == ["unscored", "unscored", "pass"]


def test_a_replay_that_listens_to_nothing_has_a_report(tmp_path, cli):
    write_video(tmp_path / "a.mp4", views=1)
    table = write(tmp_path, [{"say": "What?", "media": "a.mp4", "answer": "kite"}])
    assert wearbench.run_replay([], table, tmp_path / "run", model=lambda messages: "A kite.").is_finished
    assert cli("report", tmp_path / "run", "--out", tmp_path / "a.html").status == 0


CHOICE = {"question": "Which?", "options": ["A. red", "B. blue"]}
ROWS = {
    "saw-bench": CHOICE | {"video": "a.mp4", "answer": 1},
    "ovo-bench": CHOICE | {"video": "a.mp4", "realtime": 1, "gt": 1},
    "s-ember": CHOICE
    | {"question_id": "q", "video_id": "a", "question_time": 1.5, "correct_letter": "B"}
    | {"answer_start_time": 0, "answer_end_time": 1},
    "vizwiz": {
        "image": "b.jpg",
        "question": "Which?",
        "answers": [{"answer": "blue"}] * 9 + [{"answer": "unsuitable"}],
    },
    "wearvqa": {"image": "b.jpg", "question": "Which?", "answer": "blue", "domain": "shop"},
    "crag-mm": {"image": "b.jpg", "turns": {"query": ["Which?"]}, "answers": {"ans_full": ["blue"]}},
}


@pytest.mark.parametrize("config", sorted((ROOT / "examples" / "benchmarks").iterdir()), ids=lambda path: path.stem)
def test_each_benchmarks_config_runs_a_row_of_its_shape(tmp_path, config):
    write_video(tmp_path / "a.mp4", views=1)
    (tmp_path / "b.jpg").write_bytes(frame(0).jpeg)
    table = write(tmp_path, [ROWS[config.stem]])
    run = wearbench.run_scenarios(table, tmp_path / "run", config=config, model=lambda messages: "Blue.")
    (trial,) = run.trials
    assert (trial.outcome, bool(trial.exchanges[0].frames), run.warnings) == ("pass", True, ())


@pytest.mark.parametrize(("folder", "config", "rows"), [("glasses", "saw-bench", 12), ("picture", "vizwiz", 39)])
def test_real_rows_are_sound_under_their_config(data, cli, folder, config, rows):
    result = cli(
        "check", data / f"{folder}-questions", "--config", ROOT / "examples/benchmarks" / f"{config}.yaml", "--json"
    )
    assert (result.status, json.loads(result.out)["scored_steps"], result.err) == (0, rows, "")
