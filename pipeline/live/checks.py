"""Checking takes against their footage, and storing the corrections."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from wearbench.errors import InputError
from wearbench.pipeline.live.answering import LiveAnswers
from wearbench.pipeline.live.updates import Checkable, UpdateHandler
from wearbench.replay.guide.updates import SectionFilmed
from wearbench.replay.recording.corrections import apply_reviews, as_held, make_review
from wearbench.replay.recording.journal import Review, TakePart
from wearbench.replay.recording.reader import RecordedTake
from wearbench.replay.recording.recorder import Recorder
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.forms.lints.by_form import faults_of
from wearbench.scenarios.schema import Cue, section_of
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Section

# An earlier sitting's frame comes from this long before its line ended.
FRAME_LEAD_MS = 500

_Frames = Mapping[Cue, Sequence[Callable[[], bytes]]]


class Checks:
    """The latest try at each section, from this sitting or an earlier one. Any thread may correct them."""

    def __init__(self, recorder: Recorder, answers: LiveAnswers | None, show: UpdateHandler) -> None:
        self._recorder, self._answers, self._show = recorder, answers, show
        self.reviews, self._clips = recorder.earlier.reviews, RecordedClips(recorder.earlier)
        self._latest: dict[str, Checkable] = {}
        self._lock, self._offers, self._is_closed = threading.Lock(), count(), False
        self.corrections = 0

    def __len__(self) -> int:
        return len(self._latest)

    def offer_earlier(self, scripts: Sequence[Scenario]) -> None:
        by_id = {script.id: script for script in scripts}
        for name, take in self._recorder.earlier.takes().items():
            for section, parts in _filmed(script := by_id[name], take):
                frames = {cue: [partial(self._frame_of, part)] for cue, part in parts.items()}
                is_checked = any(one.stop or one.take == take.start.take for one in self._reviews_of(script, section))
                self._offer(take.start.take, script, section, frames, (), is_checked)

    def offer(self, filmed: SectionFilmed) -> None:
        frames = {cue: [partial(bytes, frame.jpeg) for frame in own] for cue, own in filmed.frames.items()}
        self._offer(filmed.number, filmed.script, filmed.section, frames, filmed.warnings, is_checked=False)

    def as_reviewed(self, name: str) -> Section:
        return self._latest[name].section

    def review(self, name: str, scenes: Mapping[str, str], key: Mapping[str, Sequence[str]]) -> None:
        """Confirm the descriptions and the key, or correct some. Raises InputError if that cannot be stored."""
        with self._lock:
            if self._is_closed:
                raise InputError("The session is ending. Give the same command again to correct this.")
            check = self._latest[name]
            review = make_review(check.take, check.script, check.section.id, scenes, key)
            self._recorder.note(review)
            self.reviews.append(review)
            self._show(review)
            self._put(check, is_checked=True)
            if review.scenes or review.key:
                self.corrections += 1
                if self._answers:
                    self._answers.judge_again(review.scenario_id)

    def close(self) -> None:
        """Refuse any more corrections, since the run could no longer follow them."""
        with self._lock:
            self._is_closed = True

    def _offer(
        self, take: int, script: Scenario, section: Section, frames: _Frames, warnings: Sequence[str], is_checked: bool
    ) -> None:
        with self._lock:
            review = partial(self.review, section.name)
            self._put(Checkable(next(self._offers), take, script, section, frames, (*warnings,), review), is_checked)

    def _put(self, check: Checkable, is_checked: bool) -> None:
        if corrections := [one for one in self._reviews_of(check.script, check.section) if one.scenes or one.key]:
            script = apply_reviews(check.script, self.reviews)  # A neighbour's key bears on its faults.
            section = _with_cleared_labels(script.section(check.section.id) or check.section, corrections)
            check = replace(check, script=script, section=section, faults=_faults(script, section))
        if is_checked:
            check = replace(check, outcome="corrected" if corrections else "confirmed")
        self._latest[check.section.name] = check
        self._show(check)

    def _reviews_of(self, script: Scenario, section: Section) -> list[Review]:
        return [one for one in self.reviews if one.is_of(script, section)]

    def _frame_of(self, part: TakePart) -> bytes:
        source = self._clips[part.clip].source
        if frame := next(iter(source.frames_from(max(part.stop_ms - FRAME_LEAD_MS, part.start_ms))), None):
            return frame.jpeg
        raise FileNotFoundError(f"take {part.take} has no frame there")


def _with_cleared_labels(section: Section, corrections: Sequence[Review]) -> Section:
    """A label whose words were all taken out stays in the key, so that it shows as empty and can be filled again."""
    had_words = [label for one in corrections for label, _ in one.key or () if one.was.get(label)]
    return replace(section, key={**section.key, **{label: section.key.get(label, ()) for label in had_words}})


def _faults(script: Scenario, section: Section) -> tuple[str, ...]:
    """The faults of a section, and those of its neighbours that name it."""
    return tuple(
        finding.message if finding.scenario_id == section.name else f"{finding.scenario_id}: {finding.message}"
        for finding in faults_of(script)
        if finding.scenario_id == section.name or (section.id and f"of '{section.id}'" in finding.message)
    )


def _filmed(script: Scenario, take: RecordedTake) -> Iterator[tuple[Section, dict[Cue, TakePart]]]:
    """What there is to check in a take, each with the parts that show its scenes."""
    parts = {part.cue: part for part in take.parts if part.cue}
    for section in as_held(script, take).sections:
        if own := [part for cue, part in parts.items() if section_of(cue) == section.id]:
            yield section, {cue: parts.get(cue, own[0]) for cue in section.views if cue in parts or section.id}
