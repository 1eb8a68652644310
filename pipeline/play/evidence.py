"""Turns and frames as a run keeps them."""

from collections.abc import Iterable, Sequence

from wearbench.capture.audio.framing import RATE
from wearbench.capture.turn import Turn
from wearbench.capture.video.frames import STALE_AT_START_MS
from wearbench.device.source import Frame
from wearbench.pipeline.runs.records import SentFrame, TurnRecord
from wearbench.pipeline.runs.storage.media_store import MediaStore
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.steps import Step


class JudgesFrames:
    """The frames that a rubric's judge is shown. They are those of the recording, whatever the model got."""

    def __init__(self, media_store: MediaStore) -> None:
        self._media_store = media_store
        self._jpegs: dict[str, bytes] = {}

    def keep(self, step: Step, alignment: Alignment | None) -> str | None:
        """Store the step's frame, if a check needs it and the take has it, and return its file's name."""
        if not (alignment and step.view and any(check.needs_frame for check in step.checks)):
            return None
        original = alignment.originals.get(step.view)
        return self.keep_last([original] if original else alignment.frames(step.view))

    def keep_last(self, frames: Sequence[Frame]) -> str | None:
        for frame in frames[-1:]:
            self._jpegs[name := self._media_store.keep_jpeg(frame.jpeg)] = frame.jpeg
            return name
        return None

    def read(self, name: str) -> bytes:
        return self._jpegs[name]


def keep_frames(media_store: MediaStore, frames: Sequence[Frame], turn: Turn | None = None) -> tuple[SentFrame, ...]:
    """Store a line's frames, and return their records. `turn` is the one that they were chosen for."""

    def kept(frame: Frame) -> SentFrame:
        is_late = frame is frames[-1] and frame.behind_ms > STALE_AT_START_MS
        is_stale = is_late or (turn and turn.is_frame_stale and frame in turn.frames)
        return SentFrame(
            time_s=frame.taken_ms / 1000,
            file=media_store.keep_jpeg(frame.jpeg),
            stale_s=((turn.end_ms if turn else frame.time_ms) - frame.taken_ms) / 1000 if is_stale else None,
            behind_s=frame.behind_ms / 1000 or None,
        )

    return tuple(map(kept, frames))


def keep_turns(media_store: MediaStore, turns: Iterable[Turn]) -> tuple[TurnRecord, ...]:
    return tuple(
        TurnRecord(
            start_s=turn.start_s,
            end_s=turn.end_s,
            speaker=turn.speaker,
            text=turn.text,
            audio=None if turn.is_private or not len(turn.audio) else media_store.keep_audio(turn.audio),
            lost_s=turn.lost / RATE,
            video_lost_s=turn.video_lost / RATE,
            rejected=turn.rejected,
            last_sound_s=turn.last_sound_s,
        )
        for turn in turns
    )
