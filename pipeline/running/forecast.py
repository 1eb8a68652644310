"""Saying how many calls a run is about to make, and under --poll, what they are likely to cost."""

import logging
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.play.context import TrialSpec
from wearbench.pipeline.play.jobs import Job
from wearbench.pipeline.play.polling import missing_polls, planned_polls
from wearbench.pipeline.play.prompts import briefed, user_message
from wearbench.pipeline.play.timeline import Timeline
from wearbench.pipeline.running.resuming import due
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.writer import RunWriter
from wearbench.pipeline.runs.wording import dollars
from wearbench.pipeline.scores.resources.prices import tariff_of

log = logging.getLogger(__name__)

# Services count a frame as anything from 250 to 1,500 tokens.
TOKENS_A_FRAME, TOKENS_AN_EXCHANGE, TOKENS_A_REPLY, BYTES_A_TOKEN = 800, 60, 10, 4


def state_calls(jobs: Sequence[Job], writer: RunWriter) -> None:
    specs = due(jobs, writer)
    if writer.manifest.poll_s and any(job.watched for job in jobs):
        _state_with_polls(jobs, specs, writer)
        return
    steps = [step for spec in specs for step in spec.steps(writer.manifest) if step.lines]
    steps = [step for step in steps if not (step.fixed_reply or step.is_window)]
    repairs, judged = sum(step.only_if_failed for step in steps), sum(spec.unit.judge_calls for spec in specs)
    more = f", and up to {repairs} more of each for repairs" if repairs else ""
    log.info(
        "Trials to run: %d. Model calls: %d, and judge calls: %d%s.", len(specs), len(steps) - repairs, judged, more
    )


def _state_with_polls(jobs: Sequence[Job], specs: Sequence[TrialSpec], writer: RunWriter) -> None:
    calls, polls, tokens, lacking = 0, 0, 0, {spec.slot for spec in specs}
    for job in jobs:
        with suppress(InputError):  # A damaged take is reported when it is played.
            for is_poll, count in _requests(job, writer, lacking):
                calls, polls, tokens = calls + 1, polls + is_poll, tokens + count
    words = f"This run makes {calls:,} calls to the model, {polls:,} of them polls."
    if writer.manifest.model.host:
        log.warning("%s %s", words, _cost(writer, calls, tokens), extra=NOT_FOR_THE_RUN)
    else:
        log.info("%s", words)


def _requests(job: Job, writer: RunWriter, lacking: Collection[Slot]) -> Iterator[tuple[bool, int]]:
    """For each request that is due, whether it is a poll, and its likely tokens if the model makes no remark."""
    manifest, spec = writer.manifest, TrialSpec(job.watched or job.slots[0], job.scenario)
    take, sees = job.take if manifest.mode.needs_media else None, manifest.scene is Scene.FRAMES
    timeline, policy = Timeline.of(job.scenario, take, None), manifest.frame_policy
    empty = user_message(manifest.mode, script="", description=None, frames=())
    briefing = briefed(job.scenario, manifest.prompts[spec.slot.condition], [empty], manifest.native_tools)
    ends_s = [0, *(end_s for _, end_s in timeline.lines.values())]
    frames = [policy.count or max((end_s - since_s) * (policy.fps or 0), 1) for since_s, end_s in pairwise(ends_s)]
    sizes = [TOKENS_AN_EXCHANGE + sees * round(TOKENS_A_FRAME * count) for count in frames]

    def before(count: int) -> int:
        first = 0 if manifest.history is None else max(count - manifest.history, 0)
        return sum(message.size_bytes for message in briefing) // BYTES_A_TOKEN + sum(sizes[first:count])

    yield from ((False, before(index) + sizes[index]) for index, one in enumerate(job.lines) if one.slot in lacking)
    if job.watched and manifest.poll_s:
        planned = planned_polls(spec, timeline, take.clip if take and sees else None, manifest.poll_s)
        for poll in missing_polls(planned, writer.watched(job.watched)):
            view = TOKENS_A_FRAME if sees else TOKENS_AN_EXCHANGE
            yield True, before(bisect_left(timeline.starts_s, poll.polled_s or 0)) + view


def _cost(writer: RunWriter, calls: int, tokens: int) -> str:
    usage = Usage(input_tokens=tokens // max(calls, 1), output_tokens=TOKENS_A_REPLY)
    tariff = tariff_of(Run(writer.folder, writer.manifest, "", {}, ()))
    if tariff and (usd := tariff.usd(usage, has_audio=False, has_frames=False)) is not None:
        price = f"That is likely to cost about {dollars(calls * usd)} at the list price"
    else:
        price = f"No price is known here. At $1 for a million tokens, that would cost about {dollars(tokens / 1e6)}"
    basis = f", at {TOKENS_A_FRAME} for a frame" * (writer.manifest.scene is Scene.FRAMES)
    return f"They hold some {tokens:,} tokens{basis}. {price}. A longer --poll or a shorter --history costs less."
