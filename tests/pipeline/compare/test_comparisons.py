"""What a gap rests on: its order, its bounds, its cautions, and what counts as the same thing on both sides."""

import json
from dataclasses import replace
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.helpers import FIXTURES, fake_bench, scenario
from wearbench import Run, compare, open_run, score
from wearbench.pipeline.compare.gap import compare_all, estimate_gap, score_all
from wearbench.pipeline.compare.ranking import rank
from wearbench.pipeline.config.mode import BLIND, EYES_ONLY, FULL_MEDIA, TEXT_PROXY
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.runs.plan import Media, Slot
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.scores.rows import detectable_gap, primary_clusters
from wearbench.pipeline.stats.estimates import Cluster
from wearbench.pipeline.stats.paired_test import ALPHA, p_value
from wearbench.report.summary import Summary

OUTCOMES = {"1": "pass", "0": "fail", "?": "unscored"}


def made_up(folder, trials, mode=TEXT_PROXY, clusters=(), media=None, version=None, **model):
    """A run in memory. Scenarios alternate between `current` and `prior`, each with a string of trials, as "10?"."""
    scenarios = [
        scenario(f"s{index}", ("current", "prior")[index % 2], cluster=clusters[index] if clusters else None)
        for index in range(len(trials))
    ]
    source = Media(name=media, digest=media, origin="recorded", device="mono") if media else None
    exchange = Exchange(turn=2, script="", usage=Usage(version=version), verdict=Verdict(label="neither", reason=""))
    played = [
        Trial(slot=Slot(scenario_id=one.id, trial=number, media=source), outcome=OUTCOMES[sign], exchanges=(exchange,))
        for one, signs in zip(scenarios, trials, strict=True)
        for number, sign in enumerate(signs, start=1)
    ]
    manifest = fake_bench().manifest(mode)
    manifest = manifest.model_copy(update={"model": manifest.model.model_copy(update=model)})
    return Run(Path(folder), manifest, "made up", {one.id: one for one in scenarios}, tuple(played))


def runs_of(signs, max_size):
    scenarios = st.tuples(st.text(signs, min_size=1, max_size=3), st.sampled_from([None, None, None, "a", "b", "c"]))
    return st.lists(scenarios, min_size=2, max_size=max_size).map(lambda rows: tuple(zip(*rows, strict=True)))


@settings(max_examples=150)
@given(runs_of("1110?", 24), runs_of("0001?", 24))
def test_a_comparison_does_not_depend_on_the_order_of_its_arguments(one, other):
    first, later = made_up("a", one[0], clusters=one[1]), made_up("b", other[0], clusters=other[1])
    forth, back = compare(first, later), compare(later, first)
    assert (forth.pairs, forth.p, forth.detectable) == (back.pairs, back.p, back.detectable)
    assert forth.verdict == {"higher": "lower", "lower": "higher"}.get(back.verdict, "inconclusive")
    assert forth.worst_case == pytest.approx([-bound for bound in reversed(back.worst_case)])
    if forth.value is not None:
        assert [forth.value, *forth.ci95] == pytest.approx([-back.value, -back.ci95[1], -back.ci95[0]])
        assert forth.value == pytest.approx(forth.paired["later"] - forth.paired["first"])


@given(
    st.lists(st.tuples(*[st.text("10?", min_size=1, max_size=2)] * 2), min_size=2, max_size=4).filter(
        lambda rows: str(rows).count("?") <= 6
    )
)
def test_the_worst_case_is_the_span_of_every_way_that_lost_trials_could_have_gone(rows):
    def gap_if(luck):
        signs = iter(luck)
        filled = [["".join(next(signs) if sign == "?" else sign for sign in side) for side in row] for row in rows]
        return compare(*(made_up(name, side) for name, side in zip("ab", zip(*filled, strict=True), strict=True)))

    lost = str(rows).count("?")
    gaps = [gap_if(luck).value for luck in product("01", repeat=lost)]
    assert gap_if("?" * lost).worst_case == pytest.approx((min(gaps), max(gaps)))


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.sampled_from([1, 1, 2, 3]), st.sampled_from([-1, -0.25, 0, 0.05, 1 / 3, 1 / 3, 1, 1])),
        min_size=1,
        max_size=30,
    ),
    st.integers(1, 4),
)
def test_verdict_interval_and_p_agree_for_fractional_scores_and_under_a_correction(rows, comparisons):
    clusters = [Cluster(weight / sum(one for one, _ in rows), value) for weight, value in rows]
    estimate = estimate_gap(clusters, min(comparisons * p_value(clusters), 1))
    low, high = estimate.ci95
    assert estimate.verdict == ("higher" if low > 0 else "lower" if high < 0 else "inconclusive")
    assert (estimate.p < ALPHA) == (estimate.verdict != "inconclusive")
    assert estimate.verdict == "inconclusive" or (estimate.value > 0) == (estimate.verdict == "higher")


def test_half_of_twelve_scenarios_up_by_a_third_is_no_verdict():
    gap = compare(made_up("a", ["000"] * 12), made_up("b", ["100"] * 6 + ["000"] * 6))
    assert gap.ci95 == pytest.approx((-7.3, 35.9), abs=0.05)
    assert gap.verdict == "inconclusive"
    assert gap.p > ALPHA


@pytest.mark.parametrize(
    ("current", "prior", "comparisons"), [(4, 4, 1), (4, 4, 3), (8, 4, 1), (20, 7, 1), (16, 16, 4)]
)
def test_the_stated_power_holds_for_the_test_that_is_used(current, prior, comparisons):
    scenarios = [scenario(f"s{index}", "current" if index < current else "prior") for index in range(current + prior)]
    gap = detectable_gap(scenarios, comparisons) / 100
    disagree = min(gap + 0.2, 1)
    chances = [(disagree + gap) / 2, (disagree - gap) / 2, 1 - disagree]
    draws = np.random.default_rng(0).choice([1.0, -1.0, 0.0], (500, len(scenarios)), p=chances)
    power = np.mean(
        [comparisons * p_value(primary_clusters([*zip(scenarios, draw, strict=True)])) < ALPHA for draw in draws]
    )
    assert 0.77 <= power <= 0.97


def test_diagnostics_do_not_weaken_the_headline_in_any_order():
    text, media = made_up("text", "111111"), made_up("media", "000000", FULL_MEDIA)
    others = [media, made_up("eyes", "000000", EYES_ONLY), made_up("blind", "111111", BLIND)]
    for order in permutations([text, *others]):
        summary = Summary(order)
        headline, eyes = summary.against_text(FULL_MEDIA), summary.against_text(EYES_ONLY)
        assert (headline.verdict, headline.p, headline.comparisons) == ("lower", 1 / 32, 1)
        assert (eyes.verdict, eyes.p, eyes.comparisons) == ("inconclusive", 1 / 16, 2)
        assert (headline.detectable, eyes.detectable) == (93, None)


def test_two_headlines_are_corrected_between_them():
    text, *media = score_all([made_up("text", "111111"), *(made_up(name, "000000", FULL_MEDIA) for name in "ab")])
    assert [gap.p for gap in compare_all(text, media)] == [1 / 16, 1 / 16]


def test_the_clusters_of_both_runs_are_joined(run_case, cli):
    run_case("py:stand.py:wrong", out="plain")
    run_case("py:stand.py:perfect", out="clustered", scenarios="s8-clustered.jsonl")
    assert [
        cli("compare", *order, "--json").json["gaps"][0]["p"] for order in permutations(["plain", "clustered"])
    ] == [0.5, 0.5]
    chained = compare(made_up("a", "000000", clusters="aabbcc"), made_up("b", "111111", clusters="deeffg"))
    assert chained.p == 1


def test_invalid_scenarios_count_in_the_worst_case(run_case, cli):
    for name in ("wrong", "perfect"):
        run_case(f"py:stand.py:{name}", out=name, scenarios="s8-invalid.jsonl")
    assert cli("compare", "wrong", "perfect", "--json").json["gaps"][0]["worst_case"] == [50, 100]


def test_a_scores_cautions_go_with_it_to_every_place(run_case, cases, cli):
    run_case("py:stand.py:wrong", "--trials", 4, out="wrong")
    (caution,) = run_case("py:flaky.py:reply", "--trials", 4, out="flaky").json["warnings"]
    assert caution.startswith("24 of 32 trials had no score")
    compared = cli("compare", "wrong", "flaky", "--json")
    (gap,) = compared.json["gaps"]
    assert (gap["worst_case"], gap["lost_trials"]) == ([25, 100], {"first": 0, "later": 24})
    cli("report", "wrong", "wrong", "flaky", "--out", "report.html")
    cli("export", "flaky", "--out", "all.json")
    places = [compared.err, json.dumps(gap), (cases / "report.html").read_text(), (cases / "all.json").read_text()]
    assert all(caution in place for place in places)


def test_a_pass_has_no_repair(run_case, cli):
    run_case("py:stand.py:latest")
    for name in ("s000", "s002"):
        cli("override", "run", name, "prior")
    assert cli("score", "run", "--json").json["repair"]["named"] == 100
    assert cli("score", "run", "--judge", "py:lenient.py:judge", "--json").json["repair"]["named"] == 100


def test_runs_on_other_media_or_other_scenarios_say_so_with_the_paired_scores():
    first, later = (
        made_up("a", "11000000", FULL_MEDIA, media="monday"),
        made_up("b", "11??????", FULL_MEDIA, media="friday"),
    )
    gap = compare(first, later)
    assert (score(first).primary.value, gap.value, gap.paired) == (25, 0, {"first": 100, "later": 100})
    assert "a and b had different media for 2 scenarios" in gap.warnings[0]
    assert any("a scores 100.0% and b 100.0%" in warning for warning in gap.warnings)


def test_a_live_session_and_its_replay_are_the_same_media_and_another_session_is_not():
    live, replayed = (open_run(FIXTURES / "release-d4c9757" / name) for name in ("session/run", "media"))
    elsewhere = [json.loads(trial.model_dump_json().replace('"media/', '"media/0')) for trial in live.trials]
    assert compare(live, replayed).warnings == []
    assert (
        "different media"
        in compare(live, replace(live, trials=tuple(map(Trial.model_validate, elsewhere)))).warnings[0]
    )


def test_every_recording_counts_in_the_ranking_in_any_order():
    runs = [made_up("a", "1111", name="a"), made_up("b", "1100", name="b")]
    for name, media, outcomes in [("a", "x", "0000"), ("a", "y", "1100"), ("b", "x", "1111"), ("b", "y", "0000")]:
        runs.append(made_up(name + media, outcomes, FULL_MEDIA, media=media, name=name))
    for order in (runs, runs[::-1]):
        ranking = rank(order)
        assert [(one.model, one.text, one.media) for one in ranking.models] == [("b", 50, 50), ("a", 100, 25)]
        assert ranking.same_order is False
        assert ranking.warnings == []
    assert "same media" in rank(runs[:-1]).warnings[0]


@pytest.mark.parametrize(
    ("change", "names"),
    [
        ("revision", ["fake (revision old)", "fake (revision new)"]),
        ("version", ["fake (version old)", "fake (version new)"]),
        ("endpoint", ["fake (endpoint old)", "fake (endpoint new)"]),
        ("settings", ["fake (reasoning old)", "fake (reasoning new)"]),
    ],
)
def test_a_model_is_its_name_revision_and_settings(change, names):
    runs = [
        made_up(f"{age}-{mode}", outcomes, mode, **{change: {"reasoning": age} if change == "settings" else age})
        for age, outcomes in (("old", "1111"), ("new", "1100"))
        for mode in (TEXT_PROXY, FULL_MEDIA)
    ]
    assert [one.model for one in rank(runs).models] == names
    assert "more than one cause" in compare(runs[0], runs[3]).warnings[0]


def test_a_model_that_is_down_is_named_and_the_others_are_ranked():
    outcomes = {"a": "1111", "b": "1100", "c": "????"}
    ranking = rank(
        [
            made_up(f"{name}{mode}", signs, mode, name=name)
            for name, signs in outcomes.items()
            for mode in (TEXT_PROXY, FULL_MEDIA)
        ]
    )
    assert [one.model for one in ranking.models] == ["a", "b"]
    assert ranking.warnings[0].endswith(": c.")


@pytest.mark.parametrize("edit", [{"do": "Hold it up."}, {"picture": {"photo": "brick"}}])
def test_a_new_stage_direction_stops_neither_resuming_nor_comparing(run_case, cases, cli, edit):
    run_case("py:stand.py:perfect", "--limit", 4, out="begun")
    run_case("py:stand.py:perfect", out="before")
    rows = [json.loads(line) for line in (cases / "s8.jsonl").read_text().splitlines()]
    (cases / "s8.jsonl").write_text("\n".join(json.dumps(row | {"turn_1": row["turn_1"] | edit}) for row in rows))
    assert "Trials to run: 4." in run_case("py:stand.py:perfect", out="begun").err
    assert "Trials to run: 0." in run_case("py:stand.py:perfect", out="begun").err
    assert cli("compare", "before", "begun", "--json").json["gaps"][0]["pairs"] == 8
