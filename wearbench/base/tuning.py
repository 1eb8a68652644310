"""The optimisations that change when a result comes, and never the result."""

from dataclasses import dataclass, fields
from typing import Self


@dataclass(frozen=True)
class Tuning:
    early_transcript: bool = True
    kv_cache: bool = True
    work_ahead: bool = True
    packed_weights: bool = True
    warm_up: bool = True
    core_sharing: bool = True
    capture_cache: bool = True

    @classmethod
    def off(cls) -> Self:
        return cls(*(False for _ in fields(cls)))
