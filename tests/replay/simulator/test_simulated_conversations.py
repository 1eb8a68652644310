import numpy as np
import pytest

import wearbench
from tests.replay.simulator.test_dubbing import LINES, view_in, write_video
from tests.support.conversations import write
from tests.support.helpers import FakeWhisper, frame, spoken
from wearbench.device.images import decode_jpeg
from wearbench.pipeline.running import loading
from wearbench.replay.recording.reader import Recording
from wearbench.replay.simulator.speech import Talker

QUICK = ["--device", "mono", "--reverb", 0]
SAY = LINES["current"]


@pytest.fixture(autouse=True)
def one_voice(monkeypatch):
    """Everyone speaks from the starter set's files, so that Piper is not needed."""
    monkeypatch.setattr(Talker, "say", lambda self, text, language="en": spoken(text, pause_s=0))


def step(name, **fields):
    return {"id": name, "say": SAY, **fields}


def only_part(folder):
    ((part,),) = (take.parts for take in Recording(folder).takes().values())
    return part


def test_a_step_with_no_picture_keeps_the_last_and_every_speakers_line_has_its_time(tmp_path, cli):
    (tmp_path / "a.jpg").write_bytes(frame(0).jpeg)
    screen = {"screen": {"title": "Timer", "text": "Done"}}
    steps = [step("a", picture="a.jpg"), step("b", speaker="bystander"), step("c", picture=screen)]
    assert cli("simulate", write(tmp_path, *steps), "--out", tmp_path / "out", *QUICK).status == 0
    part = only_part(tmp_path / "out")
    clip = Recording(tmp_path / "out").play(part.clip)
    a, b, c = (decode_jpeg(next(clip.frames_from(start)).jpeg).mean((0, 1)) for start, _ in part.lines_ms.values())
    assert np.abs(a - b).max() < 3 < np.abs(b - c).max()

    result = cli("simulate", write(tmp_path, *steps[1:]), "--out", tmp_path / "other", *QUICK)
    assert "the step 'b' has no 'picture'" in result.err


def test_lines_are_dubbed_at_their_times_and_an_oracle_passes_them_all(tmp_path, cli, monkeypatch):
    video = write_video(tmp_path / "day.mp4", views=8)
    steps = [
        step("span", at=[0.3, 1.9], expect={"answer": "view 0"}),
        step("aside", at=[4.1, 5.8], speaker="bystander", expect={"answer": "view 2"}),
        step("instant", at=11.9, expect={"answer": "view 5"}),
        step("last", at="end", expect={"answer": "view 7"}),
    ]
    path, out = write(tmp_path, *steps), tmp_path / "out"
    assert cli("simulate", path, "--over", video, "--out", out, *QUICK).status == 0
    span, aside, instant, last = only_part(out).lines_ms.values()
    assert (span[0], aside[0], instant[1], last[1]) == pytest.approx((300, 4100, 11_900, 16_000), abs=110)

    def oracle(messages):
        return f"It is view {view_in(messages[-1].images[-1])}."

    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*[SAY] * 4))
    run = wearbench.run_replay(out, path, tmp_path / "run", model=oracle, vad="webrtc", capture_cache=False)
    assert [trial.outcome for trial in run.trials] == ["pass"] * 4

    assert (
        cli("simulate", write(tmp_path, *steps[:3], step("last", at=15)), "--over", video, "--out", out, *QUICK).status
        == 0
    )
    assert only_part(out).lines_ms["last.say"][1] == pytest.approx(15_000, abs=1)


@pytest.mark.parametrize(
    ("at", "message"),
    [
        ([0.7, 2], "the step 'b' at 0.7 s does not fit, as the step 'a'"),
        (9, "the step 'b' is past the end of"),
        (None, "the step 'b' has no 'at'"),
    ],
)
def test_a_line_that_cannot_be_dubbed_is_named(tmp_path, cli, at, message):
    path, video = write(tmp_path, step("a", at=[0.3, 0.6]), step("b", at=at)), write_video(tmp_path / "a.mp4", views=1)
    result = cli("simulate", path, "--over", video, "--out", tmp_path / "out", *QUICK)
    assert (result.status, message in result.err) == (2, True)
