"""Turns and frames as a run keeps them."""

from collections.abc import Iterable

from wearbench.capture.audio.framing import RATE
from wearbench.capture.turn import Turn
from wearbench.device.source import Frame
from wearbench.pipeline.runs.records import SentFrame, TurnRecord
from wearbench.pipeline.runs.store import MediaStore


def keep_frames(media_store: MediaStore, frames: Iterable[Frame], turn: Turn | None = None) -> tuple[SentFrame, ...]:
    """Store frames, and return their records. `turn` is the one that they were chosen for."""
    sent = []
    for frame in frames:
        stale_s = (
            (turn.end_ms - frame.taken_ms) / 1000 if turn and turn.is_frame_stale and frame in turn.frames else None
        )
        sent.append(SentFrame(time_s=frame.taken_ms / 1000, file=media_store.keep_jpeg(frame.jpeg), stale_s=stale_s))
    return tuple(sent)


def keep_turns(media_store: MediaStore, turns: Iterable[Turn]) -> tuple[TurnRecord, ...]:
    return tuple(
        TurnRecord(
            start_s=turn.start_s,
            end_s=turn.end_s,
            speaker=turn.speaker,
            text=turn.text,
            audio=None if turn.is_private else media_store.keep_audio(turn.audio),
            lost_s=turn.lost / RATE,
            video_lost_s=turn.video_lost / RATE,
            rejected=turn.rejected,
            last_sound_s=turn.last_sound_s,
        )
        for turn in turns
    )
