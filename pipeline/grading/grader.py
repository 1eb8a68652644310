"""Grading a transcript, whether it comes from requests, from a stream or from a stored run."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from wearbench.errors import WearbenchError
from wearbench.pipeline.grading.checks import Evidence, apply_checks, is_settled_by_rule
from wearbench.pipeline.grading.windows import about_its_verdict, window_verdict
from wearbench.pipeline.judges.base import Judge, JudgeError, Verdict
from wearbench.pipeline.runs.manifest import Timing
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Exchange, Lapse, Remark, SessionReply, Trial, TurnRecord
from wearbench.pipeline.runs.storage import v1
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Step


@dataclass(frozen=True)
class Transcript:
    """What was said and shown in one trial."""

    slot: Slot
    exchanges: tuple[Exchange, ...] = ()
    unscripted: tuple[TurnRecord, ...] = ()
    spoken: tuple[SessionReply, ...] = ()
    fault: str | None = None
    """Why it ends before its last step, if it does."""
    lapses: tuple[Lapse, ...] = ()

    @classmethod
    def of(cls, stored: Trial) -> "Transcript":
        return cls(stored.slot, stored.exchanges, stored.unscripted, stored.spoken, lapses=stored.lapses)


class Grader:
    """A judge, with the verdicts that it has given. `read_frame` gives the JPEG of a run's file."""

    def __init__(self, judge: Judge[Any], timing: Timing, read_frame: Callable[[str], bytes]) -> None:
        self._judge, self._timing, self._read_frame = judge, timing, read_frame
        self._verdicts: dict[Hashable, tuple[Verdict, Hashable]] = {}

    def grade(self, transcript: Transcript, unit: Scenario) -> Trial:
        """The trial, with a verdict on each reply that has checks and lacks one, and its outcome."""
        exchanges, fault = [], transcript.fault
        for exchange in transcript.exchanges:
            try:
                verdict = exchange.verdict or self.verdict(unit, exchange, transcript.slot)
            except WearbenchError as error:
                verdict, fault = None, str(error)
            exchanges.append(about_its_verdict(exchange.model_copy(update={"verdict": verdict})))
        heard = {"unscripted": transcript.unscripted, "spoken": transcript.spoken, "lapses": transcript.lapses}
        return concluded(Trial(slot=transcript.slot, outcome="unscored", exchanges=exchanges, **heard), unit, fault)

    def verdict(self, unit: Scenario, exchange: Exchange, slot: Slot | None = None) -> Verdict | None:
        """The verdict on a reply in that slot's trial, or None if there is nothing to check."""
        step = unit.step_of(exchange.turn, exchange.style)
        if not (exchange.reply and step.checks) or exchange.miss:
            return None
        if (window := exchange.window) is None:
            return self._judged(unit, step, exchange, payer=slot)

        def judge(remark: Remark) -> Verdict:
            return self._judged(unit, step, exchange.model_copy(update={"reply": remark.text}), (slot, remark.time_s))

        return window_verdict(window, step.checks, judge)

    def _judged(self, unit: Scenario, step: Step, exchange: Exchange, payer: Hashable) -> Verdict:
        """Like replies are judged once, so only the `payer` that asked first gets the judge's usage."""
        evidence = _evidence(unit, step, exchange, self._timing)
        key = unit.id, repr(step), exchange.reply, exchange.judges_frame, evidence.began_ms
        if key not in self._verdicts:
            if not evidence.reply:
                raise JudgeError("The stored reply is all thinking, so there is no answer to judge.")
            frame = self._read_frame(exchange.judges_frame) if exchange.judges_frame else None
            self._verdicts[key] = apply_checks(replace(evidence, frame=frame), self._judge), payer
        verdict, first_payer = self._verdicts[key]
        return verdict if payer == first_payer else verdict.model_copy(update={"usage": None})


def turns_on_the_judge(unit: Scenario, exchange: Exchange, timing: Timing) -> bool:
    """Whether a judge's label passes or fails a reply, which is not so where a rule has failed it already."""
    if not unit.judge_calls or exchange.window:  # A window also turns on when its remark came.
        return False
    evidence = _evidence(unit, unit.step_of(exchange.turn), exchange, timing)
    return not (unit.task.is_stepwise and is_settled_by_rule(evidence))


def _evidence(unit: Scenario, step: Step, exchange: Exchange, timing: Timing) -> Evidence:
    marks, usage = exchange.marks if timing == "realtime" else None, exchange.usage
    began_ms = (marks.first_audio or marks.first_token) if marks else None
    view, is_cut = unit.views.get(step.view or ""), bool(usage and usage.is_cut)
    reply, scene = v1.answer_in(exchange.reply or ""), (view and view.scene) or None
    return Evidence(step, reply, scene, None, unit.briefing.tools, began_ms, is_cut)
