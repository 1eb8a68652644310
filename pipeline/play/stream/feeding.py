"""Feeding one trial's session, live or replayed, and knowing when its last reply is over."""

from collections.abc import Iterator

from wearbench.device.source import Frame, Samples
from wearbench.pipeline.config.frame_policy import SESSION_FPS
from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.play.stream.attribution import JOIN_S, OVERLAP_S, SpeechSpan
from wearbench.pipeline.play.stream.host import Intake, SessionHost
from wearbench.pipeline.play.stream.session_input import SessionInput
from wearbench.pipeline.play.stream.spool import Spool, SpooledFrame
from wearbench.pipeline.play.stream.transcript import SessionConversation
from wearbench.pipeline.runs.records import Result, Trial

_PCM_BYTES = 2
_NO_LINE = SpeechSpan(0, 0, is_for_assistant=False)


class Feeder:
    """A new session, and all that it has been given. Its clock counts from the first sample that it got."""

    def __init__(self, trial: SessionConversation, microphones: int) -> None:
        self.trial, self._microphones = trial, microphones
        context, is_paced = trial.context, trial.context.manifest.timing == "realtime"
        self.host = SessionHost(context.assistant.model, trial.briefing, context.timeout_s, len(trial.steps), is_paced)
        self._spool = Spool()
        self._searched: object = None
        """What the session had said, and under which line, when it was last searched for calls."""
        self._results = {step.turn: step.results for step in trial.steps if step.results}
        self.given = SessionInput()
        self._position = 0
        self._silent_since_s: float | None = None

    @property
    def intake(self) -> Intake:
        assert self.host.intake
        return self.host.intake

    @property
    def position_s(self) -> float:
        return self._position / self.intake.rate

    @property
    def frames_per_s(self) -> float:
        manifest = self.trial.context.manifest
        return (manifest.frame_policy.fps or SESSION_FPS) if self.intake.sees and manifest.scene is Scene.FRAMES else 0

    def push_sound(self, samples: Samples) -> None:
        if len(samples):
            self._return_results()
            self.host.push_sound(samples)
            self._position += len(samples)
            self._silent_since_s = None
            self.given.sound_bytes_per_s = _PCM_BYTES * self.intake.rate * samples[0].size

    def settle(self) -> None:
        """In unpaced play, wait until the session has dealt with all that it was given."""
        if not self.host.is_paced:
            self.host.wait()

    def keep(self, frame: Frame) -> SpooledFrame:
        return SpooledFrame.of(frame, self._spool)

    def push_frame(self, frame: SpooledFrame) -> None:
        self.host.push_frame(frame.jpeg.read(), frame.time_ms / 1000)
        self.given.frames.append(frame)

    def silence(self, length: int) -> Samples:
        return self.intake.silence(length, self._microphones)

    def push_silence(self, length_s: float) -> None:
        """Let time pass for the assistant, with the view held still."""
        since_s = self.position_s if self._silent_since_s is None else self._silent_since_s
        self.push_sound(self.silence(round(length_s * self.intake.rate)))
        self._silent_since_s, now_ms = since_s, int(1000 * self.position_s)
        if self.given.frames and (now_ms - self.given.frames[-1].time_ms) * self.frames_per_s >= 1000:
            self.push_frame(self.given.frames[-1].at(now_ms))

    def is_reply_over(self) -> bool:
        """Whether the latest line has had its reply, or never will. Talk without an end fails the session."""
        host, now_s, replies = self.host, self.position_s, self.host.log.replies
        line = max((one for one in self.given.speech if one.turn), key=lambda one: one.end_s, default=_NO_LINE)
        is_talking = any(one.ended_s is None or now_s < max(one.end_s, one.ended_s) + JOIN_S for one in replies)
        if self.trial.is_watched and len(replies) > 1 and replies[-1].repeats(replies[-2]):
            is_talking = False  # These are remarks, which may go on for ever.
        answers = [one for one in replies if one.start_s >= line.end_s - OVERLAP_S and not one.is_filler]
        result_s = answers[-1].result_s if answers else None
        is_answered = bool(answers) and result_s is None
        waiting_since_s = line.end_s if result_s is None else max(result_s, answers[-1].end_s)
        # One that is behind with its sound may have hung, which must not pass for silence.
        is_silent = now_s > waiting_since_s + self.trial.patience_s and host.has_caught_up
        if not is_talking and (is_answered or is_silent):
            return True
        if now_s - max(self._silent_since_s or now_s, waiting_since_s) > self.trial.patience_s + host.timeout_s:
            what = "had not stopped talking" if is_talking else "was still behind with its sound"
            hint = " A reply that is whole needs end_reply()." * (is_talking and replies[-1].ended_s is None)
            host.log.note_fault(ModelError(f"{host.name} {what} {now_s - line.end_s:.0f} s after the line.{hint}"))
        return False

    def trials_so_far(self, fault: str | None = None, which: range | None = None) -> list[Trial]:
        return [one for one in self.results(fault, which) if isinstance(one, Trial)]

    def results(self, fault: str | None = None, which: range | None = None) -> Iterator[Result]:
        log = self.host.log
        return self.trial.results(self.given, log.replies, fault, log.bills, self.host.taken_s, which, log.lapses)

    def close(self) -> None:
        self.host.close()

    def _return_results(self) -> None:
        """Answer the calls that were made since the latest line began, with the results of its step."""
        if self._results and (line := self.given.line_at(self.position_s)) and line.turn in self._results:
            self.settle()
            if self._searched != (state := (self.host.log.event_count, line)):
                self._searched = state
                for name, result in self.host.log.answer_calls(self._results[line.turn], line.start_s):
                    self.host.tool_result(name, result)
