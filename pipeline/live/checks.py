"""Checking takes against their footage, and storing the corrections."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from wearbench.errors import InputError
from wearbench.pipeline.live.answers import LiveAnswers
from wearbench.pipeline.live.updates import Checkable, UpdateHandler
from wearbench.replay.guide.guide import TakeGrew
from wearbench.replay.recording.corrections import StopScript, apply_reviews, make_review, stops_held
from wearbench.replay.recording.journal import Review, TakePart
from wearbench.replay.recording.reader import RecordedTake
from wearbench.replay.recording.recorder import Recorder
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.forms.walk import Walk
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario

# An earlier sitting's frame comes from this long before its line ended.
FRAME_LEAD_MS = 500

_Frames = Mapping[Cue, Sequence[Callable[[], bytes]]]


class Checks:
    """The latest take of each scenario or stop, from this sitting or an earlier one. Any thread may correct them."""

    def __init__(self, recorder: Recorder, answers: LiveAnswers | None, show: UpdateHandler) -> None:
        self._recorder, self._answers, self._show = recorder, answers, show
        self._reviews, self._clips = recorder.earlier.reviews, RecordedClips(recorder.earlier)
        self._latest: dict[str, Checkable] = {}
        self._lock, self._offers, self._is_closed = threading.Lock(), count(), False
        self.corrections = 0

    def __len__(self) -> int:
        return len(self._latest)

    def offer_earlier(self, scripts: Sequence[Scenario]) -> None:
        by_id = {script.id: script for script in scripts}
        for name, take in self._recorder.earlier.takes().items():
            for script, parts in _filmed(by_id[name], take):
                frames = {cue: [partial(self._frame_of, part)] for cue, part in parts.items()}
                is_checked = any(one.stop or one.take == take.start.take for one in self._reviews_of(script))
                self._offer(take.start.take, script, frames, (), is_checked)

    def offer(self, take: TakeGrew) -> None:
        captured, views = take.captured, take.scenario.views
        frames = {cue: [partial(bytes, frame.jpeg) for frame in captured.frames(cue)] for cue in views}
        self._offer(take.number, take.scenario, frames, take.warnings, is_checked=False)

    def as_reviewed(self, name: str) -> Scenario:
        return self._latest[name].script

    def review(self, name: str, scenes: Mapping[str, str], key: Mapping[str, Sequence[str]]) -> None:
        """Confirm the descriptions and the key, or correct some. Raises InputError if that cannot be stored."""
        with self._lock:
            if self._is_closed:
                raise InputError("The session is ending. Give the same command again to correct this.")
            check = self._latest[name]
            review = make_review(check.take, check.script, scenes, key)
            self._recorder.note(review)
            self._reviews.append(review)
            self._show(review)
            self._put(check, is_checked=True)
            if review.scenes or review.key:
                self.corrections += 1
                if self._answers:
                    self._answers.judge_again(review.scenario_id, review.stop)

    def close(self) -> None:
        """Refuse any more corrections, since the run could no longer follow them."""
        with self._lock:
            self._is_closed = True

    def _offer(self, take: int, script: Scenario, frames: _Frames, warnings: tuple[str, ...], is_checked: bool) -> None:
        with self._lock:
            check = Checkable(next(self._offers), take, script, frames, warnings, partial(self.review, script.id))
            self._put(check, is_checked)

    def _put(self, check: Checkable, is_checked: bool) -> None:
        reviews = self._reviews_of(check.script)
        check = replace(check, script=apply_reviews(check.script, reviews))
        if is_checked:
            check = replace(
                check, outcome="corrected" if any(one.scenes or one.key for one in reviews) else "confirmed"
            )
        self._latest[check.script.id] = check
        self._show(check)

    def _reviews_of(self, script: Scenario) -> list[Review]:
        subject = (script.walk, script.stop.id) if isinstance(script, StopScript) else (script.id, None)
        return [review for review in self._reviews if (review.scenario_id, review.stop) == subject]

    def _frame_of(self, part: TakePart) -> bytes:
        source = self._clips[part.clip].source
        if frame := next(iter(source.frames_from(max(part.stop_ms - FRAME_LEAD_MS, part.start_ms))), None):
            return frame.jpeg
        raise FileNotFoundError(f"take {part.take} has no frame there")


def _filmed(script: Scenario, take: RecordedTake) -> Iterator[tuple[Scenario, dict[Cue, TakePart]]]:
    """What there is to check in a take, each with the parts that show its scenes."""
    parts = {part.cue: part for part in take.parts if part.cue}
    if not isinstance(script, Walk):
        yield script, {cue: parts[cue] for cue in script.views if cue in parts}
        return
    for stop in stops_held(script, take).stops:
        lines = [parts[line.cue] for line in script.questions if line.stop == stop.id and line.cue in parts]
        checked = StopScript.of(script, stop.id)
        yield checked, dict(zip(checked.views, lines, strict=False))
