"""Playing a take to a session at its own pace."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from wearbench.base.daemon_executor import in_the_background
from wearbench.device.pacing import PIECE_S
from wearbench.device.source import Frame, Samples
from wearbench.pipeline.models.base import ModelError, TryAgainError
from wearbench.pipeline.play.stream.feeding import Feeder
from wearbench.pipeline.play.stream.passages import Passage, passages_of
from wearbench.pipeline.play.stream.reference import moved
from wearbench.pipeline.play.stream.transcript import SessionConversation, SessionInput
from wearbench.pipeline.runs.outcomes import missed_lines
from wearbench.pipeline.runs.records import Trial
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.takes.take import Take

MAX_LATE_S = 0.25


class _Ready(NamedTuple):
    passage: Passage
    sound: Samples
    frames: list[Frame]


def play_to_session(trial: SessionConversation, take: Take, capturer: TakeCapturer) -> list[Trial]:
    """Play a take to a new session. Capture and the beamformer do their work first, so they slow nothing."""
    passages, repair = passages_of(take, trial, capturer)
    feeders: list[Feeder] = []

    def play() -> None:
        with closing(Feeder(trial, len(take.clip.profile.microphones))) as feeder:
            feeders.append(feeder)
            _open_and_play(feeder, passages, repair)

    try:
        trial.context.assistant.retrier.call(play)
        feeders[-1].host.check()
    except ModelError as error:
        return feeders[-1].trials_so_far(str(error)) if feeders else trial.trials(SessionInput(), [], str(error))
    return feeders[-1].trials_so_far()


def fill_until(feeder: Feeder, is_done: Callable[[], bool]) -> None:
    """Give a session silence, at its own pace. Raises ModelError if it fails meanwhile."""
    while not is_done():
        _sleep_through(feeder, PIECE_S)
        feeder.push_silence(PIECE_S)


def _open_and_play(feeder: Feeder, passages: Sequence[Passage], repair: Passage | None) -> None:
    host = feeder.host
    host.wait()
    ready, ready_repair = [_prepare(feeder, one) for one in passages], repair and _prepare(feeder, repair)
    host.open()
    host.wait()
    host.log.zero_at = time.monotonic()
    try:
        for one in ready:
            _play(feeder, one)
            if one.passage.waits or one is ready[-1]:
                fill_until(feeder, feeder.is_reply_over)
        if ready_repair and _needs_repair(feeder):
            _play(feeder, ready_repair)
            fill_until(feeder, feeder.is_reply_over)
    except TryAgainError as error:  # Only a session that never opened is tried again at once.
        raise ModelError(str(error)) from error


def _prepare(feeder: Feeder, passage: Passage) -> _Ready:
    sound, per_s = passage.sound(feeder.intake, feeder.trial.capture.settings), feeder.frames_per_s
    return _Ready(passage, sound, passage.frames(len(sound) / feeder.intake.rate, per_s) if per_s else [])


def _play(feeder: Feeder, ready: _Ready) -> None:
    passage, start_s, rate = ready.passage, feeder.position_s, feeder.intake.rate
    stop_s = passage.start_s + len(ready.sound) / rate
    feeder.given.speech += moved(passage.speech, passage.start_s, stop_s, start_s - passage.start_s)
    frames = deque(replace(one, time_ms=round(1000 * start_s) + one.time_ms) for one in ready.frames)
    # Until the first words there is time to catch up. After them, lateness would be charged to the assistant.
    first_words_s = min((one.start_s for one in feeder.given.speech if one.end_s > start_s), default=start_s)
    for first in range(0, len(ready.sound), size := round(PIECE_S * rate)):
        piece = ready.sound[first : first + size]
        due_s = _sleep_through(feeder, len(piece) / rate)
        while frames and frames[0].time_ms <= 1000 * due_s:
            feeder.push_frame(frames.popleft())
        feeder.push_sound(piece)
        if due_s >= first_words_s and (late_s := feeder.host.log.now_s - due_s) > MAX_LATE_S:
            raise ModelError(
                f"Its sound was played {late_s:.1f} s late, which would add to the assistant's latency and could make "
                "an answer a cut-off. This machine is too busy, or a py: assistant holds Python's lock for that long."
            )


def _sleep_through(feeder: Feeder, length_s: float) -> float:
    """Wait until a device would have taken the last sample of the next sound, and return that time."""
    feeder.host.check()
    due_s = feeder.position_s + length_s
    time.sleep(max(due_s - feeder.host.log.now_s, 0))
    return due_s


def _needs_repair(feeder: Feeder) -> bool:
    judged = in_the_background(feeder.trials_so_far)
    fill_until(feeder, judged.done)
    return judged.result()[-1].outcome == "fail" and not missed_lines(judged.result()[-1])
