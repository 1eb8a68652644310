"""Walks in a live session: the order in which the model is asked, what is timed, and one whole real session."""

import shlex
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import replace

import cv2
import numpy as np
import pytest
import soundfile

from tests.replay.guide.test_walk_guide import WALK, cues
from tests.replay.test_recording import HEADER
from tests.support.helpers import FakeModel, fake_bench, fake_capture, frame, picture, spoken, turn
from tests.support.rigs import PATIENCE_S
from tests.support.stand_ins import STAND_INS
from wearbench import open_run
from wearbench.capture.turn import CaptureMarks, PartialTurn
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.pipeline.live.answers import ScriptAnswers
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.live.updates import Abandoned, Answered
from wearbench.pipeline.models.base import Capabilities, ModelError
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.guide import Guide, Stage
from wearbench.replay.guide.open_take import OpenTake
from wearbench.replay.guide.quality import ClippingLog
from wearbench.replay.recording.corrections import make_review
from wearbench.replay.recording.recorder import open_recorder
from wearbench.scenarios.loading import ScenarioSet, load_scenarios

STOP_IN = {frame(0, ord(stop.id)).jpeg: stop.id for stop in WALK.stops}
ROLE_OF = {line.say: line.role for line in WALK.questions}


def cue_of(message):
    return f"{STOP_IN[message.images[0]]}.{ROLE_OF[message.text]}"


class Seer(FakeModel):
    """Names the right thing, and notes what it holds in memory whenever it is asked."""

    def __init__(self, is_stateful=False):
        super().__init__(self.name_it)
        self.capabilities = Capabilities(is_stateful=is_stateful)
        self.memory, self.memories, self.expected = [], [], []

    def name_it(self, messages):
        self.memory.append(cue := cue_of(messages[-1]))
        self.memories.append(list(self.memory))
        about = cue_of(messages[1]) if cue.endswith("prior") else cue
        return f"It is thing {about[0]}, in reply {len(self.asked)}."

    def expect(self, messages, is_whole):
        self.expected.append(messages)

    def forget(self):
        self.memory = []

    @property
    def cues(self):
        return [cue_of(messages[-1]) for messages in self.asked]


class Wearer:
    def __init__(self, guide, answers, recorder):
        self.guide, self.answers, self.recorder, self._time_s = guide, answers, recorder, 0

    def do(self, *steps, began_s_ago=0):
        """Says each cue's line, or presses a key in brackets, once the model has caught up."""
        for step in steps:
            self._time_s += 2
            if step[0] == "[":
                self.guide.press(step.strip("[]"), 1000 * self._time_s)
            else:
                said = turn(self._time_s, WALK.line(step).say, frames=(frame(1000 * self._time_s, ord(step[0])),))
                marks = CaptureMarks(*[time.monotonic() + 1 - began_s_ago] * 4)
                self.guide.hear(replace(said, marks=marks))
            self.answers.wait()


@contextmanager
def sitting(folder, model, show=lambda _: None, take=None):
    bench, scenarios = fake_bench(model, timing="realtime"), ScenarioSet("set", folder, (*WALK.scenarios,), (WALK,))
    with (
        open_recorder(folder / "recording", HEADER) as recorder,
        bench.open_run(Mode(Speech.WHISPER, Scene.FRAMES), folder / "run") as (context, writer),
        closing(
            ScriptAnswers(context, LiveRun(writer, recorder.earlier, scenarios, "baseline", show), show)
        ) as answers,
    ):
        stage = Stage(recorder, 1, False, lambda start, stop: (), ClippingLog())
        walk = OpenTake(WALK)
        walk.number = take
        guide = Guide([walk], stage, answers.follow)
        yield Wearer(guide, answers, recorder)
        answers.finish(TakeCapturer(fake_capture()))


def trials(folder):
    return {trial.slot.scenario_id.removeprefix("w."): trial for trial in open_run(folder / "run").trials}


def timed(folder):
    return [(name, one.turn) for name, trial in trials(folder).items() for one in trial.exchanges if one.marks]


def test_a_say_is_answered_once_after_its_stops_questions_and_only_the_first_twin_is_timed(tmp_path):
    shown = []
    with sitting(tmp_path, model := Seer(), shown.append) as wearer:
        wearer.do(*cues("A", "b", "c", "d"))
    assert model.cues == ["a.say", *(f"{stop}.{role}" for stop in "bcd" for role in ("current", "prior", "say"))][:-1]
    assert sum(isinstance(update, Answered) for update in shown) == 9
    played = trials(tmp_path)
    assert [trial.outcome for trial in played.values()] == ["pass"] * 6
    assert all(played[f"{s}.current"].exchanges[0].reply == played[f"{s}.prior"].exchanges[0].reply for s in "bcd")
    assert timed(tmp_path) == [(f"{stop}.current", 2) for stop in "bcd"]


def test_a_question_that_began_before_the_model_was_ready_is_not_timed(tmp_path):
    with sitting(tmp_path, Seer()) as wearer:
        wearer.do(*cues("A", "b", "C"))
        wearer.do("c.current", began_s_ago=60)
    assert timed(tmp_path) == [("b.current", 2)]


def test_a_reply_is_abandoned_if_the_wearer_goes_on_and_the_whole_question_is_answered(tmp_path):
    first, rest = "What was I looking", "at before?"
    has_begun, went_on, finished = threading.Event(), threading.Event(), []

    def answer(messages):
        if messages[-1].text == first:
            yield "You were"
            has_begun.set()
            went_on.wait(PATIENCE_S)
            yield " looking"
        finished.append(messages[-1].text)
        yield "It is thing a."

    with sitting(tmp_path, FakeModel(answer), lambda one: isinstance(one, Abandoned) and went_on.set()) as wearer:
        wearer.do("a.say", "b.say", "b.current")
        in_view = (frame(8000, ord("b")),)
        wearer.guide.hear(turn(8, first, frames=in_view))
        assert has_begun.wait(PATIENCE_S)
        wearer.guide.hear(replace(turn(9.8, rest, frames=in_view), continues=True))
    assert first not in finished
    trial = trials(tmp_path)["b.prior"]
    assert (trial.outcome, trial.exchange(2).prompt, len(trial.exchange(2).heard)) == ("pass", f"{first} {rest}", 2)
    assert trials(tmp_path)["b.current"].exchange(2).prompt == "What am I looking at?"


def test_the_model_works_ahead_only_on_the_question_that_is_up_and_with_the_frame_that_it_will_get(tmp_path):
    noisy = replace(
        frame(5000), jpeg=cv2.imencode(".jpg", picture(ord("b")), [cv2.IMWRITE_JPEG_QUALITY, 60])[1].tobytes()
    )
    with sitting(tmp_path, model := Seer()) as wearer:
        for step in cues("A", "b"):
            wearer.do(step)
            wearer.answers.expect(PartialTurn((noisy,)), wearer.guide.card)
    (request,) = model.expected
    assert [message.images for message in request] == [message.images for message in model.asked[1]]


@pytest.mark.parametrize("slip", [[], ["b.prior"], ["[retake]", *cues("b")], ["[skip]"]], ids=str)
def test_a_stateful_model_never_remembers_another_conversation(tmp_path, slip):
    with sitting(tmp_path, model := Seer(is_stateful=True)) as wearer:
        wearer.do(*cues("A", "b"), *slip, *cues(*"cd"["[skip]" in slip :]))
    for request, memory in zip(model.asked, model.memories, strict=True):
        assert memory == [cue_of(message) for message in request if message.role == "user"]
    assert {trial.outcome for trial in trials(tmp_path).values()} == {"pass"}


def test_a_line_that_is_left_out_fails_only_its_own_scenarios(tmp_path):
    with sitting(tmp_path, Seer()) as wearer:
        wearer.do("a.say", "b.say", "b.prior", "c.current", "c.prior", *cues("d"))
    assert [name for name, trial in trials(tmp_path).items() if trial.outcome != "pass"] == [
        "b.current",
        "d.current",
        "d.prior",
    ]


def test_each_finished_stop_is_scored_on_disk_at_once_and_a_skip_links_its_neighbours(tmp_path):
    with sitting(tmp_path, Seer()) as wearer:
        wearer.do(*cues("A", "b"), "c.say", "c.current", "[skip]", *cues("d"))
        played = trials(tmp_path)
        assert {name: trial.outcome for name, trial in played.items()} == dict.fromkeys(
            ["b.current", "b.prior", "d.current", "d.prior"], "pass"
        )
        assert "thing b" in played["d.prior"].exchanges[1].reply


@pytest.mark.parametrize(
    ("steps", "outcomes"),
    [
        ([], ["unscored", "unscored"]),
        (["b.current"], ["pass", "unscored"]),
        (["b.current", "[skip]"], ["pass", "pass"]),
    ],
    ids=str,
)
def test_a_stops_first_try_is_scored_only_if_its_retake_is_cancelled(tmp_path, steps, outcomes):
    with sitting(tmp_path, Seer()) as wearer:
        wearer.do(*cues("A", "b"))
        first = trials(tmp_path)
        wearer.do("[retake]", "b.say", *steps)
    assert [trial.outcome for trial in trials(tmp_path).values()] == outcomes
    assert [trial in first.values() for trial in trials(tmp_path).values()] == ["[skip]" in steps] * 2


def test_a_corrected_key_is_judged_again_without_asking_the_model(tmp_path):
    with sitting(tmp_path, model := Seer()) as wearer:
        wearer.do(*cues("A", "b", "c"))
        asked = len(model.asked)
        wearer.recorder.note(make_review(9, WALK, "b", {}, {"current": ["tin"]}))
        wearer.answers.judge_again("w")
    assert [trial.outcome for trial in trials(tmp_path).values()] == ["fail", "pass", "pass", "fail"]
    assert len(model.asked) == asked


def test_what_a_model_missed_while_it_was_down_is_answered_at_the_end_and_not_timed(tmp_path):
    def down(_):
        raise ModelError("It is down.")

    model = Seer()
    with sitting(tmp_path, model) as wearer:
        model.answer = down
        wearer.do(*cues("A", "b", "C"))
        model.answer = model.name_it
        wearer.do("c.current", "c.prior")
    assert [trial.outcome for trial in trials(tmp_path).values()] == ["pass"] * 4
    assert timed(tmp_path) == []


def test_twins_keep_one_turn_1_reply_though_a_sitting_ended_between_them(tmp_path):
    with sitting(tmp_path, model := Seer()) as wearer:
        wearer.do("a.say", "b.say", "b.current")
    with sitting(tmp_path, model, take=1) as wearer:
        wearer.do(*cues("A", "b"))
    assert [trial.exchanges[0].reply for trial in trials(tmp_path).values()] == ["It is thing a, in reply 1."] * 2


@pytest.mark.real
def test_a_video_of_a_walk_is_followed_live_and_its_replay_and_text_run_pair_with_it(tmp_path, cli, ffmpeg):
    stops = load_scenarios("home").walks[0].stops[:4]
    first, lacking, *others = stops
    said = [[first.say], *([stop.say, stop.current, stop.prior] for stop in others)]
    sounds = [spoken(*lines, pause_s=0.8) for lines in said]
    soundfile.write(tmp_path / "speech.wav", np.concatenate(sounds), 16_000)
    for index, seed in enumerate(np.repeat(range(3), [round(len(sound) / 4000) for sound in sounds])):
        cv2.imwrite(str(tmp_path / f"{index:03}.png"), picture(seed))
    ffmpeg("-r", 4, "-i", tmp_path / "%03d.png", "-i", tmp_path / "speech.wav", "-c:v", "mjpeg", tmp_path / "walk.mkv")

    out, chosen = tmp_path / "my walk", ["--limit", 6, "--without", lacking.props[0], "--start"]
    live = cli("live", "home", *chosen, "--source", tmp_path / "walk.mkv", "--no-console", "--out", out, *STAND_INS)
    assert live.status == 0
    assert "Stop 3 of 3" in live.err
    text, compare, other = (shlex.split(line)[1:] for line in live.err.splitlines() if line.startswith("  wearbench "))
    assert other[:4] == ["replay", str(out / "recording"), "--scenarios", "home"]
    assert cli(*text).status == 0
    assert cli(*compare, "--json").json["gaps"][0]["pairs"] == 4

    assert cli("replay", out / "recording", "--scenarios", "home", "--out", out / "again", *STAND_INS).status == 0
    runs = [open_run(out / name) for name in ("run", "again")]
    as_live, again = ([(one.heard, one.frames) for trial in run.trials for one in trial.exchanges] for run in runs)
    assert as_live == again
    assert all(heard and frames for heard, frames in as_live)
    assert runs[0].scenarios == runs[1].scenarios
