"""The wearer's marks on replies. They go into the recording, where `draft` finds them, and change no score."""

import threading
from dataclasses import replace
from functools import partial

from wearbench.errors import InputError
from wearbench.pipeline.live.updates import Markable, Stored, Update, UpdateHandler
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Trial
from wearbench.replay.recording.journal import Mark, MarkVerdict
from wearbench.replay.recording.reader import Recording
from wearbench.replay.recording.recorder import Recorder
from wearbench.scenarios.calls import read_calls
from wearbench.scenarios.script import Scenario


def blank_mark(trial: Trial, step: Scenario | None, recording: Recording) -> Mark | None:
    """A mark with no verdict for the reply to a script's step, or with no `step`, to an open conversation's request."""
    if not (trial.exchanges and (exchange := trial.exchanges[-1]).reply and exchange.heard):
        return None
    if step is None:
        return Mark(clip=trial.slot.take, end_ms=round(1000 * exchange.heard[-1].end_s), reply=exchange.reply)

    # A trial does not say which clip it is from, and a whole assistant's has a clock of its own.
    take, cue = recording.takes().get(step.script_id), step.questions[-1].cue
    if not (part := next((one for one in reversed(take.parts if take else ()) if one.cue == cue), None)):
        return None
    asked, called = step.step_of(step.judged_turn), {call.name for call in read_calls(exchange.reply)}
    return Mark(
        clip=part.clip,
        end_ms=part.stop_ms,
        reply=exchange.reply,
        options=asked.options,
        tools=tuple(tool for tool in step.briefing.tools if tool.name in called),
        results={name: result for name, result in asked.results.items() if name in called},
    )


class Marking:
    """Offers each stored reply to be marked, from any thread. A mark shows only beside a reply that the run holds."""

    def __init__(self, recorder: Recorder, show: UpdateHandler) -> None:
        self._recorder, self._show = recorder, show
        self._verdicts = {mark.subject: mark.verdict for mark in recorder.earlier.marks}
        self._offered: dict[object, dict[Slot, Markable]] = {}
        """For each reply, where it is shown. A line that is asked again may get the same one."""
        self._lock, self._is_closed = threading.Lock(), False

    def show(self, update: Update) -> None:
        if isinstance(update, Stored) and (blank := update.blank_mark):
            slot, turn = update.trial.slot, update.trial.exchanges[-1].turn
            offer = Markable(slot, turn, blank, partial(self._give, blank))
            with self._lock:
                self._offered.setdefault(blank.subject, {})[slot] = offer
                self._show_as_marked(offer)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True

    def _give(self, blank: Mark, verdict: MarkVerdict | None) -> None:
        with self._lock:
            if self._is_closed:
                raise InputError("The session is over, so that was not marked. Label it with `wearbench review`.")
            if verdict != self._verdicts.get(blank.subject):
                self._recorder.note(blank.model_copy(update={"verdict": verdict}))
                self._verdicts[blank.subject] = verdict
            for offer in self._offered[blank.subject].values():
                self._show_as_marked(offer)

    def _show_as_marked(self, offer: Markable) -> None:
        verdict = self._verdicts.get(offer.mark.subject)
        self._show(replace(offer, mark=offer.mark.model_copy(update={"verdict": verdict})))
