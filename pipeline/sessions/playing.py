"""Playing a take to a session at its own pace."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from wearbench.base.daemon_executor import DaemonExecutor
from wearbench.device.pacing import PIECE_S
from wearbench.device.source import Frame, Samples
from wearbench.pipeline.models.base import ModelError, TryAgainError
from wearbench.pipeline.runs.outcomes import missed_lines
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.sessions.feeding import Feeder
from wearbench.pipeline.sessions.passages import Passage, passages_of
from wearbench.pipeline.sessions.reference import moved
from wearbench.pipeline.sessions.transcript import Given, SessionTrial
from wearbench.replay.align.captured_take import TakeCapturer
from wearbench.replay.takes.take import Take


class _Ready(NamedTuple):
    passage: Passage
    sound: Samples
    frames: list[Frame]


def play_to_session(trial: SessionTrial, take: Take, capturer: TakeCapturer) -> Trial:
    """Play a take to a new session. Capture and the beamformer do their work first, so they slow nothing."""
    passages, repair = passages_of(take, trial, capturer)
    feeders: list[Feeder] = []

    def play() -> None:
        with closing(Feeder(trial, len(take.clip.profile.microphones))) as feeder:
            feeders.append(feeder)
            _TakePlayer(feeder).play(passages, repair)
        feeder.host.check()

    try:
        trial.context.assistant.retrier.call(play)
    except ModelError as error:
        return feeders[-1].trial_so_far(str(error)) if feeders else trial.of(Given(), [], str(error))
    return feeders[-1].trial_so_far()


class _TakePlayer:
    def __init__(self, feeder: Feeder) -> None:
        self._feeder = feeder

    def play(self, passages: list[Passage], repair: Passage | None) -> None:
        feeder, host = self._feeder, self._feeder.host
        host.wait()
        ready, ready_repair = list(map(self._prepare, passages)), repair and self._prepare(repair)
        host.open()
        host.wait()
        host.log.zero_at = time.monotonic()
        try:
            for one in ready:
                self._play(one)
                if one.passage.waits or one is ready[-1]:
                    self._fill_until(feeder.is_reply_over)
            if ready_repair and self._needs_repair():
                self._play(ready_repair)
                self._fill_until(feeder.is_reply_over)
        except TryAgainError as error:  # Only a session that never opened is tried again at once.
            raise ModelError(str(error)) from error

    def _prepare(self, passage: Passage) -> _Ready:
        intake = self._feeder.intake
        sound = passage.sound(intake, self._feeder.trial.capture.settings)
        per_s = self._feeder.frames_per_s
        return _Ready(passage, sound, passage.frames(len(sound) / intake.rate, per_s) if per_s else [])

    def _play(self, ready: _Ready) -> None:
        feeder, passage, start_s = self._feeder, ready.passage, self._feeder.position_s
        stop_s = passage.start_s + len(ready.sound) / feeder.intake.rate
        feeder.given.speech += moved(passage.speech, passage.start_s, stop_s, start_s - passage.start_s)
        frames = deque(Frame(round(1000 * start_s) + one.time_ms, one.jpeg) for one in ready.frames)
        for first in range(0, len(ready.sound), size := round(PIECE_S * feeder.intake.rate)):
            piece = ready.sound[first : first + size]
            due_s = self._sleep_through(len(piece) / feeder.intake.rate)
            while frames and frames[0].time_ms <= 1000 * due_s:
                feeder.push_frame(frames.popleft())
            feeder.push_sound(piece)

    def _fill_until(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            self._sleep_through(PIECE_S)
            self._feeder.push_silence(PIECE_S)

    def _sleep_through(self, length_s: float) -> float:
        """Wait until a device would have taken the last sample of the next sound, and return that time."""
        self._feeder.host.check()
        due_s = self._feeder.position_s + length_s
        time.sleep(max(due_s - self._feeder.host.log.now_s, 0))
        return due_s

    def _needs_repair(self) -> bool:
        judging = DaemonExecutor("grading")
        try:
            judged = judging.submit(self._feeder.trial_so_far)
            self._fill_until(judged.done)
        finally:
            judging.shutdown(wait=False)
        return judged.result().outcome == "fail" and not missed_lines(judged.result())
