from dataclasses import replace

import pytest

from tests.support.helpers import ArraySource, FakeModel, FakeWhisper, frame, spoken
from wearbench.base.tuning import Tuning
from wearbench.capture.audio.framing import RATE
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.capture.video.frames import FrameBuffer
from wearbench.device.source import AudioBlock
from wearbench.pipeline.models.base import Message, TryAgainError
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.response.events import LocalWork
from wearbench.pipeline.runs.latency import STAGES, realtime_marks


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    def wait(self, seconds):
        self.now += seconds


def one_turn(mono, monkeypatch, **delays_s):
    """In virtual real time, with only the given stages taking any."""
    clock, source = (
        Clock(),
        ArraySource(spoken("Can I go in yet?", pause_s=2), frames=[frame(2200)], block_sizes=(160,)),
    )

    def slowed(function, stage):
        return lambda *arguments: (clock.wait(delays_s.get(stage, 0)), function(*arguments))[1]

    def events(stored=source.events):
        for event in stored():
            if isinstance(event, AudioBlock):
                clock.wait(len(event.samples) / RATE)
                event = AudioBlock(event.samples, clock())
            yield event

    def answer(_):
        if len(model.asked) == 1:
            raise TryAgainError("Busy.", after_s=delays_s.get("queue", 0))
        clock.wait(delays_s.get("first_token", 0))
        for piece in ("It is 3", ".", "5", ".", " Go", " in."):
            yield piece
            clock.wait(0.1)

    source.events, whisper, model = events, FakeWhisper(), FakeModel(answer)
    whisper.transcribe = slowed(whisper.transcribe, "transcribe")
    settings = CaptureSettings(endpoint_s=0.6 + delays_s.get("endpoint", 0))
    with monkeypatch.context() as patch:
        patch.setattr(FrameBuffer, "choose", slowed(FrameBuffer.choose, "frames"))
        turn = next(Capture(settings, whisper, clock, Tuning.off()).open(source, mono).turns())
    assistant = ModelClient(model, clock)
    assistant.retrier.interrupted.wait = clock.wait
    return turn, assistant.reply([Message("user", turn.text)])


@pytest.mark.parametrize("stage", STAGES)
def test_a_delay_turns_up_in_its_own_span_alone(mono, monkeypatch, stage):
    plain, delayed = (
        realtime_marks(turn, turn.frames, reply)
        for turn, reply in (one_turn(mono, monkeypatch), one_turn(mono, monkeypatch, **{stage: 0.32}))
    )
    grown = {name: delayed.spans_ms[name] - plain.spans_ms[name] for name in STAGES}
    assert grown == pytest.approx({name: 320 * (name == stage) for name in STAGES}, abs=1)
    assert sum(delayed.spans_ms.values()) == pytest.approx(delayed.first_token)
    assert delayed.retry_wait_ms == pytest.approx(320 * (stage == "queue"))


def test_what_stands_beside_the_spans(mono, monkeypatch):
    turn, reply = one_turn(mono, monkeypatch, first_token=1)
    marks = realtime_marks(turn, turn.frames, replace(reply, local_work=LocalWork(frames_s=0.7, ahead_s=2)))
    assert (marks.spans_ms["frames"], marks.spans_ms["first_token"], marks.ahead_ms) == pytest.approx((700, 300, 2000))
    assert (marks.first_sentence - marks.first_token, marks.last_token - marks.first_token) == pytest.approx((400, 500))
    assert marks.frame_age_ms == turn.end_ms - 2200
    assert 600 < marks.endpoint < 720
