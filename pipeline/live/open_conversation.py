"""A conversation with no script: every request is answered and timed, and none is judged."""

from collections import deque
from collections.abc import Mapping

from wearbench.capture.turn import Draft, Turn
from wearbench.device.source import Frame
from wearbench.errors import WearbenchError
from wearbench.pipeline.latency import realtime_marks, unpaced_marks
from wearbench.pipeline.mode import Scene
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.runs.records import Exchange, Inputs, Media, Slot, Trial
from wearbench.pipeline.tasks.prompts import draft_message, user_message
from wearbench.pipeline.trials.context import TrialContext
from wearbench.pipeline.trials.evidence import keep_frames, keep_turns
from wearbench.pipeline.trials.filmstrip import LineSpan, filmstrip

SCENARIO_ID = "conversation"
# Each earlier frame is paid for again at every turn, so an endless history would mean an endless pause.
EXCHANGES_KEPT = 3


class OpenConversation:
    """The requests of one clip, each stored as a trial of its own."""

    def __init__(self, context: TrialContext, media: Media, clip: int, stored: Mapping[Inputs, Trial]) -> None:
        """`stored` are the run's trials, whose answers stand as long as all before them do."""
        ((condition, prompt),) = context.manifest.prompts.items()
        self._context, self._system = context, Message("system", prompt)
        self._slot = Slot(scenario_id=SCENARIO_ID, condition=condition, take=clip, trial=0, media=media)
        self._stored, self._policy = stored, context.manifest.frame_policy
        self._line_before: LineSpan | None = None
        self._history: deque[Message] = deque(maxlen=2 * EXCHANGES_KEPT)
        self._request: list[Turn] = []
        self._latest: list[Message] = []
        """The request and its reply, once it has one."""

    def expect(self, draft: Draft) -> None:
        if self._policy.is_filmstrip:  # A filmstrip is known only once its line is over.
            draft = Draft(())
        message = draft_message(self._context.manifest.mode, draft, "", None)
        history = [*self._history, *self._latest][-2 * EXCHANGES_KEPT :]
        self._context.assistant.expect([self._system, *history, message], draft.text is not None)

    def hear(self, turn: Turn) -> None:
        """Take a turn as a new request, or as the rest of the latest."""
        if not (turn.continues and self._request):
            self._slot = self._slot.model_copy(update={"trial": self._slot.trial + 1})
            self._history += self._latest
            self._line_before, self._request = LineSpan.of(self._request), []
        self._request.append(turn)
        self._latest = []

    def answer(self) -> Trial:
        """Answer the latest request. The trial takes the place of any that answered a part of it."""
        context, mode, slot = self._context, self._context.manifest.mode, self._slot
        turns, turn = self._request, self._request[-1]
        frames = self._frames() if mode.scene is Scene.FRAMES else ()
        text, audio = " ".join(one.text for one in turns), [one.audio for one in turns]
        message = user_message(
            mode,
            script="",
            description=None,
            transcript=text,
            audio=audio,
            frames=frames,
            is_filmstrip=self._policy.is_filmstrip,
        )
        trial = self._stored.get(slot.inputs)
        if trial and trial.is_finished and len(trial.exchanges[0].heard) >= len(turns):
            self._latest = [message, Message("assistant", trial.exchanges[0].reply or "")]
            return trial
        self._stored = {}
        heard, shown = keep_turns(context.media, turns), keep_frames(context.media, frames, turn)
        exchange = Exchange(turn=slot.trial, script="", heard=heard, prompt=message.text, frames=shown)
        try:
            on_answer = context.watch(slot, slot.trial, message) if context.watch else None
            reply = context.assistant.reply([self._system, *self._history, message], on_answer)
        except WearbenchError as error:
            return Trial(slot=slot, outcome="unscored", cause=str(error), exchanges=(exchange,))
        self._latest = [message, Message("assistant", reply.text)]
        is_paced = context.manifest.timing == "realtime"
        marks = realtime_marks(turn, frames, reply) if is_paced else unpaced_marks(turn, frames, reply, mode)
        marks = marks.over_link(context.manifest.degradation)
        return Trial(slot=slot, outcome="answered", exchanges=(exchange.with_reply(reply, marks),))

    def _frames(self) -> tuple[Frame, ...]:
        chosen, line = self._request[-1].frames, LineSpan.of(self._request)
        return (
            filmstrip(self._policy, line, self._line_before, chosen) if self._policy.is_filmstrip and line else chosen
        )
