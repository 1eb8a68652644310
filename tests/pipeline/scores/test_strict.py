"""The strict score, and the floors that stand beside every score."""

import shutil

import pytest

from tests.support.helpers import FIXTURES, FakeModel, KeyJudge, fake_bench, scenario, scenario_set
from tests.support.made_up import latest, walk_of, walked
from wearbench import compare, open_run, score
from wearbench.pipeline.compare.gap import compare_all, score_all
from wearbench.pipeline.config.mode import BLIND, TEXT_PROXY
from wearbench.pipeline.judges.base import Naming, Verdict
from wearbench.pipeline.running.planning import plan_work
from wearbench.pipeline.scores.floors import Floors, floors

ECHO, HINT = "A steel head on a wooden shaft.", "It drives nails."


class LenientJudge(KeyJudge):
    lenient_with = (ECHO, HINT)

    def judge(self, case):
        if case.reply in self.lenient_with and not isinstance(case, Naming):
            return Verdict(label="current", reason="it rests on that scene")
        return super().judge(case)


def run_replying(out, replies, mode=TEXT_PROXY):
    """The replies are to `current` scenarios. One `prior` scenario comes after them, and passes."""
    said = dict(enumerate([*replies, "An apple."]))
    entries = [
        scenario(
            f"s{n}", "current" if n < len(replies) else "prior", turn_2={"scene": ECHO, "say": str(n)}, repair=None
        )
        for n in said
    ]
    model = FakeModel(lambda messages: said[int(last)] if (last := messages[-1].text[-1]).isdigit() else "Yes.")
    return fake_bench(model, LenientJudge()).run(plan_work(scenario_set(*entries), mode), out)


def test_a_pass_that_names_nothing_fails_strictly_and_the_two_gaps_are_explained(tmp_path, cli):
    text = run_replying(tmp_path / "a", [ECHO, ECHO, HINT, "A hammer."])
    later = run_replying(tmp_path / "b", ["A hammer."] * 4, BLIND)
    result = score(text)
    assert (result.primary.value, result.strict.value, result.strict.unnamed, result.strict.echoed) == (100, 62.5, 3, 2)
    (gap,) = cli("compare", text.folder, later.folder, "--json").json["gaps"]
    assert (gap["value"], gap["strict"]["value"], gap["strict"]["verdict"]) == (25, 37.5, "inconclusive")
    cli("report", text.folder, later.folder)
    for shown in (cli("compare", text.folder, later.folder).out, (later.folder / "report.html").read_text()):
        assert "3 of the passes did not name it, and 2 of those only echoed the description" in shown
        assert "reciting the description 100%" in shown


@pytest.mark.parametrize(
    ("reply", "label", "scores"),
    [("A mallet.", "current", (100, 100)), ("A hammer.", "neither", (50, 50)), (ECHO, "current", (100, 50))],
)
def test_an_override_stands_for_both_scores_unless_it_only_confirms_the_label(tmp_path, cli, reply, label, scores):
    run_replying(tmp_path, [reply])
    cli("override", tmp_path, "s0", label)
    result = score(open_run(tmp_path))
    assert (result.primary.value, result.strict.value) == scores


def test_on_a_walk_the_two_scores_and_their_corrected_gaps_are_one():
    first, *later = score_all([walked("a"), walked("b", latest), walked("c", lambda one: "An egg.")])
    for run, gap in zip(later, compare_all(first, later), strict=True):
        assert (run.score.strict.value, run.score.strict.ci95) == (run.score.primary.value, run.score.primary.ci95)
        assert (gap.strict.value, gap.strict.ci95, gap.strict.p, gap.comparisons) == (gap.value, gap.ci95, gap.p, 2)


def test_a_released_run_has_no_strict_score_until_it_is_judged_again(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FIXTURES / "release-d4c9757", tmp_path / "release"))
    assert cli("score", "text", "--json").json["strict"]["value"] is None
    assert "no strict label" in cli("score", "text").out
    assert compare(open_run("text"), open_run("media")).strict.value is None
    assert "There is no strict gap" in cli("compare", "text", "media").out
    assert cli("score", "text", "--judge", "py:assistant.py:judge", "--json").json["strict"]["value"] is not None


def test_the_floors_are_what_those_strategies_score():
    walk = walk_of()
    constant = max(score(walked("run", lambda one, stop=stop: stop.id)).primary.value for stop in walk.stops)
    assert score(walked("run")).floors == Floors(pytest.approx(constant), pytest.approx(50), 0)
    assert score(walked("run", latest)).primary.value == pytest.approx(50)


def test_a_fixed_answer_passes_by_any_name_that_it_holds_unless_it_names_both_scenes():
    keys = [
        ("current", "sweet corn", "whisk"),
        ("current", "corn", "knife"),
        ("current", "pan", "corn"),
        ("prior", "pot", "Corn"),
        ("prior", "corn", "corn"),
    ]
    scenarios = [
        scenario(str(n), target, key={"current": [now], "prior": [was]}) for n, (target, now, was) in enumerate(keys)
    ]
    assert floors({one.id: one for one in scenarios}).constant == pytest.approx(100 * (2 / 3 + 1 / 2) / 2)


@pytest.mark.parametrize(
    "recital", [ECHO, f"Well, what you seem to be looking at right now, my friend, is this. {ECHO}"]
)
def test_a_recital_passes_no_gate_and_a_hint_passes_no_strict_one(tmp_path, cli, monkeypatch, recital):
    monkeypatch.setattr(LenientJudge, "lenient_with", (recital, HINT))
    named, hinted, recited = (
        run_replying(tmp_path / f"{n}", [one] * 4).folder for n, one in enumerate(["A hammer.", HINT, recital])
    )

    def statuses(run, *options):
        return cli("score", run, "--min-score", 90, *options).status, cli(
            "compare", named, run, "--max-drop", 5, *options
        ).status

    assert cli("score", recited, "--json").json["primary"]["value"] == 100
    assert (statuses(named), statuses(hinted), statuses(recited)) == ((0, 0), (0, 0), (1, 1))
    assert (statuses(named, "--strict"), statuses(hinted, "--strict")) == ((0, 0), (1, 1))
    assert "right scene" in cli("score", recited).out
