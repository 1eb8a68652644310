"""Turning what went on in a session into a trial."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from wearbench.capture.turn_builder import Capture
from wearbench.device.source import Frame
from wearbench.errors import WearbenchError
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.models.base import Message, total_usage
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.evidence import keep_frames, keep_turns
from wearbench.pipeline.play.stream.attribution import Attributed, SpeechSpan, attribute
from wearbench.pipeline.play.stream.reply_log import Bill, TimedReply
from wearbench.pipeline.runs.latency import outside_marks
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.records import Exchange, SessionReply, Slot, Trial
from wearbench.pipeline.tasks.base import Step
from wearbench.pipeline.tasks.registry import task_of
from wearbench.scenarios.schema import RepairStyle, Scenario

PATIENCE_S = 10.0
"""How long a wearer waits for a reply to begin, unless --wait-for-reply says otherwise."""
NO_WORDS = "[A sound without words.]"


@dataclass
class SessionInput:
    """What a session has been given, on its own clock."""

    speech: list[SpeechSpan] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    sound_bytes_per_s: int = 0


class SessionTrial:
    """One scenario as a session plays it: what the assistant is told first, and what its replies amount to."""

    def __init__(self, context: TrialContext, capture: Capture, slot: Slot, scenario: Scenario) -> None:
        self.context, self.capture, self.slot, self.scenario = context, capture, slot, scenario
        self.patience_s = context.manifest.wait_for_reply_s or PATIENCE_S
        self._task = task_of([scenario])
        self.steps = [step for step in self._task.steps(scenario, context.manifest) if step.lines]
        self._without_secrets = context.assistant.model.without_secrets
        self._transcripts: dict[float, str] = {}
        self._grade = cache(self._ask_the_judge)

    @property
    def briefing(self) -> Message:
        """The system prompt and the tools, with any history or search results that the scenario brings."""
        system = Message("system", self.context.manifest.prompts[self.slot.condition])
        first, *rest = self._task.request(self.scenario, [system, Message("user", "")], self.context.manifest)
        said = [f"{one.role}: {one.text}" for one in rest[:-1]]
        return Message("system", "\n\n".join(filter(None, [first.text, *said, rest[-1].text])), tools=first.tools)

    def of(
        self, given: SessionInput, replies: Sequence[TimedReply], fault: str | None = None, bills: Sequence[Bill] = ()
    ) -> Trial:
        """The trial so far. After a `fault`, the step that was under way is neither judged nor charged."""
        found = attribute(replies, given.speech, self.patience_s)
        lines = {said.turn: said for said in given.speech if said.turn}
        steps = [step for step in self.steps if step.turn in lines]
        exchanges = [_billed(self._exchange(step, lines, given, found), lines, bills) for step in steps]
        if fault and steps and steps[-1].role == "repair":
            exchanges[-1] = _cleared(exchanges[-1])
        elif fault:
            exchanges = list(map(_cleared, exchanges))
        others = [turn for said in given.speech if not said.turn for turn in said.turns]
        trial = Trial(
            slot=self.slot,
            outcome="unscored",
            exchanges=tuple(exchanges),
            unscripted=keep_turns(self.context.media, dict.fromkeys(others)),
            spoken=tuple(self._spoken(one, may_transcribe=not fault) for one in found),
        )
        return self.judged(trial, fault)

    def judged(self, trial: Trial, fault: str | None = None) -> Trial:
        """The trial with this scenario's verdicts on its replies, and its outcome."""
        exchanges = []
        for exchange in trial.exchanges:
            verdict = None
            if exchange.reply and not exchange.miss and exchange.turn >= self.scenario.judged_turn:
                try:
                    verdict = self._grade(exchange.reply, exchange.style)
                except WearbenchError as error:
                    fault = fault or str(error)
            exchanges.append(exchange.model_copy(update={"verdict": verdict}))
        trial = trial.model_copy(update={"slot": self.slot, "exchanges": tuple(exchanges)})
        return concluded(trial, self.scenario, fault or "The session ended before its question.")

    def _ask_the_judge(self, reply: str, style: RepairStyle | None) -> Verdict:
        return self._task.grade(self.scenario, reply, self.context.judge, style)

    def _exchange(
        self, step: Step, lines: Mapping[int, SpeechSpan], given: SessionInput, found: Sequence[Attributed]
    ) -> Exchange:
        line, media = lines[step.turn], self.context.media
        since_s = max((one.end_s for one in lines.values() if one.end_s < line.end_s), default=-1.0)
        frames = [frame for frame in given.frames if since_s < frame.time_ms / 1000 <= line.end_s]
        sound_bytes = round((line.end_s - max(since_s, 0)) * given.sound_bytes_per_s)
        exchange = Exchange(
            turn=step.turn,
            script=step.script,
            style=step.style,
            heard=keep_turns(media, line.turns),
            frames=keep_frames(media, frames),
            sent_bytes=sound_bytes + sum(len(frame.jpeg) for frame in frames),
        )
        answers = [one.reply for one in found if one.to is line and one.role != "cut_off"]
        thinking = self._without_secrets("\n".join(one.thinking for one in answers if one.thinking)) or None
        fillers, answers = [one for one in answers if one.is_filler], [one for one in answers if not one.is_filler]
        update: dict[str, object] = {}
        if answers:
            first, last = answers[0], answers[-1]
            heard_s = None if first.first_audio_s is None else first.first_audio_s - line.end_s
            marks = outside_marks(first.first_token_s - line.end_s, heard_s, last.end_s - line.end_s)
            marks = marks.over_link(self.context.manifest.degradation)
            update = {"reply": " ".join(map(self.words, answers)), "thinking": thinking, "marks": marks}
        if cut := next((one.reply for one in found if one.to is line and one.role == "cut_off"), None):
            early_s = line.end_s - cut.start_s
            why = f"The assistant cut the wearer off, {early_s:.1f} s before the end of Turn {step.turn}."
            update |= {"miss": why, "miss_cause": "cut_off"}
        elif not answers and line.is_for_assistant:
            update = {"miss": self._why_unanswered(step, line, given), "miss_cause": "unanswered"}
        elif not answers:  # After side talk, even a filler breaks the silence.
            update = {"reply": " ".join(map(self.words, fillers)) or self._task.silent_reply(self.scenario)}
        return exchange.model_copy(update=update)

    def _why_unanswered(self, step: Step, line: SpeechSpan, given: SessionInput) -> str:
        room_s = min((one.start_s - line.end_s for one in given.speech if one.start_s > line.end_s), default=None)
        if room_s is None or room_s >= self.patience_s:
            return f"The assistant began no reply to Turn {step.turn} within {self.patience_s:g} s."
        return (
            f"The assistant began no reply to Turn {step.turn} in the {room_s:.1f} s before more was said. "
            "A replay with --wait-for-reply gives it longer."
        )

    def _spoken(self, found: Attributed, may_transcribe: bool) -> SessionReply:
        reply = found.reply
        has_words = bool(reply.text_s or reply.is_filler)
        return SessionReply(
            start_s=round(reply.start_s, 3),
            end_s=round(reply.end_s, 3),
            role=found.role,
            turn=found.to.turn if found.to else None,
            text=self.words(reply) if has_words or may_transcribe else "",
            audio=self.context.media.keep_audio(reply.sound()) if reply.audible_s else None,
            is_transcribed=not has_words,
            stop_ms=None if found.stop_s is None else round(1000 * found.stop_s, 3),
        )

    def words(self, reply: TimedReply) -> str:
        """A reply's text, or else what Whisper hears in its sound."""
        if reply.text_s or reply.is_filler:
            return self._without_secrets(reply.text or reply.filler or NO_WORDS)
        if reply.end_s not in self._transcripts:
            transcript = self.capture.transcribe(reply.sound())
            self._transcripts[reply.end_s] = NO_WORDS if transcript.doubt() else transcript.text
        return self._transcripts[reply.end_s]


def _billed(exchange: Exchange, lines: Mapping[int, SpeechSpan], bills: Sequence[Bill]) -> Exchange:
    """The exchange with all that was used from its line to the next, for replies that were cut short or false too."""
    starts_s = sorted(line.start_s for line in lines.values())
    start_s = lines[exchange.turn].start_s
    since_s = start_s if start_s > starts_s[0] else -math.inf
    until_s = next((one for one in starts_s if one > start_s), math.inf)
    usage = total_usage(bill.usage for bill in bills if since_s <= bill.time_s < until_s)
    return exchange.model_copy(update={"usage": usage})


def _cleared(exchange: Exchange) -> Exchange:
    return exchange.model_copy(update=dict.fromkeys(("reply", "thinking", "marks", "miss", "miss_cause")))
