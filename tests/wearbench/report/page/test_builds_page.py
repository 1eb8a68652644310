"""Builds in the report: what changed, the timeline, the history, and what must stay off the page."""

import random
import re
from dataclasses import replace
from html import unescape
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.conversations import TIMER, answering, asks, run_text
from tests.support.made_up import asked_about, heard_as, walk_of, walked
from tests.support.reviewing import MARKUP
from wearbench import InputError, open_run, write_report
from wearbench.pipeline.config.mode import Speech
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.report.page.timeline import PITCH, Axis

STEPS = [
    asks("mug", "red", at=[1, 2]),
    asks("door", "white", at=[4, 5]),
    asks("chat", at=[9, 10]),
    asks("cat", "tabby", at=[30, 31]),
    asks("lamp", "brass", at=[50, 51]),
    asks("scarf", "blue", at=[51, 52]),
    asks("tea", at=[65, 66], expect={"calls": ["get_timer"]}),
    asks("idle", at=[80, 81]),
]
RIGHT = {"mug": "Red.", "door": "White.", "cat": "A tabby.", "lamp": "Brass.", "scarf": "Green."}
CALL = '{"name": "get_timer", "arguments": {}}'


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """From one to the other, the door is fixed, the tea breaks, the cat turns flaky and the lamp loses its score."""
    folder, cats = tmp_path_factory.mktemp("builds"), iter(["A tabby.", "A dog."])
    steady = answering(**RIGHT | {"tea": MARKUP, "chat": "Sure.", "lamp": RuntimeError("It is down.")})

    def later(messages):
        return next(cats) if "cat" in messages[-1].text else steady(messages)

    models = {"old": answering(**RIGHT | {"door": "Green.", "tea": CALL}), MARKUP: later}
    return [
        run_text(folder, STEPS, model, f"run{number}", {"tools": [TIMER]}, label=label, trials=2)
        for number, (label, model) in enumerate(models.items())
    ]


def labelled(run, label):
    return replace(run, folder=run.folder.with_name(label), manifest=run.manifest.model_copy(update={"label": label}))


def text_of(html):
    return " ".join(unescape(re.sub("<.*?>", "", html.replace("</p>", " "))).split())


def headline(page):
    return text_of(re.search("<h1.*?</h1>", page)[0])


def header(page):
    return text_of(re.search("(?s)<header>.*?</header>", page)[0])


@pytest.mark.real
def test_what_changed_leads_and_every_mark_opens_its_step(builds, browser, tmp_path):
    page, errors = browser(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(write_report(builds, tmp_path / "two.html").as_uri())
    assert page.inner_text("h1") == (
        f"1 step broke and 1 was fixed from old to {MARKUP}. 1 step became flaky. "
        "1 step can no longer be scored, and may have broken."
    )
    listed = "all => all.map(one => `${one.parentElement.id} ${one.dataset.scenario}`)"
    assert page.locator(".change").evaluate_all(listed) == [
        *("broke day.tea", "lost day.lamp", "fixed day.door", "flaky day.cat", "reworded day.chat")
    ]
    assert re.search(
        rf"(?s)1:05.*What about tea\?.*get_timer\(\).*0 of 2.*{re.escape(MARKUP)}", page.inner_text("#broke")
    )
    looks = "all => all.map(lane => [...lane.querySelectorAll('.mark')].map(one => one.classList[1].slice(3)))"
    assert page.locator(".lane[data-run]").evaluate_all(looks) == [
        ["pass", "fail", "not-checked", "pass", "pass", "fail", "pass", "not-checked"],
        ["pass", "fixed", "reworded", "flaky", "unscored", "fail", "broke", "not-checked"],
    ]
    signs = page.locator("#timelines .key .mark").evaluate_all(
        "all => all.map(one => getComputedStyle(one, '::before').content)"
    )
    assert len(set(signs)) == 8
    page.click(".track .as-flaky")
    expect(page.locator("#cards [data-scenario='day.cat'] [data-outcome=fail]")).to_be_in_viewport()

    old, new = builds
    history = [labelled(run, f"nightly-{day}") for day, run in enumerate([old, new, new, old, old])]
    page.goto(write_report(history, tmp_path / "history.html").as_uri())
    assert page.inner_text("h1") == "Nothing broke and nothing was fixed from nightly-0 to nightly-4."
    assert [" ".join(one.split()) for one in page.locator(".counts").all_inner_texts()] == [
        *("", "1 broke 1 fixed 1 flaky 1 unscored", "1 flaky", "1 broke 1 fixed 1 flaky", "no change")
    ]
    for link in ("#history [data-run=nightly-3] [data-part=broke]", ".lane[data-run=nightly-3] .as-broke"):
        page.click(link)
        expect(page.locator("article header a")).to_have_text(["day.door"])
        expect(page.locator(".trial > :first-child")).to_contain_text(["nightly-2", "nightly-3"])
        page.click("#clear")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert (errors, page.locator("img").count()) == ([], 1)  # The one in which frames are enlarged.


@pytest.mark.parametrize(("count", "length_s"), [(2, 9), (30, 120), (700, 3600)])
def test_steps_never_overlap_and_ticks_stay_true(count, length_s):
    draw = random.Random(count)
    times_s = sorted(draw.uniform(0, length_s) for _ in range(count))
    axis = Axis.through(times_s)
    assert min(later - earlier for earlier, later in pairwise(axis.places)) * axis.width / 100 > PITCH - 1e-6
    assert axis.width <= max(2 * PITCH * count, 800)
    assert len(axis.ticks) > 1
    for place, label in axis.ticks:
        time_s = sum(int(part) * 60**power for power, part in enumerate(reversed(label.split(":"))))
        assert [at < place for at in axis.places] == [one < time_s for one in times_s]


@pytest.mark.parametrize("times_s", [[None, None, None], [9, 1, 5], [None, 4, None], [0, 0, 0]])
def test_steps_without_times_that_follow_each_other_are_placed_by_order(times_s):
    assert Axis.through(times_s).ticks == [(0, "1"), (50, "2"), (100, "3")]


def test_models_in_one_mode_are_builds_for_any_kind_of_scenario(tmp_path):
    def page_of(answer):
        walk = walk_of(["egg", "fork", "hat"])
        runs = [walked(tmp_path / "a", walk=walk, name="a"), walked(tmp_path / "b", answer, walk=walk, name="b")]
        return write_report(runs, tmp_path / "report.html", media=False).read_text()

    page = page_of(lambda one: "No idea." if one.id == "home.hat.prior" else asked_about(one))
    assert headline(page) == "1 scenario broke and nothing was fixed from a to b."
    assert re.search(r"home.hat.prior What did I show you a moment ago\? .* fork .* No idea\.", header(page))
    assert headline(page_of(lambda one: None)) == "No verdict: no scenario has a score in both a and b."


def test_open_conversations_show_what_was_reworded_and_no_score(builds, tmp_path):
    def talk(name, *replies):
        def request(number, words, reply):
            (heard,) = heard_as(words)
            heard = heard.model_copy(update={"start_s": 10 * number, "end_s": 10 * number + 2})
            exchange = Exchange(turn=1, script="", heard=(heard,), reply=reply)
            return Trial(slot=Slot(scenario_id="conversation", trial=number), outcome="answered", exchanges=(exchange,))

        trials = tuple(map(request, (1, 2), ("Who is Ottoline?", "What is that?"), replies))
        manifest = builds[0].manifest.model_copy(update={"speech": Speech.WHISPER, "label": name})
        return replace(
            builds[0], folder=tmp_path / name, manifest=manifest, scenario_set="", scenarios={}, trials=trials
        )

    runs = [talk("old", "A friend.", "A mug."), talk("new", "A stranger.", "A mug.")]
    page = write_report(runs, tmp_path / "report.html").read_text()
    assert headline(page) == "1 of 2 steps got another reply from old to new."
    assert re.search(r"0:10 .*Who is Ottoline\?.*A friend.*A stranger", header(page))
    assert not re.search(
        r"\d scored|interval|undefined|Score|Why trials failed", text_of(re.search("(?s)<main>.*</main>", page)[0])
    )
    assert not re.search("Ottoline|stranger", write_report(runs, tmp_path / "report.html", media=False).read_text())


def test_no_page_is_made_of_a_run_that_still_holds_a_private_step(tmp_path, cli):
    def steps(**fields):
        secret = {"id": "code", "at": [4, 5], "say": "It is swordfish.", "scene": "A swordfish.", "notes": "swordfish"}
        return [STEPS[0], secret | {"expect": {"answer": "swordfish"}, "tags": {"is": "swordfish"}, **fields}, STEPS[3]]

    old = run_text(tmp_path, steps(), answering(**RIGHT, swordfish="A swordfish."), "old", label="old")
    new = run_text(tmp_path, steps(private=True), answering(**RIGHT), "new", label="new")
    for runs in ([old], [replace(run, scenario_file=None) for run in (old, new)]):
        with pytest.raises(InputError, match=r"still holds day\.code, which .* keeps private"):
            write_report(runs, tmp_path / "report.html")
    assert cli("export", old.folder, "--out", tmp_path / "old.csv").status == 2

    cli("score", old.folder, "--scenarios", tmp_path / "day.json")
    page = write_report([open_run(old.folder), new], tmp_path / "report.html", words="all").read_text()
    assert ("day.cat" in page, "swordfish" in page) == (True, False)


def test_a_private_stretch_that_a_run_was_made_under_does_not_stop_its_report(tmp_path):
    steps = [STEPS[0], {"id": "ward", "during": [20, 40], "private": True}, STEPS[3]]
    assert "day.mug" in write_report([run_text(tmp_path, steps, answering())], tmp_path / "report.html").read_text()
