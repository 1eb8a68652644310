"""The one driver of a trial, for text, replay, real time, live sessions and sweeps."""

from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial

from wearbench.capture.turn import PartialTurn, Turn
from wearbench.device.source import Frame
from wearbench.errors import WearbenchError
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.models.base import Message, SilenceError
from wearbench.pipeline.models.client import AnswerHandler
from wearbench.pipeline.models.replies import Reply
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.evidence import keep_frames, keep_turns
from wearbench.pipeline.play.probes import probe_scenes
from wearbench.pipeline.play.prompts import draft_message, user_message
from wearbench.pipeline.play.reply_cache import ReplyCache
from wearbench.pipeline.play.shared_work import at_no_cost
from wearbench.pipeline.play.step_input import StepInput, is_recorded, step_input
from wearbench.pipeline.runs.latency import realtime_marks, unpaced_marks
from wearbench.pipeline.runs.outcomes import concluded, outcome_of
from wearbench.pipeline.runs.records import Exchange, Slot, Trial
from wearbench.pipeline.tasks.base import Step
from wearbench.pipeline.tasks.registry import task_of
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.forms.context import ContextScenario, leg_of
from wearbench.scenarios.schema import Cue, Scenario


@dataclass
class _PlayedStep:
    """A step with what it was given and what came of it."""

    step: Step
    given: StepInput
    exchange: Exchange
    message: Message | None = None
    grading: Future[Verdict] | None = None

    @property
    def lacks_reply(self) -> bool:
        return bool(self.step.lines and self.message and self.exchange.reply is None)

    def graded(self) -> Exchange:
        """Its exchange with its verdict, once that has come. Raises the judge's error."""
        return self.exchange.model_copy(update={"verdict": self.grading.result()}) if self.grading else self.exchange


class RequestPlayer:
    """Plays a scenario's steps as far as its take has come, and goes on from there when it is told of more."""

    def __init__(self, context: TrialContext, slot: Slot, scenario: Scenario, earlier: Trial | None = None) -> None:
        self.slot = slot
        self._context, self._scenario, self._mode = context, scenario, context.manifest.mode
        self._policy = context.manifest.frame_policy
        self._task = task_of([scenario])
        self._steps = self._task.steps(scenario, context.manifest)
        self._cache = ReplyCache(earlier, slot)
        self._probes = earlier.probes if earlier and earlier.slot.scenario_digest == slot.scenario_digest else ()
        self._shots: Mapping[Cue, Frame] = {}
        self._played: list[_PlayedStep] = []
        self._awaited: Step | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether every step so far has been played, and the next has not been recorded."""
        return self._awaited is not None

    def advance(self, captured: Alignment | None = None, just_spoken: Collection[Cue] = ()) -> Future[Trial]:
        """Play each step that the take now holds, or all from the script. The trial comes once its verdicts have."""
        fault, self._awaited, self._shots = None, None, captured.shots if captured else {}
        try:
            for index, step in enumerate(self._steps):
                if not self._play(index, step, captured, just_spoken):
                    del self._played[index:]
                    fault = f"Turn {step.turn} has not been recorded."
                    break
        except WearbenchError as error:
            fault = str(error)
        sent = {turn for played in self._played for turn in played.given.turns}
        unsent = [turn for turn in captured.unscripted if turn not in sent] if captured else []
        return self._context.grader.submit(self._conclude, list(map(replace, self._played)), unsent, fault)

    def finish(self, captured: Alignment | None, probe: bool) -> Trial:
        """Play all that is left. Then probe the scenes, if that is asked for now or was in an earlier try."""
        trial = self.advance(captured).result()
        if (probe or self._probes) and trial.is_scored and isinstance(self._scenario, ContextScenario):
            self._probes = tuple(probe_scenes(self._context, self.slot, self._scenario, captured, self._probes))
        faults = [trial.cause, *(one.fault and f"A probe has no verdict: {one.fault}" for one in self._probes)]
        return trial.model_copy(
            update={"probes": self._probes, "cause": " ".join(dict.fromkeys(filter(None, faults))) or None}
        )

    def expect(self, draft: PartialTurn) -> None:
        """Let the model start on the line that the trial is waiting for, from a draft of its turn."""
        if (step := self._awaited) and len(step.lines) == 1 and not (draft.is_empty and self._shots):
            draft = replace(draft, frames=self._likely_frames(step.view, draft) if step.view else ())
            if step.view and self._policy.is_filmstrip:  # A filmstrip is known only once its line is over.
                draft = PartialTurn(())
            message = draft_message(self._mode, draft, step.script, self._description(step))
            self._context.assistant.expect(self._request(self._played, message), is_whole=draft.text is not None)

    def _likely_frames(self, view: Cue, draft: PartialTurn) -> tuple[Frame, ...]:
        """The draft's frames, or the one that a stop keeps for all its lines, once that one's time has come."""
        shot = self._shots.get(view)
        return (shot,) if shot and draft.frames and shot.time_ms <= draft.frames[-1].time_ms else draft.frames

    def _play(self, index: int, step: Step, captured: Alignment | None, just_spoken: Collection[Cue]) -> bool:
        """Play a step unless it already stands, and return whether it was due."""
        before, standing = self._played[:index], self._played[index:]
        is_there = is_recorded(step, captured, self._mode)
        if step.role == "repair" and not self._may_need_repair(before, waits=is_there):
            return False
        if not is_there:
            self._awaited = step
            return False

        del self._played[index:]
        given = step_input(step, captured, self._mode, self._policy, self._context.manifest.degradation)
        # A later turn can change an earlier line, as when it is said again. Then all from there is played anew.
        if standing and standing[0].given == given and not standing[0].lacks_reply:
            self._played += standing
        else:
            self._played.append(played := self._prepare(step, given, captured))
            if played.lacks_reply:
                self._answer(played, before, is_fresh=step.lines[-1].cue in just_spoken)
        self._start_grading(self._played[index])
        return True

    def _may_need_repair(self, before: Sequence[_PlayedStep], waits: bool) -> bool:
        """Whether the question was answered wrongly. Unless it `waits`, a verdict that is still to come may say so."""
        question = before[-1]
        if any(played.given.miss for played in before):
            return False
        if question.grading and not (waits or question.grading.done()):
            return True
        return outcome_of(question.graded(), self._scenario) == "fail"

    def _prepare(self, step: Step, given: StepInput, captured: Alignment | None) -> _PlayedStep:
        media, exchange = self._context.media, Exchange(turn=step.turn, script=step.script, style=step.style)
        if given.miss:
            return _PlayedStep(
                step, given, exchange.model_copy(update={"miss": given.miss, "miss_cause": given.miss_cause})
            )
        message = user_message(
            self._mode,
            script=step.script,
            description=self._description(step),
            transcript=self._task.transcript(self._scenario, given.turns),
            audio=[turn.audio for turn in given.turns],
            frames=given.frames,
            is_filmstrip=self._policy.is_filmstrip,
        )
        frames = keep_frames(media, given.frames, captured.turn_of(step.view) if captured and step.view else None)
        sent = {
            "lacks_frame": given.lacks_frame,
            "prompt": message.text,
            "heard": keep_turns(media, given.turns),
            "frames": frames,
        }
        return _PlayedStep(step, given, exchange.model_copy(update={**sent, "reply": step.fixed_reply}), message)

    def _answer(self, played: _PlayedStep, before: Sequence[_PlayedStep], is_fresh: bool) -> None:
        exchanges = [one.exchange for one in before]
        played.exchange = self._cache.get([*exchanges, played.exchange]) or self._ask(played, before, is_fresh)
        self._cache.put([*exchanges, played.exchange])

    def _ask(self, played: _PlayedStep, before: Sequence[_PlayedStep], is_fresh: bool) -> Exchange:
        context, turns, frames = self._context, played.given.turns, played.given.frames
        assert played.message
        for count, earlier in enumerate(before):
            if earlier.message and earlier.exchange.reply and not earlier.step.fixed_reply:
                context.assistant.catch_up(self._request(before[:count], earlier.message))
        request = self._request(before, played.message)
        on_answer = context.watch(self.slot, played.step.turn, request[-1]) if context.watch else None
        try:
            reply, is_shared = self._reply(played.step, request, on_answer)
        except SilenceError:
            if silence := self._task.silent_reply(self._scenario):
                return played.exchange.model_copy(
                    update={"reply": silence, "sent_bytes": context.assistant.size_of(request)}
                )
            raise
        if is_shared:
            return played.exchange.with_reply(replace(reply, usage=at_no_cost(reply.usage)), None, is_shared=True)
        marks = None  # In real time, a reply that is made long after its line has no latency to show.
        if context.manifest.timing == "unpaced" and not self._had_a_head_start(played.message, before):
            marks = unpaced_marks(turns[-1] if turns else None, frames, reply, self._mode)
        elif context.manifest.timing == "realtime" and turns and is_fresh:
            marks = realtime_marks(turns[-1], frames, reply)
        return played.exchange.with_reply(reply, marks and marks.over_link(context.manifest.degradation))

    def _reply(self, step: Step, request: list[Message], on_answer: AnswerHandler | None) -> tuple[Reply, bool]:
        """The reply to a request, and whether another trial of the walk had asked the very same."""
        context, leg = self._context, leg_of(self._scenario)
        ask = partial(context.assistant.reply, request, on_answer)
        if leg and context.shares_turns:
            if context.assistant.model.capabilities.is_deterministic and context.manifest.timing == "unpaced":
                return context.shared.once((context.reply_scope(self.slot), *request), ask)
            if step.role == "setup":
                return context.shared.once((context.round_of(self.slot), leg.walk, leg.earlier, *request), ask)
        return ask(), False

    def _had_a_head_start(self, message: Message, before: Sequence[_PlayedStep]) -> bool:
        """Whether the model has met this frame or this conversation in another trial, which could flatter its time."""
        if not leg_of(self._scenario):
            return False
        is_known = self._context.shared.show(self._context.round_of(self.slot), message.images)
        return is_known or any(played.exchange.is_shared for played in before)

    def _request(self, before: Sequence[_PlayedStep], message: Message) -> list[Message]:
        messages = [Message("system", self._context.manifest.prompts[self.slot.condition])]
        for played in before:
            messages += [played.message] if played.message else []
            messages += [Message("assistant", played.exchange.reply)] if played.exchange.reply else []
        return self._task.request(self._scenario, [*messages, message], self._context.manifest)

    def _description(self, step: Step) -> str | None:
        return self._scenario.views[step.view].scene if step.view else None

    def _start_grading(self, played: _PlayedStep) -> None:
        """Hand a reply to the judge, unless it has a verdict or one is on its way."""
        reply, grading, context = played.exchange.reply, played.grading, self._context
        needs_verdict = played.step.role in ("question", "repair") and played.exchange.verdict is None
        if reply and needs_verdict and (grading is None or (grading.done() and grading.exception())):
            grade = partial(self._task.grade, self._scenario, reply, context.judge, played.step.style)
            played.grading = context.grader.submit(grade)

    def _conclude(self, played: Sequence[_PlayedStep], unsent: Sequence[Turn], fault: str | None) -> Trial:
        exchanges = []
        for one in played:
            try:
                exchanges.append(one.graded())
            except WearbenchError as error:
                exchanges.append(one.exchange)
                fault = str(error)
        unscripted = keep_turns(self._context.media, unsent)
        trial = Trial(slot=self.slot, outcome="unscored", exchanges=tuple(exchanges), unscripted=unscripted)
        return concluded(trial, self._scenario, fault)
