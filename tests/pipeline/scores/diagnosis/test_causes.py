"""Stand-ins with known faults get their true causes."""

import re
from itertools import pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.made_up import FRAME, THINGS, asked_about, heard_as, latest, walk_of, walked
from wearbench import compare, score
from wearbench.pipeline.config.mode import BLIND, EYES_ONLY, FULL_MEDIA, TEXT_PROXY, Mode, Scene, Speech
from wearbench.pipeline.runs.misfits import with_misfits_unscored
from wearbench.report.summary import Summary
from wearbench.report.words import phrases
from wearbench.terminal.comparison import comparison_json, show_comparison

UNSEEN = {"candle", "fork", "jug"}
NO_SPEECH = {"miss": "Capture missed Turn 1: it found no speech there.", "heard": (), "reply": None}
GARBLED = {"miss": "Capture misheard Turn 1: the speech came out as “Dough”", "miss_cause": "misheard", "heard": ()}


def counts(run):
    return {cause: count for cause, count in score(run).failures.items() if count}


def half_blind(thing):
    return "No idea." if thing in UNSEEN else thing


def test_a_model_that_sees_all_and_names_the_latest_thing_fails_by_tracking():
    result = score(run := walked("run", latest, sees=str))
    assert (result.primary.value, result.recognition, result.tracking) == pytest.approx((50, 100, 50))
    assert counts(run) == {"wrong_scene": 11}


def test_a_thing_that_is_not_recognised_costs_two_trials_and_counts_once():
    result = score(run := walked("run", lambda one: half_blind(asked_about(one)), sees=half_blind))
    assert counts(run) == {"not_recognised": 6}
    assert (result.things, result.recognition, result.tracking) == ({"probed": 12, "not_recognised": 3}, 75, 100)


def test_without_probes_recognition_is_unknown():
    result = score(walked("run", lambda one: half_blind(asked_about(one))))
    assert (result.recognition, result.tracking, result.failures["not_recognised"]) == (None, None, None)
    assert result.failures["other"] == 6


def test_a_lost_line_comes_before_every_other_cause_and_its_words_count_once():
    changes = {("candle", "say"): NO_SPEECH, ("egg", "say"): GARBLED}
    run = walked(
        "run", lambda one: "No idea." if one.leg.earlier == "candle" else asked_about(one), half_blind, changes=changes
    )
    assert counts(run) == {"not_heard": 2, "misheard": 2}
    assert score(run).word_error_rate == pytest.approx(100 * 2 * 4 / (11 * (4 + 5 + 8)))
    assert score(run).strict.value == score(run).primary.value


@pytest.mark.parametrize(
    ("cause", "sentence", "clause"),
    [
        ("cut_off", "The assistant cut the wearer off once.", "replies that cut the wearer off"),
        ("unanswered", "The assistant left a line unanswered once.", "lines that got no reply"),
    ],
)
def test_a_fault_of_turn_taking_is_a_cause_of_its_own(cause, sentence, clause):
    run = walked("run", changes={("fork", "current"): NO_SPEECH | {"miss_cause": cause}})
    assert counts(run) == {cause: 1}
    assert sentence in phrases.causes(score(run), "it")
    assert clause in phrases.main_cause(compare(walked("text", mode=TEXT_PROXY), run))


def test_a_released_run_tells_its_misses_by_their_words():
    released = {("egg", "say"): {**GARBLED, "miss_cause": None}, ("hat", "say"): NO_SPEECH}
    assert counts(walked("run", changes=released)) == {"not_heard": 2, "misheard": 2}


@pytest.mark.parametrize(
    ("role", "transcript", "cause"),
    [
        ("prior", "What did I show you a moment to go?", "misheard"),
        ("prior", "What do I show you?", "misheard"),
        ("prior", "what did i show you the moment ago", "wrong_scene"),
        ("prior", "Um, what did I show you a moment a go?", "wrong_scene"),
        ("say", "Do I knead fish?", "wrong_scene"),
    ],
)
def test_only_a_word_of_the_question_that_matters_is_misheard(role, transcript, cause):
    changes = {("brush" if role == "prior" else "apple", role): {"heard": heard_as(transcript)}}
    walk = walk_of(THINGS[:2])
    assert counts(walked("run", latest, walk=walk, changes=changes)) == {cause: 1}
    hears_audio = Mode(Speech.AUDIO, Scene.FRAMES)
    assert counts(walked("run", latest, mode=hears_audio, walk=walk, changes=changes)) == {"wrong_scene": 1}


def test_a_stale_frame_comes_before_a_failed_probe():
    stale = {("candle", "current"): {"frames": (FRAME.model_copy(update={"stale_s": 4.0}),)}}
    run = walked("run", lambda one: half_blind(asked_about(one)), half_blind, changes=stale)
    assert counts(run) == {"stale_frame": 1, "not_recognised": 5}


@settings(max_examples=15)
@given(st.lists(st.sampled_from(THINGS), min_size=44, max_size=44), st.sets(st.sampled_from(THINGS)))
def test_causes_add_up_to_the_failures_and_to_the_gap(replies, unseen):
    said = iter(replies)
    first = walked("a", lambda one: next(said), mode=TEXT_PROXY)
    later = walked("b", lambda one: next(said), sees=lambda thing: "" if thing in unseen else thing)
    gap = compare(first, later)
    assert sum(counts(later).values()) == sum(trial.outcome == "fail" for trial in later.trials)
    assert sum(gap.by_cause.values()) == pytest.approx(gap.value, abs=1e-9)


def test_the_words_lead_from_the_gap_to_tracking_and_not_to_sight(capsys):
    runs = [walked("text", mode=TEXT_PROXY), walked("eyes", latest, str, EYES_ONLY)]
    show_comparison(summary := Summary([*runs, walked("media", latest, half_blind)]))
    printed = capsys.readouterr().out
    assert re.search(r"frames .* by −50.0 points \(.*, lower\), mostly through answers about the wrong scene", printed)
    assert "in full media is answers about the wrong scene (8 of 11 failures). Try a prompt" in printed
    assert "did not recognise 3 of 12 things, which cost 3 trials; " in summary.causes()[0]
    assert "of those it did, it answered about the wrong scene 8 times" in summary.causes()[0]


def test_the_blind_control_is_set_against_the_run_that_sees_in_any_order():
    runs = [walked(str(mode), lambda one: "No idea.", mode=mode) for mode in (TEXT_PROXY, BLIND)]
    for order in permutations([*runs, walked("media", mode=FULL_MEDIA)]):
        (control,) = comparison_json(Summary(order))["controls"]
        assert (control["first"], control["value"], control["verdict"]) == ("media", -100, "lower")


@pytest.mark.parametrize(
    ("seen", "stop"),
    [
        (dict(pairwise(THINGS[4:])), "egg"),
        ({"drill": "candle", "egg": "?", "fork": "egg", "glove": "fork"}, "drill"),
        ({"hat": "iron", "iron": "hat"}, "hat"),
        ({"brush": "apple", "egg": "fork", "jug": "iron"}, None),
        (dict.fromkeys(THINGS, "?"), None),
        (dict.fromkeys(THINGS, "fork"), None),
    ],
)
def test_footage_that_is_out_of_step_is_named_by_its_stop(seen, stop):
    def sees(thing):
        return seen.get(thing, thing)

    run = with_misfits_unscored(walked("run", lambda one: sees(asked_about(one)), sees))
    named = re.findall(r"out of step with its script, as the model took '(\w+)'", " ".join(score(run).warnings))
    assert named == ([stop] if stop else [])


@pytest.mark.parametrize(("writer", "words"), [("hf:other", "a model, hf:other"), ("fake", "the model under test")])
def test_model_written_keys_are_said_to_be(writer, words):
    (warning,) = score(walked("run", walk=walk_of(tags={"written_by": writer}))).warnings
    assert f"22 scenarios were written by {words}" in warning


def test_a_stop_left_out_of_one_run_costs_only_the_scenarios_beside_it():
    whole, shorter = walked("text", mode=TEXT_PROXY), walked("media", latest, walk=walk_of(THINGS[:4] + THINGS[5:]))
    for gap in (compare(whole, shorter), compare(shorter, whole)):
        assert (gap.pairs, abs(gap.value)) == (18, pytest.approx(50))
        assert "home.fork.current, home.fork.prior" in gap.warnings[0]
        assert "--corrections RECORDING" in gap.warnings[0]
