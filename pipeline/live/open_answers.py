"""The model's side of an open conversation, in which every turn is a request."""

import logging
from functools import partial
from itertools import takewhile

from wearbench.capture.turn import PartialTurn, Turn
from wearbench.device.source import Source
from wearbench.errors import InputError
from wearbench.pipeline.live.answering import LiveAnswers
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.live.updates import UpdateHandler
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.open_conversation import OpenConversation, Request
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.updates import CueCard
from wearbench.replay.takes.degraded import degraded_clip
from wearbench.replay.takes.take import RecordedClips

log = logging.getLogger(__name__)


class OpenAnswers(LiveAnswers):
    """Each clip is a conversation of its own."""

    def __init__(self, context: TrialContext, run: LiveRun, show: UpdateHandler) -> None:
        super().__init__(context, run, show)
        self._conversations: dict[int, OpenConversation] = {}
        self._clip = 0

    def begin_clip(self, source: Source, number: int) -> None:
        self._open(number)
        self._clip = number

    def hear_turn(self, turn: Turn) -> None:
        if turn.rejected:
            return
        if turn.continues:
            self.abandon()
        conversation = self._conversations[self._clip]
        self._count(conversation, request := conversation.hear(turn))
        self.scheduler.ask_unless_abandoned(partial(self._answer, conversation, request))

    def note_idle(self, settled_ms: int, goes_on: bool) -> None:
        if goes_on:
            self.abandon()
        else:
            self._answer_after_all()

    def expect(self, draft: PartialTurn, card: CueCard | None) -> None:
        self.scheduler.hint(partial(self._conversations[self._clip].expect, draft))

    def end_clip(self) -> None:
        self._answer_after_all()

    def _answer_after_all(self) -> None:
        """Start the latest answer again if it was abandoned, for what turned out to be noise."""
        conversation = self._conversations[self._clip]
        if self.scheduler.has_abandoned and (request := conversation.latest):
            self.scheduler.ask_unless_abandoned(partial(self._answer, conversation, request))

    def _catch_up(self, capturer: TakeCapturer) -> None:
        """Ask again for each request that has no answer. An earlier sitting's clip is captured again for that."""
        clips = RecordedClips(self._run.recording)
        left = {conversation: list(conversation.failed.values()) for conversation in self._conversations.values()}
        for clip in self._run.clips_that_may_lack_answers():
            if clip not in self._conversations and not self.scheduler.has_given_up:
                log.info("Going over clip %d for requests that have no answer.", clip)
                try:
                    turns = capturer.turns(degraded_clip(clips[clip], self._context.manifest.degradation))
                except InputError as error:
                    log.warning("%s", error)
                    continue
                conversation = self._open(clip)
                left[conversation] = conversation.hear_all(turns)
                self._count(conversation, *left[conversation])
        for conversation, requests in left.items():
            self._context.assistant.clear_memory()
            for request in takewhile(lambda _: not self.scheduler.has_given_up, requests):
                self._answer(conversation, request, is_fresh=False)

    def _open(self, clip: int) -> OpenConversation:
        media, stored = self._run.media(f"clip {clip}"), self._run.earlier_trials
        conversation = self._conversations[clip] = OpenConversation(self._context, media, clip, stored)
        return conversation

    def _count(self, conversation: OpenConversation, *requests: Request) -> None:
        self.scheduler.store(partial(self._run.count, conversation.unanswered(*requests)))

    def _answer(self, conversation: OpenConversation, request: Request, is_fresh: bool = True) -> None:
        self.scheduler.store(partial(self._run.store_answer, conversation.answer(request, is_fresh)))
