"""A turn: one utterance with its speaker, words and frames."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from wearbench.capture.audio.framing import RATE
from wearbench.capture.endpointing.endpointer import Speaker
from wearbench.capture.video.frame_index import FrameIndex
from wearbench.device.source import Frame, Samples

BYSTANDER_SPOKE = "a bystander spoke"


@dataclass(frozen=True)
class CaptureMarks:
    """The times at which each stage was done with a turn, in seconds on a monotonic clock."""

    speech_end_at: float
    endpoint_at: float
    transcribed_at: float
    frames_at: float
    ahead_s: float = 0
    """How long Whisper had worked on it by the endpoint."""
    cpu_at: float | None = None
    """The process's CPU time at the end of the speech."""
    is_reused: bool = False
    """These are the times of an earlier run, whose turns were cached."""
    is_hurried: bool = False
    """The pause after the turn arrived faster than real time, so no wearer would have felt these times."""


@dataclass(frozen=True, eq=False)
class Turn:
    """One utterance and its frames. Times and losses count samples at 16 kHz, and `audio` is what Whisper got."""

    start: int
    stop: int
    speaker: Speaker
    text: str
    audio: Samples = field(repr=False)
    frames: tuple[Frame, ...]
    marks: CaptureMarks
    lost: int = 0
    video_lost: int = 0
    rejected: str | None = None
    """Why this turn must not reach a model, if it must not."""
    language: str | None = None
    azimuth_deg: float | None = None
    """Where a talker other than the wearer is, from straight ahead towards the left."""
    is_frame_stale: bool = False
    """The camera gave no recent frame, so the one that was chosen may show an earlier scene."""
    decided_at: int | None = None
    """How far the stream had come when the turn was found to be over."""
    continues: bool = False
    """The learned rule ended the turn before this one too soon, and the two are one request."""
    tail: int = 0
    """For how long its last sound goes on after voice detection's `stop`."""
    reel: FrameIndex | None = field(default=None, repr=False)
    """All the frames of its clip. Whoever plays the clip adds this, so it is never cached."""

    @property
    def has_words(self) -> bool:
        """Whether its text can be trusted, whoever spoke it."""
        return bool(self.text) and self.rejected in (None, BYSTANDER_SPOKE)

    @property
    def is_private(self) -> bool:
        """Whether it is a bystander's and was not transcribed, so that no run or cache may keep its sound."""
        return self.speaker == "bystander" and not self.text

    @property
    def start_s(self) -> float:
        return self.start / RATE

    @property
    def end_s(self) -> float:
        return self.stop / RATE

    @property
    def last_sound_s(self) -> float:
        """The time from which the pause before a reply counts."""
        return (self.stop + self.tail) / RATE

    @property
    def start_ms(self) -> int:
        return self.start * 1000 // RATE

    @property
    def end_ms(self) -> int:
        return self.stop * 1000 // RATE

    def to_json(self) -> dict[str, object]:
        return {
            "start_s": self.start_s,
            "end_s": self.end_s,
            "speaker": self.speaker,
            "text": self.text,
            "frames_s": [frame.taken_ms / 1000 for frame in self.frames],
            "frames_sha256": [hashlib.sha256(frame.jpeg).hexdigest() for frame in self.frames],
            "lost_s": self.lost / RATE,
            "video_lost_s": self.video_lost / RATE,
            "rejected": self.rejected,
            "language": self.language,
            "azimuth_deg": self.azimuth_deg,
            "decided_s": self.decided_at and self.decided_at / RATE,
            "continues": self.continues,
        }


@dataclass(frozen=True, eq=False)
class PartialTurn:
    """A forecast of the turn in progress, which holds unless the scene changes or the speech goes on."""

    frames: tuple[Frame, ...]
    text: str | None = None
    audio: Samples | None = field(default=None, repr=False)

    @property
    def is_empty(self) -> bool:
        """Whether it only withdraws the draft before it. A walk passes over that, since a stop keeps its frame."""
        return not self.frames and self.text is None


OnDraft = Callable[[PartialTurn], None]
