"""A trial of a voice task: one request, one reply and one verdict."""

from collections.abc import Collection

from wearbench.capture.turn import Draft, Turn
from wearbench.errors import WearbenchError
from wearbench.pipeline.latency import realtime_marks, unpaced_marks
from wearbench.pipeline.mode import Speech
from wearbench.pipeline.models.base import Message, SilenceError
from wearbench.pipeline.runs.records import Exchange, Outcome, Slot, Trial, outcome_of
from wearbench.pipeline.tasks.prompts import draft_message
from wearbench.pipeline.tasks.voice.grading import SILENCE, grade, grade_silence
from wearbench.pipeline.tasks.voice.prompts import request, spoken_message
from wearbench.pipeline.trials.context import TrialContext
from wearbench.pipeline.trials.evidence import keep_turns, why_missed
from wearbench.replay.align.captured_take import CapturedTake
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.voice import Dialogue, SideTalk, VoiceScenario


class VoiceTrial:
    def __init__(
        self,
        table: TrialContext,
        slot: Slot,
        scenario: VoiceScenario,
        captured: CapturedTake | None,
        earlier: Trial | None = None,
        just_spoken: Collection[Cue] = (),
    ) -> None:
        self._table, self._slot, self._scenario, self._captured = table, slot, scenario, captured
        self._earlier = earlier.exchange(1) if earlier and earlier.slot.inputs == slot.inputs else None
        self._is_fresh = scenario.questions[-1].cue in just_spoken
        self._exchange = Exchange(turn=1, script=scenario.script)
        self._turns = self._turns_to_send(captured) if captured else []

    def play(self) -> Trial:
        outcome: Outcome = "unscored"
        try:
            outcome, cause = self._play(), self._exchange.miss
        except WearbenchError as error:
            cause = str(error)
        unsent = [turn for turn in self._captured.unscripted if turn not in self._turns] if self._captured else []
        return Trial(
            slot=self._slot,
            outcome=outcome,
            cause=cause,
            exchanges=(self._exchange,),
            unscripted=keep_turns(self._table.media, unsent),
        )

    def expect(self, draft: Draft) -> None:
        """After `play`: let the model start on the line that is being spoken."""
        if draft.text is not None and self._exchange.reply is None and not isinstance(self._scenario, Dialogue):
            spoken = draft_message(self._table.manifest.mode, draft, self._scenario.script, None)
            self._table.assistant.expect(self._request(spoken), is_whole=True)

    def _play(self) -> Outcome:
        if self._captured:
            if waiting := [line for line in self._scenario.questions if line.cue not in self._captured.lines]:
                raise WearbenchError(f"Turn {waiting[0].turn} has not been recorded.")
            if not self._turns and self._table.manifest.speech is not Speech.SCRIPT:
                return self._without_speech(self._captured)
        spoken = spoken_message(self._scenario, self._table.manifest.speech, self._turns)
        self._update(prompt=spoken.text, heard=keep_turns(self._table.media, self._turns))
        if (earlier := self._earlier) and earlier.reply and earlier.heard == self._exchange.heard:
            self._exchange = earlier
        else:
            self._ask(spoken)
        assert self._exchange.reply
        verdict = self._exchange.verdict or grade(self._scenario, self._exchange.reply, self._table.judge)
        self._update(verdict=verdict)
        return outcome_of(verdict, self._scenario)

    def _ask(self, spoken: Message) -> None:
        try:
            reply = self._table.assistant.reply(self._request(spoken))
        except SilenceError:
            if not isinstance(self._scenario, SideTalk):
                raise
            self._update(reply=SILENCE)
            return
        self._update(reply=reply.text, thinking=reply.thinking, usage=reply.usage)
        last = self._turns[-1] if self._turns else None
        if self._table.manifest.timing == "unpaced":
            self._update(marks=unpaced_marks(last, (), reply, self._table.manifest.mode))
        elif last and self._is_fresh:
            self._update(marks=realtime_marks(last, (), reply))

    def _request(self, spoken: Message) -> list[Message]:
        return request(self._scenario, spoken, self._table.manifest.native_tools)

    def _without_speech(self, captured: CapturedTake) -> Outcome:
        """The assistant stays silent, which is right only for side talk."""
        if isinstance(self._scenario, SideTalk) and self._scenario.mute:
            self._update(verdict=grade_silence())
            return "pass"
        line = self._scenario.questions[0]
        self._update(miss=why_missed(line, captured.lines[line.cue].instead))
        return "fail"

    def _turns_to_send(self, captured: CapturedTake) -> list[Turn]:
        """Side talk and dialogue are sent however they were misheard, as a product would send them."""
        turns: list[Turn] = []
        for line in self._scenario.questions:
            if heard := captured.lines.get(line.cue):
                instead = [heard.instead] if heard.instead and line.from_anyone and heard.instead.has_words else []
                turns += heard.turns or instead
        needs_words = self._table.manifest.speech is Speech.WHISPER
        return [turn for turn in dict.fromkeys(turns) if turn.text or not needs_words]

    def _update(self, **changes: object) -> None:
        self._exchange = self._exchange.model_copy(update=changes)
