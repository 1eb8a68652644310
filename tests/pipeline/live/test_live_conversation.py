"""Conversations in a live session: one model context, whatever is skipped, retaken or left for later."""

import time
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

import wearbench
from tests.pipeline.live.test_live_own_turns import sit  # noqa: F401
from tests.replay.guide.test_walk_guide import Clip
from tests.replay.test_recording import HEADER
from tests.support.conversations import conversation, outcomes, write
from tests.support.helpers import FakeModel, fake_bench, fake_capture, scenario_set, turn
from tests.support.sessions import PET, after_silence
from wearbench.capture.turn import CaptureMarks
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.pipeline.judges.matching import OfflineMatch
from wearbench.pipeline.live.answers import ScriptAnswers
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.models.base import Capabilities, ModelError
from wearbench.pipeline.running import loading
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.guide import Guide, Stage
from wearbench.replay.guide.quality import ClippingLog
from wearbench.replay.guide.recording_plan import RecordingPlan
from wearbench.replay.recording.corrections import make_review
from wearbench.replay.recording.recorder import open_recorder
from wearbench.replay.takes.take import RecordedClips

LINES = {"doors": "What colour are these doors?", "sign": "Read that sign to me.", "keys": "Where did I leave my keys?"}
DAY = conversation(*({"id": name, "say": say, "expect": {"answer": name}} for name, say in LINES.items()))
STEP_OF = {say: name for name, say in LINES.items()}


class Session:
    """Sittings in one folder. A step of a sitting is a step's id, a key in brackets, or something to call."""

    def __init__(self, folder):
        self.folder, self.clips = folder, []
        self.model = FakeModel(lambda messages: f"The {STEP_OF[messages[-1].text]}.")

    @contextmanager
    def sitting(self, retakes=()):
        bench, capturer = fake_bench(self.model, OfflineMatch(), timing="realtime"), TakeCapturer(fake_capture())
        capturer.turns = lambda clip, _: self.clips[clip - 1]
        self.clips.append([])
        with (
            open_recorder(self.folder / "recording", HEADER) as self.recorder,
            bench.open_run(Mode(Speech.WHISPER, Scene.NONE), self.folder / "run") as (context, writer),
        ):
            run = LiveRun(writer, self.recorder.earlier, scenario_set(DAY), "baseline", lambda _: None)
            plan = RecordingPlan(self.recorder.earlier, retakes)
            stage = Stage(self.recorder, len(self.clips), False, lambda start, stop: (), ClippingLog())
            with closing(ScriptAnswers(context, run, lambda _: None)) as self.answers:
                self.guide = Guide(plan.open_takes(plan.still_to_record([DAY]), capturer), stage, self.answers.follow)
                self._time_s = 0
                yield
                self.answers.finish(capturer)

    def do(self, *steps):
        for step in steps:
            self._time_s += 2
            if step[0] == "[":
                self.guide.press(step.strip("[]"), 1000 * self._time_s)
            else:
                said = replace(turn(self._time_s, LINES[step]), marks=CaptureMarks(*[time.monotonic()] * 4))
                self.clips[-1].append(said)
                self.guide.hear(said)
            self.answers.wait()

    @property
    def run(self):
        return wearbench.open_run(self.folder / "run")

    @property
    def outcomes(self):
        return list(outcomes(self.run).values())

    @property
    def requests(self):
        return [" ".join(STEP_OF[one.text] for one in asked if one.role == "user") for asked in self.model.asked]

    @property
    def timed(self):
        return [any(exchange.marks for exchange in trial.exchanges) for trial in self.run.trials]


@pytest.fixture
def session(tmp_path, monkeypatch):
    monkeypatch.setattr(RecordedClips, "__getitem__", lambda _, number: Clip(number))
    return Session(tmp_path)


def test_each_step_is_scored_as_it_comes_under_one_plan_and_a_later_sitting_goes_on(session):
    with session.sitting():
        session.do("doors")
        assert session.outcomes == ["pass", "unscored", "unscored"]
    with session.sitting():
        session.do("sign", "keys")
    assert session.requests == ["doors", "doors sign", "doors sign keys"]
    assert (session.outcomes, session.timed) == (["pass"] * 3, [True] * 3)
    assert len((session.folder / "run" / "plans.jsonl").read_text().splitlines()) == 2  # The first is empty.


@pytest.mark.parametrize(("slip", "outcome"), [([], "fail"), (["[skip]"], "unscored")], ids=["missed", "skipped"])
def test_a_step_that_is_passed_over_costs_only_itself(session, slip, outcome):
    with session.sitting():
        session.do("doors", *slip, "keys")
    assert (session.outcomes, session.requests) == (["pass", outcome, "pass"], ["doors", "doors keys"])


def test_a_retake_asks_one_step_again_and_its_first_try_leaves_the_context(session):
    with session.sitting():
        session.do("doors", "sign", "[retake]")
        session.answers.follow_journal()
        session.answers.wait()
        assert session.outcomes == ["pass", "unscored", "unscored"]
        session.do("sign", "keys")
    assert session.requests == ["doors", "doors sign", "doors sign", "doors sign keys"]
    assert (session.outcomes, session.timed) == (["pass"] * 3, [True] * 3)


def test_the_steps_after_one_that_is_added_later_wait_for_it_and_are_asked_again(session):
    with session.sitting():
        session.do("doors", "[skip]", "keys")
    with session.sitting(retakes=["sign"]):
        pass
    assert session.outcomes == ["pass", "unscored", "unscored"]
    with session.sitting():
        session.do("sign")
    assert session.requests[2:] == ["doors sign", "doors sign keys"]
    assert (session.outcomes, session.timed) == (["pass"] * 3, [True, True, False])


def test_a_step_that_waited_for_the_model_to_catch_up_has_no_latency(session):
    session.model.capabilities = Capabilities(is_stateful=True)
    with session.sitting():
        session.do("doors")
    with session.sitting():
        session.do("sign", "keys")
    assert session.requests == ["doors", "doors", "doors sign", "doors sign keys"]
    assert session.timed == [True, False, True]


def test_nor_has_one_before_which_a_correction_made_the_model_start_over(session):
    session.model.capabilities = Capabilities(is_stateful=True)
    with session.sitting():
        session.do("doors")
        session.recorder.note(make_review(9, DAY, "doors", {}, {"current": ["gate"]}))
        session.answers.judge_again("day")
        session.do("sign", "keys")
    assert session.timed == [True, False, True]


def test_a_step_that_met_an_outage_holds_up_no_other_and_is_asked_again_at_the_end(session):
    def down(_):
        raise ModelError("It is down.")

    with session.sitting():
        answer, session.model.answer = session.model.answer, down
        session.do("doors")
        session.model.answer = answer
        session.do("sign", "keys")
        assert session.outcomes == ["unscored", "pass", "pass"]
    assert (session.outcomes, session.timed) == (["pass"] * 3, [False, True, True])


def test_a_corrected_answer_is_judged_again_without_asking_the_model(session):
    with session.sitting():
        session.do("doors", "sign")
        session.recorder.note(make_review(9, DAY, "doors", {}, {"current": ["gate"]}))
        session.answers.judge_again("day")
        session.do("keys")
        assert (session.outcomes, len(session.requests)) == (["fail", "pass", "pass"], 3)


def test_a_step_with_no_words_for_a_card_is_refused_before_anything_is_recorded(cli, tmp_path):
    path = write(tmp_path, {"say": LINES["keys"]}, {"id": "pin", "at": [3, 4]}, unscripted=True)
    result = cli("live", path, "--source", "browser", "--out", tmp_path / "session")
    assert (result.status, "no words for the step 'pin'" in result.err) == (2, True)
    assert not (tmp_path / "session").exists()


def test_a_whole_assistant_has_one_session_and_its_replies_count_though_it_is_stopped_midway(sit, monkeypatch):  # noqa: F811
    monkeypatch.setattr(loading, "load_judge", lambda *_: OfflineMatch())
    lines = [line.say for line in PET.lines]
    steps = [{"id": f"s{number}", "say": say, "expect": {"answer": "cat"}} for number, say in enumerate(lines)]
    bot = after_silence(0.4, ["A cat.", "A rocket."])
    run = sit({"id": "day", "kind": "conversation", "steps": steps}, lines[:2], bot, pause_s=1.2)
    assert (outcomes(run), len(bot.sessions)) == ({"s0": "pass", "s1": "fail", "s2": "unscored"}, 1)
