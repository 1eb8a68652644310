"""The report in a browser, at a desk and on a phone, held against the runs that it was made from."""

import re
import shutil
from collections import Counter
from dataclasses import replace
from urllib.parse import urlencode

import pytest

from tests.support.helpers import QUIET_BROWSER, program
from tests.support.made_up import skilled, stored, walk_of, walked
from wearbench import compare, open_run, score, write_report
from wearbench.device.degrade.degradation import Degradation
from wearbench.pipeline.config.mode import FULL_MEDIA, TEXT_PROXY
from wearbench.pipeline.running.judging import override
from wearbench.pipeline.runs import wording
from wearbench.pipeline.scores.diagnosis.causes import CAUSES, cause_of

pytestmark = pytest.mark.real

DESK, PHONE = {"width": 1200, "height": 800}, {"width": 390, "height": 720}
HOSTILE = "</script><img src=x onerror=\"document.title='hit'\"><!-- '\" {{ 7*7 }}"
SKILLS = {"reader": (1, 0.2), "seer": (0.7, 1), "down": (0.5, None)}
SHOWN = """all => all.map(one => [one.closest("article").dataset.scenario, one.querySelector("h4").innerText,
    one.dataset.outcome])"""
WORDS_BROKEN = """cell => [...cell.childNodes].flatMap(node =>
  [...node.textContent.matchAll(/[a-z]+/gi)].filter(word => {
    const range = new Range();
    range.setStart(node, word.index), range.setEnd(node, word.index + word[0].length);
    return range.getClientRects().length > 1;
}))"""


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=QUIET_BROWSER)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Three models as text and on media. One is down on media, and one has a second condition that is down."""
    folder, found = tmp_path_factory.mktemp("runs"), {}
    for name, skills in SKILLS.items():
        for side, mode, skill in zip(("text", "media"), (TEXT_PROXY, FULL_MEDIA), skills, strict=True):
            answer = skilled(skill) if skill else lambda scenario: None
            sees = (lambda thing: thing if thing < "h" else "A blur.") if skill and side == "media" else None
            run = walked(folder / f"{name}-{side}", answer, sees, mode, walk_of(difficulty="easy"), name)
            found[run.folder.name] = stored(with_a_condition_down(run) if run.folder.name == "seer-text" else run)
    override(folder / "reader-text", found["reader-text"].trials[0].slot.key, "neither", "Too vague.", False)
    return found | {"reader-text": open_run(folder / "reader-text")}


def with_a_condition_down(run):
    manifest = run.manifest.model_copy(update={"prompts": run.manifest.prompts | {"terse": "Be brief."}})
    lost = [
        one.model_copy(update={"slot": one.slot.model_copy(update={"condition": "terse"})})
        for one in walked("down", lambda scenario: None, mode=TEXT_PROXY).trials
    ]
    return replace(run, manifest=manifest, trials=(*run.trials, *lost))


@pytest.fixture(scope="module")
def report(runs, tmp_path_factory):
    return write_report(list(runs.values()), tmp_path_factory.mktemp("page") / "report.html")


@pytest.fixture
def visit(chromium):
    pages, errors = [], []

    def open_page(path, address="", viewport=DESK, **options):
        pages.append(page := chromium.new_page(viewport=viewport, **options))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []


def shown_trials(page):
    while page.is_visible("#more"):
        page.click("#more")
    return sorted(map(tuple, page.eval_on_selector_all("#cards .trial", SHOWN)))


@pytest.mark.parametrize("viewport", [DESK, PHONE], ids=["desk", "phone"])
def test_the_decision_and_the_unscored_lead_and_nothing_is_off_the_screen(visit, report, runs, viewport):
    page = visit(report, viewport=viewport, color_scheme="dark")
    assert page.inner_text("h1").startswith("Choose seer: it scores 100.0% on media, ahead of reader by")
    assert page.inner_text("h1").endswith("down could not be ranked, and may be better.")
    assert page.inner_text("#proxy") == "The text proxy would have picked reader, which is worse on media."
    assert page.inner_text("#unscored").startswith("44 of 154 trials unscored. In seer, text proxy, 22 of 44")
    assert page.locator("#unscored").bounding_box()["y"] < 300

    primary, gap = score(runs["reader-media"]).primary, compare(runs["reader-text"], runs["reader-media"])
    row = page.inner_text('#choice [data-model="reader"]')
    for figure in (wording.figure(primary.value), wording.interval(primary.ci95), wording.signed_interval(gap.ci95)):
        assert figure in row
    assert "Not ranked" in page.inner_text('#choice [data-model="down"]')

    page.eval_on_selector_all("details", "all => all.forEach(one => one.open = true)")
    rights = page.eval_on_selector_all(
        "td, img, audio, select", "all => all.map(one => one.getBoundingClientRect().right)"
    )
    assert max(*rights, page.evaluate("document.documentElement.scrollWidth")) <= viewport["width"]
    assert page.locator("audio").first.bounding_box()["width"] >= 240  # A narrower player drops its play button.
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 22, 26)"


def test_the_order_of_the_runs_changes_nothing_on_the_page(report, runs, tmp_path):
    assert write_report(list(runs.values())[::-1], tmp_path / "back.html").read_text() == report.read_text()


@pytest.mark.parametrize("viewport", [DESK, PHONE], ids=["desk", "phone"])
def test_filters_and_search_find_what_the_run_holds(visit, report, runs, viewport):
    page, run = visit(report, viewport=viewport), runs["reader-media"]
    for name, value in {"model": "reader", "mode": "full media", "outcome": "fail", "difficulty": "easy"}.items():
        page.select_option(f"[name={name}]", value)
    failed = [trial for trial in run.trials if trial.outcome == "fail"]
    assert shown_trials(page) == sorted((one.slot.scenario_id, "reader, full media", "fail") for one in failed)

    page.fill("[name=q]", "NO idea")
    unsure = sorted(one.slot.scenario_id for one in failed if one.exchanges[1].reply == "No idea.")
    assert [name for name, *_ in shown_trials(page)] == unsure != []
    page.reload()
    assert [name for name, *_ in shown_trials(page)] == unsure

    page.click("#clear")
    page.select_option("[name=condition]", "terse")
    assert Counter(one[1:] for one in shown_trials(page)) == {("seer, text proxy, terse", "unscored"): 22}


def test_a_figure_leads_to_the_trials_behind_it(visit, report, runs):
    page, run = visit(report), runs["reader-media"]
    for cause in ("not_recognised", "wrong_scene", "other"):
        behind = sorted(one.slot.scenario_id for one in run.trials if cause_of(one, run) == cause)
        link = page.locator(f'[data-run="reader-media"] [data-part="{cause}"]')
        assert link.inner_text() == f"{CAUSES[cause]} {len(behind)}"
        link.click()
        page.get_by_text(f"cause: {CAUSES[cause]}.").wait_for()
        assert [name for name, *_ in shown_trials(page)] == behind

    page.get_by_text("1 verdict overridden").click()
    page.get_by_text("note: overridden").wait_for()
    assert shown_trials(page) == [("home.brush.current", "reader, text proxy", "fail")]
    assert "overridden" in page.inner_text("#cards .trial")


def test_no_link_of_a_figure_leads_nowhere(visit, report):
    page = visit(report)
    page.eval_on_selector("#cards", "cards => cards.hidden = true")  # It takes time to lay them out.
    addresses = page.eval_on_selector_all("a[href*='=']:not(#scenarios a)", "all => all.map(one => one.hash)")
    counts = page.evaluate(
        "all => all.map(hash => (history.replaceState(null, '', hash), followAddress(), found.length))",
        addresses := sorted(set(addresses)),
    )
    assert len(addresses) > 20
    assert [address for address, count in zip(addresses, counts, strict=True) if not count] == []


def test_a_scenario_has_a_link_and_all_of_it_works_by_keyboard(visit, report, runs):
    page = visit(report, "#" + urlencode({"scenario": "home.lamp.prior"}))
    assert {name for name, *_ in shown_trials(page)} == {"home.lamp.prior"}
    assert page.locator(".toggles button").count() == 7
    assert "A blur." in page.locator(".probe").first.inner_text()

    page.get_by_role("button", name="reader, text proxy: pass").press("Enter")
    assert ("home.lamp.prior", "reader, text proxy", "pass") in shown_trials(page)

    frame = page.locator(".frame").first
    frame.press("Enter")
    assert page.locator("dialog img").bounding_box()["width"] > 4 * frame.bounding_box()["width"]
    assert page.locator("dialog img").evaluate("image => image.naturalWidth") == 160
    page.keyboard.press("Escape")
    assert not page.is_visible("dialog")

    page.keyboard.press("/")
    page.keyboard.type("zebra")
    assert page.inner_text("#found").startswith("0 trials")


def test_without_javascript_the_findings_and_the_first_cards_show(visit, report):
    page = visit(report, java_script_enabled=False)
    assert page.inner_text("h1").startswith("Choose seer")
    assert "did not recognise 5 of 12 things" in page.inner_text("#causes")
    assert page.locator("article img").first.get_attribute("src").startswith("data:image/jpeg")
    assert not page.is_visible("#filters")


def test_print_is_light_and_has_every_column(visit, report):
    page = visit(report, viewport={"width": 703, "height": 1000}, color_scheme="dark")  # A4, less its margins.
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    boxes = [trial.bounding_box() for trial in page.locator("article").first.locator(".trial").all()]
    assert boxes[0]["y"] == boxes[1]["y"]
    boxes += [table.bounding_box() for table in page.locator("#choice, #sources table").all()]
    assert max(box["x"] + box["width"] for box in boxes) <= 703
    assert not page.is_visible("#filters")


def test_hostile_text_stays_text_everywhere(visit, tmp_path):
    name = HOSTILE.replace("/", "")
    walk = walk_of([name, "egg", "fork"], difficulty=HOSTILE)
    both = [
        walked(tmp_path / model, lambda one: HOSTILE, lambda thing: HOSTILE, walk=walk, name=f"{model}{HOSTILE}")
        for model in ("a", name)
    ]
    report = write_report(both, tmp_path / "report.html")
    # Without its policy, the page must be safe by its escaping alone.
    report.write_text(re.sub("<meta http-equiv.*>", "", report.read_text()))
    page = visit(report, "#" + urlencode({"q": HOSTILE, "difficulty": HOSTILE}))
    assert page.inner_text("#found").startswith("8 trials in 4 scenarios")
    for place in ("h1", "#found", "#choice", ".toggles", ".probe", "[name=difficulty]"):
        assert HOSTILE in page.locator(place).first.text_content()
    assert page.locator("img[onerror]").count() == 0
    assert page.title() != "hit"


def test_a_page_without_media_can_still_be_searched(visit, runs, cli, tmp_path):
    copy = shutil.copytree(runs["seer-media"].folder, tmp_path / "run")
    assert cli("report", copy, "--no-media").status == 0
    assert ";base64," not in (copy / "report.html").read_text()
    page = visit(copy / "report.html", "#q=home.lamp")
    assert len(shown_trials(page)) == 2
    assert page.locator("#cards img, #cards audio, #cards .caution").count() == 0


def test_each_gap_opens_the_trials_that_differ_in_it(visit, tmp_path):
    def differing(first, later):
        return sorted(
            a.slot.scenario_id for a, b in zip(first.trials, later.trials, strict=True) if a.outcome != b.outcome
        )

    def opened(link):
        page.evaluate(
            "hash => (history.replaceState(null, '', hash), followAddress())", page.get_attribute(link, "href")
        )
        shown = shown_trials(page)
        return sorted({name for name, *_ in shown}), {title for _, title, _ in shown}

    long_name = "hf:HuggingFaceTB/SmolVLM2_Video_Instruct_quantised"
    skills = {"a": 1, "b": 0.8, "c": 0.6, long_name: 0.3}
    runs = [walked(tmp_path / f"run{skill}", skilled(skill, name), name=name) for name, skill in skills.items()]
    text = walked(tmp_path / "text", skilled(0.9), mode=TEXT_PROXY, name="c")
    page = visit(
        write_report([*runs, text], tmp_path / "models.html", media=False), viewport={"width": 950, "height": 800}
    )
    for name, run in list(zip(skills, runs, strict=True))[1:]:
        link = f'#choice [data-model="{name}"] [data-label="Against the best"] a'
        assert opened(link) == (differing(runs[0], run), {"a, full media", f"{name}, full media"})
    assert opened('#choice [data-model="c"] [data-label="Its own gap"] a')[0] == differing(text, runs[2])
    assert page.locator(f'#choice [data-model="{long_name}"] th').evaluate(WORDS_BROKEN) == []

    worse = replace(runs[3], manifest=runs[0].manifest.model_copy(update={"degradation": Degradation(side=160)}))
    mild = replace(runs[1], manifest=runs[0].manifest.model_copy(update={"degradation": Degradation(side=320)}))
    page = visit(write_report([runs[0], worse, mild], tmp_path / "sweep.html", media=False))
    for name, run in (("side=160", worse), ("side=320", mild)):
        assert opened(f'[data-setting="{name}"] [data-label="Against clean"] a')[0] == differing(runs[0], run)


def test_words_in_quotes_are_found_together(visit, report):
    page, counts = visit(report), []
    for query in ("no idea", '"no idea"', "“No  idea”", "'no idea'", '"no idea', '"idea no"'):
        page.fill("[name=q]", query)
        counts.append(int(page.inner_text("#found").split()[0]))
    assert counts[0] >= counts[1] == counts[2] == counts[3] == counts[4] > counts[5] == 0
