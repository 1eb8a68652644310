"""What each setting costs: the test against the margin, the finding, and what a degraded run may not stand for."""

import random
import re
from dataclasses import replace

import pytest
from scipy.stats import multinomial

from benchmarks.margin import share_shown
from tests.support.made_up import asked_about, skilled, stored, walk_of, walked
from wearbench.device.degrade.degradation import Degradation
from wearbench.pipeline.compare.gap import score_all
from wearbench.pipeline.compare.trade_off import trade_offs
from wearbench.pipeline.config.mode import FULL_MEDIA, TEXT_PROXY
from wearbench.pipeline.runs.plan import Media
from wearbench.pipeline.stats.estimates import Cluster
from wearbench.pipeline.stats.paired_test import ALPHA, non_inferiority_p, size_to_show
from wearbench.report.summary import Summary
from wearbench.report.trade_offs import axis_charts, expense_charts, finding, grounds, standing

WALK = walk_of([f"thing{number:02}" for number in range(64)])


def run(degrade="", answer=asked_about, sent=1000, name="fake", mode=FULL_MEDIA, walk=WALK, root="runs", **manifest):
    made = walked(f"{root}/{name}-{mode.speech}-{degrade}{manifest.get('frames', '')}", answer, None, mode, walk, name)
    trials = tuple(
        trial.model_copy(
            update={"exchanges": tuple(one.model_copy(update={"sent_bytes": sent}) for one in trial.exchanges)}
        )
        for trial in made.trials
    )
    changes = {"degradation": Degradation.parse(degrade) or None, **manifest}
    return replace(made, trials=trials, manifest=made.manifest.model_copy(update=changes))


def down_at(count):
    return lambda scenario: None if int(asked_about(scenario)[-2:]) < count else asked_about(scenario)


def pairs(size, wins, losses):
    return [Cluster(1 / size, value) for value in [1] * wins + [-1] * losses + [0] * (size - wins - losses)]


@pytest.mark.parametrize("size", [12, 26, 35, 45])
def test_a_loss_of_exactly_the_margin_is_seldom_said_to_be_within_it(size):
    counts = [(wins, losses) for wins in range(size + 1) for losses in range(size + 1 - wins)]
    shown = [(*one, size - sum(one)) for one in counts if non_inferiority_p(pairs(size, *one), 0.1) < ALPHA]
    for wins in (0, 0.01, 0.03, 0.1, 0.3):
        assert multinomial.pmf(shown, size, [wins, wins + 0.1, 0.9 - 2 * wins]).sum() < 0.03


def test_the_error_rate_holds_on_a_walk_and_among_several_settings():
    assert share_shown(30, loss=0.1, wins=0, repeats=300) == 0
    assert share_shown(40, loss=0.1, wins=0.1, repeats=300, settings=3) < 0.05
    assert share_shown(60, loss=0, wins=0, repeats=5) == 1


@pytest.mark.parametrize("margin", [0.05, 0.1, 0.5])
def test_the_size_that_is_asked_for_is_the_least_that_does(margin):
    size = size_to_show(margin)
    assert non_inferiority_p(pairs(size, 0, 0), margin) < ALPHA <= non_inferiority_p(pairs(size - 1, 0, 0), margin)


def test_the_cheapest_setting_that_is_shown_is_named_whatever_the_order():
    runs = [run(), run("side=320", sent=600), run("side=160", sent=300), run("side=32", skilled(0.3), sent=100)]
    (found,), (again,) = (Summary(order).trade_offs for order in (runs, random.Random(1).sample(runs, 4)))
    assert found.to_json() == again.to_json()
    assert found.cheapest.name == "side=160"
    assert [standing(one, 10) for one in found.settings] == ["shown", "shown", "loses more"]
    assert found.to_json()["fronts"]["bytes_per_turn"] == ["side=32", "side=160"]
    assert [list(chart.x_ticks.values()) for chart in axis_charts(found)] == [["clean", "320", "160", "32"]]
    assert [chart.x_label for chart in expense_charts(found)] == ["kB sent to the model a turn"]


def test_no_difference_in_few_scenarios_shows_nothing_however_often_it_is_repeated():
    few = [replace(one, trials=one.trials * 20) for one in (run(walk=walk_of()), run("fps=1", walk=walk_of()))]
    (found,) = Summary(few).trade_offs
    assert (found.cheapest, found.settings[0].gap.value, found.size_needed) == (None, 0, 35)


def test_one_independent_scenario_is_named_in_the_singular(monkeypatch):
    (found,) = Summary([run(walk=walk_of()), run("fps=1", walk=walk_of())]).trade_offs
    monkeypatch.setattr(type(found), "size", 1.2)
    assert grounds(found).startswith("The clean run counts as 1 independent scenario. ")


def test_a_plain_loss_is_called_one_and_asks_for_no_more_footage():
    walk = walk_of([f"thing{number:02}" for number in range(16)])
    (found,) = Summary([run(walk=walk), run("side=32", lambda _: "A blur.", walk=walk)]).trade_offs
    assert finding(found) == "Every setting loses more than 10 points against the clean run."
    assert grounds(found) == "The nearest, side=32, has a gap of −100.0 points. Try milder settings."


def test_more_settings_ask_for_more_evidence():
    walk = walk_of([f"thing{number:02}" for number in range(40)])
    runs = [run(walk=walk), *(run(f"jpeg={quality}", sent=500, walk=walk) for quality in (50, 40, 30))]
    assert Summary(runs[:2]).trade_offs[0].cheapest
    assert Summary(runs).trade_offs[0].cheapest is None


def test_unscored_trials_count_against_a_setting():
    runs = [run(), run("side=320", sent=600), run("side=160", down_at(4), 300), run("side=32", down_at(99), 100)]
    (found,) = Summary(runs).trade_offs
    assert found.settings[1].gap.ci95[0] > -10
    assert found.cheapest.name == "side=320"
    assert "side=32 is not plotted, as it has a score in 0 of 126 scenarios." in found.warnings
    assert Summary([run(answer=down_at(99)), *runs[1:]]).trade_offs[0].cheapest is None


def test_a_setting_on_other_recordings_is_not_tested():
    def filmed(made, digest):
        media = Media(name="walk.mp4", digest=digest, origin="recorded", device="mono")
        slots = (one.model_copy(update={"slot": one.slot.model_copy(update={"media": media})}) for one in made.trials)
        return replace(made, trials=tuple(slots))

    (found,) = trade_offs(score_all([filmed(run(), "a"), filmed(run("fps=1"), "b")]), 10)
    assert standing(found.settings[0], 10) == "not tested"


def test_a_degraded_run_stands_for_no_model_and_gives_no_headline():
    skills = {"a": 0.9, "b": 0.5, "c": 0.2}
    clean = [run(answer=skilled(skill), name=name) for name, skill in skills.items()]
    others = [run("side=160", skilled(1 - skill), name=name) for name, skill in skills.items()]
    text = run(name="a", mode=TEXT_PROXY)
    summary = Summary([*others, run(name="c", frames="last:2"), run("fps=1", name="d"), text, *clean])
    assert summary.choice.to_json()["models"] == Summary([text, *clean]).choice.to_json()["models"]
    assert [one.model for one in summary.trade_offs] == ["a", "b", "c"]
    assert any("no clean run" in one and "d-whisper" in one for one in summary.warnings)
    assert Summary([text, others[0]]).modes.headline is None
    worse = Summary([text, *others]).choice
    assert (worse.basis, worse.models[0].model) == ("on media at side=160", "c")
    assert [one.gap for one in worse.models] == [None] * 3


def test_settings_do_not_weaken_the_headline():
    runs = [run(mode=TEXT_PROXY), run(answer=skilled(0.8)), run("fps=1"), run(frames="last:2")]
    assert [one.gap.comparisons for one in Summary(runs).results[1:]] == [1, 2, 2]


def test_the_page_the_terminal_and_json_give_one_finding(tmp_path, cli):
    walk = walk_of([f"thing{number:02}" for number in range(16)])
    made = [run("mics=0", sent=900, walk=walk, root=tmp_path), run(walk=walk, root=tmp_path)]
    folders = [stored(one).folder for one in [*made, run("side=160", sent=None, walk=walk, root=tmp_path)]]
    command = ["report", *folders, "--out", tmp_path / "report.html", "--no-media"]
    assert "Every setting may lose more than 10 points" in cli(*command).out
    finding = "The cheapest setting that is shown to lose no more than 30 points is mics=0."
    assert finding in cli(*command, "--margin", 30).out
    page = (tmp_path / "report.html").read_text()
    assert f'<h1 id="verdict">{finding}</h1>' in page
    assert "word errors, % against microphones, by channel" in re.findall(r'aria-label="(.*?)"', page)
    (found,) = cli(*command, "--margin", 30, "--json").json["trade_offs"]
    assert [found] == cli("compare", *folders, "--margin", 30, "--json").json["trade_offs"]
    assert found["cheapest"] == "mics=0"
    assert [one["bytes_per_turn"] for one in found["settings"]] == [1000, None, 900]
    assert cli(*command, "--margin", "nan").status == 2


def test_no_setting_is_the_cheapest_unless_it_saves_something():
    walk = walk_of([f"thing{number:02}" for number in range(60)])
    (found,) = Summary(
        [run(walk=walk), run("jpeg=100", sent=3000, walk=walk), run("delay_ms=50", walk=walk)]
    ).trade_offs
    assert [one.is_within_margin for one in found.settings] == [True, True]
    assert found.cheapest is None
    assert "save nothing" in finding(found)


def test_camera_rates_are_ranked_by_what_the_glasses_send(tmp_path):
    walk = walk_of([f"thing{number:02}" for number in range(60)])
    runs = [
        run(degrade, sent=sent, walk=walk, root=tmp_path)
        for degrade, sent in (("", 1000), ("fps=2", 990), ("fps=1", 1010))
    ]
    for one in runs:
        (one.folder / "media").mkdir(parents=True)
        (one.folder / one.trials[0].exchanges[0].frames[0].file).write_bytes(bytes(50_000))
    (found,) = Summary(runs).trade_offs
    assert [one.glasses_kbps for one in found.points] == [256 + 2000, 256 + 800, 256 + 400]
    assert found.cheapest.name == "fps=1"
