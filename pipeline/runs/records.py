"""A run's results as its files hold them: trials, watches and added verdicts."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field, computed_field

from wearbench.capture.endpointing.endpointer import Speaker
from wearbench.pipeline.judges.base import JudgeInfo, Verdict
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.models.response.replies import Completion
from wearbench.pipeline.runs.latency import Marks
from wearbench.pipeline.runs.manifest import Record
from wearbench.pipeline.runs.plan import Inputs, Slot
from wearbench.scenarios.schema import Cue, RepairStyle

Outcome = Literal["pass", "fail", "rated", "unscored", "answered", "unheard"]
"""`rated` is a translation, which earns a share. `answered` is a step that has no checks.
`unheard` is such a step, or side talk, that capture never passed on, which says nothing of the model."""
MissCause = Literal["not_heard", "misheard", "cut_off", "unanswered"]
"""The last two are the misses of an assistant that takes its own turns."""
ReplyRole = Literal["answer", "cut_off", "false", "aside", "in_window"]
"""A `false` reply is to a bystander, to side talk or to noise. An `aside` is to the wearer's unscripted words."""


class StoredWarning(Record):
    """What was logged while trials were played."""

    message: str


class SentFrame(Record):
    time_s: float
    file: str
    stale_s: float | None = None
    """Its age at the end of the line, where the camera gave no newer one and so may have missed a change of scene."""
    behind_s: float | None = None
    """How long after `time_s` it was passed off as new, under a degradation that stalls or delays the picture."""


class TurnRecord(Record):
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


class Remark(Record):
    """What the assistant said unasked, and the second of the take at which it began."""

    time_s: float
    text: str
    frames: tuple[SentFrame, ...] = ()


class Watch(Record):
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


class Window(Record):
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


class Exchange(Record):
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


class SessionReply(Record):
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


class Lapse(Record):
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


class Probe(Record):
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


class Trial(Record):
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


class AddedVerdict(Record):
    slot: Slot
    turn: int
    judge: JudgeInfo
    verdict: Verdict
    withdraws: bool = False
    """Whether it takes back the overrides of this reply. Its verdict is then the judge's own."""


class BlindLabel(Record):
    """The label that a person gave a reply in `review`, where the judge's is not shown."""

    slot: Slot
    turn: int
    verdict: Verdict
    is_sampled: bool
    """Whether the reply was drawn at random, and so counts towards the judge's agreement with the reviewer."""
