"""The recording format: a header, a journal of what happened, and a folder of media for each clip.

A clip is one unbroken stretch of a Source. A take performs one scenario, in parts that are stretches of clips.
"""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter

from wearbench.capture.settings import StoredCaptureSettings
from wearbench.device.profile import DeviceProfile
from wearbench.scenarios.checks import Key, Tool
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Section

FORMAT_VERSION = 1
HEADER = "recording.json"
JOURNAL = "journal.jsonl"
INTERRUPTION = "Wait, hold on a second."
"""What a simulated wearer says over a reply."""

Origin = Literal["recorded", "simulated"]
MarkVerdict = Literal["right", "wrong"]


class _Row(BaseModel):
    model_config = ConfigDict(frozen=True)


class Surroundings(_Row):
    """The room of a simulated recording. Levels are at the first microphone, against the wearer's speech."""

    noise: str = "pink"
    snr_db: float = 15
    reverberation_s: float = 0.3
    bystander: Literal["none", "between", "over"] = "none"
    bystander_db: float = -3
    voice: str | None = None
    seed: int = 0
    over: str | None = None
    """The file name of the recorded video that the sound is dubbed over."""
    hesitation_s: float = 0
    """The pause in the middle of each of the wearer's lines."""
    interruption_s: float | None = None
    """How long after the end of Turn 1 the wearer speaks over the reply."""
    pause_s: float | None = None
    """The pause after each line, where that is not the usual one."""


class Header(_Row):
    format_version: int
    origin: Origin
    device: DeviceProfile
    capture: StoredCaptureSettings
    surroundings: Surroundings | None = None


class ClipStart(_Row):
    event: Literal["clip_start"] = "clip_start"
    clip: int
    rate: int
    channels: int


class ClipEnd(_Row):
    """The row that closes a clip, with counts that show whether its media are whole. It is absent after a kill."""

    event: Literal["clip_end"] = "clip_end"
    clip: int
    samples: int
    frames: int


class GapEntry(_Row):
    event: Literal["gap"] = "gap"
    clip: int
    start: int
    length: int
    stream: Literal["audio", "video"]


class PlaybackEntry(_Row):
    event: Literal["playback"] = "playback"
    clip: int
    start: int
    length: int


class KeyPress(_Row):
    event: Literal["key"] = "key"
    clip: int
    time_ms: int
    key: str


class TakeStart(_Row):
    event: Literal["take_start"] = "take_start"
    take: int
    scenario_id: str
    scenario_digest: str
    questions: tuple[str, ...]
    footage_digest: str | None = None
    """The scenario's digest without its stage directions, which a simulation does not follow."""
    files_digest: str | None = None
    """For a simulated take, a hash of the video, the pictures and the noise that it was made from."""
    stops: tuple[str, ...] | None = None
    """For a walk, the stops that it set out to pass."""

    def is_of(self, scenario: Scenario) -> bool:
        return self.scenario_digest == scenario.digest or self.footage_digest == scenario.digest_without("do")


class TakePart(_Row):
    """The stretch in which one cue was up, or with no cue, the whole take."""

    event: Literal["part"] = "part"
    take: int
    clip: int
    start_ms: int
    stop_ms: int
    cue: Cue | None = None
    lines_ms: dict[Cue, tuple[int, int]] = {}
    """When each line was spoken, which only a simulation knows."""
    say: str | None = None
    """At a stop or a step, the line on the cue card. A later part for the same cue supersedes this one."""


class StopSkipped(_Row):
    """The row that leaves out a walk's stop or a conversation's step, with whatever the take holds of it so far."""

    event: Literal["stop_skipped"] = "stop_skipped"
    take: int
    stop: str


class Retake(_Row):
    """The row that sets a take aside, or with `stop`, some `cues` of a stop or a step. They no longer count."""

    event: Literal["retake"] = "retake"
    take: int
    stop: str | None = None
    cues: tuple[Cue, ...] = ()


class RetakeCancelled(_Row):
    """The row that brings back what a retake set aside, and drops whatever was recorded in its place."""

    event: Literal["retake_cancelled"] = "retake_cancelled"
    take: int
    stop: str | None = None


class TakeEnd(_Row):
    event: Literal["take_end"] = "take_end"
    take: int
    kept: bool


class Review(_Row):
    """A row of what someone changed after checking a take's footage. With no change, they confirmed it."""

    event: Literal["review"] = "review"
    take: int
    scenario_id: str
    scenes: dict[Cue, str] = {}
    key: Key | None = None
    stop: str | None = None
    """The stop or the step that was checked. Its key is `key.current`, and `take` only numbers the check."""
    was: dict[str, str | tuple[str, ...]] = {}
    """What it replaced, by cue or by the key's label."""

    def is_of(self, script: Scenario, section: Section) -> bool:
        return (self.scenario_id, self.stop or "") == (script.id, section.id)

    def replaces(self, name: str, value: object) -> bool:
        """Whether a value is still the one that was corrected. One that has been edited since is the newer."""
        return self.was.get(name, value) == value


class Skip(_Row):
    """The row that keeps a script, or one `stop` or step of it, off later sittings' cards. It needs no take."""

    event: Literal["skip"] = "skip"
    scenario_id: str
    stop: str = ""
    is_undone: bool = False


class Lacking(_Row):
    """The props and places that were unticked. The last such row counts."""

    event: Literal["lacking"] = "lacking"
    names: tuple[str, ...]


class Mark(_Row):
    """What the wearer thought of a reply to the line that ended at `end_ms`. With no verdict, it clears their mark."""

    event: Literal["mark"] = "mark"
    clip: int
    end_ms: int
    reply: str
    verdict: MarkVerdict | None = None
    options: tuple[str, ...] = ()
    tools: tuple[Tool, ...] = ()
    """Those of a script's tools that the reply called."""
    results: dict[str, JsonValue] = {}

    @property
    def subject(self) -> tuple[int, int, str]:
        """What a later mark must share with this one to take its place."""
        return self.clip, self.end_ms, self.reply


_TakeEntry = TakeStart | TakePart | StopSkipped | Retake | RetakeCancelled | TakeEnd
_WearersEntry = KeyPress | Review | Skip | Lacking | Mark
JournalEntry = ClipStart | ClipEnd | GapEntry | PlaybackEntry | _TakeEntry | _WearersEntry
ENTRY: TypeAdapter[JournalEntry] = TypeAdapter(Annotated[JournalEntry, Field(discriminator="event")])


def clip_folder(recording: Path, clip: int) -> Path:
    return recording / "clips" / f"{clip:04}"


def audio_file(clip: Path, part: int) -> Path:
    return clip / f"audio-{part:03}.wav"


def video_file(clip: Path) -> Path:
    return clip / "video.mkv"
