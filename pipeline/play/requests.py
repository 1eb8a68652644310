"""The player of requests, which puts a conversation to a chat model step by step: as text, replayed or live."""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

from wearbench.capture.turn import PartialTurn, Turn
from wearbench.device.source import Frame, Samples
from wearbench.errors import WearbenchError
from wearbench.pipeline.config.mode import Speech
from wearbench.pipeline.grading.checks import SILENCE
from wearbench.pipeline.grading.grader import Grader, Transcript
from wearbench.pipeline.models.base import ContextOverflowError, EmptyReplyError, Message, NoAnswerError, RejectedError
from wearbench.pipeline.models.response.replies import Completion
from wearbench.pipeline.play.asking import ask
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.evidence import JudgesFrames, keep_frames, keep_turns
from wearbench.pipeline.play.history import PlayedStep, recent
from wearbench.pipeline.play.polling import Poller
from wearbench.pipeline.play.probes import with_probes
from wearbench.pipeline.play.prompts import briefed, transcript_of, user_message
from wearbench.pipeline.play.reply_cache import ReplyCache
from wearbench.pipeline.play.step_input import StepInput, fingerprint, is_recorded, step_input
from wearbench.pipeline.runs.latency import Marks, realtime_marks, unpaced_marks
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Exchange, Probe, Trial
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.steps import Step


@dataclass(eq=False)
class _OpenTrial:
    """A trial as far as it has been played."""

    spec: TrialSpec
    steps: list[Step]
    cache: ReplyCache
    probes: tuple[Probe, ...]
    played: list[PlayedStep] = field(default_factory=list)
    seen: object = None
    """What the take held for it when it was last played."""
    awaited: Step | None = None
    graded: tuple[Transcript, Future[Trial]] | None = None

    @property
    def is_answered(self) -> bool:
        return bool(self.played) and not any(one.lacks_reply for one in self.played)


class RequestPlayer:
    """Plays one conversation as far as its take has come, and goes on from there when it is told of more.

    Each of its trials stands alone: a lost line or an outage ends that trial, and play goes on with the next.
    """

    def __init__(
        self,
        context: TrialContext,
        specs: Iterable[TrialSpec] = (),
        earlier: Sequence[Trial] = (),
        poller: Poller | None = None,
    ) -> None:
        """`earlier` are stored trials whose replies stand."""
        self._context, self._manifest = context, context.manifest
        self._policy = context.manifest.frame_policy
        self._frames = JudgesFrames(context.media)
        self._grader = Grader(context.judge, context.manifest.timing, self._frames.read)
        self._trials: dict[Slot, _OpenTrial] = {}
        self._alignment: Alignment | None = None
        self._last_asked: _OpenTrial | None = None
        self._overflow: str | None = None
        self._poller = poller
        self._remarks: dict[_OpenTrial | None, list[PlayedStep]] = defaultdict(list)
        """The polls at which the model spoke, by the trial that follows them. The others leave no history."""
        for spec in specs:
            self.add(spec, earlier)

    @property
    def is_waiting(self) -> bool:
        """Whether every step so far has been played, and the next has not been recorded."""
        return any(trial.awaited for trial in self._trials.values())

    def add(self, spec: TrialSpec, earlier: Sequence[Trial] = ()) -> None:
        """Put a trial at the conversation's end, unless it is there."""
        if spec.slot not in self._trials:
            # A trial that shares its footage is given its twins, for the opening that they have in common.
            usable = earlier if spec.unit.script_cues else [one for one in earlier if one.slot.key == spec.slot.key]
            probes = next((one.probes for one in usable if one.slot.inputs[:2] == spec.slot.inputs[:2]), ())
            cache = ReplyCache(spec.slot, self._context.shared.memo, usable)
            self._trials[spec.slot] = _OpenTrial(spec, spec.steps(self._manifest), cache, probes)

    def advance(
        self, alignment: Alignment | None, just_spoken: Collection[Cue] = (), is_over: bool = False
    ) -> Iterator[Future[Trial]]:
        """Play each trial that the take has more for, and yield it. Once the take `is_over`, that is every trial."""
        for trial in list(self._trials.values()):
            if is_over or trial.seen != fingerprint(trial.steps, alignment):
                graded = self.play(trial.spec.slot, alignment, just_spoken)
                if trial.played or is_over:
                    yield graded

    def finish(self, alignment: Alignment | None, probe: bool = False) -> Iterator[Trial]:
        """Play all that is left, and yield each trial. One that is probed afterwards may be yielded again."""
        to_probe = []
        for trial, graded in zip(self._trials.values(), self.advance(alignment, is_over=True), strict=True):
            self._drop_old_media(trial)
            if (probe or trial.probes) and graded.result().is_scored:
                to_probe.append((trial, graded.result()))
            if not to_probe or len(self._trials) > 1:
                yield graded.result().model_copy(update={"probes": trial.probes})
        self._poll_before(None)
        for trial, result in to_probe:  # These come last, since the model must forget the conversation for them.
            yield with_probes(self._context, result, trial.spec.unit, alignment, trial.probes)

    def poll(self, now_s: float) -> None:
        """Make the polls that are due by this second of the take, as far as the next line that is awaited."""
        self._poll_before(next((trial for trial in self._trials.values() if trial.awaited), None), now_s)

    def play(self, slot: Slot, alignment: Alignment | None, just_spoken: Collection[Cue] = ()) -> Future[Trial]:
        """Play one trial's steps, from the take or else from the script. The trial comes once its verdicts have."""
        trial, fault, self._alignment = self._trials[slot], None, alignment
        trial.awaited = trial.seen = None
        try:
            for index, step in enumerate(trial.steps):
                if not self._play_step(trial, index, alignment, just_spoken):
                    del trial.played[index:]
                    fault = None if step.only_if_failed else f"{_opening(step.title)} has not been recorded."
                    break
        except WearbenchError as error:
            fault = str(error)
        trial.seen = fingerprint(trial.steps, alignment)
        graded = self._grade(trial, fault)
        trial.graded = trial.graded if trial.awaited else None  # A verdict that failed is tried again next time.
        return graded

    def expect(self, draft: PartialTurn, spec: TrialSpec | None = None) -> None:
        """Let the model start on the awaited line, or on that of a trial that is yet to be added, from a draft."""
        trial = None if spec else next((one for one in self._trials.values() if one.awaited), None)
        step, spec = (trial.awaited, trial.spec) if trial else (spec and spec.unit.steps[0], spec)
        shots = self._alignment.shots if self._alignment else {}
        if not (step and spec and len(step.lines) == 1) or (draft.is_empty and shots):
            return
        frames, shot = draft.frames if step.view else (), shots.get(step.view or "")
        if shot and frames and shot.time_ms <= frames[-1].time_ms:  # A stop keeps one frame for all its lines.
            frames = (shot,)
        if step.view and self._policy.is_filmstrip:  # A filmstrip is known only once its line is over.
            draft, frames = PartialTurn(()), ()
        audio = [] if draft.audio is None else [draft.audio]
        message = self._message(spec, step, draft.text or "", audio, frames)
        before = [*self._before(trial), *(trial.played if trial else ())]
        self._context.assistant.expect(self._request(spec, before, message), is_whole=draft.text is not None)

    def release(self) -> None:
        """Let go of the answered trials that no request can hold again, so that hours of talk do not fill memory."""
        trials = list(self._trials.values())
        if (limit := self._manifest.history) is not None:
            ends = [index for index, trial in enumerate(trials) if not trial.is_answered or trial is trials[-1]]
            kept = {index for end in ends for index in range(max(end - limit, 0), end + 1)}
            self._trials = {trial.spec.slot: trial for index, trial in enumerate(trials) if index in kept}

    def _play_step(
        self, trial: _OpenTrial, index: int, alignment: Alignment | None, just_spoken: Collection[Cue]
    ) -> bool:
        """Play a step unless it already stands, and return whether it was due."""
        step, standing, mode = trial.steps[index], trial.played[index:], self._manifest.mode
        del trial.played[index:]
        is_there = is_recorded(step, alignment, mode)
        if step.only_if_failed and not self._may_have_failed(trial, waits=is_there):
            return False
        if not is_there:
            trial.awaited = step
            return False
        self._poll_before(trial)
        given = step_input(step, alignment, mode, self._policy, self._manifest.degradation)
        # A later turn can change an earlier line, as when it is said again. Then all from there is played anew.
        if standing and standing[0].given == given and not standing[0].lacks_reply:
            trial.played += standing
            return True
        trial.played.append(played := self._prepare(trial.spec, step, given, alignment))
        if played.lacks_reply:
            before = [*self._before(trial), *trial.played[:-1]]
            asked = partial(self._ask, trial, trial.spec, played, before, step.lines[-1].cue in just_spoken)
            exchanges = [one.exchange for one in trial.played]
            played.exchange = trial.cache.answer(exchanges, asked, self._shared_as(trial.spec, played, before))
        return True

    def _poll_before(self, trial: _OpenTrial | None, now_s: float = math.inf) -> None:
        if not (poller := self._poller):
            return

        def ask_of(played: PlayedStep) -> Exchange:
            return self._ask(trial, poller.spec, played, self._before(trial), is_fresh=False)

        for remark in poller.play(trial.spec.unit if trial else None, now_s, ask_of):
            self._remarks[trial].append(remark)
            self._drop_old_media(trial)

    def _drop_old_media(self, trial: _OpenTrial | None) -> None:
        """Keep memory flat under --history. In real time a line may be played again, and then needs what it had."""
        if (limit := self._manifest.history) is None or self._manifest.timing == "realtime":
            return
        before, client = self._before(trial), self._context.assistant
        if not (client.model.capabilities.is_stateful and any(self._is_unknown(one) for one in before)):
            kept = recent(before, limit)
            for played in takewhile(lambda one: not kept or one is not kept[0], before):
                played.drop_media()

    def _may_have_failed(self, trial: _OpenTrial, waits: bool) -> bool:
        """Whether the question was answered wrongly. Unless it `waits`, a verdict that is still to come may say so."""
        if any(played.given.miss for played in trial.played):
            return False
        graded = self._grade(trial, None)
        return not (waits or graded.done()) or graded.result().outcome == "fail"

    def _prepare(self, spec: TrialSpec, step: Step, given: StepInput, alignment: Alignment | None) -> PlayedStep:
        media, exchange = self._context.media, Exchange(turn=step.turn, script=step.script, style=step.style)
        if given.miss:
            missed = {"miss": given.miss, "miss_cause": given.miss_cause}
            return PlayedStep(step, given, exchange.model_copy(update=missed))
        words, audio = transcript_of(given.turns, spec.unit.is_multilingual), [turn.audio for turn in given.turns]
        message = self._message(spec, step, words, audio, given.frames, given.is_typed)
        sent = {
            "lacks_frame": given.lacks_frame,
            "prompt": message.text,
            "heard": keep_turns(media, given.turns),
            "frames": keep_frames(
                media, given.frames, alignment.turn_of(step.view) if alignment and step.view else None
            ),
            "judges_frame": self._frames.keep(step, alignment),
            "reply": step.fixed_reply,
        }
        return PlayedStep(step, given, exchange.model_copy(update=sent), message)

    def _message(
        self,
        spec: TrialSpec,
        step: Step,
        words: str,
        audio: Sequence[Samples],
        frames: Sequence[Frame],
        is_typed: bool = False,
    ) -> Message:
        view, mode = spec.unit.views.get(step.view or ""), self._manifest.mode
        return user_message(
            mode._replace(speech=Speech.SCRIPT) if is_typed else mode,
            script=step.script,
            description=view.scene if view else None,
            transcript=words,
            audio=audio,
            frames=frames,
            is_filmstrip=self._policy.is_filmstrip,
            options=step.options,
        )

    def _ask(
        self,
        trial: _OpenTrial | None,
        spec: TrialSpec,
        played: PlayedStep,
        before: Sequence[PlayedStep],
        is_fresh: bool,
    ) -> Exchange:
        context = self._context
        assert played.message
        if self._overflow:
            raise ContextOverflowError(self._overflow)
        self._catch_up(trial, spec, before)
        request = self._request(spec, before, played.message)
        on_answer = context.follow_answer(spec.slot, played.step.turn, request[-1]) if context.follow_answer else None
        try:
            reply, tool_rounds = ask(context.assistant, played.step, request, on_answer)
        except (ContextOverflowError, NoAnswerError, RejectedError) as error:
            played.was_refused = not isinstance(error, EmptyReplyError)
            if isinstance(error, ContextOverflowError) and recent(before, self._manifest.history):
                raise self._outgrown(spec, played.step, error) from error
            raise
        played.known_in = context.assistant.lifetime
        if reply is None:
            return played.exchange.model_copy(
                update={"reply": SILENCE, "sent_bytes": context.assistant.size_of(request)}
            )
        marks = self._marks(spec, played, before, reply, is_fresh)
        answered = played.exchange.with_reply(reply, marks and marks.over_link(self._manifest.degradation))
        return answered.model_copy(update={"tool_rounds": tool_rounds})

    def _outgrown(self, spec: TrialSpec, step: Step, error: ContextOverflowError) -> ContextOverflowError:
        cause = (
            f"The conversation outgrew the model's context at {step.title}. "
            f"Send fewer earlier exchanges, as with --history 3. ({error})"
        )
        self._overflow = cause if self._manifest.history is None else None  # Every later request is longer still.
        return ContextOverflowError(cause)

    def _catch_up(self, trial: _OpenTrial | None, spec: TrialSpec, before: Sequence[PlayedStep]) -> None:
        """Bring a model that has a memory of its own to this point: with all that came before, and nothing later."""
        client, order = self._context.assistant, list(self._trials.values())
        if trial and self._last_asked in order[order.index(trial) + 1 :]:
            client.clear_memory()
        self._last_asked = trial or self._last_asked
        for count, earlier in enumerate(before if client.model.capabilities.is_stateful else ()):
            if earlier.message and self._is_unknown(earlier):
                if not client.remembers(request := self._request(spec, before[:count], earlier.message)):
                    ask(client, earlier.step, request)
                earlier.known_in = client.lifetime

    def _is_unknown(self, played: PlayedStep) -> bool:
        """Whether a step has a reply that the model, as it is now, did not give."""
        is_answered = bool(played.exchange.reply) and not played.step.fixed_reply
        return is_answered and played.known_in != self._context.assistant.lifetime

    def _marks(
        self, spec: TrialSpec, played: PlayedStep, before: Sequence[PlayedStep], reply: Completion, is_fresh: bool
    ) -> Marks | None:
        """The reply's timings, if they are those that a wearer would have met."""
        turns, frames, context = played.given.turns, played.given.frames, self._context
        if self._manifest.timing == "realtime":  # A reply that is made long after its line has no latency to show.
            return realtime_marks(turns[-1], frames, reply) if turns and is_fresh else None
        if spec.unit.script_cues:  # The model may have met this frame or this conversation in another trial.
            is_known = context.shared.show(context.round_of(spec.slot), [frame.jpeg for frame in frames])
            if is_known or any(one.exchange.is_shared for one in before):
                return None
        return unpaced_marks(turns[-1] if turns else None, frames, reply, self._manifest.mode)

    def _shared_as(self, spec: TrialSpec, played: PlayedStep, before: Sequence[PlayedStep]) -> Hashable | None:
        """The key under which trials on the same footage share this reply, if they may."""
        context, cues = self._context, spec.unit.script_cues
        if not (cues and context.shares_turns and played.message):
            return None
        request = self._request(spec, before, played.message)
        if context.assistant.model.capabilities.is_deterministic and self._manifest.timing == "unpaced":
            return context.reply_scope(spec.slot), *request
        line = spec.unit.script_id, cues.get(played.step.lines[0].cue)
        return None if played.step.checks else (context.round_of(spec.slot), line, *request)

    def _before(self, trial: _OpenTrial | None) -> list[PlayedStep]:
        """The played steps and the remarks before this trial, or all of them."""
        earlier, remarks = takewhile(lambda one: one is not trial, self._trials.values()), self._remarks
        return [
            *(played for one in earlier for played in (*remarks.get(one, ()), *one.played)),
            *remarks.get(trial, ()),
        ]

    def _request(self, spec: TrialSpec, before: Sequence[PlayedStep], message: Message) -> list[Message]:
        history = [one for played in recent(before, self._manifest.history) for one in played.messages]
        prompt = self._manifest.prompts[spec.slot.condition]
        return briefed(spec.unit, prompt, [*history, message], self._manifest.native_tools)

    def _grade(self, trial: _OpenTrial, fault: str | None) -> Future[Trial]:
        unscripted = keep_turns(self._context.media, self._unscripted(trial))
        transcript = Transcript(trial.spec.slot, tuple(one.exchange for one in trial.played), unscripted, fault=fault)
        if trial.graded is None or trial.graded[0] != transcript:
            trial.graded = transcript, self._context.grading.submit(self._grader.grade, transcript, trial.spec.unit)
        return trial.graded[1]

    def _unscripted(self, trial: _OpenTrial) -> list[Turn]:
        """All else that was heard from the line before this trial to its own. The last trial has the rest too."""
        if not (self._alignment and self._alignment.unscripted):
            return []
        before, is_last = self._before(trial), trial is next(reversed(self._trials.values()))
        sent = {turn for played in (*before, *trial.played) for turn in played.given.turns}
        since = max((turn.stop for played in before for turn in played.given.turns), default=0)
        until = math.inf if is_last else max((turn.stop for turn in sent), default=0)
        return [turn for turn in self._alignment.unscripted if since <= turn.start < until and turn not in sent]


def _opening(title: str) -> str:
    return title[0].upper() + title[1:]
