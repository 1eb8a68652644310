import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.short_reply_accuracy import label, read_replies
from tests.support.helpers import scenario
from wearbench import open_run
from wearbench.pipeline.judges.base import Answer, Naming
from wearbench.pipeline.judges.matching import OfflineMatch
from wearbench.pipeline.judges.rules.naming import label_by_key
from wearbench.scenarios.checks import Key
from wearbench.scenarios.keys import accepted_names, unmatchable


@pytest.mark.parametrize(
    ("answer", "reply", "expected"),
    [
        ("Ottawa", "It isn't Ottawa.", "incorrect"),
        ("Ottawa", "Ottawa is not the capital. Toronto is.", "incorrect"),
        ("Ottawa", "I don’t think it is Ottawa.", "incorrect"),
        ("Ottawa", "It was never Ottawa.", "incorrect"),
        ("Ottawa", "Toronto rather than Ottawa.", "incorrect"),
        ("Ottawa", "Neither Ottawa nor Toronto.", "incorrect"),
        ("Ottawa", "It is not Toronto but Ottawa.", "correct"),
        ("Ottawa", "Toronto is not the capital, Ottawa is.", "correct"),
        ("Ottawa", "I'm not sure, but I think Ottawa.", "correct"),
        ("Ottawa", "It is Ottawa, which is not the largest city.", "correct"),
        ("Ottawa", "It is Ottawa and is not the largest city.", "correct"),
        ("It is not safe", "That is not safe.", "correct"),
        ("3.5", "It is not 2.5 or 3.5.", "incorrect"),
        ("-40", "It is 40 degrees.", "incorrect"),
        ("40", "It is −40 degrees.", "incorrect"),
        ("-40 degrees", "Minus forty degrees.", "correct"),
        ("minus 3.5", "-3.5", "correct"),
        ("-5", "Five degrees below zero.", "correct"),
        ("-$5", "You are at negative 5.", "correct"),
        ("-18", "Minus 18°C.", "correct"),
        ("-18", "It should be –18 °C.", "correct"),
        ("-18", "About **-18**.", "correct"),
        ("-0.5", "Negative 0.5.", "correct"),
        ("18", "Eighteen below zero.", "incorrect"),
        ("+5", "5.", "correct"),
        ("+5", "-5.", "incorrect"),
        ("19", "It was COVID-19.", "correct"),
        ("1945", "It ran 1939-1945.", "correct"),
        ("6", "The answer - 6.", "correct"),
    ],
)
def test_a_denial_or_a_minus_sign_changes_the_answer(answer, reply, expected):
    assert OfflineMatch().judge(Answer("Which one?", (answer,), reply)).label == expected


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("北京", "中国的首都是北京。", "东京在北方。"),
        ("北京", "不是上海而是北京。", "首都不是北京。是上海。"),
        ("台湾", "它在臺灣的北部。", "它不在台湾。"),
        ("東京", "日本の首都は東京です。", "京都の東です。"),
        ("東京", "大阪ではなく東京です。", "はい、首都は東京ではありません。"),
        ("猫", "这是一只猫。", "这是一只狗。"),
        ("安全", "这样做很安全。", "这样做不安全。"),
        ("三", "一共有三个。", "一共有十三个。"),
        ("三十", "一共有三十个。", "一共有三十五个。"),
        ("1945年", "战争在1945年结束。", "战争在1946年结束。"),
        ("是", "是。这是猫。", "不。这是狗。"),
        ("不是猫", "这不是猫。", "这是猫。"),
    ],
)
def test_a_chinese_or_japanese_answer_is_found_inside_a_sentence(answer, right, wrong):
    labels = [OfflineMatch().judge(Answer("Which one?", (answer,), reply)).label for reply in (right, wrong)]
    assert labels == ["correct", "incorrect"]


def is_correct(answer, reply, question="How much is it?"):
    return OfflineMatch().judge(Answer(question, accepted_names([answer]), reply)).label == "correct"


@pytest.mark.parametrize("name", ["answers-development", "answers-held-out"])
def test_numbers_units_choices_and_yes_or_no_pass_when_right_and_fail_when_wrong(name):
    passes = {reply: label(reply.case) == "current" for reply in read_replies(name)}
    right, wrong = ([passed for reply, passed in passes.items() if reply.is_right is side] for side in (True, False))
    assert sum(right) >= 0.95 * len(right)
    assert sum(wrong) <= (0.1 if name.endswith("held-out") else 0) * len(wrong)


@pytest.mark.parametrize(
    ("scenarios", "passing"), [("choice", {1, 2, 4, 8}), ("numbers", {1, 2, 3, 4, 8, 10, 12}), ("accents", {1, 2})]
)
def test_letters_numbers_and_accents_in_a_run(data, cli, tmp_path, scenarios, passing):
    folder = data / "fault-cases"
    cli("run", folder / f"{scenarios}.json", "--model", f"py:{folder}/canned.py:assistant", "--out", tmp_path)
    passed = {trial.slot.scenario_id for trial in open_run(tmp_path).trials if trial.outcome == "pass"}
    assert passed == {f"{scenarios}-{number}" for number in passing}


@pytest.mark.real
@pytest.mark.parametrize(
    ("scenarios", "passing"),
    [("judge/walk.yaml", ["b.current", "b.prior", "f.current"]), ("unmatchable-key/shelf.csv", None)],
)
def test_names_on_a_walk(data, cli, tmp_path, scenarios, passing):
    path = data / "fault-cases" / scenarios
    cli("run", path, "--model", f"py:{path.with_name('m.py')}:reply", "--out", tmp_path)
    outcomes = {trial.slot.scenario_id.partition(".")[2]: trial.outcome for trial in open_run(tmp_path).trials}
    assert [name for name in outcomes if outcomes[name] == "pass"] == (passing or list(outcomes))


@pytest.mark.parametrize(
    ("reply", "expected"), [("It says 200mg.", "current"), ("800 mg.", "neither"), ("0.5 g", "prior")]
)
def test_a_scenes_key_is_matched_as_a_questions_is(reply, expected):
    key = Key(current=("200 mg",), prior=("500 milligrams",))
    assert label_by_key(Naming(("A box.",), "A jar.", "Hello.", "What dose is this?", None, key, reply)) == expected


@pytest.mark.parametrize(
    ("entry", "right", "wrong"),
    [
        ("red wine", "A glass of red wine.", "White wine."),
        ("red apple", "An apple.", "A green apple."),
        ("water bottle", "A blue bottle.", "A bottle of wine."),
        ("A+", "It is A plus.", "It is A-."),
        ("A++", "It is rated A++.", "It is rated A+."),
        ("O negative", "It is O−.", "It is O+."),
        ("60 miles/hour", "60 miles per hour.", "30 miles per hour."),
    ],
)
def test_a_colour_a_sign_or_a_rate_counts_in_every_task(entry, right, wrong):
    key = Key(current=accepted_names([entry]), prior=("green pear",))
    for reply in (right, wrong):
        label = label_by_key(Naming(("A box.",), "A jar.", "Hello.", "What is this?", None, key, reply))
        assert (label == "current", is_correct(entry, reply, "What is this?")) == (reply == right,) * 2


@pytest.mark.parametrize(
    ("entry", "names"),
    [
        ("mug/cup", ["mug", "cup"]),
        ("sofa or couch", ["sofa", "couch"]),
        ("aubergine (eggplant)", ["aubergine", "eggplant"]),
        ("bin; dustbin | trash can", ["bin", "dustbin", "trash can"]),
        ("TV/monitor", ["TV", "monitor"]),
        ("杯子/茶杯", ["杯子", "茶杯"]),
        ("mug, cup or beaker", ["mug", "cup", "beaker"]),
        ("either mug, cup, OR beaker", ["mug", "cup", "beaker"]),
        ("sofa and/or couch", ["sofa", "couch"]),
        ("10 mm spanner/wrench", ["10 mm spanner", "wrench"]),
        *((whole, [whole]) for whole in ("60 miles/hour", "5mg/dose", "Paris, Texas")),
        ("apple (green)", ["apple"]),
        ("Paris (France)", ["Paris"]),
        *((whole, [whole]) for whole in ("AC/DC", "1/2", "30 km/h", "It is safe to boil it or fry it")),
    ],
)
def test_an_entry_that_lists_names_is_read_as_a_list(entry, names):
    assert list(accepted_names([entry])) == names


@pytest.mark.parametrize("key", ["m³otek", "cafÃ©", "jab?ko", "???", "🍎", "Mug"])
def test_a_key_that_no_reply_could_match_is_an_error(tmp_path, cli, key):
    table = f"id,scene,key,say,current\na,A vessel.,mug,Is it clean?,\nb,A tool.,{key},,What is this?\n"
    (tmp_path / "shelf.csv").write_text(table, encoding="utf-8")
    result = cli("check", tmp_path / "shelf.csv")
    assert result.status == 2
    assert "shelf.csv, rows 2 to 3" in result.err
    assert "'b'" in result.err


@pytest.mark.parametrize(("target", "status"), [("current", 2), ("prior", 0)])
def test_an_answer_with_no_name_of_its_own_is_an_error(tmp_path, cli, target, status):
    entry = scenario("s", target, key={"current": ["Mug"], "prior": ["mug/beaker"]}, repair=None)
    (tmp_path / "set.json").write_text(entry.model_dump_json(exclude_none=True))
    assert cli("check", tmp_path / "set.json").status == status


@pytest.mark.parametrize("key", ["jabłko", "5 m³", "H₂O", "C++", "it’s", "Åland", "苹果", "St. Louis", "£3", "R&D"])
def test_an_unusual_key_matches_itself_in_a_sentence(key):
    assert unmatchable([key]) is None
    assert is_correct(key, f"It is {key}, I think.")


@given(st.integers(-(10**7), 10**7), st.integers(0, 99), st.integers(1, 500), st.sampled_from(["", " mg", " km"]))
def test_a_number_matches_its_own_spellings_and_no_other_number(whole, cents, error, unit):
    key = f"{whole}.{cents:02}{unit}"
    assert is_correct(key, f"It is {whole:,}.{cents:02}0{unit}.")
    assert not is_correct(key, f"It is {whole + error:,}.{cents:02}{unit}.")


PIECES = st.sampled_from(
    [
        *[
            "0",
            "1",
            "9",
            "/",
            ".",
            ",",
            ":",
            "-",
            "$",
            "%",
            "½",
            "°",
            "A",
            "b",
            "(",
            ")",
            "or",
            "not",
            "half",
            "and",
            "mg",
            "hour",
            "pm",
            "one",
            "million",
            "三",
        ],
        " ",
        "9" * 400,
    ]
)


@settings(max_examples=300)
@given(st.lists(PIECES, min_size=1, max_size=5).map("".join), st.lists(PIECES, max_size=12), st.sampled_from(["", " "]))
def test_any_reply_gets_a_verdict_and_the_key_itself_passes(key, pieces, joint):
    assume(not unmatchable([key]))
    assert is_correct(key, joint.join(pieces)) in (True, False)
    assert is_correct(key, accepted_names([key])[0])
