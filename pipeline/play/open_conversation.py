"""A conversation with no script: every request is counted, answered and timed, and none is judged."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from wearbench.capture.turn import PartialTurn, Turn
from wearbench.device.source import Frame
from wearbench.errors import WearbenchError
from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.evidence import keep_frames, keep_turns
from wearbench.pipeline.play.filmstrip import LineSpan, filmstrip
from wearbench.pipeline.play.prompts import draft_message, user_message
from wearbench.pipeline.runs.latency import realtime_marks, unpaced_marks
from wearbench.pipeline.runs.records import Exchange, Inputs, Media, Slot, Trial

SCENARIO_ID = "conversation"
# Each earlier frame is paid for again at every turn, so an endless history would mean an endless pause.
EXCHANGES_KEPT = 3
_NO_ANSWER = "No answer had come when wearbench stopped. Give the same command again."


@dataclass(frozen=True)
class Request:
    """What the wearer asked, in one turn or in several with pauses between."""

    slot: Slot
    turns: tuple[Turn, ...]
    line_before: LineSpan | None
    history: tuple[Message, ...] | None = None
    """What came before it, once it has been asked in vain."""

    def is_answered_by(self, trial: Trial | None) -> bool:
        return bool(trial and trial.is_finished and len(trial.exchanges[0].heard) >= len(self.turns))


def is_outdated(trial: Trial, stored: Mapping[Inputs, Trial]) -> bool:
    """Whether a trial answers only the start of a request that the run has since been given in full."""
    whole = stored.get(trial.slot.inputs)
    return bool(whole and len(whole.exchanges[0].heard) > len(trial.exchanges[0].heard))


class OpenConversation:
    """The requests of one clip, each stored as a trial of its own. One thread may hear them while another answers."""

    def __init__(self, context: TrialContext, media: Media, clip: int, stored: Mapping[Inputs, Trial]) -> None:
        """`stored` are the run's trials from before, whose answers stand."""
        ((condition, prompt),) = context.manifest.prompts.items()
        self._context, self._system = context, Message("system", prompt)
        self.first_slot = Slot(scenario_id=SCENARIO_ID, condition=condition, take=clip, trial=1, media=media)
        self._stored, self._policy = stored, context.manifest.frame_policy
        self._history: deque[tuple[Slot, Message, Message]] = deque(maxlen=EXCHANGES_KEPT + 1)
        self.latest: Request | None = None
        self.failed: dict[Slot, Request] = {}

    def expect(self, draft: PartialTurn) -> None:
        if self._policy.is_filmstrip:  # A filmstrip is known only once its line is over.
            draft = PartialTurn(())
        message = draft_message(self._context.manifest.mode, draft, "", None)
        self._context.assistant.expect([self._system, *self._history_for(None), message], draft.text is not None)

    def hear(self, turn: Turn) -> Request:
        """Take a turn as a new request, or as the rest of the latest."""
        if (last := self.latest) is None:
            self.latest = Request(self.first_slot, (turn,), None)
        elif turn.continues:
            self.latest = replace(last, turns=(*last.turns, turn))
        else:
            slot = last.slot.model_copy(update={"trial": last.slot.trial + 1})
            self.latest = Request(slot, (turn,), LineSpan.of(last.turns))
        return self.latest

    def hear_all(self, turns: Iterable[Turn]) -> list[Request]:
        requests = (self.hear(turn) for turn in turns if not turn.rejected)
        return list({request.slot: request for request in requests}.values())

    def unanswered(self, *requests: Request) -> Iterator[Trial]:
        """Trials to store before the model is asked, so that no request leaves the count if its answer never comes."""
        for request in requests:
            if not request.is_answered_by(self._stored.get(request.slot.inputs)):
                heard = keep_turns(self._context.media, request.turns)
                exchange = Exchange(turn=request.slot.trial, script="", heard=heard)
                yield Trial(slot=request.slot, outcome="unscored", cause=_NO_ANSWER, exchanges=(exchange,))

    def answer(self, request: Request, is_fresh: bool = True) -> Trial:
        """Answer a request, unless the run holds its answer. Only a fresh one has a latency."""
        context, mode, slot = self._context, self._context.manifest.mode, request.slot
        turns, turn = request.turns, request.turns[-1]
        frames = self._frames(request) if mode.scene is Scene.FRAMES else ()
        message = user_message(
            mode,
            script="",
            description=None,
            transcript=" ".join(one.text for one in turns),
            audio=[one.audio for one in turns],
            frames=frames,
            is_filmstrip=self._policy.is_filmstrip,
        )
        if (trial := self._stored.get(slot.inputs)) and request.is_answered_by(trial):
            self._remember(slot, message, trial.exchanges[0].reply or "")
            return trial
        history = self._history_for(slot) if request.history is None else request.history
        heard, shown = keep_turns(context.media, turns), keep_frames(context.media, frames, turn)
        exchange = Exchange(turn=slot.trial, script="", heard=heard, prompt=message.text, frames=shown)
        try:
            on_answer = context.watch(slot, slot.trial, message) if context.watch else None
            reply = context.assistant.reply([self._system, *history, message], on_answer)
        except WearbenchError as error:
            self.failed[slot] = replace(request, history=history)
            return Trial(slot=slot, outcome="unscored", cause=str(error), exchanges=(exchange,))
        self.failed.pop(slot, None)
        self._remember(slot, message, reply.text)
        is_paced = context.manifest.timing == "realtime"
        marks = realtime_marks(turn, frames, reply) if is_paced else unpaced_marks(turn, frames, reply, mode)
        exchange = exchange.with_reply(reply, marks.over_link(context.manifest.degradation) if is_fresh else None)
        return Trial(slot=slot, outcome="answered", exchanges=(exchange,))

    def _history_for(self, slot: Slot | None) -> tuple[Message, ...]:
        """The latest exchanges, less the answer to an earlier part of this request."""
        messages = [message for of, *exchange in self._history if of != slot for message in exchange]
        return tuple(messages[-2 * EXCHANGES_KEPT :])

    def _remember(self, slot: Slot, message: Message, reply: str) -> None:
        if self._history and self._history[-1][0] == slot:
            self._history.pop()
        self._history.append((slot, message, Message("assistant", reply)))

    def _frames(self, request: Request) -> tuple[Frame, ...]:
        chosen, line = request.turns[-1].frames, LineSpan.of(request.turns)
        is_strip = self._policy.is_filmstrip
        return filmstrip(self._policy, line, request.line_before, chosen) if is_strip and line else chosen
