"""Grading a transcript, whether it comes from requests, from a stream or from a stored run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wearbench.errors import WearbenchError
from wearbench.pipeline.grading.checks import Evidence, apply_checks
from wearbench.pipeline.judges.base import Judge, JudgeError, Verdict
from wearbench.pipeline.runs import v1
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.records import Exchange, SessionReply, Slot, Timing, Trial, TurnRecord
from wearbench.scenarios.script import Scenario, Step


@dataclass(frozen=True)
class Transcript:
    """What was said and shown in one trial."""

    slot: Slot
    exchanges: tuple[Exchange, ...] = ()
    unscripted: tuple[TurnRecord, ...] = ()
    spoken: tuple[SessionReply, ...] = ()
    fault: str | None = None
    """Why it ends before its last step, if it does."""


class Grader:
    """A judge, with the verdicts that it has given. `read_frame` gives the JPEG of a run's file."""

    def __init__(self, judge: Judge[Any], timing: Timing, read_frame: Callable[[str], bytes]) -> None:
        self._judge, self._is_timed, self._read_frame = judge, timing == "realtime", read_frame
        self._verdicts: dict[object, Verdict] = {}

    def grade(self, transcript: Transcript, unit: Scenario) -> Trial:
        """The trial, with a verdict on each reply that has checks and lacks one, and its outcome."""
        exchanges, fault = [], transcript.fault
        for exchange in transcript.exchanges:
            try:
                verdict = exchange.verdict or self.verdict(unit, exchange)
            except WearbenchError as error:
                verdict, fault = None, str(error)
            exchanges.append(exchange.model_copy(update={"verdict": verdict}))
        heard = {"unscripted": transcript.unscripted, "spoken": transcript.spoken}
        return concluded(Trial(slot=transcript.slot, outcome="unscored", exchanges=exchanges, **heard), unit, fault)

    def verdict(self, unit: Scenario, exchange: Exchange, step: Step | None = None) -> Verdict | None:
        """The verdict on a reply, or None if there is nothing to check. Like replies are judged once."""
        step = step or unit.step_of(exchange.turn, exchange.style)
        if not (exchange.reply and step.checks) or exchange.miss:
            return None
        marks, usage = exchange.marks if self._is_timed else None, exchange.usage
        began_ms = (marks.first_audio or marks.first_token) if marks else None
        key = unit.id, repr(step), exchange.reply, exchange.judges_frame, began_ms
        if key not in self._verdicts:
            if not (reply := v1.answer_in(exchange.reply)):
                raise JudgeError("The stored reply is all thinking, so there is no answer to judge.")
            view = unit.views.get(step.view or "")
            frame = self._read_frame(exchange.judges_frame) if exchange.judges_frame else None
            scene, is_cut = (view and view.scene) or None, bool(usage and usage.is_cut)
            evidence = Evidence(step, reply, scene, frame, unit.briefing.tools, began_ms, is_cut)
            self._verdicts[key] = apply_checks(evidence, self._judge)
        return self._verdicts[key]
