"""The guide through a conversation, whose sections are its steps."""

from dataclasses import replace

import pytest

from tests.replay.guide.test_walk_guide import Sitting
from tests.support.conversations import conversation
from tests.support.helpers import scenario, turn
from wearbench.capture.turn import BYSTANDER_SPOKE
from wearbench.errors import InputError
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.updates import AllDone
from wearbench.replay.recording.corrections import apply_reviews, make_review

LINES = {
    "doors": "What colour are these doors?",
    "sign": "Read that sign to me.",
    "lunch": "Are you coming to lunch later?",
    "floors": "What colour are these floors?",
    "keys": "Where did I leave my keys?",
}
DAY = conversation(
    *(
        {"id": name, "say": say, "at": 900 + number, "scene": f"The {name}.", "expect": {"answer": name}}
        for number, (name, say) in enumerate(LINES.items())
        if name != "lunch"
    )
)
DOORS, SIGN, FLOORS, KEYS = DAY.cues


def sit(folder, *steps, script=DAY, **options):
    return Sitting(folder, *steps, **{"scripts": [script], "walk": script} | options)


def heard(sitting):
    assert sitting.replayed == sitting.lines
    return {cue: sitting.step_of(cue) for cue in sitting.lines}


def test_each_step_has_a_card_and_its_times_are_ignored(tmp_path):
    sitting = sit(tmp_path, *DAY.cues)
    card = sitting.cards[1]
    assert (card.title, card.where, card.say) == ("Step 2 of 4", "day.sign", LINES["sign"])
    assert card.do == "Look at this: The sign."
    assert (heard(sitting), sitting.updates[-1]) == ({DOORS: [0], SIGN: [1], FLOORS: [2], KEYS: [3]}, AllDone())


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([DOORS, FLOORS], {DOORS: [0], SIGN: [], FLOORS: [1]}),
        ([DOORS, "[skip]", FLOORS], {DOORS: [0], FLOORS: [2]}),
        ([DOORS, "[next]", FLOORS], {DOORS: [0], FLOORS: [2]}),
        ([DOORS, ("Mumble.", ""), "[next]", FLOORS], {DOORS: [0], SIGN: [], FLOORS: [3]}),
        ([DOORS, DOORS, SIGN, DOORS, FLOORS], {DOORS: [0], SIGN: [2], FLOORS: [4]}),
        ([DOORS, SIGN, "[retake]", SIGN, FLOORS], {DOORS: [0], SIGN: [3], FLOORS: [4]}),
        ([DOORS, SIGN, "[retake]", "[skip]", FLOORS], {DOORS: [0], SIGN: [1], FLOORS: [4]}),
        ([DOORS, SIGN, "[retake]", FLOORS], {DOORS: [0], SIGN: [1], FLOORS: [3]}),
        ([DOORS, "[skip]", "[retake]", SIGN, FLOORS], {DOORS: [0], SIGN: [3], FLOORS: [4]}),
    ],
    ids=["missed", "skipped", "silent", "misheard", "repeated", "retaken", "cancelled", "given up", "put back"],
)
def test_a_slip_or_a_key_touches_only_its_own_step(tmp_path, steps, expected):
    sitting = sit(tmp_path, *steps)
    assert (heard(sitting), sitting.cards[-1].cue) == (expected, KEYS)


def test_someone_elses_line_moves_the_card_on_though_capture_keeps_its_words_out(tmp_path, monkeypatch):
    def overheard(start_s, text, **fields):
        said = turn(start_s, text, **fields)
        return said if text else replace(said, speaker="bystander", rejected=BYSTANDER_SPOKE)

    monkeypatch.setattr("tests.replay.guide.test_walk_guide.turn", overheard)
    monkeypatch.setattr(TakeCapturer, "_check_can_tell", lambda *_: None)
    script = conversation({"id": "lunch", "say": LINES["lunch"], "speaker": "bystander"}, {"say": LINES["keys"]})
    sitting = sit(tmp_path / "near", ("", ""), script=script)
    assert [card.lead for card in sitting.cards] == ["They say:", "Say:"]
    assert (sitting.cues, heard(sitting)) == (["lunch.say", "2.say"], {"lunch.say": []})
    assert sitting.lines["lunch.say"].instead.is_private
    assert heard(sit(tmp_path / "too far away", "[next]", script=script)) == {"lunch.say": []}


def test_a_later_sitting_goes_on_after_the_last_step_and_retakes_only_what_is_named(tmp_path):
    monday = sit(tmp_path, DOORS, "[skip]", FLOORS)
    tuesday = sit(tmp_path, DOORS, KEYS, earlier=monday)
    assert (tuesday.cues, tuesday.step_of(KEYS)) == ([KEYS], [1])
    assert sit(tmp_path, earlier=tuesday).cards == []
    wednesday = sit(tmp_path, SIGN, "[skip]", retakes=["day.sign", "floors"], earlier=tuesday)
    assert (wednesday.cues, wednesday.updates[-1]) == ([SIGN, FLOORS], AllDone())
    assert heard(wednesday) == {DOORS: [0], SIGN: [0], FLOORS: [2], KEYS: [1]}


def test_only_its_last_step_is_passed_over_for_the_next_take(tmp_path):
    other = scenario(repair=None)
    opening = other.lines[0].say, ""
    sitting = sit(tmp_path, DOORS, opening, SIGN, FLOORS, opening, scripts=[DAY, other])
    assert sitting.cues == [*DAY.cues, "turn_1", "turn_2"]
    assert [bool(sitting.replayed[cue].turns) for cue in DAY.cues] == [True, True, True, False]


def test_a_steps_description_and_answer_can_be_corrected():
    review = make_review(1, DAY, "sign", {SIGN: "A poster."}, {"current": ["exit"]})
    corrected = apply_reviews(DAY, [review])
    assert (corrected.views[SIGN].scene, corrected.units[1].expect.answer) == ("A poster.", ("exit",))
    assert corrected.units[0] == DAY.units[0]
    with pytest.raises(InputError, match=r"day\.sign leaves its key empty"):
        make_review(1, DAY, "sign", {}, {"current": []})
