"""Turning what went on in a session into a transcript for each of its trials."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from wearbench.capture.turn_builder import Capture
from wearbench.errors import InputError, WearbenchError
from wearbench.pipeline.grading.checks import SILENCE
from wearbench.pipeline.grading.grader import Grader, Transcript
from wearbench.pipeline.models.base import Message, total_usage
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.evidence import JudgesFrames, keep_frames, keep_turns
from wearbench.pipeline.play.prompts import briefed
from wearbench.pipeline.play.stream.attribution import Attributed, SpeechSpan, attribute
from wearbench.pipeline.play.stream.lapses import delays, during, spoils
from wearbench.pipeline.play.stream.reply_log import Bill
from wearbench.pipeline.play.stream.session_input import SessionInput
from wearbench.pipeline.play.stream.timed_reply import TimedReply
from wearbench.pipeline.play.timeline import Timeline
from wearbench.pipeline.runs.latency import Marks, outside_marks
from wearbench.pipeline.runs.records import Exchange, Lapse, Remark, Result, SessionReply, Trial, Watch
from wearbench.pipeline.runs.watching import Watched
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.calls import without_calls
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Step

PATIENCE_S = 10.0
"""How long a wearer waits for a reply to begin, unless --wait-for-reply says otherwise."""
NO_WORDS = "[A sound without words.]"
_INSTANT_S = 0.002
FRAMES_KEPT = 8
"""How many of the frames before each line a run keeps. With all of them it would be a copy of the video."""


class SessionConversation:
    """One conversation as a session plays it: what the assistant is told first, and what its replies amount to."""

    def __init__(self, context: TrialContext, capture: Capture, scenario: Scenario, specs: Sequence[TrialSpec]) -> None:
        self.context, self.capture, self.scenario, self.specs = context, capture, scenario, specs
        self.patience_s = context.manifest.wait_for_reply_s or PATIENCE_S
        self._steps = [[step for step in spec.steps(context.manifest) if step.lines] for spec in specs]
        self.steps = [step for own in self._steps for step in own]
        self.alignment: Alignment | None = None
        self.unplayable: dict[int, str] = {}
        """By turn, why a line cannot be put to a session."""
        self._without_secrets = context.assistant.model.without_secrets
        self._transcripts: dict[float, str] = {}
        self._frames = JudgesFrames(context.media)
        self._grader = Grader(context.judge, context.manifest.timing, self._frames.read)
        self._watching: tuple[Watched, Timeline] | None = None

    def watch(self, earlier: Watched, timeline: Timeline) -> None:
        """Keep what the assistant says unasked, from where an earlier session stopped."""
        self._watching = earlier, timeline

    @property
    def is_watched(self) -> bool:
        return self._watching is not None

    @property
    def briefing(self) -> Message:
        """The system prompt and the tools, with any history or search results that the scenario brings."""
        spec = TrialSpec(self._watching[0].slot, self.scenario) if self._watching else self.specs[0]
        manifest = self.context.manifest
        prompt = manifest.prompts[spec.slot.condition]
        first, *rest = briefed(spec.unit, prompt, [Message("user", "")], manifest.native_tools)
        said = [f"{one.role}: {one.text}" for one in rest[:-1]]
        return Message("system", "\n\n".join(filter(None, [first.text, *said, rest[-1].text])), tools=first.tools)

    def is_for_assistant(self, turn: int) -> bool:
        pairs = zip(self.specs, self._steps, strict=True)
        return next((spec.unit.wants_reply for spec, own in pairs if any(step.turn == turn for step in own)), True)

    def results(
        self,
        given: SessionInput,
        replies: Sequence[TimedReply],
        fault: str | None = None,
        bills: Sequence[Bill] = (),
        taken_s: float = 0,
        which: range | None = None,
        lapses: Sequence[Lapse] = (),
    ) -> Iterator[Result]:
        """The trials so far, or `which` of them. After a `fault`, those under way are neither judged nor charged.

        `taken_s` is how much sound the session had taken by then.
        """
        found = attribute(replies, given.speech, self.patience_s, partial(self._is_in_window, given))
        lines = {said.turn: said for said in given.speech if said.turn}
        # What is said between two trials goes with the earlier one.
        starts_s = [
            min((lines[step.turn].start_s for step in own if step.turn in lines), default=None) for own in self._steps
        ]
        played = [(start_s, index) for index, start_s in enumerate(starts_s) if start_s is not None] or [(0.0, 0)]

        def trial_at(time_s: float) -> int:
            return played[max(bisect_right(played, (time_s, math.inf)) - 1, 0)][1]

        replies_in, others_in = defaultdict(list), defaultdict(list)
        for one in found:
            replies_in[trial_at(one.reply.start_s)].append(one)
        for said in (said for said in given.speech if not said.turn):
            others_in[trial_at(said.start_s)].append(said)
        # A hang shows late, so only a later reply proves that the assistant was still there for a line.
        under_way = max(replies_in, default=0)
        for (_, index), (next_s, later) in pairwise(played):
            if index == under_way and _is_over(self.specs[index].unit, replies_in[index], taken_s >= next_s):
                under_way = later

        for index, (spec, own) in enumerate(zip(self.specs, self._steps, strict=True)):
            if which is not None and index not in which:
                continue
            steps, own_fault = [step for step in own if step.turn in lines], fault if index >= under_way else None
            exchanges = [_billed(self._exchange(step, lines, given, found), lines, bills) for step in steps]
            first = len(steps) - 1 if steps and steps[-1].only_if_failed else 0
            for number, step in enumerate(steps if lapses else ()):
                exchanges[number], why = self._across(lapses, exchanges[number], step, lines[step.turn], given, found)
                own_fault, first = own_fault or why, 0 if why and number < first else first
            if own_fault:
                exchanges[first:] = map(_cleared, exchanges[first:])
            others = others_in[index]
            transcript = Transcript(
                spec.slot,
                tuple(exchanges),
                keep_turns(self.context.media, dict.fromkeys(turn for said in others for turn in said.turns)),
                tuple(self._spoken(one, not own_fault) for one in replies_in[index]),
                self.unplayable.get(spec.unit.judged_turn) or own_fault or "The session ended before its question.",
                tuple(one for one in lapses if trial_at(one.time_s) == index),
            )
            yield self._grader.grade(transcript, spec.unit)
        if self._watching:
            whole = [one for one in found if one.reply.ended_s is not None or not fault]
            under_way_s = next((start_s for start_s, index in played if index == under_way), 0)
            alive_s = max([min(under_way_s, taken_s), *(one.reply.start_s + _INSTANT_S for one in whole)])
            yield from self._watches(given, whole, alive_s if fault else math.inf, fault, lapses)

    def _watches(
        self,
        given: SessionInput,
        found: Sequence[Attributed],
        alive_s: float,
        fault: str | None,
        lapses: Sequence[Lapse],
    ) -> Iterator[Watch]:
        assert self._watching
        (earlier, timeline), end_s = self._watching, given.in_take(alive_s)
        if earlier.is_whole or (fault and end_s < earlier.end_s):
            return
        unasked = (one.reply for one in found if one.role in ("false", "in_window") and not one.reply.is_filler)
        yield Watch(
            slot=earlier.slot,
            start_s=earlier.end_s,
            end_s=max(end_s, earlier.end_s),
            is_last=not fault,
            has_own_clock=timeline.has_own_clock,
            remarks=[self._remark(one, given) for one in unasked if given.in_take(one.start_s) >= earlier.end_s],
            fault=fault,
            gaps_s=[
                (given.in_take(one.start_s - one.lost_s), given.in_take(one.time_s))
                for one in lapses
                if one.is_reconnection
            ],
        )

    def _remark(self, reply: TimedReply, given: SessionInput) -> Remark:
        """It keeps the frame that was in view only in a window, since there may be thousands."""
        time_s, media = given.in_take(reply.start_s), self.context.media
        seen = given.frames_in(-1, reply.start_s)[-1:] if self._window_at(time_s) else []
        return Remark(time_s=time_s, text=self.words(reply), frames=keep_frames(media, [one.read() for one in seen]))

    def _window_at(self, time_s: float) -> Scenario | None:
        windows = self._watching[1].windows.values() if self._watching else ()
        return next((unit for unit, (start_s, end_s) in windows if start_s <= time_s <= end_s), None)

    def _is_in_window(self, given: SessionInput, reply: TimedReply, may_be_answer: bool) -> bool:
        if (unit := self._window_at(given.in_take(reply.start_s))) is None or not may_be_answer:
            return unit is not None
        if reply.is_filler or not any(check.sorts_answer for check in unit.checks):
            return False
        (step,) = unit.steps
        try:
            verdict = self._grader.verdict(unit, Exchange(turn=step.turn, script="", reply=self.words(reply)))
        except WearbenchError as error:
            raise InputError(f"Only the judge can tell an answer from a remark in {step.title}. {error}") from error
        return bool(verdict and verdict.label == "correct")

    def judged_again(self, spec: TrialSpec, stored: Trial) -> Trial:
        """A stored trial under its scenario's corrected key."""
        exchanges = tuple(one.model_copy(update={"verdict": None}) for one in stored.exchanges)
        return self._grader.grade(replace(Transcript.of(stored), slot=spec.slot, exchanges=exchanges), spec.unit)

    def _exchange(
        self, step: Step, lines: Mapping[int, SpeechSpan], given: SessionInput, found: Sequence[Attributed]
    ) -> Exchange:
        line, media = lines[step.turn], self.context.media
        since_s = max((one.end_s for one in lines.values() if one.end_s < line.end_s), default=-1.0)
        frames = given.frames_in(since_s, line.end_s)
        sound_bytes = round((line.end_s - max(since_s, 0)) * given.sound_bytes_per_s)
        exchange = Exchange(
            turn=step.turn,
            script=step.script,
            style=step.style,
            heard=keep_turns(media, line.turns),
            frames=keep_frames(media, [frame.read() for frame in frames[-FRAMES_KEPT:]]),
            judges_frame=self._frames.keep(step, self.alignment),
            sent_bytes=sound_bytes + sum(frame.jpeg.size for frame in frames),
        )
        answers = [one.reply for one in found if one.to is line and one.role != "cut_off"]
        thinking = self._without_secrets("\n".join(one.thinking for one in answers if one.thinking)) or None
        fillers, answers = [one for one in answers if one.is_filler], [one for one in answers if not one.is_filler]
        update: dict[str, object] = {}
        if answers:
            manifest = self.context.manifest
            marks = _marks(answers, line).over_link(manifest.degradation) if manifest.timing == "realtime" else None
            update = {"reply": " ".join(map(self.words, answers)), "thinking": thinking, "marks": marks}
        if cut := next((one.reply for one in found if one.to is line and one.role == "cut_off"), None):
            early_s = line.end_s - cut.start_s
            why = f"The assistant cut the wearer off, {early_s:.1f} s before the end of {step.title}."
            update |= {"miss": why, "miss_cause": "cut_off"}
        elif not answers and line.is_for_assistant:
            update = {"miss": self._why_unanswered(step, line, given), "miss_cause": "unanswered"}
        elif not answers:  # After side talk, even a filler breaks the silence.
            update = {"reply": " ".join(map(self.words, fillers)) or SILENCE}
        return exchange.model_copy(update=update)

    def _across(
        self,
        lapses: Sequence[Lapse],
        exchange: Exchange,
        step: Step,
        line: SpeechSpan,
        given: SessionInput,
        found: Sequence[Attributed],
    ) -> tuple[Exchange, str | None]:
        """The exchange without any timing that a reconnection has added to, and why it cannot be scored, if so."""
        answers = [one.reply for one in found if one.to is line and one.role != "cut_off" and not one.reply.is_filler]
        next_s = min((one.start_s for one in given.speech if one.turn and one.start_s > line.end_s), default=math.inf)
        within = during(lapses, line, answers, min(line.end_s + self.patience_s, next_s), self.patience_s)
        if any(spoils(one, line, answers, exchange, step) for one in within):
            return exchange, f"The session reconnected during {step.title} or its reply."
        is_delayed = any(delays(one, line) for one in within)
        return exchange.model_copy(update={"marks": None}) if is_delayed else exchange, None

    def _why_unanswered(self, step: Step, line: SpeechSpan, given: SessionInput) -> str:
        room_s = min((one.start_s - line.end_s for one in given.speech if one.start_s > line.end_s), default=None)
        if room_s is None or room_s >= self.patience_s:
            return f"The assistant began no reply to {step.title} within {self.patience_s:g} s."
        return (
            f"The assistant began no reply to {step.title} in the {room_s:.1f} s before more was said. "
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
        if not (reply.text_s or reply.is_filler):
            return self._transcribed(reply)
        text = self._without_secrets(reply.text or reply.filler or NO_WORDS)
        is_answer_in_sound = reply.result_s is not None and reply.audible_s and not without_calls(text)
        return f"{text}\n{self._transcribed(reply)}" if is_answer_in_sound else text

    def _transcribed(self, reply: TimedReply) -> str:
        if reply.end_s not in self._transcripts:
            transcript = self.capture.transcribe(reply.sound())
            self._transcripts[reply.end_s] = NO_WORDS if transcript.doubt() else transcript.text
        return self._transcripts[reply.end_s]


def _is_over(unit: Scenario, replies: Sequence[Attributed], reached_next_line: bool) -> bool:
    """Whether a trial had its result before a fault. Only a due reply that never came could be the fault's doing."""
    if not replies:
        return reached_next_line and not unit.wants_reply
    last = replies[-1].reply
    awaits_more = last.is_filler or (last.result_s is not None and last.resumed_s is None)
    has_replied = any(one.to and one.to.turn for one in replies) or (reached_next_line and not unit.wants_reply)
    return has_replied and last.ended_s is not None and not awaits_more


def _marks(answers: Sequence[TimedReply], line: SpeechSpan) -> Marks:
    """An answer's timings. As with a chat model, the wearer waits for what follows the last result of a tool."""
    rounds = max((number for number, one in enumerate(answers, 1) if one.result_s is not None), default=0)
    first = answers[min(rounds, len(answers) - 1)]
    began_s, heard_s = first.first_token_s, first.first_audio_s
    if first.result_s is not None:
        heard_s = first.heard_after(first.result_s)
        began_s = min(filter(None, [first.resumed_s, heard_s]), default=began_s)
    return outside_marks(began_s - line.end_s, heard_s and heard_s - line.end_s, answers[-1].end_s - line.end_s)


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
