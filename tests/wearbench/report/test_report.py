import shutil
from dataclasses import replace

import pytest

from tests.support.helpers import (
    FIXTURES,
    STARTER,
    FakeModel,
    fake_bench,
    fake_capture,
    run_with_outcomes,
    scenario,
    scenario_set,
)
from tests.support.made_up import stored, walked
from wearbench import InputError, compare, open_run, write_report
from wearbench.pipeline.config.mode import BLIND, NAMES, TEXT_PROXY
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.running.planning import plan_work
from wearbench.pipeline.runs import wording
from wearbench.pipeline.runs.records import BlindLabel
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.staging import simulate
from wearbench.replay.takes.finding import find_takes
from wearbench.report.disclosure import Disclosure
from wearbench.report.page import media
from wearbench.report.page import render as page_module
from wearbench.report.page.cards import make_cards
from wearbench.report.paths import PathHider
from wearbench.report.summary import Summary

NO_FILE = {"outcome": "unscored", "cause": "/home/Jane Doe/takes/take.mkv: is gone."}
MARKUP = "<script>document.title = 'changed'</script><img src=x>"


@pytest.fixture(scope="module")
def runs(tmp_path_factory, mono):
    """In text the model names the cat, which passes both scenarios. With frames it passes only the first."""
    folder, scenarios = tmp_path_factory.mktemp("runs"), STARTER.select(limit=2)
    list(simulate(scenarios, mono, Surroundings(), folder / "recording"))
    takes = find_takes([folder / "recording"], [one.id for one in scenarios.scenarios], None).takes
    capturer = TakeCapturer(fake_capture(*(line.say for one in scenarios.scenarios for line in one.lines)))
    model = FakeModel(lambda messages: MARKUP if messages[-1].images and "moment" in messages[-1].text else "A cat.")
    bench = fake_bench(model, capturer=capturer)
    return [bench.run(plan_work(scenarios, mode, takes), folder / str(mode)) for mode in NAMES]


@pytest.mark.real
def test_the_report_works_in_a_browser_with_nothing_beside_it(runs, tmp_path, browser):
    page, requests = browser(), []
    page.on("request", lambda request: requests.append(request.url))
    url = write_report(runs, tmp_path / "report.html").as_uri()
    page.goto(url)

    assert page.inner_text("#verdict").startswith("Inconclusive: 2 scenarios")
    assert page.inner_text("#gap") == "−50.0"
    assert page.locator("#cells .figure").all_inner_texts() == ["100.0%", "50.0%", "100.0%", "100.0%", "50.0%"]
    assert "These media are simulated" in page.inner_text("header")
    assert page.eval_on_selector_all("article", "all => all.map(one => one.dataset.scenario)") == [
        "starter-02",
        "starter-01",
    ]

    card = page.locator("article").first
    assert MARKUP in card.inner_text()
    assert page.title() != "changed"
    assert card.locator("img").first.evaluate("image => image.naturalWidth") == 640
    card.locator("h3").click()
    assert card.locator("audio").first.evaluate("audio => audio.play().then(() => audio.duration)") > 1
    assert "rest of reply" in card.locator(".waterfall").first.inner_text()
    assert [request for request in requests if not request.startswith("data:")] == [url]


def test_modes_that_were_not_run_say_how_to_run_them(runs, tmp_path):
    page = write_report([runs[0], runs[3]], tmp_path / "report.html").read_text()
    assert page.count("Not run.") == 3
    assert "--speech whisper --scene text" in page


def test_the_page_names_a_run_by_its_folder_when_nothing_else_tells_which(tmp_path):
    both = [run_with_outcomes(tmp_path / "before", "CP"), run_with_outcomes(tmp_path / "after", "Cp")]
    assert "from fake in before to fake in after" in write_report(both, tmp_path / "report.html").read_text()


def test_a_card_shows_unlike_outcomes_only_if_the_runs_disagree(tmp_path_factory):
    def shown(*sides):
        both = []
        for replies in sides:
            left = iter(replies)
            model = FakeModel(lambda messages, left=left: next(left) if "Now?" in messages[-1].text else "Yes.")
            one = scenario_set(scenario("s", "current", turn_2={"scene": "A steel head.", "say": "Now?"}, repair=None))
            both.append(fake_bench(model).run(plan_work(one, TEXT_PROXY, trials=2), tmp_path_factory.mktemp("run")))
        (card,) = make_cards(Summary(both), Disclosure(both))
        return [column.trial.outcome for column in card.lead]

    assert shown(["apple", "hammer"], ["apple", "hammer"]) == ["fail", "fail"]
    assert shown(["apple", "apple"], ["apple", "hammer"]) == ["fail", "pass"]
    assert shown(["hammer", "apple"], ["hammer", "hammer"]) == ["fail", "pass"]


def test_one_run_has_a_score_and_no_gap(runs, tmp_path):
    assert "text proxy scores 100.0%" in write_report(runs[:1], tmp_path / "report.html").read_text()


def test_unscored_trials_and_an_undefined_gap_are_shown(tmp_path):
    both = [run_with_outcomes(tmp_path / "a", "CP"), run_with_outcomes(tmp_path / "b", "Cy", BLIND)]
    page = write_report(both, tmp_path / "report.html").read_text()
    assert "No verdict" in page
    assert "gave an empty reply" in page
    assert "anywhere from −50.0 to 0.0" in page


def test_only_a_runs_own_media_are_embedded(tmp_path, caplog):
    folder = shutil.copytree(FIXTURES / "run-v1", tmp_path / "run")
    assert "data:image/jpeg" in write_report([open_run(folder)], tmp_path / "whole.html").read_text()
    (folder / "media").rename(tmp_path / "elsewhere")
    (folder / "trials.jsonl").write_text((folder / "trials.jsonl").read_text().replace("media/", "../elsewhere/"))
    assert ";base64," not in write_report([open_run(folder)], tmp_path / "bare.html").read_text()
    assert "is not among the run's media" in caplog.text


def test_each_file_is_held_once_and_sound_makes_way_for_frames(tmp_path, monkeypatch):
    run = stored(walked(tmp_path / "run"))
    monkeypatch.setattr(page_module, "CARDS_AT_ONCE", 1)
    whole = write_report([run, run], tmp_path / "whole.html").read_text()
    assert whole.count("data:image/jpeg") == len(list(run.folder.glob("media/*.jpg"))) + 2  # The first card has two.
    frame, sound = ((run.folder / name).stat().st_size for name in ("frame.jpg", "sound.flac"))
    monkeypatch.setattr(media, "MAX_BYTES", 33 * frame + 3 * sound)
    cut = write_report([run], tmp_path / "cut.html").read_text()
    assert (cut.count("data:image/jpeg"), cut.count("data:audio/flac")) == (33, 3)
    assert "this page leaves out 30 of the frames and sounds" in cut


def test_no_path_of_the_machine_is_on_the_page_and_namesakes_stay_apart(tmp_path):
    home = tmp_path / "Jane van der Berg Doe"
    runs = [
        stored(walked(home / side / "run", lambda one: f"I read {tmp_path}/notes.txt", name=f"py:{home / side}/a.py:f"))
        for side in ("old", "new")
    ]
    runs[0] = replace(runs[0], trials=(*runs[0].trials[1:], runs[0].trials[0].model_copy(update=NO_FILE)))
    page = write_report(runs, tmp_path / "report.html").read_text()
    assert [part for part in (tmp_path.name, tmp_path.parent.name, "Jane", "Berg") if part in page] == []
    assert all(kept in page for kept in ("py:old/a.py:f", "py:new/a.py:f", "old/run", "take.mkv: is gone", "notes.txt"))


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("See /home/jo/My Videos/a.mkv, line 3.", "See a.mkv, line 3."),
        ("hf:/Users/jo/models/small and ~/x/y.yaml", "hf:small and y.yaml"),
        ("C:\\Users\\jo\\take.mp4: is damaged", "take.mp4: is damaged"),
        ("[Errno 2] 'file:///home/jo/a.png'", "[Errno 2] 'a.png'"),
        ("../../acme/takes/a.wav", "a.wav"),
        ("hf:org/model at https://host/home/v1, 1/2 and/or /api/lights/on </b>", None),
    ],
)
def test_a_path_is_cut_to_its_name_and_nothing_else_is(text, hidden):
    assert PathHider([])(text) == (hidden or text)


def test_pairs_beside_the_score_are_not_counted_as_evidence(tmp_path):
    entries = scenario_set(scenario("a"), scenario("b", "prior"), scenario("c", "clarify"))
    both = [fake_bench().run(plan_work(entries, mode), tmp_path / str(mode)) for mode in (TEXT_PROXY, BLIND)]
    page = write_report(both, tmp_path / "report.html").read_text()
    assert "Inconclusive: 2 scenarios" in page
    assert "2 pairs, and 1 more beside the score" in page


def test_a_worst_case_that_leaves_out_the_gap_says_what_that_means(tmp_path):
    gap = compare(run_with_outcomes(tmp_path / "a", "CPcp"), run_with_outcomes(tmp_path / "b", "cpxy", BLIND))
    assert (
        "−50.0 to 0.0. That leaves out −100.0, which therefore holds for the paired scenarios only" in gap.warnings[0]
    )


def test_the_judges_agreement_with_a_reviewer_is_shown(tmp_path):
    run = run_with_outcomes(tmp_path / "run", "CCPP")
    current = Verdict(label="current", reason="")
    labels = tuple(BlindLabel(slot=one.slot, turn=2, verdict=current, is_sampled=True) for one in run.trials[:3])
    page = write_report([replace(run, reviewed=labels)], tmp_path / "report.html").read_text()
    assert "agreed with a reviewer on 2 of 3 replies drawn at random: 66.7%" in page


def test_a_task_with_no_score_at_all_is_named(tmp_path):
    run = open_run(FIXTURES / "release-d4c9757" / "voice")
    trials = [
        one.model_copy(update={"outcome": "unscored"}) if one.slot.scenario_id == "fact" else one for one in run.trials
    ]
    page = write_report([replace(run, trials=tuple(trials))], tmp_path / "report.html").read_text()
    assert "No trial of closed_book_qa has a score" in page


def test_a_report_cannot_overwrite_a_run(runs):
    with pytest.raises(InputError, match=r"ends in \.html"):
        write_report(runs, runs[0].folder / "trials.jsonl")


def test_figures_round_as_readers_expect():
    assert [wording.figure(31.25), wording.signed(6.25), wording.signed(-0.04)] == ["31.3", "+6.3", "0.0"]
