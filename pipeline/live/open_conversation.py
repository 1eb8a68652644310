"""A conversation with no script: every turn is answered and timed, and none is judged."""

from wearbench.capture.turn import Draft, Turn
from wearbench.errors import WearbenchError
from wearbench.pipeline.latency import realtime_marks
from wearbench.pipeline.mode import Scene
from wearbench.pipeline.models.assistant import Conversation
from wearbench.pipeline.runs.records import Exchange, Media, Slot, Trial
from wearbench.pipeline.tasks.prompts import draft_message, user_message
from wearbench.pipeline.trials.context import TrialContext
from wearbench.pipeline.trials.evidence import keep_frames, keep_turns

SCENARIO_ID = "conversation"
# Each earlier frame is paid for again at every turn, so an endless history would mean an endless pause.
EXCHANGES_KEPT = 3


class OpenConversation:
    def __init__(self, table: TrialContext, media: Media, clip: int) -> None:
        self._table, self._media, self._clip = table, media, clip
        ((self._condition, prompt),) = table.manifest.prompts.items()
        self._conversation = Conversation(table.assistant, prompt)
        self._turns = 0

    def expect(self, draft: Draft) -> None:
        self._conversation.expect(draft_message(self._table.manifest.mode, draft, "", None), draft.text is not None)

    def answer(self, turn: Turn) -> Trial:
        mode, media_store = self._table.manifest.mode, self._table.media
        self._turns += 1
        slot = Slot(
            scenario_id=SCENARIO_ID, condition=self._condition, take=self._clip, trial=self._turns, media=self._media
        )
        frames = turn.frames if mode.scene is Scene.FRAMES else ()
        message = user_message(mode, script="", description=None, turns=[turn], frames=frames)
        exchange = Exchange(
            turn=self._turns,
            script="",
            heard=keep_turns(media_store, [turn]),
            prompt=message.text,
            frames=keep_frames(media_store, frames, turn),
        )
        try:
            reply = self._conversation.ask(message)
        except WearbenchError as error:
            return Trial(slot=slot, outcome="unscored", cause=str(error), exchanges=(exchange,))
        self._conversation.keep_last(EXCHANGES_KEPT)
        marks = realtime_marks(turn, frames, reply)
        answered = exchange.model_copy(
            update={"reply": reply.text, "thinking": reply.thinking, "usage": reply.usage, "marks": marks}
        )
        return Trial(slot=slot, outcome="answered", exchanges=(answered,))
