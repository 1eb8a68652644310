import pytest

from wearbench.pipeline.judges.base import Answer
from wearbench.pipeline.judges.matching import OfflineMatch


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
