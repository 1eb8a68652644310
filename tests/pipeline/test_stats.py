from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from tests.helpers import run_with_outcomes, scenario
from wearbench import InputError, compare, score
from wearbench.pipeline.mode import BLIND
from wearbench.pipeline.stats.estimates import (
    Cluster,
    balanced_clusters,
    difference_interval,
    share_interval,
    sign_flip_p,
)
from wearbench.pipeline.stats.gap import estimate_gap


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
    assert difference_interval(even([1] + [-1] * 4 + [0] * 5)) == pytest.approx((-0.6583, 0.1583), abs=1e-4)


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
    scenarios = [scenario(f"s{index}", "current" if index < current else "prior") for index in range(current + prior)]
    random = np.random.default_rng(0)
    gap_covered, score_covered, wrong = [], [], []
    for _ in range(600):
        first, later = ((random.random(len(scenarios)) < rate).astype(float) for rate in (before, after))
        estimate = estimate_gap(balanced_clusters(list(zip(scenarios, later - first, strict=True))))
        low, high = share_interval(balanced_clusters(list(zip(scenarios, later, strict=True))))
        gap_covered.append(estimate.ci95[0] <= 100 * (after - before) <= estimate.ci95[1])
        score_covered.append(low <= after <= high)
        wrong.append(estimate.verdict == "higher" or (before == after and estimate.verdict == "lower"))
    assert min(np.mean(gap_covered), np.mean(score_covered)) >= 0.93
    assert np.mean(wrong) <= 0.06
