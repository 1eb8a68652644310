"""The run format: what a run's files hold."""

import hashlib
import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, computed_field

from wearbench.base.tuning import Tuning
from wearbench.capture.endpointing.endpointer import Speaker
from wearbench.capture.settings import StoredCaptureSettings
from wearbench.device.degrade.degradation import Degradation
from wearbench.pipeline.config.frame_policy import ONE, FramePolicy
from wearbench.pipeline.config.media_setting import MediaSetting
from wearbench.pipeline.config.mode import BASELINE, Control, Mode, Scene, Speech, TurnTaking
from wearbench.pipeline.judges.base import JudgeInfo, Verdict
from wearbench.pipeline.models.base import ModelInfo, Usage
from wearbench.pipeline.models.identity import Differences, differences
from wearbench.pipeline.models.replies import Completion
from wearbench.pipeline.runs.latency import Marks
from wearbench.replay.recording.journal import Origin, Surroundings
from wearbench.replay.takes.own_clips import Channels
from wearbench.scenarios.kinds import AnyScenario
from wearbench.scenarios.schema import Cue, RepairStyle
from wearbench.scenarios.script import Scenario

FORMAT_VERSION = 1

Timing = Literal["unpaced", "realtime"]
Outcome = Literal["pass", "fail", "rated", "unscored", "answered", "unheard"]
"""`rated` is a translation, which earns a share. `answered` is a step that has no checks.
`unheard` is such a step, or side talk, that capture never passed on, which says nothing of the model."""
MissCause = Literal["not_heard", "misheard", "cut_off", "unanswered"]
"""The last two are the misses of an assistant that takes its own turns."""
ReplyRole = Literal["answer", "cut_off", "false", "aside", "in_window"]
"""A `false` reply is to a bystander, to side talk or to noise. An `aside` is to the wearer's unscripted words."""


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Manifest(_Record):
    """The settings that every trial of a run shares. A run resumes only under an equal manifest."""

    format_version: int = FORMAT_VERSION
    speech: Speech
    scene: Scene
    frames: str = ONE
    """The frame policy. A run that sends no frames has the default."""
    channels: Channels | None = None
    """Which of a set's own clips were heard."""
    model: ModelInfo
    label: str | None = None
    """The user's name for the build. Runs with different labels are of different candidates."""
    judge: JudgeInfo
    prompts: dict[str, str]
    """The system prompt of each condition."""
    history: int | None = None
    """How many earlier exchanges a chat model was sent, if not all."""
    control: Control | None = None
    native_tools: bool = False
    repair: RepairStyle
    capture: StoredCaptureSettings | None = None
    whisper_revision: str | None = None
    turn_model_revision: str | None = None
    degradation: Degradation | None = None
    """What was taken from the media. A slot's `media` are still those of the original."""
    timing: Timing = "unpaced"
    tuning: Tuning = Tuning()
    turn_taking: TurnTaking = TurnTaking.CAPTURE
    wait_for_reply_s: float | None = None
    poll_s: float | None = None
    """How often a chat model was shown the view between lines."""
    processor: str | None = None
    """The class of the processor, if Whisper or the model ran on it."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def prompts_sha256(self) -> str:
        return hashlib.sha256(json.dumps(self.prompts, sort_keys=True).encode()).hexdigest()

    @property
    def mode(self) -> Mode:
        return Mode(self.speech, self.scene)

    @property
    def frame_policy(self) -> FramePolicy:
        return FramePolicy.parse(self.frames)

    @property
    def setting(self) -> MediaSetting:
        return MediaSetting(self.degradation or Degradation(), self.frames)

    @property
    def variant(self) -> list[str]:
        """What sets this run's input apart from the usual one of its mode, in words."""
        frames = f"frames {self.frames}" if self.frames != ONE else None
        return list(filter(None, [frames, str(self.degradation or ""), self.control]))

    def differences(self, other: "Manifest") -> Differences:
        """Each setting that differs, by its dotted name, with this value and the other's."""
        apart = {"prompts_sha256", "model", "judge", "degradation"}
        return {
            **differences(self.model_dump(mode="json", exclude=apart), other.model_dump(mode="json", exclude=apart)),
            **differences(*({"degradation": str(one.degradation or "none")} for one in (self, other))),
            **{f"model.{name}": both for name, both in self.model.differences(other.model).items()},
            **{f"judge.{name}": both for name, both in self.judge.differences(other.judge).items()},
        }


class TrialKey(NamedTuple):
    scenario_id: str
    condition: str
    take: int
    trial: int


Inputs = tuple[TrialKey, str | None, str | None]


class Stream(_Record):
    """What the glasses delivered, before any degradation."""

    rate: int = 16_000
    microphones: int = 1
    fps: float = 5


class Media(_Record):
    name: str
    digest: str
    origin: Origin
    device: str
    surroundings: Surroundings | None = None
    stream: Stream | None = None

    @property
    def kind(self) -> str:
        is_dubbed = self.surroundings and self.surroundings.over
        return "simulated sound over recorded video" if is_dubbed else f"{self.origin} media"

    @property
    def is_live(self) -> bool:
        """Whether it was still being recorded. It then had no hash, and `digest` only says which take it was."""
        return self.digest.startswith(("take ", "clip "))


class Slot(_Record):
    """A trial that a run is meant to hold, and exactly what goes into it."""

    scenario_id: str
    condition: str = BASELINE
    take: int = 1
    trial: int = 1
    scenario_digest: str | None = None
    media: Media | None = None
    problem: str | None = None
    """Why it cannot run."""

    @property
    def key(self) -> TrialKey:
        return TrialKey(self.scenario_id, self.condition, self.take, self.trial)

    @property
    def inputs(self) -> Inputs:
        return self.key, self.scenario_digest, self.media.digest if self.media else None


class Plan(_Record):
    """The trials that a run should hold. It is written first, so that a run that was cut short knows what it lacks."""

    started_at: str
    wearbench: str
    scenario_set: str
    scenario_file: str | None = None
    """The set's file or folder in full, unless it is built in. Release 0.1.0 did not store it."""
    scenarios: tuple[AnyScenario, ...]
    slots: tuple[Slot, ...]
    setting_name: str | None = None
    """What a sweep calls the run's degradation and frame policy. It is no part of the run's identity."""
    warnings: tuple[str, ...] = ()
    """What was logged before its first trial. Those of a later sitting take their place."""
    is_rescored: bool = False
    """Whether it only sets stored replies under new expectations, so that no model was asked under it."""
    watched: tuple[Slot, ...] = ()
    """Each playing of a conversation in which the assistant can speak unasked."""

    @property
    def units(self) -> dict[str, Scenario]:
        """All that gets a result, by its id: each step of a conversation, and any other scenario as a whole."""
        planned = {slot.scenario_id for slot in self.slots} if self.watched else set()
        units = (unit for scenario in self.scenarios for unit in scenario.units_and_windows)
        return {unit.id: unit for unit in units if unit.id in planned or not unit.window_s}


class StoredWarning(_Record):
    """What was logged while trials were played."""

    message: str


class SentFrame(_Record):
    time_s: float
    file: str
    stale_s: float | None = None
    """Its age at the end of the line, where the camera gave no newer one and so may have missed a change of scene."""
    behind_s: float | None = None
    """How long after `time_s` it was passed off as new, under a degradation that stalls or delays the picture."""


class TurnRecord(_Record):
    """Speech as capture found it. `audio` names a file in the run's folder."""

    start_s: float
    end_s: float
    speaker: Speaker
    text: str
    audio: str | None = None
    lost_s: float = 0
    video_lost_s: float = 0
    rejected: str | None = None
    last_sound_s: float | None = None
    """Where the pause is timed from. It is `end_s`, or later if the last word outlasted voice detection."""


class Remark(_Record):
    """What the assistant said unasked, and the second of the take at which it began."""

    time_s: float
    text: str
    frames: tuple[SentFrame, ...] = ()


class Watch(_Record):
    """A stretch of a conversation in which the assistant could speak unasked: from a poll to the next, or a session.

    Its slot names the conversation, since a remark belongs to no step.
    """

    slot: Slot
    start_s: float
    end_s: float
    is_last: bool = False
    has_own_clock: bool = False
    """Whether its times are those of a recording that does not keep to the script's."""
    polled_s: float | None = None
    scene: str | None = None
    """The description that a poll showed in place of a frame."""
    remarks: tuple[Remark, ...] = ()
    usage: Usage | None = None
    sent_bytes: int | None = None
    fault: str | None = None
    """Why its poll got no reply, or its session ended early."""
    gaps_s: tuple[tuple[float, float], ...] = ()
    """When its session was reconnecting."""

    @property
    def place(self) -> tuple[Inputs, float]:
        """A later try at the same place supersedes it."""
        return self.slot.inputs, self.start_s if self.polled_s is None else self.polled_s

    @property
    def files(self) -> set[str]:
        return _files_of(self.remarks)

    @property
    def model_versions(self) -> set[str]:
        return {self.usage.version} if self.usage and self.usage.version else set()


class Window(_Record):
    """A window on its take's clock, with the remarks from the end of the latest line to its own."""

    since_s: float
    start_s: float
    end_s: float
    remarks: tuple[Remark, ...] = ()

    @property
    def inside(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.time_s >= self.start_s]


def _files_of(remarks: Sequence[Remark]) -> set[str]:
    return {frame.file for remark in remarks for frame in remark.frames}


class Exchange(_Record):
    """One line and its reply. Turn 0 is the scene before the conversation, which gets no reply."""

    turn: int
    script: str
    style: RepairStyle | None = None
    heard: tuple[TurnRecord, ...] = ()
    miss: str | None = None
    """Why the line never reached the model, if it did not."""
    miss_cause: MissCause | None = None
    prompt: str | None = None
    frames: tuple[SentFrame, ...] = ()
    lacks_frame: bool = False
    """Whether the model was to be shown its scene, and no frame had come over the uplink by then."""
    judges_frame: str | None = None
    """The file of the frame that a rubric's judge is shown."""
    reply: str | None = None
    """All that the model said, with any tool calls as JSON."""
    tool_rounds: tuple[str, ...] = ()
    """The first parts of the reply, each of which was answered with the results of its calls."""
    thinking: str | None = None
    marks: Marks | None = None
    usage: Usage | None = None
    verdict: Verdict | None = None
    is_shared: bool = False
    """Whether the reply is that of another trial which asked the very same. It then has no marks and no tokens."""
    sent_bytes: int | None = None
    """The size of the whole request, with its system prompt and history. The first release did not store it."""
    window: Window | None = None
    """If it is a window's, in which case its `reply` is the remark that its verdict is about."""
    first_verdict: Verdict | None = Field(None, exclude=True)
    """The verdict that an override or another judge's has taken the place of. It is set on reading."""

    def with_reply(self, reply: Completion, marks: Marks | None) -> "Exchange":
        answered = {
            "reply": reply.text,
            "thinking": reply.thinking,
            "usage": reply.usage,
            "sent_bytes": reply.sent_bytes,
        }
        marks = None if marks and marks.is_hurried else marks
        return self.model_copy(update=answered | {"marks": marks})

    @property
    def transcript(self) -> str:
        return " ".join(heard.text for heard in self.heard)


class SessionReply(_Record):
    """A reply of an assistant that takes its own turns. Its times count from the first sample of its session."""

    start_s: float
    end_s: float
    role: ReplyRole
    turn: int | None = None
    """The line that it answered or cut off."""
    text: str
    audio: str | None = None
    is_transcribed: bool = False
    """Whether it came as sound alone, so that its text is Whisper's."""
    stop_ms: float | None = None
    """For how long it went on after the wearer began to speak over it."""


class Lapse(_Record):
    """A reconnection of a session, or a trimming of its context. Its time counts from the session's first sample."""

    time_s: float
    """When it had a connection again, or when the trimming showed."""
    kept: Literal["all", "text", "nothing", "recent"]
    """What the assistant still had of the past. A trimming keeps what is `recent`, and no service says how much."""
    gap_s: float = 0
    lost_s: float = 0
    """How much sound or video it never got or no longer had, beyond what `kept` says."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def forgot_media(self) -> bool:
        """Whether earlier frames and sound were forgotten then: the oldest in a trimming, and otherwise all."""
        return self.kept != "all"

    @property
    def is_reconnection(self) -> bool:
        return self.kept != "recent"

    @property
    def start_s(self) -> float:
        return self.time_s - self.gap_s


class Probe(_Record):
    """What the model said that one of a trial's scenes shows, when it was asked that alone."""

    view: Cue
    prompt: str
    frames: tuple[SentFrame, ...] = ()
    reply: str | None = None
    usage: Usage | None = None
    verdict: Verdict | None = None
    fault: str | None = None
    """Why it has no verdict."""

    @property
    def is_passed(self) -> bool:
        return self.verdict is not None and self.verdict.label in ("current", "correct")


class Trial(_Record):
    """One playing of one scenario, and how it came out."""

    slot: Slot
    outcome: Outcome
    cause: str | None = None
    """What kept the model from a fair try, or the trial or its repair from being scored."""
    repair: Outcome | None = None
    exchanges: tuple[Exchange, ...] = ()
    unscripted: tuple[TurnRecord, ...] = ()
    probes: tuple[Probe, ...] = ()
    spoken: tuple[SessionReply, ...] = ()
    lapses: tuple[Lapse, ...] = ()

    @property
    def is_scored(self) -> bool:
        return self.outcome in ("pass", "fail", "rated")

    @property
    def credit(self) -> float:
        """The trial's score, from 0 to 1."""
        verdict = self.exchanges[-1].verdict if self.outcome == "rated" else None
        return (verdict.credit or 0.0) if verdict else float(self.outcome == "pass")

    @property
    def is_finished(self) -> bool:
        return "unscored" not in (self.outcome, self.repair) and all(probe.verdict for probe in self.probes)

    @property
    def has_every_reply(self) -> bool:
        """Whether nothing that it holds is waiting for the model."""
        return bool(self.exchanges) and all(one.reply or one.miss for one in self.exchanges)

    @property
    def files(self) -> set[str]:
        """The frames and sounds that it names."""
        names = [*(one.audio for one in self.unscripted), *(one.audio for one in self.spoken)]
        names += [frame.file for probe in self.probes for frame in probe.frames]
        for exchange in self.exchanges:
            names += [exchange.judges_frame, *(one.audio for one in exchange.heard)]
            names += [frame.file for frame in exchange.frames]
            names += _files_of(exchange.window.remarks) if exchange.window else ()
        return set(filter(None, names))

    @property
    def model_versions(self) -> set[str]:
        return {one.usage.version for one in self.exchanges if one.usage and one.usage.version}

    @property
    def window(self) -> Window | None:
        return next((exchange.window for exchange in self.exchanges), None)

    @property
    def repair_exchange(self) -> Exchange | None:
        return next((exchange for exchange in self.exchanges if exchange.style), None)

    def exchange(self, turn: int) -> Exchange | None:
        return next((exchange for exchange in self.exchanges if exchange.turn == turn), None)


Result = Trial | Watch
"""What playing a conversation gives."""

OVERRIDE = JudgeInfo(name="override", revision="")


class AddedVerdict(_Record):
    slot: Slot
    turn: int
    judge: JudgeInfo
    verdict: Verdict
    withdraws: bool = False
    """Whether it takes back the overrides of this reply. Its verdict is then the judge's own."""


class BlindLabel(_Record):
    """The label that a person gave a reply in `review`, where the judge's is not shown."""

    slot: Slot
    turn: int
    verdict: Verdict
    is_sampled: bool
    """Whether the reply was drawn at random, and so counts towards the judge's agreement with the reviewer."""
