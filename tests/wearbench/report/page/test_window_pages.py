"""Windows and remarks in reports, comparisons, exports and the review page."""

import csv
import io
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.pipeline.play.test_unasked import BOILING, STEPS, counts, polled
from tests.support.conversations import asks, run_text, write
from tests.support.reviewing import MARKUP
from wearbench import InputError, open_run, write_report
from wearbench.device.live.access import AccessPolicy
from wearbench.pipeline.config.mode import Speech, Words
from wearbench.pipeline.review.labelling import Labelling
from wearbench.pipeline.review.opening import open_for_review, steps_to_label
from wearbench.pipeline.runs.records import Remark, SessionReply, TurnRecord
from wearbench.report.disclosure import Disclosure
from wearbench.report.exports.trials import runs_json, trials_csv
from wearbench.testing import each_step
from wearbench.web.review import ReviewPage
from wearbench.web.server import serve


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    folder, steps = tmp_path_factory.mktemp("builds"), [*STEPS[:2], STEPS[2] | {"evidence": 1}]
    remarks = {"good": {10: BOILING}, "early": {4: MARKUP, 8: BOILING, 20: "Hi.", 21: "Hi."}}
    made = [run_text(folder, steps, polled(said), name, poll=1, label=name) for name, said in remarks.items()]
    return [*made, run_text(folder, steps, polled({}), "mute", label="mute")]


def page_of(runs, folder, **options):
    return write_report(runs, folder / "report.html", **options).read_text()


def test_a_report_shows_windows_remarks_floors_and_memory(builds, tmp_path):
    page = page_of(builds, tmp_path)
    assert re.findall(r'class="window as-(\w+)" style', page) == ["pass", "fail"]
    assert re.findall(r'<button class="remark is-([\w-]+)', page) == ["hit", *["false-alarm"] * 4]
    said = ["Floor: always speaks", "mute could not speak unasked", "At 8.0 s it said", "0:20 to 0:21, 2 times"]
    assert [words for words in [*said, "age of the evidence", "nothing was asked"] if words not in page] == []
    assert MARKUP not in page


def test_thousands_of_remarks_make_a_small_timeline(builds, tmp_path):
    (watched,) = builds[0].watched
    remarks = tuple(Remark(time_s=20 + 0.7 * number, text=f"Remark {number}.") for number in range(5000))
    last = watched.watches[-1].model_copy(update={"end_s": 3600, "remarks": remarks})
    page = page_of([replace(builds[0], watched=(replace(watched, watches=(*watched.watches[:-1], last)),))], tmp_path)
    ticks = re.findall(r'is-false-alarm several"[^>]* title="(\d+) false alarms', page)
    assert (sum(map(int, ticks)), len(ticks) <= 100, len(page) < 200_000) == (5000, True, True)


def test_a_sessions_remark_in_a_window_is_shown(builds, tmp_path):
    spoken = (SessionReply(start_s=10, end_s=11, role="in_window", text=BOILING),)
    run = replace(builds[0], trials=tuple(one.model_copy(update={"spoken": spoken}) for one in builds[0].trials))
    assert "Remark in a window" in page_of([run], tmp_path)


def test_remarks_that_may_retell_unscripted_speech_stay_in_the_run(builds, tmp_path):
    def overhearing(index, start_s):
        run, turn = builds[1], TurnRecord(start_s=start_s, end_s=start_s + 1, speaker="wearer", text="my pin is 4 7 1")
        trials = list(run.trials)
        heard = trials[index].exchanges[0].model_copy(update={"heard": (turn,)})
        trials[index] = trials[index].model_copy(update={"exchanges": (heard,)})
        run = replace(run, manifest=run.manifest.model_copy(update={"speech": Speech.WHISPER}), trials=tuple(trials))
        assert "Hi." in page_of([run], tmp_path, media=False, words="sent")
        exports = (write([run], Disclosure([run], Words.SCRIPTED)) for write in (runs_json, trials_csv))
        return {(BOILING in text, "Hi." in text) for text in (page_of([run], tmp_path, media=False), *exports)}

    assert overhearing(0, 1) == {(False, False)}
    assert overhearing(2, 15) == {(True, False)}


def test_a_comparison_words_windows_and_lists_false_alarms(builds, cli, tmp_path):
    junit, markdown = tmp_path / "steps.xml", tmp_path / "comment.md"
    result = cli(
        "compare", *(run.folder for run in builds), "--junit", junit, "--markdown", markdown, "--max-broken", 0
    )
    for text in (
        result.out,
        markdown.read_text().replace("`", ""),
        "".join(ElementTree.parse(junit).getroot().itertext()),
    ):
        said = ["nothing was asked", f"[at 8.0 s] {BOILING}", "good: 0 false alarms", "early: 4 false alarms"]
        assert [words for words in [*said, "mute could not speak unasked"] if words not in text] == []
    assert ("scored only under --poll" in " ".join(result.err.split()), "prompts." in result.err) == (True, False)
    window = each_step(builds[1], builds[0]).args[1][1].values[0]
    with pytest.raises(pytest.fail.Exception, match=r"nothing was asked(?s:.*)0\.5 s before the window opens"):
        window.check()


def test_exports_hold_every_remark_once(builds):
    (early,) = json.loads(runs_json(builds[1:2]))["runs"]
    assert [(one["time_s"], one["counts_as"]) for one in early["remarks"]] == [
        (s, "false alarm") for s in (4, 8, 20, 21)
    ]
    rows = list(csv.DictReader(io.StringIO(trials_csv(builds[:2]))))
    assert [[one["time_s"] for one in json.loads(row["remarks"])] for row in rows] == [
        [],
        [10],
        [],
        [4, 8],
        [],
        [20, 21],
    ]
    assert (rows[1]["until_s"], rows[1]["remark_s"], rows[1]["speaker"]) == ("12.0", "10.0", "")


def test_a_window_cannot_be_marked_past_the_end_of_its_video(data, tmp_path):
    path = write(tmp_path, STEPS[0], media=str(data / "glasses-tour" / "tour.mp4"))
    steps = steps_to_label(*open_for_review([str(path)]))
    assert steps.moment("day.pot", 57, is_moving=False)[0].startswith(b"\xff\xd8")
    with pytest.raises(InputError, match=r"past the recording's end at 14\d"):
        steps.mark("day.pot", (140, 170), ["board"])


@pytest.mark.real
def test_in_a_browser_a_window_is_marked_from_a_remark_and_moved_and_deleted(tmp_path, browser):
    run = run_text(tmp_path, [STEPS[0], STEPS[2], asks("end", at=[30, 31])], polled({10: BOILING}), poll=1)
    runs, sets = open_for_review([str(run.folder)])
    steps, page, errors = steps_to_label(runs, sets), browser(), []
    page.on("pageerror", lambda error: errors.append(error))
    with serve(ReviewPage(Labelling(runs, 30, 0), sets, runs, steps).routes, AccessPolicy("127.0.0.1", "t"), 0) as url:
        page.goto(url)
        page.get_by_role("button", name="Mark a window").click()
        page.locator("#near button", has_text=BOILING).click()
        page.fill("#closes", "15.5")
        page.keyboard.press("Enter")
        expect(page.locator("#marking-fault")).to_contain_text("overlaps the step 'keys'")
        page.fill("#closes", "12")
        page.keyboard.press("Enter")
        expect(page.locator("#step-say")).to_contain_text("A window from 8 s to 12 s")
        expect(page.locator("#replies")).to_contain_text(f"passesAt 10.0 s: {BOILING}")
        steps.settled_runs()
        assert counts(open_run(run.folder)) == (1, 0, 0)

        page.keyboard.press("e")
        expect(page.locator("#opens")).to_have_value("8")
        page.locator("#scrub").fill("11")
        page.click("#opens-here")
        page.locator("#marking .primary").click()
        expect(page.locator("#replies")).to_contain_text("1.0 s before the window opens")
        page.keyboard.press("e")
        page.click("#delete-window")
        expect(page.locator("#step-say")).to_contain_text("What about keys?")
    assert (errors, "during" in (tmp_path / "day.json").read_text()) == ([], False)
