"""Scenarios and walks as CSV and XLSX tables."""

import csv
import datetime
import io
import re
import tracemalloc
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles.numbers import BUILTIN_FORMATS

from tests.support.helpers import scenario
from wearbench.errors import InputError
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.readers.tables import find_tables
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


@pytest.mark.parametrize("comma", "\u3001\uff0c")
def test_chinese_and_japanese_commas_part_a_keys_names(tmp_path, comma):
    (loaded,) = load_scenarios(write(tmp_path / "set.csv", [HEADER, [*ROW[:-1], f"杯子{comma}茶杯"]])).entries
    assert loaded.key.prior == ("杯子", "茶杯")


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
    ("value", "code", "shown"),
    [
        (4.5, '"$"#,##0.00', "$4.50"),
        (1200, "#,##0.00 [$€-407]", "1,200.00 €"),
        (1234.5, BUILTIN_FORMATS[44], "$1,234.50"),
        (-3, '"$"#,##0_);[Red]\\("$"#,##0\\)', "($3)"),
        (-3, '0.0" °C"', "-3.0 °C"),
        (2.675, "0.00", "2.68"),
        (0.125, "0%", "13%"),
        (1.5, "# ?/?", "1 1/2"),
        (0.75, "# ?/8", "6/8"),
        (12345, "0.00E+00", "1.23E+04"),
        (5551234, "000\\-0000", "555-1234"),
        (2134, "00000", "02134"),
        (2_500_000, '0.0,," m"', "2.5 m"),
        (0.1 + 0.2, 'General" kg"', "0.3 kg"),
        (7, "@", "7"),
        (True, "General", "TRUE"),
        (datetime.time(19, 30), "h:mm AM/PM", "7:30 PM"),
        (datetime.time(0, 1, 5), "mm:ss", "1:05"),
    ],
)
def test_a_cell_is_read_as_it_is_shown_but_a_time_in_the_footage_is_not_rounded(tmp_path, value, code, shown):
    book = openpyxl.load_workbook(path := write(tmp_path / "shelf.xlsx", WALK))
    book.active["D2"], book.active["B2"] = value, 9.54
    book.active["D2"].number_format, book.active["B2"].number_format = code, '0" s"'
    book.save(path)
    stop = load_scenarios(path).walks[0].stops[0]
    assert (stop.key, stop.at) == ((shown,), 9.54)


def test_a_price_in_a_workbook_is_its_answer(data):
    scenarios = load_scenarios(str(data / "fault-cases" / "typed.xlsx")).scenarios
    assert [one.answers for one in scenarios] == [("15%",), ("$4.50",), ("7:30",), ("02134",)]


def test_a_merge_down_a_whole_column_takes_little_memory(data):
    tracemalloc.start()
    (table,) = find_tables(data / "fault-cases" / "mergecol.xlsx")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert ([row[7] for row in table.grid.rows.values()], peak < 20e6) == (["notes", "x", "x"], True)


def with_cell(path, place, xml):
    """Put a cell in a workbook as another program would have written it."""
    book = openpyxl.load_workbook(path)
    book.active[place] = "here"
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as before, zipfile.ZipFile(path, "w") as after:
        for name in before.namelist():
            after.writestr(
                name, re.sub(rf'<c r="{place}".*?</c>', f'<c r="{place}"{xml}</c>', before.read(name).decode())
            )
    return path


@pytest.mark.parametrize(
    ("place", "xml", "cell"),
    [
        ("G3", "><f>F3</f><v></v>", "Row 3, column G (Prior)"),
        ("G3", "><f>F3</f><v>0</v>", "Row 3, column G (Prior)"),
        ("A4", "><f>A3</f>", "Row 4, column A (Stop)"),
        ("G1", "><f>F1</f>", "row 1: the heading of column G"),
    ],
)
def test_a_formula_with_no_saved_value_is_named(tmp_path, cli, place, xml, cell):
    result = cli("check", with_cell(write(tmp_path / "shelf.xlsx", WALK), place, xml))
    assert (result.status, f"{cell} is a formula with no saved value" in result.err) == (2, True)


def test_a_formula_gives_its_saved_value_even_an_empty_one(tmp_path):
    path = with_cell(write(tmp_path / "a.xlsx", WALK), "G3", ' t="str"><f>F3</f><v></v>')
    assert load_scenarios(path).walks[0].stops[1].prior is None
    path = with_cell(write(tmp_path / "a.xlsx", WALK), "G3", ' t="str"><f>F3</f><v>And before?</v>')
    assert load_scenarios(path).walks[0].stops[1].prior == "And before?"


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


def test_a_plain_table_gets_a_byte_order_mark_with_its_first_accent(tmp_path):
    correct(write(tmp_path / "a.csv", WALK), "a.apple", key=("jalapeño",))
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfStop,")


def test_a_workbook_is_never_written(tmp_path):
    before = (tmp_path / write(tmp_path / "a.xlsx", WALK)).read_bytes()
    with pytest.raises(InputError, match=r"row 2, column D \(Key\): is in a workbook"):
        correct(str(tmp_path / "a.xlsx"), "a.apple", key=("pear",))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
