"""The frame policy: how many frames a model is shown with each line. Nothing heavy is imported here."""

import re
from dataclasses import dataclass

from wearbench.errors import InputError

ONE = "one"
MAX_FRAMES = 32
MAX_REACH_MS = 60_000
"""These two limit last:N."""
SESSION_FPS = 1.0
# Capture keeps five frames a second, and below the lower limit most turns would have no frame.
MIN_FPS, MAX_FPS = 0.1, 5

_WRITTEN = re.compile(r"one|last:(?P<count>[0-9]{1,9})|fps:(?P<fps>[0-9]*\.?[0-9]+)")


@dataclass(frozen=True)
class FramePolicy:
    """`count` frames across the line, or `fps` a second since the line before, or with neither, the chosen frame."""

    count: int | None = None
    fps: float | None = None

    @classmethod
    def parse(cls, text: str) -> "FramePolicy":
        if not (found := _WRITTEN.fullmatch(text.strip().lower())):
            raise InputError(
                f"--frames {text}: is not a frame policy. Give one (the chosen frame), last:N (N across the line) "
                "or fps:R (R a second since the line before), such as last:4 or fps:1."
            )
        policy = cls(int(found["count"]) if found["count"] else None, float(found["fps"]) if found["fps"] else None)
        if policy.count is not None and not 1 <= policy.count <= MAX_FRAMES:
            raise InputError(f"--frames {text}: is past the limit. A turn takes from 1 to {MAX_FRAMES} frames.")
        if policy.fps is not None and not MIN_FPS <= policy.fps <= MAX_FPS:
            raise InputError(f"--frames {text}: is past the limit. Give from {MIN_FPS} to {MAX_FPS} frames a second.")
        return policy

    @property
    def is_filmstrip(self) -> bool:
        return bool(self.count or self.fps)

    def __str__(self) -> str:
        return f"last:{self.count}" if self.count else f"fps:{self.fps:g}" if self.fps else ONE
