"""A trial of the context task: a scene, an unannounced shift, a question, and a repair after a miss."""

from collections.abc import Sequence

from wearbench.capture.framing import RATE
from wearbench.capture.turn import Turn
from wearbench.device.source import Frame
from wearbench.errors import WearbenchError
from wearbench.pipeline.conversation import Assistant, Conversation
from wearbench.pipeline.judges.base import Case, Judge
from wearbench.pipeline.latency import unpaced_marks
from wearbench.pipeline.mode import Scene
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.runs.records import Exchange, Heard, Manifest, Outcome, SentFrame, Slot, Trial
from wearbench.pipeline.runs.store import RunWriter
from wearbench.pipeline.tasks.prompts import user_message
from wearbench.replay.matching import HeardLine
from wearbench.replay.performance import Performance
from wearbench.scenarios.schema import Line, Scenario


class ContextTrial:
    """Without a performance, it plays from the script. Replies and verdicts of an `earlier` try are kept."""

    def __init__(
        self,
        scenario: Scenario,
        performance: Performance | None,
        manifest: Manifest,
        assistant: Assistant,
        judge: Judge,
        writer: RunWriter,
        earlier: Trial | None = None,
    ) -> None:
        self._scenario = scenario
        self._performance = performance
        self._mode = manifest.mode
        self._repair_style = manifest.repair
        self._conversation = Conversation(assistant, manifest.system_prompt)
        self._judge = judge
        self._writer = writer
        self._earlier = earlier
        self._exchanges: dict[int, Exchange] = {}

    def play(self, slot: Slot) -> Trial:
        outcome: Outcome = "unscored"
        repair: Outcome | None = None
        try:
            outcome, cause = self._ask_questions()
            if outcome == "fail" and not cause and (line := self._repair_line()):
                repair = "unscored"
                self._say(line)
                repair = self._judge_reply(line)
        except WearbenchError as error:
            cause = str(error)
        return Trial(
            slot=slot,
            outcome=outcome,
            cause=cause,
            repair=repair,
            exchanges=tuple(self._exchanges.values()),
            unscripted=tuple(map(self._keep_turn, self._performance.unscripted if self._performance else ())),
        )

    def _ask_questions(self) -> tuple[Outcome, str | None]:
        first, second = self._scenario.questions
        self._show_scene_before()
        self._say(first)
        self._say(second)
        outcome = self._judge_reply(second)
        # With Turn 1 lost there is no shift to follow, so even a right answer shows nothing.
        misses = [exchange.miss for exchange in self._exchanges.values() if exchange.miss]
        return ("fail", " ".join(misses)) if misses else (outcome, None)

    def _repair_line(self) -> Line | None:
        """None also where a take holds no speech in the repair's place: it was not recorded."""
        line = self._scenario.repair_line(self._repair_style)
        if line and self._performance:
            heard = self._performance.lines[line]
            return line if heard.turns or (heard.instead and not heard.instead.rejected) else None
        return line

    def _show_scene_before(self) -> None:
        if self._scenario.before is None or self._mode.scene is Scene.NONE:
            return
        frames = self._frames_to_send(self._performance.opening if self._performance else (), "the first scene")
        message = user_message(
            self._mode, script="", description=self._scenario.before.scene, transcript="", frames=frames
        )
        self._conversation.add(message)
        self._exchanges[0] = Exchange(turn=0, script="", prompt=message.text, frames=self._keep_frames(frames))

    def _say(self, line: Line) -> None:
        heard = self._performance.lines[line] if self._performance else HeardLine()
        exchange = Exchange(
            turn=line.turn, script=line.say, style=line.style, heard=tuple(map(self._keep_turn, heard.turns))
        )
        if self._performance and not heard.turns:
            self._update(exchange, miss=_why_missed(line, heard.instead))
            return
        last = heard.turns[-1] if heard.turns else None
        # A repair has no description in text, so it has no frame either: both sides get the same.
        frames = self._frames_to_send(last.frames, f"Turn {line.turn}") if last and line.scene else ()
        message = user_message(
            self._mode, script=line.say, description=line.scene, transcript=heard.text, frames=frames
        )
        exchange = self._update(exchange, prompt=message.text, frames=self._keep_frames(frames))

        earlier = self._earlier.exchange(line.turn) if self._earlier else None
        if earlier and earlier.reply:
            self._conversation.add(message, Message("assistant", earlier.reply))
            self._update(earlier)
        else:
            reply = self._conversation.ask(message)
            self._update(
                exchange, reply=reply.text, marks=unpaced_marks(last.marks if last else None, reply, self._mode)
            )

    def _judge_reply(self, line: Line) -> Outcome:
        exchange = self._exchanges[line.turn]
        if exchange.reply is None:
            return "fail"
        verdict = exchange.verdict or self._judge.judge(Case.of(self._scenario, line, exchange.reply))
        self._update(exchange, verdict=verdict)
        return "pass" if verdict.label == self._scenario.target else "fail"

    def _update(self, exchange: Exchange, **changes: object) -> Exchange:
        self._exchanges[exchange.turn] = exchange.model_copy(update=changes)
        return self._exchanges[exchange.turn]

    def _frames_to_send(self, frames: Sequence[Frame], moment: str) -> Sequence[Frame]:
        if self._mode.scene is not Scene.FRAMES:
            return ()
        if not frames:
            raise WearbenchError(
                f"The video starts after {moment}, so there is no frame for it. Record the take again."
            )
        return frames

    def _keep_frames(self, frames: Sequence[Frame]) -> tuple[SentFrame, ...]:
        return tuple(
            SentFrame(time_s=frame.time_ms / 1000, file=self._writer.keep_jpeg(frame.jpeg)) for frame in frames
        )

    def _keep_turn(self, turn: Turn) -> Heard:
        return Heard(
            start_s=turn.start_s,
            end_s=turn.end_s,
            speaker=turn.speaker,
            text=turn.text,
            audio=None if turn.speaker == "bystander" else self._writer.keep_audio(turn.audio),
            lost_s=turn.lost / RATE,
            rejected=turn.rejected,
        )


def _why_missed(line: Line, instead: Turn | None) -> str:
    if instead is None:
        return f"Capture missed Turn {line.turn}: it found no speech there."
    speech = f"the speech at {instead.start_s:.1f} s"
    if instead.rejected:
        return f"Capture missed Turn {line.turn}: it rejected {speech}, as {instead.rejected}."
    return f"Capture misheard Turn {line.turn}: {speech} came out as “{instead.text}”"
