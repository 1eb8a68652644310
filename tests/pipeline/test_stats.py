from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from benchmarks.coverage import KINDS_OF_WALK, simulate, simulate_walk
from tests.support.helpers import run_with_outcomes
from tests.support.made_up import THINGS, asked_about, walked
from wearbench import InputError, compare, score, write_report
from wearbench.pipeline.compare.gap import compare_all, estimate_gap, score_all
from wearbench.pipeline.compare.ranking import rank
from wearbench.pipeline.config.mode import BLIND, FULL_MEDIA, TEXT_PROXY
from wearbench.pipeline.scores.rows import detectable_gap
from wearbench.pipeline.stats.estimates import Cluster, share_interval
from wearbench.pipeline.stats.paired_test import gap_interval, holm, sign_flip_p
from wearbench.scenarios.loading import load_scenarios


def even(values):
    return [Cluster(1 / len(values), value) for value in values]


def test_each_class_has_half_the_weight(tmp_path):
    result = score(run_with_outcomes(tmp_path, "CCCCCCccPppp"))
    assert result.primary.value == pytest.approx((75 + 25) / 2)
    assert result.recall == {"current": 75, "prior": 25, "clarify": None, "abstain": None}


def test_one_class_alone_has_no_balanced_accuracy(tmp_path):
    first, later = (run_with_outcomes(tmp_path / name, name) for name in ("Ccy", "CCy"))
    gap = compare(first, later)
    assert score(first).primary.value is None
    assert (gap.value, gap.verdict, gap.by_class["current"]) == (None, "inconclusive", 50)


def test_repeating_trials_narrows_only_the_per_trial_interval(tmp_path):
    once, five = (
        score(run_with_outcomes(tmp_path / str(n), "C" * 29 + "c" * 4 + "P" * 4 + "p" * 8, trials=n)) for n in (1, 5)
    )
    assert once.primary.ci95 == five.primary.ci95
    # The counts of the published baseline, whose stated result is 60.6 (54.1–67.1).
    assert (five.primary.value, *five.primary.ci95_per_trial) == pytest.approx((60.6, 54.1, 67.1), abs=0.05)


def test_the_gap_is_the_later_run_minus_the_first(tmp_path):
    text, blind = (run_with_outcomes(tmp_path / "a", "CCCCPPPP"), run_with_outcomes(tmp_path / "b", "Ccccpppp", BLIND))
    gap = compare(text, blind)
    assert (gap.pairs, gap.value, gap.p, gap.verdict, gap.warnings) == (8, -87.5, 2 / 2**7, "lower", [])
    assert compare(blind, text).verdict == "higher"


def test_scenarios_in_one_cluster_are_one_piece_of_evidence(tmp_path):
    first, later = (run_with_outcomes(tmp_path / name, name, clusters="aabbaabb") for name in ("CCCCPPPP", "ccccpppp"))
    assert (compare(first, later).p, compare(first, later).verdict) == (0.5, "inconclusive")


def test_lost_pairs_are_counted_and_bound_the_gap(tmp_path):
    gap = compare(run_with_outcomes(tmp_path / "a", "CCPy"), run_with_outcomes(tmp_path / "b", "CxPp"))
    assert (gap.pairs, gap.value, gap.lost) == (2, 0, {"first": 1, "later": 1})
    assert gap.worst_case == (-50, 0)


def test_runs_that_differ_in_two_ways_are_flagged(tmp_path):
    gap = compare(run_with_outcomes(tmp_path / "a", "CP"), run_with_outcomes(tmp_path / "b", "CP", BLIND, name="other"))
    assert "model.name (fake against other)" in gap.warnings[0]


def test_runs_of_different_scenarios_under_one_id_are_refused(tmp_path):
    with pytest.raises(InputError, match="different versions of s0, s1"):
        compare(run_with_outcomes(tmp_path / "a", "CP"), run_with_outcomes(tmp_path / "b", "PC"))


def test_intervals_match_worked_examples():
    # 7 of 10: centre 8.921 / 13.841. One win and four losses in 10: 2/12 - 5/12, variance (7/12 - 1/16) / 12.
    assert share_interval(even([1] * 7 + [0] * 3)) == pytest.approx((0.3923, 0.8967), abs=1e-4)
    assert gap_interval(even([1] + [-1] * 4 + [0] * 5), p=1) == pytest.approx((-0.6583, 0.1583), abs=1e-4)


@given(st.lists(st.tuples(st.floats(0.01, 1), st.sampled_from([-1, -0.5, 0, 1 / 3, 1])), min_size=1, max_size=8))
def test_the_p_value_is_what_trying_every_flip_gives(pairs):
    terms = np.array([weight * value for weight, value in pairs])
    sums = np.abs(np.array(list(product([-1, 1], repeat=len(terms)))) @ terms)
    assert sign_flip_p([Cluster(*pair) for pair in pairs]) == pytest.approx(np.mean(sums >= abs(terms.sum()) - 1e-9))


def test_large_sets_agree_with_the_sign_test():
    values = np.array([1] * 60 + [-1] * 40)
    jittered = values * np.random.default_rng(0).uniform(0.999, 1.001, 100)
    assert sign_flip_p(even(values)) == pytest.approx(binomtest(60, 100).pvalue)
    assert binomtest(61, 100).pvalue < sign_flip_p(even(jittered)) < binomtest(60, 100).pvalue + 0.005


@given(st.lists(st.sampled_from([-1, 0, 1]), min_size=1, max_size=40))
def test_an_interval_has_width_holds_the_gap_and_agrees_with_an_inconclusive_verdict(values):
    estimate = estimate_gap(even(values))
    low, high = estimate.ci95
    assert low - 1e-9 <= estimate.value <= high + 1e-9
    assert low < high
    assert estimate.verdict != "inconclusive" or low <= 0 <= high


@pytest.mark.parametrize(("current", "prior"), [(8, 4), (33, 12)])
@pytest.mark.parametrize(("before", "after"), [(0.5, 0.5), (0.8, 0.5), (0.95, 0.9)])
def test_intervals_cover_the_truth_and_false_verdicts_are_rare(current, prior, before, after):
    shares = simulate(current, prior, before, after, repeats=600)
    assert min(shares.gap_covered, shares.score_covered) >= 0.93
    assert before != after or shares.with_a_verdict <= 0.06


@pytest.mark.parametrize(("stops", "kind"), [(12, "things decide"), (24, "things differ"), (32, "a pull")])
def test_on_a_walk_too_intervals_cover_the_truth_and_false_verdicts_are_rare(stops, kind):
    shares = simulate_walk(stops, *KINDS_OF_WALK[kind], before=0.5, after=0.5, repeats=400)
    assert min(shares.gap_covered, shares.score_covered) >= 0.93
    assert shares.with_a_verdict <= 0.06


def test_a_walk_of_32_stops_pins_a_gap_down_to_32_points():
    assert simulate_walk(32, *KINDS_OF_WALK["things differ"], before=0.02, after=0.29, repeats=200).gap_width <= 32


def test_a_bad_stretch_of_a_walk_is_less_evidence_than_as_many_bad_stops_apart():
    def widths(failed):
        run = walked("b", lambda one: "No idea." if asked_about(one) in failed else asked_about(one))
        return [high - low for low, high in (score(run).primary.ci95, compare(walked("a"), run).ci95)]

    assert all(np.greater(widths(THINGS[3:7]), widths(THINGS[1:9:2])))


def test_64_scenarios_show_a_30_point_gap_and_the_stated_smallest_one():
    assert simulate(32, 32, 0.65, 0.35, repeats=400).with_a_verdict >= 0.7
    gap, random = detectable_gap(load_scenarios("tabletop").scenarios) / 100, np.random.default_rng(0)
    draws = random.choice([1, -1, 0], (400, 64), p=[gap + 0.1, 0.1, 0.8 - gap])
    assert 0.75 <= np.mean([estimate_gap(even(draw)).verdict == "higher" for draw in draws]) <= 0.9


def test_holm_can_take_away_a_verdict_that_one_comparison_would_give(tmp_path):
    assert holm([0.01, 0.04, 0.03]) == pytest.approx([0.03, 0.06, 0.06])
    first, lower, same = (
        run_with_outcomes(tmp_path / str(n), one) for n, one in enumerate(["CCCPPP", "cccppp", "CCCPPP"])
    )
    first, lower, same = score_all([first, lower, same])
    (alone,), (among, _) = compare_all(first, [lower]), compare_all(first, [lower, same])
    assert (alone.verdict, among.verdict, among.p, among.p_unadjusted) == ("lower", "inconclusive", 1 / 16, 1 / 32)


@pytest.mark.parametrize(("media_of_b", "swapped"), [("ccpp", []), ("CCPP", [("b", "a")])])
def test_the_ranking_says_whether_text_and_media_agree(tmp_path, media_of_b, swapped):
    runs = []
    for name, mode, outcomes in [
        ("a", TEXT_PROXY, "CCPP"),
        ("a", FULL_MEDIA, "CCpp"),
        ("b", TEXT_PROXY, "CCPp"),
        ("b", FULL_MEDIA, media_of_b),
    ]:
        run = run_with_outcomes(tmp_path / f"{name}-{mode.scene}", outcomes, name=name)
        runs.append(replace(run, manifest=run.manifest.model_copy(update=mode._asdict())))
    assert (rank(runs).swapped, rank(runs).same_order, rank(runs[:3])) == (swapped, not swapped, None)
    assert ("order the models differently" in write_report(runs, tmp_path / "report.html").read_text()) == bool(swapped)
