import random

import pytest

from wearbench.pipeline.drafting.reading import description_in, gives_away, names_in, without_names


@pytest.mark.parametrize(
    ("reply", "names"),
    [
        ("The main object is a green apple.", ["apple"]),
        ("Orange.", ["orange"]),
        ("The main object in this image is a black top hat.", ["top hat", "hat"]),
        ("In this image, I can see a pair of scissors on a table.", ["scissors"]),
        ("It's a small, red and white mug with a handle. It is empty.", ["mug"]),
        ("This is a photo of a hand holding a remote control.", ["remote control"]),
        ("**Answer:** Mug or cup", ["mug", "cup"]),
        ('```json\n{"name": "Banana"}\n```', ["banana"]),
        ("A cup of coffee", ["cup of coffee", "cup"]),
        ("Stapler\n\nIt joins sheets of paper.", ["stapler"]),
        ("A red can.", ["a can"]),
        ("Crème brûlée", ["crème brûlée", "brûlée"]),
        ("1.", []),
        ("An object.", []),
        ("I'm sorry, but I can't help with that.", []),
        ("There is no object in this picture.", []),
    ],
)
def test_names_are_read_from_any_reply(reply, names):
    assert list(names_in(reply)) == names


@pytest.mark.parametrize(
    ("text", "name", "is_leak"),
    [
        ("A chain saw.", "chainsaw", True),
        ("Two cherries.", "cherry", True),
        ("One scissor blade.", "scissors", True),
        ("An apple-shaped thing.", "apple", True),
        ("A pineapple that is flat.", "apple", False),
        ("A flat pan.", "pane", False),
        ("It is on a mat.", "mate", False),
    ],
)
def test_a_leak_is_found_in_any_form(text, name, is_leak):
    assert gives_away(text, (name,)) == is_leak


@pytest.mark.parametrize(
    ("text", "names", "neutral"),
    [
        ("A shiny green apple sits on a table.", ["apple"], "A shiny green object sits on a table."),
        ("A hand holds a mug. The mug is white.", ["mug"], "A hand holds an object. The object is white."),
        ("The object is a black top hat with a band.", ["top hat", "hat"], "It is a black object with a band."),
        ("The main object is a cat. The cat's fur is short.", ["cat"], "The object's fur is short."),
        ("A pair of scissors. They have red loops.", ["scissors"], "They have red loops."),
        ("The scissors are red.", ["scissors"], ""),
        ("A hand holds an apple core.", ["apple"], ""),
    ],
)
def test_a_name_is_replaced_only_where_that_reads_well(text, names, neutral):
    assert without_names(text, tuple(names)) == neutral


def test_a_sentence_that_was_cut_off_is_dropped():
    assert description_in("a round red thing. It lies on the") == "A round red thing."


def test_no_reply_breaks_the_reading_or_keeps_a_name():
    rng = random.Random(0)
    pieces = [
        *[
            "a",
            "an",
            "the",
            "is",
            "of",
            "or",
            "can",
            "hat",
            "red",
            "object",
            ".",
            ",",
            ":",
            "(",
            "[",
            "\\",
            "/",
            "*",
            "'",
            "-",
            "1",
            "é",
            "\x00",
            "\n",
        ],
        "",
        '"',
        "a+b",
    ]
    for _ in range(2000):
        first, second = (" ".join(rng.choices(pieces, k=rng.randrange(9))) for _ in range(2))
        text = description_in(second)
        assert text.isprintable()
        if names := names_in(first):
            assert not gives_away(without_names(text, names), names)
