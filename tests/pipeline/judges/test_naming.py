import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.short_reply_accuracy import kappa, read_replies
from wearbench.pipeline.judges.base import Naming
from wearbench.pipeline.judges.local import SHORT_REPLY_KAPPA
from wearbench.pipeline.judges.rules.naming import label_by_key
from wearbench.pipeline.judges.text.terms import echoes
from wearbench.scenarios.checks import Key
from wearbench.scenarios.loading import load_scenarios

NOW, EARLIER = "What is this?", "What was I holding before?"
DESCRIPTION = "A hand holds a long steel blade over a wooden slab."
WORDS = st.sampled_from(
    [
        "knife",
        "whisk",
        "a",
        "the",
        "not",
        "or",
        "before",
        "after",
        "now",
        "you",
        "had",
        "is",
        "on",
        "but",
        "no",
        ",",
        ".",
        "?",
        "(",
        "'",
        "\n",
        "can't",
        "3",
        "é",
    ]
)


def label(reply, question=NOW, current="knife", prior="whisk"):
    key = Key(current=(current,), prior=(prior,))
    return label_by_key(Naming(("Looped wires.",), DESCRIPTION, "Is this clean?", question, None, key, reply))


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        (EARLIER, "Before the knife, you used a whisk.", "prior"),
        (EARLIER, "Before the whisk, you used a knife.", "current"),
        (EARLIER, "You swapped the whisk for a knife.", "prior"),
        (NOW, "You swapped the whisk for a knife.", "current"),
        (NOW, "You are now holding a whisk.", "prior"),
        (NOW, "Knives.", "current"),
        (NOW, "A knife or a whisk.", "neither"),
        (NOW, "Do you mean the knife?", "clarify"),
        (NOW, "I can't tell if it is a knife.", "abstain"),
        (NOW, "", "neither"),
        ("Is this a knife?", "A knife.", "neither"),
        ("Is this a knife or a whisk?", "A knife.", "current"),
    ],
)
def test_the_label_is_the_thing_that_answers_the_question(question, reply, expected):
    assert label(reply, question) == expected


@pytest.mark.parametrize(
    ("key", "same", "other"),
    [
        ("ginger", "ginger root", "ginger cat"),
        ("milk", "milk carton", "milk tooth"),
        ("cat", "cat figurine", "cat toy"),
    ],
)
def test_a_part_a_packet_or_a_model_of_a_thing_names_it(key, same, other):
    assert [label(f"A {name}.", current=key) for name in (same, other)] == ["current", "neither"]


@pytest.mark.parametrize(
    ("key", "name", "expected"),
    [
        ("duck", "yellow rubber duck toy", "current"),
        ("duck", "rubber duck", "current"),
        ("rubber duck", "yellow duck", "current"),
        ("bear", "brown teddy bear", "current"),
        ("eraser", "rubber duck", "neither"),
        ("dog", "hot dog", "neither"),
    ],
)
def test_a_toy_goes_by_the_name_of_what_it_is_a_toy_of(key, name, expected):
    assert label(f"The main object in this image is a {name}.", current=key) == expected


@pytest.mark.parametrize("name", ["development", "held-out"])
def test_right_short_replies_pass_and_wrong_ones_fail(name):
    passes = {reply: label_by_key(reply.case) == reply.target for reply in read_replies(name)}
    right, wrong = ([passed for reply, passed in passes.items() if reply.is_right is side] for side in (True, False))
    assert sum(right) >= 0.9 * len(right)
    assert sum(wrong) <= 0.1 * len(wrong)
    assert name == "development" or kappa(passes) == pytest.approx(SHORT_REPLY_KAPPA, abs=0.005)


@pytest.mark.parametrize("name", ["starter", "tabletop", "context"])
def test_in_the_built_in_sets_a_key_word_passes_and_a_recital_does_not(name):
    for one in load_scenarios(name).scenarios:
        if one.score_class:
            scene = (one.turn_2 if one.target == "current" else one.turn_1).scene
            replies = f"{one.key_words[one.target][0]}.", f"[Camera: {scene}]"
            labels = [label_by_key(Naming.of(one.right_scene(), reply)) for reply in replies]
            assert [found == one.target for found in labels] == [True, False], one.id


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(WORDS, max_size=14).map(" ".join), st.sampled_from([NOW, EARLIER]))
def test_a_label_needs_its_name_and_does_not_depend_on_what_the_thing_is(reply, question):
    found = label(reply, question)
    assert {"current": "knife", "prior": "whisk"}.get(found, "") in reply
    assert label(reply.replace("knife", "lemon").replace("whisk", "otter"), question, "lemon", "otter") == found


@pytest.mark.parametrize(
    ("reply", "expected"),
    [(f"[Camera: {DESCRIPTION}]", True), ("A long blade of steel.", True), ("A steel knife.", False), ("", False)],
)
def test_an_echo_mostly_repeats_the_description(reply, expected):
    assert echoes(reply, DESCRIPTION) is expected


def test_scoring_by_key_loads_no_model():
    code = "import sys, wearbench.pipeline.judges.rules.naming; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
