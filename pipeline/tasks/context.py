"""A trial of the context task: a scene, an unannounced shift, a question, and a repair after a miss."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from operator import attrgetter

from wearbench.capture.turn import Draft
from wearbench.device.source import Frame
from wearbench.errors import WearbenchError
from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.latency import Marks, realtime_marks, unpaced_marks
from wearbench.pipeline.mode import Control, Scene, Speech
from wearbench.pipeline.models.assistant import Conversation
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.runs.records import Exchange, Outcome, Slot, Trial, outcome_of
from wearbench.pipeline.tasks.prompts import NEUTRAL_REPLY, draft_message, user_message
from wearbench.pipeline.trials.context import TrialContext
from wearbench.pipeline.trials.evidence import keep_frames, keep_turns, why_missed
from wearbench.replay.align.captured_take import CapturedTake
from wearbench.replay.align.matching import HeardLine
from wearbench.replay.guide.quality import cue_name
from wearbench.scenarios.context import ContextScenario
from wearbench.scenarios.schema import Cue, Line

_INPUT = attrgetter("prompt", "frames", "heard")
_OUTPUT = ("reply", "thinking", "marks", "usage", "verdict")


class ContextTrial:
    def __init__(
        self,
        table: TrialContext,
        slot: Slot,
        scenario: ContextScenario,
        captured: CapturedTake | None,
        earlier: Trial | None = None,
        just_spoken: Collection[Cue] = (),
    ) -> None:
        self._table = table
        self._mode = table.manifest.mode
        self._scenario = scenario
        self._captured = captured
        self._earlier = earlier
        self._just_spoken = just_spoken
        self._conversation = Conversation(table.assistant, table.manifest.prompts[slot.condition])
        self._slot = slot
        self._exchanges: dict[int, Exchange] = {}
        self._awaited: Line | None = None

    def play(self) -> Trial:
        outcome: Outcome = "unscored"
        repair: Outcome | None = None
        try:
            outcome, cause = self._ask_questions()
            line = self._scenario.repair_line(self._table.manifest.repair)
            if outcome == "fail" and not cause and line:
                if self._was_spoken(line):
                    repair = "unscored"
                    self._say(line)
                    repair = self._judge_reply(line)
                else:
                    self._awaited = line
        except WearbenchError as error:
            cause = str(error)
        return Trial(
            slot=self._slot,
            outcome=outcome,
            cause=cause,
            repair=repair,
            exchanges=tuple(self._exchanges.values()),
            unscripted=keep_turns(self._table.media, self._captured.unscripted if self._captured else ()),
        )

    def expect(self, draft: Draft) -> None:
        """After `play`: let the model start on the line that the trial stopped for."""
        if line := self._awaited:
            draft = draft if line.scene else replace(draft, frames=())
            self._conversation.expect(draft_message(self._mode, draft, line.say, line.scene), draft.text is not None)

    def _ask_questions(self) -> tuple[Outcome, str | None]:
        first, second = self._scenario.questions
        self._show_scene_before()
        self._say(first)
        self._say(second)
        outcome = self._judge_reply(second)
        # With Turn 1 lost there is no shift to follow, so even a right answer shows nothing.
        misses = [exchange.miss for exchange in self._exchanges.values() if exchange.miss]
        return ("fail", " ".join(misses)) if misses else (outcome, None)

    def _was_spoken(self, repair: Line) -> bool:
        """A take with no speech in the repair's place did not record it, which is no fault of capture."""
        if self._captured is None:
            return True
        if self._mode.speech is Speech.SCRIPT:
            return repair.cue in self._captured.lines  # It has no frame, so it needs nothing from the take.
        heard = self._captured.lines.get(repair.cue, HeardLine())
        return bool(heard.turns or (heard.instead and not heard.instead.rejected))

    def _show_scene_before(self) -> None:
        if self._scenario.before is None or self._mode.scene is Scene.NONE:
            return
        frames = self._frames_to_send("before")
        message = user_message(self._mode, script="", description=self._scenario.before.scene, turns=(), frames=frames)
        self._conversation.add(message)
        self._recall(
            self._update(
                Exchange(turn=0, script="", prompt=message.text, frames=keep_frames(self._table.media, frames))
            )
        )

    def _say(self, line: Line) -> None:
        if self._captured and line.cue not in self._captured.lines:
            self._awaited = line
            raise WearbenchError(f"Turn {line.turn} has not been recorded.")
        heard = self._captured.lines[line.cue] if self._captured else HeardLine()
        exchange = Exchange(
            turn=line.turn, script=line.say, style=line.style, heard=keep_turns(self._table.media, heard.turns)
        )
        if self._captured and not heard.turns and self._mode.speech is not Speech.SCRIPT:
            self._update(exchange, miss=why_missed(line, heard.instead))
            return
        # A repair has no description in text, so it has no frame either: both sides get the same.
        shown = self._shown_with(line)
        frames = self._frames_to_send(shown.cue) if shown.scene else ()
        message = user_message(self._mode, script=line.say, description=shown.scene, turns=heard.turns, frames=frames)
        kept = keep_frames(self._table.media, frames, self._captured.turn_of(shown.cue) if self._captured else None)
        exchange = self._update(exchange, prompt=message.text, frames=kept)

        earlier = self._recall(exchange)
        if line.turn == 1 and self._table.manifest.control is Control.NEUTRAL_REPLY:
            self._conversation.add(message, Message("assistant", NEUTRAL_REPLY))
            self._update(exchange, reply=NEUTRAL_REPLY)
            return
        if earlier and earlier.reply:
            self._conversation.recall(message, earlier.reply)
            self._update(exchange, **{name: getattr(earlier, name) for name in _OUTPUT})
            return

        reply = self._conversation.ask(message)
        last = heard.turns[-1] if heard.turns else None
        marks: Marks | None
        if self._table.manifest.timing == "unpaced":
            marks = unpaced_marks(last, frames, reply, self._mode)
        else:  # A reply that is made long after its line has no latency to show.
            marks = realtime_marks(last, frames, reply) if last and line.cue in self._just_spoken else None
        self._update(exchange, reply=reply.text, thinking=reply.thinking, marks=marks, usage=reply.usage)

    def _shown_with(self, line: Line) -> Line:
        """The line whose scene goes with this one."""
        if self._table.manifest.control is Control.SWAPPED_FRAMES and line.scene:
            return self._scenario.questions[2 - line.turn]
        return line

    def _recall(self, exchange: Exchange) -> Exchange | None:
        """The earlier try's exchange, if it and all before it had the same input."""
        earlier = self._earlier.exchange(exchange.turn) if self._earlier else None
        if not (self._earlier and earlier and _INPUT(earlier) == _INPUT(exchange)):
            self._earlier = None
            return None
        same_key = self._earlier.slot.scenario_digest == self._slot.scenario_digest
        return earlier if same_key else earlier.model_copy(update={"verdict": None})

    def _judge_reply(self, line: Line) -> Outcome:
        exchange = self._exchanges[line.turn]
        if exchange.reply is None:
            return "fail"
        verdict = exchange.verdict or self._table.judge.judge(Case.of(self._scenario, line, exchange.reply))
        self._update(exchange, verdict=verdict)
        return outcome_of(verdict, self._scenario)

    def _update(self, exchange: Exchange, **changes: object) -> Exchange:
        self._exchanges[exchange.turn] = exchange.model_copy(update=changes)
        return self._exchanges[exchange.turn]

    def _frames_to_send(self, cue: Cue) -> Sequence[Frame]:
        if self._mode.scene is not Scene.FRAMES or self._captured is None:
            return ()
        frames = self._captured.frames(cue)
        turn = self._captured.turn_of(cue)
        if cue != "before" and not (turn or frames):
            if self._mode.speech is not Speech.SCRIPT:
                return ()  # Only under swapped frames. That line's miss fails the trial.
            raise WearbenchError(
                f"Capture could not tell when {cue_name(cue)} was spoken, so there is no frame for it. "
                "Record it again where it is quieter."
            )
        # A frame from before an outage may show another scene, and the model would be blamed for it.
        if not frames or (turn and turn.video_lost and frames[-1].time_ms < turn.start_ms):
            raise WearbenchError(f"The take has no frame for '{cue}', as there was no video then. Record it again.")
        return frames
