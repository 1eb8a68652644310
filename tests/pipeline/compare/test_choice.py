"""Stand-in models of known skill give the right choice, in whatever order their runs come."""

import random
from itertools import permutations

import pytest

from tests.pipeline.compare.test_comparisons import made_up
from tests.support.made_up import THINGS, asked_about, skilled, stored, walk_of, walked
from wearbench import compare
from wearbench.pipeline.compare.choice import choose
from wearbench.pipeline.compare.gap import score_all
from wearbench.pipeline.config.mode import EYES_ONLY, FULL_MEDIA, TEXT_PROXY, Mode, Scene, Speech
from wearbench.report.page.speed import speed_charts
from wearbench.report.summary import Summary
from wearbench.report.words import phrases

LONG_WALK = walk_of([f"thing{number}x" for number in range(32)])


def runs_of(mode=FULL_MEDIA, **answers):
    return [walked(f"{name}-{mode.scene}", one, None, mode, LONG_WALK, name) for name, one in answers.items()]


def test_the_best_on_media_is_chosen_in_any_order_though_text_prefers_another():
    runs = runs_of(reader=skilled(0.3), seer=skilled(0.95), poor=skilled(0.1))
    runs += runs_of(TEXT_PROXY, reader=skilled(1), seer=skilled(0.7), poor=skilled(0.2))
    choices = [choose(random.Random(seed).sample(score_all(runs), 6)) for seed in range(8)]
    assert all(one.to_json() == choices[0].to_json() for one in choices)
    choice = choices[0]
    assert (choice.to_json()["best"], choice.tied_with, choice.best_on_text) == ("seer", [], ["reader"])
    assert phrases.decision(choice).startswith("Choose seer")
    assert phrases.proxy_pick(choice) == "The text proxy would have picked reader, which is worse on media."
    assert choice.models[1].gap.estimate == compare(runs[3], runs[0]).estimate


def test_equal_models_tie_in_every_order():
    for order in permutations(runs_of(a=skilled(0.6), b=skilled(0.6), c=skilled(0.05))):
        found = choose(score_all(order)).to_json()
        assert (found["best"], found["tied_with"]) == ("a", ["b"])


def test_models_of_one_skill_are_seldom_told_apart():
    def is_all_tied(seed):
        draw = random.Random(seed)
        runs = [made_up(name, draw.choices("01", k=40), FULL_MEDIA, name=name) for name in "abc"]
        return len(choose(score_all(runs)).tied_with) == 2

    assert sum(map(is_all_tied, range(60))) >= 0.93 * 60


@pytest.mark.parametrize("answered", [0, 4, 30])
def test_a_model_that_is_down_is_named_and_leaves_the_others_as_they_were(answered):
    up = {one.id for one in LONG_WALK.scenarios[:answered]}
    answers = {
        "good": skilled(0.9),
        "poor": skilled(0.3),
        "down": lambda one: asked_about(one) * (one.id in up) or None,
    }
    runs = runs_of(**answers) + runs_of(TEXT_PROXY, **answers)
    with_it, without = (Summary([run for run in runs if run.manifest.model.name != name]) for name in ("", "down"))
    assert with_it.choice.to_json()["models"] == without.choice.to_json()["models"]
    assert with_it.ranking.models == without.ranking.models
    assert with_it.lead_warnings[0].startswith(f"down is not ranked, as it has a score on media in {answered} of")


def test_a_few_lost_scenarios_are_left_out_for_all_and_said_to_be():
    runs = runs_of(a=skilled(0.9), b=lambda one: None if one.leg.stop == "thing5x" else "No idea.")
    choice = choose(score_all(runs))
    assert choice.warnings == ["The models are ranked on the 60 of 62 scenarios that all of them scored."]
    assert choice.models[1].behind.value == pytest.approx(choice.models[1].value - choice.models[0].value)


def test_models_that_are_all_down_give_no_choice():
    choice = choose(score_all(runs_of(a=lambda one: None, b=lambda one: None)))
    assert (choice.to_json()["best"], phrases.decision(choice)[:9]) == (None, "No choice")


@pytest.mark.parametrize(
    ("modes", "best", "warning"),
    [
        ((EYES_ONLY, EYES_ONLY), "b", None),
        ((FULL_MEDIA, Mode(Speech.AUDIO, Scene.FRAMES)), "b", "heard the audio"),
        ((TEXT_PROXY, TEXT_PROXY), None, None),
    ],
)
def test_models_are_ranked_on_the_most_real_input_and_never_chosen_on_text(modes, best, warning):
    choice = choose(score_all(runs_of(modes[0], a=skilled(0.2)) + runs_of(modes[1], b=skilled(0.9))))
    assert (choice.to_json()["best"], [one.model for one in choice.models]) == (best, ["b", "a"])
    assert [warning in one for one in choice.warnings] == [True] * bool(warning)


def test_the_command_gives_the_choice(tmp_path, cli):
    folders = [
        stored(walked(tmp_path / name, skilled(skill), name=name)).folder for name, skill in (("a", 0), ("b", 1))
    ]
    found = cli("compare", *folders, "--json").json["choice"]
    assert (found["best"], found["tied_with"]) == ("b", [])
    assert "Choose b: it scores 100.0% on media" in cli("compare", *folders).out


def test_one_model_leads_with_its_gap_from_text_to_media_in_either_order():
    for order in permutations([walked("text", mode=TEXT_PROXY), walked("media", skilled(0))]):
        lead = Summary(order).lead
        assert (lead.first.name, lead.later.name, lead.gap.value) == ("text proxy", "full media", -100)


def test_the_chart_of_speed_holds_no_text_run():
    marks = dict.fromkeys(["endpoint", "transcribe", "frames", "queue", "first_token", "last_token"], 1.0)
    timed = {(THINGS[1], "current"): {"marks": marks}}
    runs = [
        walked(f"{name}{mode}", mode=mode, name=name, changes=timed)
        for name in "ab"
        for mode in (TEXT_PROXY, FULL_MEDIA)
    ]
    (chart,) = speed_charts(Summary(runs))
    assert (list(chart.series), chart.y_label) == (["a", "b"], "score on media, %")
