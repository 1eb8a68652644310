"""A trial whose take plays in real time, with the model answering beside it as in a live session."""

from concurrent.futures import Future, ThreadPoolExecutor

from wearbench.capture.turn import Draft, Turn
from wearbench.pipeline.runs.planning import Job
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.tasks.trials import Playing, new_trial
from wearbench.pipeline.trials.context import TrialContext
from wearbench.replay.align.captured_take import CapturedTake, TakeCapturer


class RealtimeTrial:
    """Each turn is answered as it ends. The trial that counts is played last, on the whole take, as any replay is."""

    def __init__(self, table: TrialContext, job: Job, earlier: Trial | None) -> None:
        self._table, self._job, self._trial = table, job, earlier
        self._resumed = earlier
        self._playing: Playing | None = None

    def play(self, capturer: TakeCapturer) -> Trial:
        assert self._job.take
        answers = ThreadPoolExecutor(1, thread_name_prefix="answers")
        jobs: list[Future[object]] = []
        captured = CapturedTake()

        def on_draft(draft: Draft) -> None:
            jobs.append(answers.submit(self._expect, draft))

        try:
            for captured, turn in capturer.follow(self._job.take, self._job.scenario, on_draft):
                jobs.append(answers.submit(self._answer, captured.so_far(), turn))
            for job in jobs:
                job.result()
        finally:
            answers.shutdown(cancel_futures=True)
        return self._answer(captured, None)

    def _expect(self, draft: Draft) -> None:
        if self._playing:
            self._playing.expect(draft)

    def _answer(self, captured: CapturedTake, turn: Turn | None) -> Trial:
        just_spoken = [cue for cue, heard in captured.lines.items() if turn in heard.turns[-1:]]
        job = self._job
        self._playing = new_trial(self._table, job.slot, job.scenario, captured, self._fullest(), just_spoken)
        self._trial = self._playing.play()
        return self._trial

    def _fullest(self) -> Trial | None:
        """A resumed trial keeps its stored replies until this playing has caught up with them."""
        trials = [trial for trial in (self._trial, self._resumed) if trial]
        return max(trials, key=lambda trial: sum(bool(one.reply) for one in trial.exchanges), default=None)
