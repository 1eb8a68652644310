"""Playing a take at its own pace, with the model answering beside it as in a live session."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from wearbench.capture.turn import PartialTurn
from wearbench.pipeline.play.context import TrialContext
from wearbench.pipeline.play.requests import RequestPlayer
from wearbench.pipeline.running.planning import Job
from wearbench.pipeline.runs.records import Trial
from wearbench.replay.align.alignment import TakeCapturer


def play_in_real_time(context: TrialContext, job: Job, earlier: Trial | None, capturer: TakeCapturer) -> Trial:
    """Answer each turn as it ends. The trial that counts is that of the whole take, as in any replay."""
    assert job.take
    submitted: list[Future[Any]] = []
    with ThreadPoolExecutor(1, "grading") as grader:
        driver = RequestPlayer(replace(context, grader=grader), job.slot, job.scenario, earlier)
        answers = ThreadPoolExecutor(1, "answers")

        def on_draft(draft: PartialTurn) -> None:
            submitted.append(answers.submit(driver.expect, draft))

        try:
            for captured, turn in capturer.follow(job.take, job.scenario, on_draft):
                just_spoken = [cue for cue, heard in captured.lines.items() if turn in heard.turns[-1:]]
                submitted.append(answers.submit(driver.advance, captured.so_far(), just_spoken))
            for future in submitted:
                future.result()
        finally:
            answers.shutdown(cancel_futures=True)
        return driver.finish(captured, job.probe)
