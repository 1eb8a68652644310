"""Playing one conversation from its script or a recorded take, by whichever player the run calls for."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from wearbench.capture.turn import PartialTurn
from wearbench.pipeline.config.mode import Speech, TurnTaking
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.requests import RequestPlayer
from wearbench.pipeline.play.scheduler import Scheduler
from wearbench.pipeline.play.stream.playing import play_to_session
from wearbench.pipeline.play.stream.transcript import SessionConversation
from wearbench.pipeline.runs.records import Manifest, Slot, Trial
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.capturer import TakeCapturer, by_the_clock
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.takes.take import Take
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario

TrialHandler = Callable[[Trial], None]


@dataclass(frozen=True)
class Job:
    """One conversation that can be played, with a trial for each of its units."""

    scenario: Scenario
    specs: tuple[TrialSpec, ...]
    take: Take | None = None
    probe: bool = False

    @property
    def slots(self) -> list[Slot]:
        return [spec.slot for spec in self.specs]

    @property
    def round(self) -> tuple[str, int, int]:
        """Which pass through the scenarios it belongs to."""
        slot = self.specs[0].slot
        return slot.condition, slot.take, slot.trial


def align_job(job: Job, manifest: Manifest, capturer: TakeCapturer | None) -> Alignment | None:
    """Set the job's take against its script, unpaced. A paced run does that as it plays."""
    if job.take is None or manifest.timing == "realtime":
        return None
    if job.take.is_by_the_clock:
        is_long = len(job.specs) > 1 and job.take.clip.source.has_video
        return by_the_clock(
            job.take, job.scenario, TurnCache(None) if is_long and manifest.tuning.capture_cache else None
        )
    assert capturer
    if manifest.channels:
        return capturer.capture_own_clip(job.take.clip, job.scenario, needs_words=manifest.speech is Speech.WHISPER)
    return capturer.capture_take(job.take, job.scenario)


def play_job(
    context: TrialContext,
    job: Job,
    alignment: Alignment | None,
    earlier: Sequence[Trial],
    on_trial: TrialHandler,
    capturer: TakeCapturer | None = None,
) -> None:
    """Play a job, and hand on each trial as soon as it has a result. Raises InputError if its take cannot be used."""
    manifest = context.manifest
    trials: Iterator[Trial] | list[Trial]
    if capturer and job.take and manifest.turn_taking is TurnTaking.MODEL:
        session = SessionConversation(context, capturer.capture, job.scenario, job.specs)
        if len(earlier) == len(job.specs) and all(map(_lacks_only_verdicts, earlier, job.specs)):
            trials = list(map(session.judged_again, job.specs, earlier))
        else:
            trials = play_to_session(session, job.take, capturer)
    elif capturer and job.take and manifest.timing == "realtime":
        trials = _play_paced(context, job, earlier, on_trial, capturer)
    else:
        context.start_conversation(job.specs[0])
        trials = RequestPlayer(context, job.specs, earlier).finish(alignment, job.probe)
    for trial in trials:
        on_trial(trial)


def _lacks_only_verdicts(stored: Trial, spec: TrialSpec) -> bool:
    """Whether a session's trial can be finished without playing its whole take again."""
    unit = spec.unit
    is_whole = stored.has_every_reply and stored.exchange(unit.judged_turn) is not None
    return is_whole and not (unit.repairs or unit.steps_with_frames_for_the_judge)


def _play_paced(
    context: TrialContext, job: Job, earlier: Sequence[Trial], on_trial: TrialHandler, capturer: TakeCapturer
) -> Iterator[Trial]:
    """Answer each turn as it ends. The trials that count are those of the whole take, as in any replay."""
    assert job.take
    context.start_conversation(job.specs[0])
    with closing(Scheduler(context)) as scheduler:
        player = RequestPlayer(scheduler.context, job.specs, earlier)

        def keep(graded: Future[Trial]) -> None:
            if graded.result().is_finished and graded.result().slot != job.slots[-1]:  # So that a kill loses little.
                on_trial(graded.result())

        def answer(so_far: Alignment, just_spoken: Sequence[Cue]) -> None:
            for graded in player.advance(so_far, just_spoken):
                scheduler.store(partial(keep, graded))

        def on_draft(draft: PartialTurn) -> None:
            scheduler.hint(partial(player.expect, draft))

        for alignment, turn in capturer.follow(job.take, job.scenario, on_draft):
            just_spoken = [cue for cue, heard in alignment.lines.items() if turn in heard.turns[-1:]]
            scheduler.ask(partial(answer, alignment.so_far(), just_spoken))
        scheduler.wait()
        yield from player.finish(alignment, job.probe)
