"""The review page in a real browser, checked against what is then stored."""

import re
import signal
import urllib.error
import urllib.request
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.made_up import FRAME, stored, walk_of, walked
from tests.support.reviewing import MARKUP, WALK, run_on, write_set, write_walk
from wearbench import open_run, score
from wearbench.device.live.access import AccessPolicy
from wearbench.pipeline.config.mode import BLIND
from wearbench.pipeline.review.labelling import Labelling
from wearbench.pipeline.review.opening import open_for_review
from wearbench.pipeline.runs.storage.writer import write_run
from wearbench.pipeline.scores.reviewing import reviewer_agreement
from wearbench.web.review import ReviewPage
from wearbench.web.server import serve

pytestmark = pytest.mark.real

SCREENS = pytest.mark.parametrize(
    ("width", "height", "scheme"), [(1280, 800, "light"), (390, 720, "dark")], ids=["desktop", "phone"]
)


@pytest.fixture
def served():
    with ExitStack() as stack:

        def start_serving(*paths):
            runs, sets = open_for_review(list(map(str, paths)))
            routes = ReviewPage(Labelling(runs, 30, 0), sets, runs).routes
            return stack.enter_context(serve(routes, AccessPolicy("127.0.0.1", "a-test-token"), 0))

        yield start_serving


@pytest.fixture
def page(browser, width, height, scheme):
    opened, errors = browser(), []
    opened.set_viewport_size({"width": width, "height": height})
    opened.emulate_media(color_scheme=scheme)
    opened.on("pageerror", lambda error: errors.append(error))
    yield opened
    assert (errors, opened.title()) == ([], "wearbench review")


def settle(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, key):
    page.keyboard.press(key)
    settle(page)


@SCREENS
def test_verdicts_are_labelled_blind_and_the_page_matches_the_runs(page, served, tmp_path, width):
    scenarios = write_set(tmp_path / "set.yaml", 4, scene=f"A steel head. {MARKUP}")
    first = run_on(scenarios, tmp_path / "folder-one", {0: f"A mallet. {MARKUP}"}, name="acme-one")
    second = run_on(scenarios, tmp_path / "folder-two", name="acme-two", mode=BLIND)
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(served(first.folder, second.folder))
    settle(page)
    expect(page.locator("#turns")).to_contain_text(MARKUP)
    page.set_viewport_size({"width": width, "height": 480})  # A small phone, less its browser's bars.
    expect(page.locator("#choices button").last).to_be_in_viewport(ratio=1)

    with write_run(first.folder, first.manifest):
        press(page, "7")
    expect(page.locator("#notice")).to_contain_text("being written")
    expect(page.locator("#notice")).to_be_in_viewport()
    expect(page.locator("#position")).to_have_text("Reply 1 of 5 · 0 labelled")

    press(page, "6")  # A slip, which is put right below.
    press(page, "ArrowLeft")
    expect(page.locator("#choices [aria-pressed=true]")).to_contain_text("cannot tell")
    replies = []
    for _ in range(5):
        replies.append(page.locator("#reply").text_content())
        key = "1" if "apple" in replies[-1] else "2"
        if width < 600:
            page.locator("#choices button", has_text=key).click()
            settle(page)
        else:
            press(page, key)
    assert f"A mallet. {MARKUP}" in replies
    expect(page.locator("#agreement li")).to_have_text(["3 of 4, or 75.0% (30.1 to 95.4)", re.compile("^4 of 4")])

    stored = [open_run(run.folder) for run in (first, second)]
    found = [(reviewer_agreement(run).agreed, score(run).overrides, score(run).primary.value) for run in stored]
    assert found == [(3, 1, 100), (4, 0, 100)]
    press(page, "d")
    expect(page.locator("textarea[name=turn_2]")).to_have_value(f"A steel head. {MARKUP}")
    expect(page.locator("#effects")).to_contain_text("No stored score changes")
    assert not re.search("acme|folder-|by the key", "".join(one.url + one.text() for one in responses))

    page.reload()
    expect(page.locator("#end-title")).to_have_text("Every reply has a label")


@SCREENS
def test_the_file_is_named_in_full_a_stale_frame_is_marked_and_typing_after_a_save_presses_no_key(
    page, served, tmp_path
):
    walk = walk_of(["apple", "brush"])
    (path := tmp_path / "walk.json").write_text(f"[{walk.model_dump_json(exclude_none=True)}]")
    stale = {"frames": (FRAME.model_copy(update={"stale_s": 4}),)}
    page.goto(served(stored(walked(tmp_path / "run", walk=walk, changes={("apple", "say"): stale})).folder, path))
    settle(page)
    press(page, "d")
    expect(page.locator("#file")).to_have_text(str(path))
    expect(page.locator(".doubt")).to_contain_text("stale")
    press(page, "e")
    page.keyboard.type("Red. ")
    press(page, "Control+Enter")
    expect(page.locator("#saved")).to_have_text("Saved, for later runs only.")
    page.keyboard.type("very ")
    expect(page.locator("textarea[name=scene]")).to_have_value("Red. very A plain shape.")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.screenshot(path=tmp_path / "sheet.png", full_page=True)


@SCREENS
def test_a_drafted_walk_is_corrected_before_any_run(page, served, tmp_path):
    path = write_walk(tmp_path)
    page.goto(served(path))
    settle(page)
    page.locator(".frames button").click()
    assert page.locator("#enlarged img").evaluate("image => image.naturalWidth") == 160
    press(page, "Escape")

    press(page, "e")
    page.keyboard.type("An apple. ")
    press(page, "Escape")
    press(page, "ArrowRight")
    expect(page.locator("#notice")).to_contain_text("not saved")
    press(page, "Control+Enter")
    expect(page.locator("#saved")).to_have_text("Saved, for later runs only.")
    expect(page.locator("#findings")).to_contain_text("Its scene says")
    expect(page.locator("#commands")).to_contain_text(f"wearbench run {path} --model MODEL --out")
    saved = WALK.replace("A round", "An apple. A round")
    assert path.read_text(encoding="utf-8") == saved

    page.locator("textarea[name=key]").fill("apple\npippin")
    path.write_text(theirs := saved.replace("[apple]", "[pear]"), encoding="utf-8")
    page.locator("#save").click()
    expect(page.locator("label .warning").last).to_have_text("The file now says: pear")
    assert path.read_text(encoding="utf-8") == theirs
    settle(page)
    page.locator("#save").click()
    expect(page.locator("#saved")).to_have_text("Saved, for later runs only.")
    assert path.read_text(encoding="utf-8") == saved.replace("[apple]", "[apple, pippin]")
    press(page, "ArrowRight")
    expect(page.locator("textarea[name=key]")).to_have_value("comb\nbrush")


def test_the_command_guards_its_page_and_ends_with_the_agreement(start, tmp_path):
    run = run_on(write_set(tmp_path / "set.yaml", 2), tmp_path / "run")
    review = start("wearbench", "review", run.folder)
    review.wait_for("Ctrl-C")
    address, query = re.search(r"(http://127.0.0.1\S+)/(\?\S+)", review.err).groups()

    def post(path, body="{}", query=query, **headers):
        request = urllib.request.Request(address + path + query, body.encode(), headers)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    case = re.search(r'"id":"(\w+)"', post("/queue")[1])[1]
    label = f'{{"id": "{case}", "key": "7", "was": null}}'
    for wrong in ({"query": ""}, {"Origin": "http://other.test"}, {"Host": "other.test"}):
        assert post("/label", label, **wrong)[0] == 403
    assert post("/label", "[")[0] == 400
    assert not open_run(run.folder).reviewed
    assert (post("/label", label)[0], post("/agreement")[1]) == (200, "[]")

    review.popen.send_signal(signal.SIGINT)
    assert review.finish() == 0
    assert "Labelled: 1 of 2." in review.out
    assert "agrees with you on 0 of 1 sampled" in review.out
