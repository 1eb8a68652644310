"""Playing one conversation from its script or a recorded take, by whichever player the run calls for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import starmap

from wearbench.capture.turn import PartialTurn
from wearbench.pipeline.config.mode import Speech, TurnTaking
from wearbench.pipeline.grading.grader import Grader, Transcript
from wearbench.pipeline.grading.windows import window_exchange
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.evidence import JudgesFrames
from wearbench.pipeline.play.polling import Poller
from wearbench.pipeline.play.requests import RequestPlayer
from wearbench.pipeline.play.scheduler import Scheduler
from wearbench.pipeline.play.stream.passages import reference_of
from wearbench.pipeline.play.stream.playing import play_to_session
from wearbench.pipeline.play.stream.transcript import SessionConversation
from wearbench.pipeline.play.timeline import Timeline
from wearbench.pipeline.runs.manifest import Manifest
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import Result, Trial, Watch
from wearbench.pipeline.runs.watching import Watched
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.capturer import TakeCapturer, by_the_clock
from wearbench.replay.align.shots import frames_in
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.takes.take import Take
from wearbench.scenarios.schema import Cue
from wearbench.scenarios.script import Scenario

TrialHandler = Callable[[Trial], None]
ResultHandler = Callable[[Result], None]


@dataclass(frozen=True)
class Job:
    """One conversation that can be played, with a trial for each of its units and windows."""

    scenario: Scenario
    specs: tuple[TrialSpec, ...]
    take: Take | None = None
    probe: bool = False
    watched: Slot | None = None
    """Where its remarks are stored, if the assistant can speak unasked."""

    @property
    def lines(self) -> list[TrialSpec]:
        return [spec for spec in self.specs if not spec.unit.window_s]

    @property
    def slots(self) -> list[Slot]:
        return [spec.slot for spec in self.specs]

    @property
    def round(self) -> tuple[str, int, int]:
        """Which pass through the scenarios it belongs to."""
        slot = self.specs[0].slot
        return slot.condition, slot.take, slot.trial


def align_job(job: Job, manifest: Manifest, capturer: TakeCapturer | None) -> Alignment | None:
    """Set the job's take against its script, unpaced. A paced run and a session do that as they play."""
    if job.take is None or manifest.timing == "realtime" or manifest.turn_taking is TurnTaking.MODEL:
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
    earlier: Sequence[Result],
    on_result: ResultHandler,
    capturer: TakeCapturer | None = None,
) -> None:
    """Play a job, and hand on each result as soon as it is there. Raises InputError if its take cannot be used."""
    manifest, stored = context.manifest, [one for one in earlier if isinstance(one, Trial)]
    watches = [one for one in earlier if isinstance(one, Watch)]
    watched = Watched.of(job.watched, watches) if job.watched else None

    def keep(result: Result) -> None:
        watches.extend([result] if isinstance(result, Watch) else [])
        on_result(result)

    results: Iterable[Result]
    if capturer and job.take and manifest.turn_taking is TurnTaking.MODEL:
        session = SessionConversation(context, capturer.capture, job.scenario, job.lines)
        results = _play_to_session(session, job, stored, watched, capturer)
        alignment = reference_of(job.take, job.scenario, capturer) if watched else None
    else:
        context.start_conversation(job.specs[0])
        poller = _poller(context, job, alignment, stored, watched, keep) if watched else None
        if capturer and job.take and manifest.timing == "realtime":
            results = _play_paced(context, job, stored, keep, capturer, poller)
        else:
            results = RequestPlayer(context, job.lines, stored, poller).finish(alignment, job.probe)
    for result in results:
        keep(result)
    if job.watched:
        for trial in _window_trials(
            context, job, _timeline(job, manifest, alignment), Watched.of(job.watched, watches)
        ):
            on_result(trial)


def _timeline(job: Job, manifest: Manifest, alignment: Alignment | None) -> Timeline:
    return Timeline.of(job.scenario, job.take if manifest.mode.needs_media else None, alignment)


def _poller(
    context: TrialContext,
    job: Job,
    alignment: Alignment | None,
    stored: Sequence[Trial],
    watched: Watched,
    on_watch: ResultHandler,
) -> Poller:
    answered = {trial.slot.scenario_id for trial in stored if trial.has_every_reply}
    unanswered = [spec.unit.id for spec in job.lines if spec.unit.id not in answered]
    spec, timeline = TrialSpec(watched.slot, job.scenario), _timeline(job, context.manifest, alignment)
    return Poller(context, spec, timeline, job.take.clip if job.take else None, watched, unanswered, on_watch)


def _window_trials(context: TrialContext, job: Job, timeline: Timeline, watched: Watched) -> Iterator[Trial]:
    frames = JudgesFrames(context.media)
    grader = Grader(context.judge, context.manifest.timing, frames.read)
    for spec in (spec for spec in job.specs if spec.unit.window_s):
        exchange, fault = window_exchange(spec.unit, timeline.windows, timeline.lines.values(), watched)
        (step,), start_s, end_s = spec.unit.steps, *timeline.windows[spec.unit.id][1]
        if job.take and job.take.clip.source.has_video and any(check.needs_frame for check in step.checks):
            seen = frames_in(job.take.clip.original, round(1000 * start_s), round(1000 * end_s))
            exchange = exchange.model_copy(update={"judges_frame": frames.keep_last(seen)})
        yield grader.grade(Transcript(spec.slot, (exchange,), fault=fault), spec.unit)


def _play_to_session(
    session: SessionConversation, job: Job, stored: Sequence[Trial], watched: Watched | None, capturer: TakeCapturer
) -> Iterable[Result]:
    assert job.take
    by_id = {trial.slot.scenario_id: trial for trial in stored}
    pairs = [(spec, by_id[spec.unit.id]) for spec in job.lines if spec.unit.id in by_id]
    if len(pairs) == len(job.lines) and all(starmap(_lacks_only_verdicts, pairs)) and (not watched or watched.is_whole):
        return [
            session.judged_again(spec, trial)
            for spec, trial in pairs
            if not trial.is_finished or trial.slot != spec.slot
        ]
    if watched:
        session.watch(watched, _timeline(job, session.context.manifest, None))
    return play_to_session(session, job.take, capturer)


def _lacks_only_verdicts(spec: TrialSpec, stored: Trial) -> bool:
    """Whether a session's trial can be finished without playing its whole take again."""
    unit = spec.unit
    is_whole = stored.has_every_reply and stored.exchange(unit.judged_turn) is not None
    return (stored.is_finished and stored.slot == spec.slot) or (
        is_whole and not (unit.repairs or unit.steps_with_frames_for_the_judge)
    )


def _play_paced(
    context: TrialContext,
    job: Job,
    earlier: Sequence[Trial],
    on_trial: TrialHandler,
    capturer: TakeCapturer,
    poller: Poller | None,
) -> Iterator[Trial]:
    """Answer each turn as it ends. The trials that count are those of the whole take, as in any replay."""
    assert job.take
    with closing(Scheduler(context)) as scheduler:
        player, polls = RequestPlayer(scheduler.context, job.lines, earlier, poller), 0

        def keep(graded: Future[Trial]) -> None:
            if graded.result().is_finished and graded.result().slot != job.lines[-1].slot:  # A kill then loses little.
                on_trial(graded.result())

        def answer(so_far: Alignment, just_spoken: Sequence[Cue]) -> None:
            for graded in player.advance(so_far, just_spoken):
                scheduler.store(partial(keep, graded))

        def on_draft(draft: PartialTurn) -> None:
            scheduler.hint(partial(player.expect, draft))

        def on_time(now_s: float) -> None:
            nonlocal polls
            if (every_s := context.manifest.poll_s) and now_s >= (polls + 1) * every_s:
                polls += 1
                scheduler.ask(partial(player.poll, now_s))

        for alignment, turn in capturer.follow(job.take, job.scenario, on_draft, on_time):
            just_spoken = [cue for cue, heard in alignment.lines.items() if turn in heard.turns[-1:]]
            scheduler.ask(partial(answer, alignment.so_far(), just_spoken))
        scheduler.wait()
        yield from player.finish(alignment, job.probe)
