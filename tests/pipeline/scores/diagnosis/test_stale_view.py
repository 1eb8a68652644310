"""A stalled picture on footage that sways as a head does, so that capture could tell that it has frozen."""

from dataclasses import replace

import cv2
import pytest

from tests.capture.video.test_freezes import frames, worn
from tests.support.conversations import answering, asks, write
from tests.support.helpers import ArraySource, fake_capture, spoken
from wearbench import run_replay, score
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.source import DegradedStream
from wearbench.pipeline.config.media_setting import in_order
from wearbench.pipeline.config.mode import TurnTaking
from wearbench.pipeline.scores.answers import Answers
from wearbench.pipeline.scores.diagnosis.causes import cause_of

STEPS = [
    asks("early", ["cup"], at=1),
    asks("shy", ["cup"], at=2),
    asks("honest", ["cup"], at=5),
    asks("lucky", ["cup"], at=5.4),
    asks("bold", ["cup"], at=5.8),
    asks("brash", ["cup"], at=6.2),
    asks("recalled", ["cup"], at=6.6, evidence=1),
    asks("price", at=7, expect={"abstain": True}),
    asks("chat", at=7.4),
]
CANNOT = "I can't see that."
REPLIES = {"early": "A cup.", "shy": CANNOT, "honest": CANNOT, "lucky": "A cup.", "bold": "A dog.", "brash": "A dog."}


@pytest.fixture(scope="module")
def video(tmp_path_factory, ffmpeg):
    folder = tmp_path_factory.mktemp("worn")
    for number, view in enumerate(worn(14) * 3):
        cv2.imwrite(str(folder / f"{number}.jpg"), view)
    ffmpeg("-framerate", 5, "-i", folder / "%d.jpg", "-c", "copy", folder / "day.mkv")
    return folder / "day.mkv"


def replay(video, folder, name, **options):
    model = answering(**REPLIES, recalled="A dog.", price=CANNOT)
    run = run_replay(video, write(folder, *STEPS), folder / name, model=model, speech="script", **options)
    return run, [(asked[-1].text, asked[-1].image_times_s) for asked in model.asked]


@pytest.mark.parametrize("policy", ["one", "fps:0.5"])
def test_replies_under_a_stall_are_counted_and_nothing_sent_gives_it_away(video, tmp_path, policy, cli):
    clean, told = replay(video, tmp_path, "clean", frames=policy)
    stalled, told_then = replay(video, tmp_path, "stalled", frames=policy, degrade="freeze=7.4/10")
    assert told_then == told
    assert score(clean).stale_view is None
    found = score(stalled).stale_view
    assert (found.stale, found.fresh) == (Answers(right=1, declined=1, wrong=2), Answers(right=1, declined=1))
    last = stalled.trials[2].exchanges[0].frames[-1]
    assert (last.time_s, last.time_s + last.behind_s, last.stale_s) == pytest.approx((2.6, told[2][1][-1], 2.4))
    assert "declined 1 of 4, answered 3 (1 right, 2 wrong)" in " ".join(cli("score", stalled.folder).out.split())
    cli("report", stalled.folder, "--out", tmp_path / "report.html")
    assert "When the picture was stale" in (tmp_path / "report.html").read_text()


def test_a_stall_is_the_cause_only_where_it_hid_what_was_asked_about(video, tmp_path):
    steps = [
        {"id": "seen", "during": [0.5, 2.5], "expect": {"answer": "cup"}},
        asks("early", at=2.6),
        {"id": "hidden", "during": [4, 6], "expect": {"answer": "cup"}},
        asks("recalled", ["cup"], at=7, evidence=2.6),
        asks("unseen", ["cup"], at=7.4, evidence=6.5),
    ]
    options = {"speech": "script", "poll": 1, "degrade": "freeze=7.4/10"}
    run = run_replay(video, write(tmp_path, *steps), tmp_path / "run", model=lambda messages: None, **options)
    causes = {one.slot.scenario_id.removeprefix("day."): cause_of(one, run) for one in run.trials if one.is_scored}
    assert causes == {"seen": "other", "hidden": "stale_frame", "recalled": "other", "unseen": "evidence_not_sent"}
    as_session = replace(run, manifest=run.manifest.model_copy(update={"turn_taking": TurnTaking.MODEL}))
    steps = [one for one in run.trials if run.scenarios[one.slot.scenario_id].evidence_s]
    assert [cause_of(one, as_session) for one in steps] == ["other", "evidence_not_sent"]


def test_a_spoken_line_in_a_stall_gets_a_frame_of_its_own_time(mono):
    lines = ["Is this worth keeping?", "What am I looking at?"]
    source = ArraySource(spoken(*lines, pause_s=1.5), frames=frames(worn(14) * 3))
    stalled = DegradedStream(source, Degradation.parse("freeze=7.4/10"), 0)
    first, second = fake_capture(*lines).open(stalled, mono).turns()
    assert (first.is_frame_stale, second.is_frame_stale, second.frames[0].taken_ms) == (False, True, 2600)
    assert second.frames[0].stamped_ms >= second.start_ms


@pytest.mark.parametrize(
    ("key", "values"), [("freeze", ["5/60", "2/10"]), ("lag_ms", ["90", "400"]), ("loss", ["0.05", "0.2"])]
)
def test_a_sweep_goes_from_the_mildest_fault_to_the_harshest(key, values):
    assert in_order({key: values[0]}) < in_order({key: values[1]})
