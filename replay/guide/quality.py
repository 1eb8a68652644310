"""Warnings about a take's sound and pictures, given while it is still easy to do again."""

from collections import deque
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from skimage.measure import blur_effect

from wearbench.base.word_errors import word_errors
from wearbench.capture.turn import Turn
from wearbench.device.images import decode_jpeg
from wearbench.device.live.checkup import CLIPPED
from wearbench.device.source import Frame, Samples
from wearbench.replay.align.alignment import Alignment, Segment
from wearbench.replay.recording.journal import Review
from wearbench.scenarios.schema import Cue, Line, section_of
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Section

_CUE_NAMES = {"before": "The first scene", "named": "The named repair", "deictic": "The deictic repair"}
# Crete's measure: 0 is sharp, and 1 is unchanged by more blur.
MAX_BLUR = 0.6
MIN_BRIGHT_LEVEL = 60


def cue_name(cue: Cue) -> str:
    return _CUE_NAMES.get(cue) or cue.replace("turn_", "Turn ")


def scene_caption(section: Section, cue: Cue) -> str:
    return "Description" if section.id else cue_name(cue)


def key_caption(section: Section, label: str) -> str:
    return "Key" if section.id else f"Key for {label}"


def correction_in_words(section: Section, cue: Cue, reviews: Sequence[Review]) -> str:
    """What these reviews of a section have made of its key, and of the scene at a cue."""
    scenes = {one for review in reviews for one in review.scenes if section.id or one == cue}
    labels = {label for review in reviews for label, words in review.key or () if words != review.was.get(label)}
    parts = [view.scene for one, view in section.views.items() if one in scenes]
    parts += [
        f"{key_caption(section, one)}: {', '.join(words)}." for one, words in section.key.items() if one in labels
    ]
    return f"As you corrected it: {' '.join(parts)}" if any(parts) else ""


class ClippingLog:
    """The recent times at which the microphones were at their limit."""

    def __init__(self) -> None:
        self._times_ms: deque[int] = deque(maxlen=10_000)

    def listen(self, samples: Samples, time_ms: int) -> None:
        if np.count_nonzero(np.abs(samples) >= CLIPPED) >= 3:
            self._times_ms.append(time_ms)

    def touches(self, turn: Turn) -> bool:
        return any(turn.start_ms <= time_ms <= turn.end_ms for time_ms in self._times_ms)


def frame_warnings(frames: tuple[Frame, ...]) -> Iterator[str]:
    for frame in frames:
        grey = cv2.cvtColor(decode_jpeg(frame.jpeg), cv2.COLOR_BGR2GRAY)
        scale = 480 / max(grey.shape)
        small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if np.percentile(grey, 95) < MIN_BRIGHT_LEVEL:
            yield "the frame is dark. Add light."
        elif not grey.std() or blur_effect(small) > MAX_BLUR:
            yield "the frame is blurred. Hold your head still as you speak."


def frames_to_check(section: Section, cues: Sequence[Cue], captured: Alignment) -> dict[Cue, tuple[Frame, ...]]:
    """The frames of each of a section's scenes. A stop or a step has one scene, which any of its lines shows."""
    if not section.id:
        return {cue: captured.frames(cue) for cue in section.views}
    return dict.fromkeys(section.views, next((captured.frames(cue) for cue in cues if captured.lines[cue].turns), ()))


def section_warnings(
    script: Scenario, cues: Sequence[Cue], captured: Alignment, clipping: ClippingLog, has_video: bool
) -> Iterator[str]:
    for cue in cues:
        line = script.line(cue)
        name = f"“{line.say}”" if line and section_of(cue) else cue_name(cue)
        if line:
            warnings = _line_warnings(line, captured.lines[cue], clipping, has_video)
        else:
            warnings = frame_warnings(captured.frames(cue))
        yield from (f"{name}: {warning}" for warning in warnings)


def _line_warnings(line: Line, heard: Segment, clipping: ClippingLog, has_video: bool) -> Iterator[str]:
    if line.by_another and not heard.turns and heard.instead and heard.instead.is_private:
        return  # Capture has kept it out, as it should.
    if not heard.turns:
        instead = heard.instead and heard.instead.text
        yield f"it was misheard as “{instead}”" if instead else "it was not heard."
        return
    if word_errors([(line.say, heard.text)]).errors:
        yield f"it was misheard as “{heard.text}”"
    if any(map(clipping.touches, heard.turns)):
        yield "the audio clips. Turn the gain down."
    if any(turn.lost or turn.video_lost for turn in heard.turns):
        yield "the stream dropped during it."
    last = heard.turns[-1]
    if line.scene and has_video:
        if not last.frames or last.is_frame_stale:
            yield "no fresh frame came for it."
        yield from frame_warnings(last.frames)
