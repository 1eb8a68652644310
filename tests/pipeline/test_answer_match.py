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
