"""Playing a take to a session: at its own pace, or unpaced, as fast as the session will take it."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

import numpy as np

from wearbench.base.daemon_executor import in_the_background
from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.device.pacing import PIECE_S
from wearbench.pipeline.models.base import ModelError, TryAgainError
from wearbench.pipeline.play.stream.feeding import Feeder
from wearbench.pipeline.play.stream.passages import Passage, passages_of
from wearbench.pipeline.play.stream.reference import moved
from wearbench.pipeline.play.stream.session_input import SessionInput, Stretch
from wearbench.pipeline.play.stream.spool import Spool, Spooled, SpooledFrame
from wearbench.pipeline.play.stream.transcript import SessionConversation
from wearbench.pipeline.runs.outcomes import missed_lines
from wearbench.pipeline.runs.records import Result
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.takes.take import Take

log = logging.getLogger(__name__)

MAX_LATE_S = 0.25
_LONG_WAIT_S = 30


class _Ready(NamedTuple):
    passage: Passage
    sound: Spooled
    frames: list[SpooledFrame]


def play_to_session(trial: SessionConversation, take: Take, capturer: TakeCapturer) -> Iterator[Result]:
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
        return feeders[-1].results(str(error)) if feeders else trial.results(SessionInput(), [], str(error))
    if feeders[-1].host.waited_s > max(feeders[-1].position_s / 2, _LONG_WAIT_S):
        slowed = "%s kept a thread, a task or a timer going, so most of its take was played at its own pace."
        log.warning(slowed, feeders[-1].host.name, extra=NOT_FOR_THE_RUN)
    return feeders[-1].results()


def fill_until(feeder: Feeder, is_done: Callable[[], bool]) -> None:
    """Give a session silence. Raises ModelError if it fails meanwhile."""
    feeder.settle()
    while not is_done():
        _pass_time(feeder, PIECE_S)
        feeder.push_silence(PIECE_S)
        feeder.settle()


def _open_and_play(feeder: Feeder, passages: Sequence[Passage], repair: Passage | None) -> None:
    host = feeder.host
    host.wait()
    ready = _prepare(feeder, [*passages, repair] if repair else passages)
    ready_repair = ready.pop() if repair else None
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


def _prepare(feeder: Feeder, passages: Sequence[Passage]) -> list[_Ready]:
    spool, per_s = Spool(), feeder.frames_per_s

    def sound_of(passage: Passage) -> Spooled:
        start, size = spool.add(b""), 0
        for samples in passage.sound(feeder.intake, feeder.trial.capture.settings):
            size += spool.add(samples.astype(np.float32).tobytes()).size
        return start._replace(size=size)

    with ThreadPoolExecutor(1) as beside:
        sounds = beside.map(sound_of, passages)
        frames = [list(map(feeder.keep, passage.frames(per_s))) if per_s else [] for passage in passages]
        return list(map(_Ready, passages, sounds, frames))


def _play(feeder: Feeder, ready: _Ready) -> None:
    passage, start_s, rate = ready.passage, feeder.position_s, feeder.intake.rate
    one_sample = feeder.silence(1)
    length_s = ready.sound.size / one_sample.nbytes / rate
    feeder.given.stretches.append(Stretch(start_s, passage.start_s, length_s))
    speech = moved(passage.speech, passage.start_s, passage.start_s + length_s, start_s - passage.start_s)
    feeder.given.set_speech([*feeder.given.speech, *speech])
    frames = deque(one.at(round(1000 * start_s) + one.time_ms) for one in ready.frames if one.time_ms < 1000 * length_s)
    # Until the first words there is time to catch up. After them, lateness would be charged to the assistant.
    first_words_s = min((one.start_s for one in feeder.given.speech if one.end_s > start_s), default=start_s)
    for first in range(0, ready.sound.size, size := round(PIECE_S * rate) * one_sample.nbytes):
        piece = np.frombuffer(ready.sound.part(first, first + size).read(), np.float32)
        piece = piece.reshape(-1, *one_sample.shape[1:])
        due_s = _pass_time(feeder, len(piece) / rate)
        while frames and frames[0].time_ms <= 1000 * due_s:
            feeder.push_frame(frames.popleft())
        feeder.push_sound(piece)
        if feeder.host.is_paced and due_s >= first_words_s and (late_s := feeder.host.log.now_s - due_s) > MAX_LATE_S:
            raise ModelError(
                f"Its sound was played {late_s:.1f} s late, which would add to the assistant's latency and could make "
                "an answer a cut-off. This machine is too busy, or a py: assistant holds Python's lock for that long."
            )


def _pass_time(feeder: Feeder, length_s: float) -> float:
    """Go on to the moment at which a device would have taken the last sample of the next sound, and return that."""
    host, due_s = feeder.host, feeder.position_s + length_s
    host.check()
    if host.is_paced:
        time.sleep(max(due_s - host.log.now_s, 0))
    else:
        host.media_s = due_s
    return due_s


def _needs_repair(feeder: Feeder) -> bool:
    judged = in_the_background(feeder.trials_so_far)
    if feeder.host.is_paced:
        fill_until(feeder, judged.done)
    return judged.result()[-1].outcome == "fail" and not missed_lines(judged.result()[-1])
