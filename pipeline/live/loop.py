"""The loop of a live session: the source goes to disk and then to capture, and turns to the guide and the model."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.capture.turn import PartialTurn, Turn
from wearbench.capture.turn_builder import Capture
from wearbench.capture.video.frame_index import FrameIndex, ReeledSource
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.source import DegradedStream, degraded_profile
from wearbench.device.degrade.video import FrameDegrader
from wearbench.device.live.checkup import dbfs
from wearbench.device.live.source import LiveSource
from wearbench.device.source import AudioBlock, Event, Frame, Source
from wearbench.device.speaker import Loudspeaker
from wearbench.pipeline.live.answering import LiveAnswers
from wearbench.pipeline.live.checks import Checks
from wearbench.pipeline.live.updates import UpdateHandler
from wearbench.replay.guide.guide import Guide, GuideKey, Stage, as_key
from wearbench.replay.guide.open_take import OpenTake
from wearbench.replay.guide.quality import ClippingLog
from wearbench.replay.guide.updates import CueCard, GuideUpdate, LeftOut, RetakeGivenUp, SectionFilmed
from wearbench.replay.recording.player import recorded_frames
from wearbench.replay.recording.recorder import ClipWriter, Recorder
from wearbench.replay.recording.source import RecordingSource

log = logging.getLogger(__name__)

# A key waits this long for speech to end, since people press `next` as they finish their line.
KEY_WAIT_MS = 3000
CAUGHT_UP_MS = 100
FAR_BEHIND_MS = 5000
CUT_OFF_MS = 150


@dataclass(frozen=True)
class _PendingKey:
    key: GuideKey
    card: CueCard | None
    time_ms: int


class CaptureLoop:
    """One clip's recording, capture and guide. `run` takes the calling thread, and any other may call the rest."""

    def __init__(
        self,
        source: LiveSource,
        recorder: Recorder,
        clip: ClipWriter,
        capture: Capture,
        answers: LiveAnswers | None,
        checks: Checks,
        speaker: Loudspeaker | None,
        show: UpdateHandler,
        is_attended: Callable[[], bool],
        degradation: Degradation,
    ) -> None:
        self.source, self.checks, self._recorder, self._clip = source, checks, recorder, clip
        self._answers, self._speaker, self._show, self._is_attended = answers, speaker, show, is_attended
        self._profile = recorder.earlier.header.device
        self._recording_source = RecordingSource(source, clip, self.is_speaking, self._on_recorded, self._on_idle)
        heard: Source = self._recording_source
        if degradation:
            heard = DegradedStream(heard, degradation, self._profile.rotation)
        self._degradation, profile = degradation, degraded_profile(self._profile, degradation)
        self._reel = FrameIndex(self._recorded_frames, profile.rotation)
        self._turns = capture.open(ReeledSource(heard, self._reel), profile, self._expect)
        self._clipping = ClippingLog()
        self._presses: deque[_PendingKey] = deque()
        self.preview: Frame | None = None
        self.levels_dbfs: list[float] = []
        self._guide: Guide | None = None
        self.clip_number = clip.number
        self._corrections, self._is_far_behind = 0, False

    @property
    def rotation(self) -> int:
        return self._profile.rotation

    @property
    def card(self) -> CueCard | None:
        return self._guide.card if self._guide else None

    @property
    def behind_ms(self) -> int:
        """How much has been recorded that capture has not come to."""
        return self._clip.samples * 1000 // self.source.audio_format.rate - self._recording_source.position_ms

    def hears_speech(self) -> bool:
        """Whether the wearer may be talking: capture hears speech, or is too far behind to know."""
        return self._turns.hears_speech or self.behind_ms > CAUGHT_UP_MS

    def is_answering(self) -> bool:
        return bool(self._answers and self._answers.scheduler.is_busy)

    def is_speaking(self, at: float) -> bool:
        return bool(self._speaker and self._speaker.is_audible(at))

    def run(self, takes: Sequence[OpenTake] | None) -> None:
        """Record the takes, and go on while someone is there. With no `takes` it is an open conversation."""
        if self._answers:
            self._answers.begin_clip(self.source, self._clip.number)
        if takes is not None:
            has_video, look = self.source.has_video, self._turns.look
            stage = Stage(self._recorder, self._clip.number, has_video, look, self._clipping, self.checks.reviews)
            self._guide = Guide(takes, stage, self._on_guide_update)
            self._follow_journal()
        with closing(self._recording_source):
            for turn in self._turns.turns():
                self._on_turn(replace(turn, reel=self._reel))
        while self._presses:  # A retake or its cancel holds even if Finish came right behind it.
            self._obey(self._presses.popleft())
        if self._answers:
            self._answers.end_clip()

    def stop(self) -> None:
        self.source.stop()

    def press(self, key: GuideKey) -> None:
        if key == "skip" and any(press.key == "retake" for press in self._presses.copy()):
            key = "cancel"  # The retake is still waiting for speech to end, so the card has not changed yet.
        if self._guide:
            self._presses.append(_PendingKey(key, self._guide.card, self._recording_source.position_ms))

    def _obey(self, press: _PendingKey) -> None:
        """Act on a key, unless it was meant for a card that has gone since."""
        if self._guide and (press.key in ("retake", "cancel") or press.card is self._guide.card):
            self._guide.press(press.key, self._turns.settled_ms)
            self._follow_journal()

    def _follow_journal(self) -> None:
        if self._answers:
            self._answers.follow_journal()

    def _recorded_frames(self, start_ms: int) -> Iterator[Frame]:
        """The frames that capture got, read back for a model that has fallen far behind."""
        if not self._degradation.changes_frames:
            return recorded_frames(self._clip.video_file, start_ms)
        degrader = FrameDegrader(self._degradation, self._profile.rotation)
        return degrader.degrade(recorded_frames(self._clip.video_file, 0))

    def _expect(self, draft: PartialTurn) -> None:
        if self._answers:
            self._answers.expect(draft, self.card)

    def _on_turn(self, turn: Turn) -> None:
        self._show(turn)
        if self._recording_source.position_ms - turn.end_ms < CUT_OFF_MS and not self.source.has_ended:
            return  # The session stopped in mid-line, so the next one asks for the line again.
        if self._answers:
            self._answers.hear_turn(turn)
        if self._guide:
            self._guide.hear(turn)
            if as_key(turn):
                self._follow_journal()

    def _on_guide_update(self, update: GuideUpdate) -> None:
        if self._answers:
            self._answers.follow(update)
        if isinstance(update, RetakeGivenUp | LeftOut):
            self._follow_journal()
        elif isinstance(update, SectionFilmed):
            self.checks.offer(update)
        self._show(update)

    def _on_recorded(self, event: Event) -> None:
        if self._answers:
            self._answers.hear_media(event)
        if isinstance(event, Frame):
            self.preview = event
        elif isinstance(event, AudioBlock) and len(event.samples):
            self.levels_dbfs = dbfs(event.samples)
            time_ms = self._clip.samples * 1000 // self.source.audio_format.rate
            self._clipping.listen(event.samples[:, self._profile.channel_map], time_ms)
            self._warn_if_far_behind()

    def _warn_if_far_behind(self) -> None:
        """Warn once, and again only after capture has caught up."""
        was_far_behind = self._is_far_behind
        self._is_far_behind = self.behind_ms > (CAUGHT_UP_MS if was_far_behind else FAR_BEHIND_MS)
        if self._is_far_behind and not was_far_behind:
            warning = "Capture has fallen %d s behind, so cards and answers come late. Pause until it catches up."
            log.warning(warning, self.behind_ms // 1000, extra=NOT_FOR_THE_RUN)

    def _on_idle(self) -> None:
        if self._answers and self._answers.scheduler.failure:
            self.stop()
        elif self._answers:
            self._answers.note_idle(self._turns.settled_ms, self._turns.goes_on)
        if self._guide is None:
            return
        if self._presses and (
            not self._turns.hears_speech or self._recording_source.position_ms - self._presses[0].time_ms > KEY_WAIT_MS
        ):
            self._obey(self._presses.popleft())
        if self._corrections != self.checks.corrections and not self._presses:
            self._corrections = self.checks.corrections
            self._guide.follow_corrections()
        if self._guide.card is None and not (self._is_attended() or self._turns.may_go_on):
            self.stop()
