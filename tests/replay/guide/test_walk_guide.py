import random
import shutil

import pytest

from tests.replay.test_recording import HEADER
from tests.support.helpers import fake_capture, frame, scenario, turn
from wearbench.errors import InputError
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.guide import Guide, Stage
from wearbench.replay.guide.quality import ClippingLog
from wearbench.replay.guide.recording_plan import RecordingPlan
from wearbench.replay.guide.updates import AllDone, CueCard, SectionFilmed, TakeGrew
from wearbench.replay.recording.corrections import apply_reviews, as_filmed, corrected, make_review
from wearbench.replay.recording.reader import Recording
from wearbench.replay.recording.recorder import open_recorder
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.forms.walk import Walk
from wearbench.scenarios.loading import ScenarioSet

# In the first, the twins differ by one word.
WORDINGS = [
    ("Do you think I need this?", "What is the thing in my hand?", "What was the thing in my hand?"),
    ("Would this make a good present?", "What am I looking at?", "What was I looking at before?"),
    ("Where should I keep it?", "Can you name this for me?", "What did I show you a moment ago?"),
]
ASIDE = "Hang on, the kettle is boiling."
ROLES = ("say", "current", "prior")


def a_walk(names="abcd", period=3, name="w"):
    stops = [
        {"id": stop, "scene": f"Scene {stop}.", "key": [f"thing {stop}"], "props": [f"prop {stop}"]}
        | dict(zip(ROLES, WORDINGS[index % period], strict=True))
        for index, stop in enumerate(names)
    ]
    return Walk(id=name, stops=stops)


WALK = a_walk()


def cues(*stops):
    """The cues of whole stops. One in capitals has only its `say`."""
    return [f"{stop.lower()}.{role}" for stop in stops for role in ROLES[: 1 if stop.isupper() else 3]]


class Sitting:
    """Leads a guide through `steps`, two seconds apart. A step is a cue, a key in brackets, or (text, picture)."""

    def __init__(self, folder, *steps, scripts=(WALK,), retakes=(), walk=WALK, earlier=()):
        self.updates, self.turns, self.folder = [], [], folder
        self.clips = [*(earlier and earlier.clips), self.turns]
        with open_recorder(folder, HEADER) as recorder, pytest.MonkeyPatch.context() as patch:
            patch.setattr(RecordedClips, "__getitem__", lambda _, number: Clip(number))
            agenda = RecordingPlan(recorder.earlier, retakes, [walk])
            takes = agenda.open_takes(agenda.still_to_record(scripts), self.capturer())
            stage = Stage(recorder, len(self.clips), False, lambda start, stop: (), ClippingLog())
            guide = Guide(takes, stage, self.updates.append)
            for index, step in enumerate(steps, start=1):
                if step[0] == "[":
                    guide.press(step.strip("[]"), 2000 * index)
                else:
                    text, shown = (walk.line(step).say, step[0]) if isinstance(step, str) else step
                    self.turns.append(turn(2 * index, text, frames=(frame(2000 * index, ord(shown)),) if shown else ()))
                    guide.hear(self.turns[-1])
            self.recording = Recording(folder)
            self.cards = [one for one in self.updates if isinstance(one, CueCard)]
            self.cues = list(dict.fromkeys(card.cue for card in self.cards))
            if take := self.recording.takes().get(walk.id):
                self.filmed = as_filmed(walk, self.recording)
                self.replayed = self.capturer().capture_take(RecordedClips(self.recording).take(take), walk).lines

    def capturer(self):
        capturer = TakeCapturer(fake_capture())
        capturer.turns = lambda clip, _: self.clips[clip - 1]
        return capturer

    @property
    def lines(self):
        return [one for one in self.updates if isinstance(one, TakeGrew)][-1].captured.lines

    @property
    def stops(self):
        return "".join(stop.id for stop in self.filmed.stops)

    def step_of(self, cue):
        """The steps, counted from 0, that were taken for a line."""
        return [round(one.start_s / 2) - 1 for one in self.lines[cue].turns]


class Clip(int):
    """A clip that is only its number."""


def test_the_lines_alone_lead_from_stop_to_stop_and_the_last_say_is_not_asked_for(tmp_path):
    sitting = Sitting(tmp_path, *cues("A", "b", "c", "d"))
    assert sitting.cues == [*cues("A", "b", "c"), "d.current", "d.prior"]
    assert [(card.title, card.do) for card in sitting.cards[1:3]] == [
        ("Stop 2 of 4", "Look at this: Scene b."),
        ("Stop 2 of 4", "Keep it in view."),
    ]
    assert sitting.updates[-1] == AllDone()
    assert sitting.filmed == WALK
    assert [one.section.name for one in sitting.updates if isinstance(one, SectionFilmed)] == [
        "w.a",
        "w.b",
        "w.c",
        "w.d",
    ]


@pytest.mark.parametrize(("period", "has_video"), [(3, True), (1, True), (3, False)])
@pytest.mark.parametrize("seed", range(8))
def test_a_slip_costs_at_most_its_own_line(tmp_path, seed, period, has_video):
    walk, chance = a_walk("abcdefghij", period), random.Random(seed)
    steps, expected = [], {}
    for line in walk.questions:
        said, words = (line.say, line.stop * has_video), line.say.split()
        slip = chance.choice(["none", "none", "none", "left out", "twice", "aside", "broken off"])
        if slip == "left out" and line != walk.questions[-1] and [] not in list(expected.values())[-1:]:
            expected[line.cue] = []
        elif slip == "broken off":
            steps += [(" ".join(half), said[1]) for half in (words[: len(words) // 2], words[len(words) // 2 :])]
            expected[line.cue] = [len(steps) - 2, len(steps) - 1]
        else:
            steps += {"twice": [said, said], "aside": [(ASIDE, "z" * has_video), said]}.get(slip, [said])
            expected[line.cue] = [len(steps) - 1]
    del expected["j.say"]
    sitting = Sitting(tmp_path, *steps, scripts=[walk], walk=walk)
    assert {cue: sitting.step_of(cue) for cue in sitting.lines} == expected
    assert sitting.replayed == sitting.lines


@pytest.mark.parametrize(("before", "current"), [(["a.say", "b.say", "b.current"], [2]), (["a.say", "b.say"], [])])
def test_a_line_whose_start_is_more_like_its_twin_is_taken_whole_and_the_twin_stays_as_it_was(
    tmp_path, before, current
):
    sitting = Sitting(tmp_path, *before, ("What was I looking", "b"), ("at before?", "b"), *cues("c"))
    assert sitting.step_of("b.current") == current
    assert sitting.step_of("b.prior") == [len(before), len(before) + 1]
    assert sitting.replayed == sitting.lines


@pytest.mark.parametrize("seed", range(12))
def test_whatever_happens_a_replay_matches_the_turns_that_the_guide_did(tmp_path, seed):
    chance, steps = random.Random(seed), ["a.say"]
    odd = ["[next]", "[skip]", "[retake]", "[cancel]", (ASIDE, "z"), ("What is the", "b"), ("thing in my hand?", "b")]
    for cue in cues("b", "c", "d") * 2:
        steps += [chance.choice([*odd, *cues("b", "c")]), cue][chance.random() < 0.6 :]
    sitting = Sitting(tmp_path, *steps)
    assert getattr(sitting, "replayed", sitting.lines) == sitting.lines


def test_a_poorly_heard_question_is_not_taken_for_its_twin(tmp_path):
    sitting = Sitting(tmp_path, "a.say", "b.say", ("Was I looking up for?", "b"), "c.say")
    assert sitting.step_of("b.current") == []
    assert sitting.replayed == sitting.lines


def test_questions_may_come_in_either_order(tmp_path):
    sitting = Sitting(tmp_path, "a.say", "b.say", "b.prior", "b.current")
    assert [sitting.step_of("b.prior"), sitting.step_of("b.current")] == [[2], [3]]


def test_with_the_same_lines_everywhere_the_picture_tells_a_new_stop_from_a_repeat(tmp_path):
    walk = a_walk(period=1)
    sitting = Sitting(tmp_path, *cues("A", "A", "b", "C", "d"), scripts=[walk], walk=walk)
    assert [sitting.step_of(cue) for cue in ("a.say", "c.say", "c.prior", "d.current")] == [[1], [5], [], [7]]


def test_a_repeat_does_not_jump_ahead_where_the_camera_has_been_unsteady(tmp_path):
    walk = a_walk(period=1)
    say, current, prior = WORDINGS[0]
    sitting = Sitting(
        tmp_path, "a.say", *zip([say, current, prior, prior], "wxyz", strict=True), scripts=[walk], walk=walk
    )
    assert sitting.step_of("b.prior") == [4]


@pytest.mark.parametrize("steps", [["[skip]"], ["[next]"] * 3, ["b.say", "b.current", ("Skip.", "b")]], ids=str)
def test_a_stop_that_is_skipped_is_left_out_and_its_neighbours_are_linked(tmp_path, steps):
    sitting = Sitting(tmp_path, "a.say", *steps, *cues("c", "d"))
    assert sitting.filmed == WALK.only("acd")
    assert sitting.cards[-1].title == "Stop 3 of 3"


def test_with_the_first_stop_skipped_the_next_asks_nothing(tmp_path):
    assert Sitting(tmp_path, "[skip]", "b.say").cues == ["a.say", "b.say", "c.say"]


@pytest.mark.parametrize("first_try", [["b.say"], cues("b"), ["[skip]"]], ids=str)
def test_a_retake_does_only_this_stop_or_the_one_just_left(tmp_path, first_try):
    sitting = Sitting(tmp_path, "a.say", *first_try, "[retake]", *cues("b"))
    after = len(first_try) + 2
    assert [sitting.step_of(cue) for cue in cues("A", "b")] == [[0], [after], [after + 1], [after + 2]]
    assert sitting.cards[-1].cue == "c.say"


@pytest.mark.parametrize(
    "way_back",
    [
        ["[skip]"],
        [("Cancel.", "b")],
        ["b.say", "b.current", "[skip]"],
        ["b.say", "[retake]", "[skip]"],
        ["[next]"] * 3,
        [],
    ],
    ids=str,
)
def test_a_stop_is_as_it_was_after_a_mistaken_retake(tmp_path, way_back):
    sitting = Sitting(tmp_path, *cues("A", "b"), "[retake]", *way_back, *cues("c", "d"))
    assert [sitting.step_of(cue) for cue in cues("b")] == [[1], [2], [3]]
    assert (sitting.filmed, sitting.replayed, sitting.updates[-1]) == (WALK, sitting.lines, AllDone())


def test_a_sitting_that_ends_after_any_row_of_a_retake_is_followed_by_the_right_cues(tmp_path):
    monday = Sitting(tmp_path / "whole", *cues("A", "b"), "[retake]", *cues("b"))
    rows = (monday.folder / "journal.jsonl").read_text().splitlines(keepends=True)
    begun = next(index for index, row in enumerate(rows) if '"event":"retake"' in row)
    for count in range(begun + 1, len(rows)):
        for name, steps, first_clip in (("finished", cues("A", "b"), 2), ("cancelled", ["a.say", "[skip]"], 1)):
            folder = shutil.copytree(monday.folder, tmp_path / f"{name}-{count}")
            (folder / "journal.jsonl").write_text("".join(rows[:count]))
            assert [part for part in Recording(folder).takes()["w"].parts if 2000 < part.start_ms < 10_000] == []
            tuesday = Sitting(folder, *steps, earlier=monday)
            assert tuesday.cues[:2] == ["a.say", "b.say"]
            assert all(tuesday.replayed[cue].turns[0] in tuesday.clips[first_clip - 1] for cue in cues("b"))
            assert name == "finished" or tuesday.step_of("b.prior") == [3]


@pytest.mark.parametrize("key", ["[skip]", "[next]"])
def test_a_finished_stop_that_is_only_shown_again_is_never_dropped(tmp_path, key):
    monday = Sitting(tmp_path, *cues("A", "b"))
    tuesday = Sitting(tmp_path, key, *cues("c", "d"), earlier=monday)
    assert (tuesday.filmed, tuesday.step_of("b.say")) == (WALK, [1])
    wednesday = Sitting(tmp_path, key, *cues("c"), *[key] * (1 + (key == "[next]")), retakes=["c"], earlier=tuesday)
    assert (wednesday.filmed, wednesday.updates[-1]) == (WALK, AllDone())
    assert all(heard.turns for heard in wednesday.replayed.values())


@pytest.mark.parametrize(("name", "steps"), [("c", ["b.say", "c.say", "[skip]"]), ("w", ["[skip]"])])
def test_a_retake_that_the_command_asked_for_can_be_cancelled_too(tmp_path, name, steps):
    monday = Sitting(tmp_path, *cues("A", "b", "c", "d"))
    tuesday = Sitting(tmp_path, *steps, retakes=[name], earlier=monday)
    assert tuesday.updates[-1] == AllDone()
    assert all(tuesday.replayed[cue] == monday.lines[cue] for cue in cues("c"))
    assert Sitting(tmp_path, earlier=tuesday).cards == []


def test_a_stop_that_is_being_retaken_keeps_its_place_between_its_neighbours(tmp_path):
    monday = Sitting(tmp_path, *cues("A", "b", "c", "d"))
    tuesday = Sitting(tmp_path, retakes=["c"], earlier=monday)
    assert (tuesday.filmed, [cue for cue in tuesday.replayed if cue[0] == "c"]) == (WALK, [])
    assert Sitting(tmp_path, earlier=tuesday).cues == ["b.say"]


def test_a_walk_goes_on_though_its_only_line_is_set_aside(tmp_path):
    monday = Sitting(tmp_path, "a.say", "[retake]")
    assert Sitting(tmp_path, "[skip]", *cues("b"), earlier=monday).stops == "ab"


def test_a_later_sitting_shows_the_last_stop_again_and_goes_on(tmp_path):
    monday = Sitting(tmp_path, *cues("A", "b"), "c.say", "c.current")
    assert [one.id for one in monday.filmed.scenarios] == ["w.b.current", "w.b.prior", "w.c.current"]
    tuesday = Sitting(tmp_path, *cues("B", "c", "d"), earlier=monday)
    assert tuesday.cues == [*cues("B", "c"), "d.current", "d.prior"]
    assert tuesday.filmed == WALK
    assert tuesday.replayed == tuesday.lines
    assert Sitting(tmp_path, earlier=tuesday).cards == []


def test_a_video_that_is_played_from_its_start_again_goes_on_where_it_was_stopped(tmp_path):
    walk = a_walk("abcde", period=1)
    monday = Sitting(tmp_path, *cues("A", "b", "c"), scripts=[walk], walk=walk)
    tuesday = Sitting(tmp_path, *cues("A", "b", "c", "d", "e"), scripts=[walk], walk=walk, earlier=monday)
    assert all(heard.turns[-1].frames[0].jpeg == frame(0, ord(cue[0])).jpeg for cue, heard in tuesday.lines.items())
    assert tuesday.filmed == walk


@pytest.mark.parametrize("name", ["b", "w.b", "w.b.prior"])
def test_a_stop_is_filmed_again_between_its_neighbours_even_if_it_was_left_out(tmp_path, name):
    monday = Sitting(tmp_path, *cues("A", "c", "d"), scripts=[WALK.only("acd")])
    assert monday.stops == "acd"
    assert Sitting(tmp_path, earlier=monday).cards == []
    tuesday = Sitting(tmp_path, *cues("A", "b", "c"), retakes=[name], earlier=monday)
    assert tuesday.cues == [*cues("A", "b"), "c.current", "c.prior"]
    assert tuesday.updates[-1] == AllDone()
    assert tuesday.stops == "abcd"


def test_a_whole_walk_is_filmed_again_as_a_new_take(tmp_path):
    monday = Sitting(tmp_path, *cues("A", "b", "c"))
    assert Sitting(tmp_path, *cues("A", "b"), retakes=["w"], earlier=monday).stops == "ab"
    with pytest.raises(InputError, match="--retake e: is not among"):
        Sitting(tmp_path, retakes=["e"])


def test_a_line_that_has_changed_since_is_refused_by_its_stop(tmp_path):
    monday = Sitting(tmp_path, *cues("A", "b", "c"))
    changed = a_walk(period=2)
    with pytest.raises(InputError, match="--retake c"):
        Sitting(tmp_path, scripts=[changed], walk=changed, earlier=monday)
    with pytest.raises(InputError, match="the stop 'c' of 'w' was recorded to other lines"):
        as_filmed(changed, monday.recording)


def test_a_stops_correction_reaches_the_four_scenarios_that_use_it(tmp_path):
    Sitting(tmp_path, *cues("A", "b", "c", "d"))
    with open_recorder(tmp_path, HEADER) as recorder:
        recorder.note(make_review(9, WALK, "b", {"b.say": "A tin."}, {"current": ["can"]}))
    before = ScenarioSet("set", tmp_path, tuple(WALK.scenarios), (WALK,))
    after = corrected(before, [Recording(tmp_path)]).scenarios
    assert [(one.turn_2.scene, one.key.current) for one in after[:2]] == [("A tin.", ("can",))] * 2
    assert [(one.turn_1.scene, one.key.prior) for one in after[2:4]] == [("A tin.", ("can",))] * 2
    assert after[4:] == before.scenarios[4:]
    with pytest.raises(InputError, match="The correction to b"):
        make_review(9, WALK, "b", {}, {"current": []})


def test_a_sessions_correction_gives_way_to_a_later_edit_of_the_same_value(tmp_path):
    with open_recorder(tmp_path, HEADER) as recorder:
        recorder.note(make_review(1, WALK, "a", {"a.say": "A tin."}, {"current": ["can"]}))
        recorder.note(make_review(2, scenario(), "", {"turn_2": "A claw."}, {"current": ["mallet"]}))
    reviews = Recording(tmp_path).reviews
    edited = WALK.revised("a", {}, {"current": ["jar"]})
    stop = apply_reviews(edited, reviews).stops[0]
    assert (stop.scene, stop.key) == ("A tin.", ("jar",))
    one = apply_reviews(scenario(key={"current": ["hammer"], "prior": ["pear"]}), reviews)
    assert (one.turn_2.scene, one.key.current, one.key.prior) == ("A claw.", ("mallet",), ("pear",))


def test_ordinary_takes_and_a_walk_share_a_sitting(tmp_path):
    first, last, walk = scenario("first", repair=None), scenario("last", repair=None), WALK.only("ab")
    lines = [(line.say, "z") for line in first.lines]
    sitting = Sitting(tmp_path, *lines, *cues("A", "b"), *lines, scripts=[first, walk, last])
    assert list(sitting.recording.takes()) == ["first", "w", "last"]
    assert [one for one in sitting.updates if isinstance(one, AllDone)] == [sitting.updates[-1]]
