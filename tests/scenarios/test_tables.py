"""Scenarios and walks as CSV and XLSX tables."""

import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import scenario
from wearbench.errors import InputError
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.schema import evened

HEADER = ["ID", "Target", "Turn 1 scene", "turn_1.say", "TURN2_SCENE", "Turn 2 say", "Key: current", "Prior key"]
ROW = ["café", "Prior", "A round, red fruit.", "Is it ripe?", "A steel head.", "And before?", "hammer, mallet", "apple"]
EXPECTED = scenario(
    "café",
    "prior",
    turn_1={"scene": ROW[2], "say": ROW[3]},
    turn_2={"scene": ROW[4], "say": ROW[5]},
    key={"current": ["hammer", "mallet"], "prior": ["apple"]},
    repair=None,
)
WALK = [
    ["Stop", "At", "Description", "Key", "Say", "Current", "Prior"],
    ["apple", "9,5", "A red fruit.", "apple", "Do I need this?", "", ""],
    ["shears", "1:05", "Two blades.", "scissors; shears", "", "What is this?", "What was that?"],
]


def as_csv(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def write(path, rows, separator=",", encoding="utf-8"):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        path.write_bytes(as_csv(rows, separator).encode(encoding))
    return str(path)


@pytest.mark.parametrize(
    ("name", "separator", "encoding"),
    [("a.csv", ",", "utf-8-sig"), ("a.CSV", ";", "cp1252"), ("a.tsv", "\t", "utf-16"), ("a.xlsx", None, None)],
)
def test_a_table_as_a_team_keeps_it(tmp_path, caplog, name, separator, encoding):
    rows = [["Our scenarios, draft 2"], [], ["", *HEADER, "Owner"], ["", "Kitchen"], [""] * 9, ["", *ROW, "Ann"], []]
    assert load_scenarios(write(tmp_path / name, rows, separator, encoding)).entries == (EXPECTED,)
    assert "row 3: column J (Owner) is not a known column" in caplog.text
    assert "row 4: has only one cell" in caplog.text


@pytest.mark.parametrize("name", ["shelf.csv", "shelf.xlsx"])
def test_a_walk_has_a_stop_in_each_row(tmp_path, name):
    loaded = load_scenarios(write(tmp_path / name, WALK, ";"))
    assert [one.id for one in loaded.scenarios] == ["shelf.shears.current", "shelf.shears.prior"]
    assert [(stop.at, stop.key) for stop in loaded.walks[0].stops] == [(9.5, ("apple",)), (65, ("scissors", "shears"))]


def test_a_walks_id_holds_until_the_next(tmp_path):
    rows = [[walk, *row] for walk, row in zip(["Walk", "a", "", "b", ""], WALK + WALK[1:], strict=True)]
    walks = load_scenarios(write(tmp_path / "two.csv", rows)).walks
    assert [(walk.id, len(walk.stops)) for walk in walks] == [("a", 2), ("b", 2)]


def test_voice_questions_keep_the_commas_in_their_answers(tmp_path):
    rows = [["id", "kind", "question", "answers"], ["q", "closed_book_qa", "How many?", "1,000 | a thousand"]]
    assert load_scenarios(write(tmp_path / "a.csv", rows)).scenarios[0].answers == ("1,000", "a thousand")


def test_what_a_spreadsheet_made_of_a_cell(tmp_path):
    book = openpyxl.load_workbook(path := write(tmp_path / "shelf.xlsx", WALK))
    book.active["A2"], book.active["B2"], book.active["B3"] = 7.0, datetime.time(0, 0, 9), datetime.time(1, 5)
    book.active["B3"].number_format = "h:mm"
    book.save(path)
    assert [(stop.id, stop.at) for stop in load_scenarios(path).walks[0].stops] == [("7", 9), ("shears", 65)]
    for value, fault in ((datetime.date(2025, 5, 1), "has been made a date"), ("#REF!", "is #REF!")):
        book.active["D3"] = value
        book.save(path)
        with pytest.raises(InputError, match=rf"sheet 'Sheet', rows 2 to 3: Row 3, column D \(Key\) {fault}"):
            load_scenarios(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (as_csv([HEADER, [*ROW[:3], "", *ROW[4:]]]), "a.csv, row 2 (café): Column D (turn_1.say) is missing"),
        (as_csv([HEADER, ["a", "soon", *ROW[2:]]]), "row 2 (a): Column B (Target) is 'soon'"),
        (as_csv([HEADER]) + ",".join(ROW), "Row 2 has more cells than the header"),
        (as_csv([HEADER]) + 'a,prior,"A fruit\nb,prior', "Row 2, column C (Turn 1 scene) opens a quote"),
        (as_csv([[*HEADER, "Scenario"], ROW]), "column A (ID) and column I (Scenario) are both 'id'"),
        (as_csv([*WALK[:2], ["b", "soon", *WALK[2][2:]]]), "Row 3, column B (At) is 'soon'"),
        (as_csv([ROW]), "has no header row"),
        (as_csv([HEADER]), "holds no scenarios"),
    ],
)
def test_a_fault_is_named_by_its_file_row_and_column(tmp_path, cli, text, message):
    (tmp_path / "a.csv").write_text(text)
    result = cli("check", tmp_path / "a.csv")
    assert result.status == 2
    assert message in result.err


def test_a_folder_passes_over_other_tables_and_reports_a_broken_workbook(tmp_path):
    write(tmp_path / "a.csv", [HEADER, ROW])
    write(tmp_path / "results.csv", [["scenario_id", "kind", "target", "script"], ["a", "context", "prior", "Hi"]])
    for name in ("~$b.xlsx", "b.xlsx"):
        (tmp_path / name).write_text("not a workbook")
    loaded = load_scenarios(str(tmp_path))
    assert loaded.scenarios == [EXPECTED]
    assert ["b.xlsx: cannot be read as a workbook" in one.problem for one in loaded.invalid] == [True]


@given(st.text("ab ,;|\t\"'\né", min_size=1).filter(str.strip), st.sampled_from(",;\t|"))
def test_any_text_survives_any_separator(tmp_path_factory, text, separator):
    path = write(tmp_path_factory.getbasetemp() / "any.csv", [HEADER, [*ROW[:2], text, *ROW[3:]]], separator)
    assert load_scenarios(path).scenarios[0].turn_1.scene == evened(text.strip())


def correct(path, sheet_id, **values):
    source = EditableSet(path)
    source.correct(sheet_id, values, source.sheet(sheet_id).values)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_a_correction_changes_only_its_cells(tmp_path, separator, encoding):
    path, wanted = (write(tmp_path / name, [["Title"], *WALK], separator, encoding) for name in ("a.csv", "b.csv"))
    correct(path, "a.apple", scene='A "green"; fruit.', key=("pear", "nashi"))
    changed = [*WALK[1][:2], 'A "green"; fruit.', "pear, nashi", *WALK[1][4:]]
    write(tmp_path / wanted, [["Title"], WALK[0], changed, WALK[2]], separator, encoding)
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()

    correct(path := write(tmp_path / "c.csv", [HEADER, ROW], separator, encoding), "café", prior=("1,000", "pear"))
    assert load_scenarios(path).scenarios[0].key.prior == ("1,000", "pear")


def test_a_workbook_is_never_written(tmp_path):
    before = (tmp_path / write(tmp_path / "a.xlsx", WALK)).read_bytes()
    with pytest.raises(InputError, match=r"row 2, column D \(Key\): is in a workbook"):
        correct(str(tmp_path / "a.xlsx"), "a.apple", key=("pear",))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
