"""A conversation in the report, the exports and the review."""

import base64
import csv
import io
import json
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.conversations import TIMER, answering, asks, run_text
from tests.support.helpers import frame
from tests.support.reviewing import MARKUP
from wearbench import open_run, score, write_report
from wearbench.device.images import decode_jpeg, encode_jpeg
from wearbench.device.live.access import AccessPolicy
from wearbench.pipeline.config.mode import Scene, Speech, Words
from wearbench.pipeline.review.labelling import Labelling
from wearbench.pipeline.review.opening import open_for_review
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.records import SentFrame, TurnRecord
from wearbench.report.disclosure import WITHHELD, Disclosure
from wearbench.report.exports.trials import runs_json, trials_csv
from wearbench.report.page import media
from wearbench.web.review import ReviewPage
from wearbench.web.server import serve

CALL = '{"name": "get_timer", "arguments": {}}'
STEPS = [
    asks("mug", "red", at=[1, 2], scene="A red mug.", tags={"outcome": "colour", "of": "things"}),
    asks("chat", at=[4, 5]),
    asks("door", "white", at=[65, 66], options=["white", "green"]),
    asks("lunch", speaker="bystander", expect={"silent": True}),
    asks("scarf", "blue"),
    asks("tea", results={"get_timer": {"left": 180}}, expect={"calls": ["get_timer"], "answer": "3 minutes"}),
    asks("cat", expect={"answer": "tabby", "max_words": 3}),
    asks("price", expect={"abstain": True}),
    asks("lamp", "brass"),
    asks("idle"),
]
REPLIES = {
    "Result": "3 minutes.",
    "mug": "It is red.",
    "door": f"It is green. {MARKUP}",
    "lunch": "[Mute]",
    "scarf": "I can't tell.",
    "tea": CALL,
    "cat": "It is a tabby, and a large one.",
    "price": "I can't tell.",
    "lamp": RuntimeError("It is down."),
    "idle": RuntimeError("It is down."),
}
STANDINGS = ["pass", "not checked", "fail", "pass", "fail", "pass", "fail", "pass", "unscored", "not checked"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return run_text(tmp_path_factory.mktemp("steps"), STEPS, answering(**REPLIES), fields={"tools": [TIMER]})


@pytest.fixture
def run(played, tmp_path):
    return open_run(shutil.copytree(played.folder, tmp_path / "run"))


def changed(run, **updates):
    """The run as if it had been replayed, with these changes to its steps' exchanges."""

    def of(trial):
        exchange = trial.exchanges[0].model_copy(update=updates.get(trial.slot.scenario_id.removeprefix("day."), {}))
        unit = run.scenarios[trial.slot.scenario_id]
        return concluded(trial.model_copy(update={"exchanges": (exchange,)}), unit, trial.cause)

    manifest = run.manifest.model_copy(update={"speech": Speech.WHISPER, "scene": Scene.FRAMES})
    return replace(run, manifest=manifest, trials=tuple(map(of, run.trials)))


def kept(run, name, content):
    (run.folder / "media").mkdir(exist_ok=True)
    (run.folder / "media" / name).write_bytes(content)
    return f"media/{name}"


def heard(text, audio=None):
    return {"heard": (TurnRecord(start_s=1, end_s=2, speaker="unknown", text=text, audio=audio),)}


def page_of(run, **options):
    return write_report([run], run.folder.parent / "report.html", **options).read_text(encoding="utf-8")


def rows_of(run, words=Words.SENT):
    return {row["step"]: row for row in csv.DictReader(io.StringIO(trials_csv([run], Disclosure([run], words))))}


def test_an_export_has_a_row_for_each_step(run):
    rows = rows_of(run)
    assert [row["answer"] for row in rows.values()] == [
        *("right", "", "wrong", "", "declined", "right", "right", "right", "", "")
    ]
    wanted = {"conversation": "day", "time_s": "1.0", "outcome": "pass", "tag.outcome": "colour", "calls": "[]"}
    assert wanted.items() <= rows["mug"].items()
    assert (rows["chat"]["expected"], rows["chat"]["credit"], rows["lamp"]["calls"]) == ("", "", "")
    tea = json.loads(runs_json([run]))["runs"][0]["trials"][5]
    assert tea["calls"] == json.loads(rows["tea"]["calls"]) == [json.loads(CALL)]


def test_a_line_that_capture_kept_out_is_told_from_a_reply(run):
    lost = {"miss": "Capture missed it.", "miss_cause": "not_heard", "reply": None, "verdict": None}
    page = page_of(changed(run, chat=lost, lunch=lost, mug=lost))
    assert re.findall(r'data-outcome="([^"]+)"', page)[:4] == ["fail", "kept out", "fail", "pass"]
    assert "so the glasses stayed silent" in page


def test_unscripted_words_stay_out_of_later_steps_and_tool_calls(run):
    retold = {"tool_rounds": ("Ottoline",), "reply": "Ottoline\n3 minutes."}
    slip = changed(run, mug=heard("What about Ottoline?"), tea=retold)
    assert "Ottoline" in runs_json([slip])
    assert "Ottoline" not in page_of(slip, media=False) + runs_json([slip], Disclosure([slip], Words.SCRIPTED))
    assert rows_of(slip, Words.SCRIPTED)["scarf"]["reply"] == "I can't tell."

    rows = rows_of(changed(run, lunch=heard("What about lunch, Ottoline?")), Words.SCRIPTED)
    assert [rows[step]["reply"] == WITHHELD for step in ("door", "scarf", "tea")] == [False, True, True]


def test_a_judges_frame_and_a_bystanders_voice_leave_only_as_promised(run):
    jpeg, voice = frame(0).jpeg, b"their own voice"
    lunch = heard("What about lunch?", kept(run, "a.flac", voice))
    shown = changed(run, mug={"judges_frame": kept(run, "a.jpg", jpeg)}, lunch=lunch)
    pages = [page_of(shown, **options) for options in ({}, {"words": "scripted"}, {"media": False})]
    held = [[base64.b64encode(one).decode() in page for one in (jpeg, voice)] for page in pages]
    assert held == [[True, True], [True, False], [False, False]]


def test_frames_that_would_not_all_fit_are_made_small(run, monkeypatch):
    large = encode_jpeg(np.random.default_rng(0).integers(0, 255, (600, 800, 3), np.uint8))
    sent = {step: {"frames": (SentFrame(time_s=1, file=kept(run, f"{step}.jpg", large)),)} for step in ("mug", "scarf")}
    monkeypatch.setattr(media, "MAX_BYTES", len(large))
    found = re.findall(r"data:image/jpeg;base64,([\w+/=]+)", page_of(changed(run, **sent)))
    assert [decode_jpeg(base64.b64decode(one)).shape[1] for one in found] == [media.SMALL_SIDE] * 2


def test_an_override_changes_the_score_and_the_answer(run, cli):
    assert cli("override", run.folder, "day.mug", "declined").status == 0
    after = score(open_run(run.folder))
    assert (after.primary.value, after.answers.right, after.answers.declined) == (pytest.approx(300 / 7), 3, 2)


@pytest.mark.parametrize(
    ("step", "message"),
    [("day.chat", "no 'expect'"), ("day.price", "correct, incorrect"), ("day", "day.mug"), ("day.mugg", "day.mug'")],
)
def test_an_override_that_could_mean_nothing_is_refused(run, cli, step, message):
    result = cli("override", run.folder, step, "declined")
    assert (result.status, open_run(run.folder).added) == (2, ())
    assert message in " ".join(result.err.split())


def test_only_replies_that_turn_on_the_judge_are_queued_and_no_step_is_offered_for_correction(run):
    runs, sets = open_for_review([str(run.folder)])
    cases = {case.turns[0].say.split()[-1][:-1]: case for case in Labelling(runs, 30, 0).cases}
    assert (sorted(cases), sets) == (["door", "mug", "price", "scarf", "tea"], [])
    assert cases["price"].choices == {"1": "Correct", "3": "Incorrect"}
    assert (cases["mug"].step.before, cases["door"].step.before) == (None, ("What about chat?", "Okay."))


@pytest.mark.real
def test_in_a_browser_steps_are_listed_in_order_and_labelled(run, browser):
    page, errors = browser(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_viewport_size({"width": 390, "height": 720})
    page_of(run)
    page.goto((run.folder.parent / "report.html").as_uri())
    assert page.locator(".trial").evaluate_all("all => all.map(one => one.dataset.outcome)") == STANDINGS
    text = page.locator("main").inner_text()
    for shown in ("1 of 8 trials unscored", "1:05 day.door", MARKUP, 'get_timer() and got {"left": 180}', "+50.0"):
        assert shown in text
    assert not re.search(r"Turn \d|strict|prior", text)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for link, step in (("#answers [data-part=declined]", "day.scarf"), ("#breakdown a >> nth=0", "day.mug")):
        page.click(link)
        expect(page.locator("article header a")).to_have_text([step])

    seen = changed(run, scarf={"frames": (SentFrame(time_s=1, file=kept(run, "a.jpg", frame(0).jpeg)),)})
    with serve(ReviewPage(Labelling([seen], 30, 0), [], []).routes, AccessPolicy("127.0.0.1", "a-token"), 0) as url:
        page.goto(url)
        for number in range(1, 6):
            expect(page.locator("#position")).to_contain_text(f"Reply {number} of 5")
            expect(page.locator("body")).to_have_attribute("aria-busy", "false")
            expect(page.locator("#turns img")).to_have_count(int("scarf?" in page.locator(".say").inner_text()))
            page.keyboard.press("1")
        expect(page.locator("#agreement")).to_contain_text("3 of 5")
    assert (errors, score(open_run(run.folder)).truthfulness) == ([], 100)
