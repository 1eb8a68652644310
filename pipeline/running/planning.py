"""Deciding which trials a run holds, and finding the ones that cannot run, before any model is loaded."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from importlib.metadata import version
from itertools import islice, product
from typing import Literal

from wearbench.device.degrade.degradation import Degradation
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import BASELINE, Mode, Scene
from wearbench.pipeline.play.context import TrialSpec
from wearbench.pipeline.play.jobs import Job
from wearbench.pipeline.play.timeline import check_is_timed, window_span
from wearbench.pipeline.runs.plan import Media, Plan, Slot, Stream
from wearbench.pipeline.runs.wording import some_of
from wearbench.replay.takes.own_clips import Channels
from wearbench.replay.takes.take import BadTake, Clip, Take
from wearbench.scenarios.loading import Invalid, ScenarioSet
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)

Watching = Literal["polls", "paced polls", "session"]
"""How an assistant gets its chances to speak unasked."""
STREAMS_MEASURED = 50
"""A run's bit rate rests on its first clip. To decode some of each of thousands would hold back the first answer."""


@dataclass(frozen=True)
class RunPlan:
    """A run's plan, and those of its trials that can run."""

    mode: Mode
    plan: Plan
    jobs: tuple[Job, ...]
    channels: Channels | None = None
    """Which of the set's own clips are the takes, if those are."""

    @property
    def degradation(self) -> Degradation | None:
        return next((job.take.clip.degradation for job in self.jobs if job.take), None)

    @property
    def listens(self) -> bool:
        """Whether capture has to hear any of its takes."""
        return any(job.take and not job.take.is_by_the_clock for job in self.jobs)

    @property
    def trial_count(self) -> int:
        return sum(len(job.specs) for job in self.jobs)

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(slot.problem for slot in self.plan.slots if slot.problem))


def plan_work(
    scenarios: ScenarioSet,
    mode: Mode,
    takes: Sequence[Take | BadTake] | None = None,
    trials: int = 1,
    conditions: Collection[str] = (BASELINE,),
    channels: Channels | None = None,
    probe: bool = False,
    for_the_judge: Mapping[str, Take] | None = None,
    watching: Watching | None = None,
) -> RunPlan:
    """The trials of a run. With `takes`, a scenario runs once for each. Raises InputError if nothing can run.

    `for_the_judge` is the footage of a text run's scenarios, where their judge is to be shown it.
    """
    if mode.needs_media and takes is None:
        raise InputError(f"{mode} needs recordings. Use `wearbench replay`, or --speech script --scene text.")
    takes_of: dict[str, list[Take | BadTake | None]] = defaultdict(lambda: [None] if takes is None else [])
    for take in takes or ():
        takes_of[take.scenario_id].append(take)

    slots: list[Slot] = []
    watched: list[Slot] = []
    jobs: list[Job] = []
    for entry in scenarios.entries:
        if isinstance(entry, Invalid):
            slots += _repeat(Slot(scenario_id=entry.id, problem=entry.problem), trials, conditions)
            continue
        for number, found in enumerate(takes_of[entry.id], start=1):
            found = _with_stills_checked(found, entry) if mode.needs_media else found
            shared = _slot(entry, number, found, mode, with_stream=len(jobs) < STREAMS_MEASURED)
            footage = found if shared.media and isinstance(found, Take) else (for_the_judge or {}).get(entry.id)
            played = footage if shared.media else None
            is_watched = _can_be_watched(entry, played, mode, watching)
            if is_watched and not shared.problem and (watching == "paced polls" or played is None):
                check_is_timed(entry, played)
            units = entry.units_and_windows if is_watched else entry.units
            own = [(unit, {"scenario_id": unit.id, "scenario_digest": unit.digest}) for unit in units]
            for slot in _repeat(shared, trials, conditions):
                specs = tuple(TrialSpec(slot.model_copy(update=names), unit) for unit, names in own)
                slots += [spec.slot for spec in specs]
                if is_watched:
                    watched.append(slot)
                if specs and not slot.problem:
                    jobs.append(Job(entry, specs, footage, probe, slot if is_watched else None))

    if scenarios.walks:  # Neighbours in a walk share work, so each pass goes through it from end to end.
        jobs.sort(key=lambda job: job.round)
    plan = new_plan(scenarios, scenarios.scenarios, slots, watched)
    work = RunPlan(mode, plan, tuple(jobs), channels)
    if not jobs:
        no_take = "No take belongs to these scenarios. Check --scenarios, --subset and --limit."
        no_line = (
            "These scenarios have only windows. Add --poll, or play them to an assistant that takes its own turns."
        )
        raise InputError(
            "\n".join(work.problems) or (no_take if any(one.units for one in scenarios.scenarios) else no_line)
        )
    return work


def _can_be_watched(scenario: Scenario, take: Take | None, mode: Mode, watching: Watching | None) -> bool:
    """Whether the assistant can speak unasked in this playing. If not, a warning says what is passed over."""
    if not scenario.task.is_stepwise:
        return False
    if watching is None:
        why = "A chat model can speak unasked only under --poll"
    elif watching != "session" and mode.scene is Scene.NONE:
        why = "A blind model has no view to be polled with"
    elif take and not (take.is_all_of(scenario) and all(window_span(one, take) for one in scenario.windows)):
        why = "Its take was not recorded to the script's clock. To replay a clip whole, name it with 'clip'"
    elif take and watching != "session" and mode.scene is Scene.FRAMES and not take.clip.source.has_video:
        why = "Pictures have no clock to be polled by. Film them with `wearbench simulate`"
    else:
        return True
    if names := [str(window.questions[0].step) for window in scenario.windows]:
        log.warning("%s: these windows are passed over: %s. %s.", scenario.id, some_of(names), why)
    elif watching and watching != "session" and len(scenario.units) > 1:
        log.warning("%s: is not polled. %s.", scenario.id, why)
    return False


def new_plan(
    of_set: ScenarioSet | None, scenarios: Sequence[Scenario], slots: Sequence[Slot], watched: Sequence[Slot] = ()
) -> Plan:
    """The plan of these slots, with those of the scenarios that have any."""
    planned = {slot.scenario_id for slot in slots}
    return Plan(
        started_at=datetime.now(UTC).isoformat(timespec="seconds"),
        wearbench=version("wearbench"),
        scenario_set=of_set.name if of_set else "",
        scenario_file=of_set.file if of_set else None,
        scenarios=tuple(one for one in scenarios if any(unit.id in planned for unit in one.units_and_windows)),
        slots=tuple(slots),
        watched=tuple(watched),
    )


def _repeat(slot: Slot, trials: int, conditions: Collection[str]) -> Iterator[Slot]:
    for condition, trial in product(conditions, range(1, trials + 1)):
        yield slot.model_copy(update={"condition": condition, "trial": trial})


def _with_stills_checked(take: Take | BadTake | None, scenario: Scenario) -> Take | BadTake | None:
    try:
        if isinstance(take, Take):
            take.stills_for(scenario)
    except InputError as error:
        return BadTake(scenario.id, str(error))
    return take


@lru_cache(1)  # A walk's scenarios share their clip.
def _stream_of(clip: Clip) -> Stream:
    times_ms = []
    with suppress(InputError):  # A damaged take is reported when it is captured.
        times_ms = [frame.time_ms for frame in islice(clip.source.frames_from(0), 6)]
    fps = round(1000 * (len(times_ms) - 1) / (times_ms[-1] - times_ms[0]), 1) if len(set(times_ms)) > 1 else 0
    rate = clip.source.audio_format.rate if clip.has_sound else 0
    return Stream(rate=rate, microphones=len(clip.profile.microphones), fps=fps)


def _slot(scenario: Scenario, number: int, take: Take | BadTake | None, mode: Mode, with_stream: bool) -> Slot:
    media = problem = None
    if isinstance(take, BadTake):
        problem = take.problem
    elif take and take.questions not in (None, tuple(line.say for line in scenario.questions)):
        problem = (
            f"{take.clip.source.name}: '{scenario.id}' was recorded to other lines. Record it again, or restore them."
        )
    elif take and mode.scene is Scene.FRAMES and not (take.clip.source.has_video or take.stills):
        problem = f"{take.clip.source.name}: has no video to take frames from. Use --scene text or --scene none."
    elif take and mode.needs_media:
        clip = take.clip
        media = Media(
            name=clip.source.name,
            digest=take.digest,
            origin=clip.origin,
            device=clip.profile.name,
            surroundings=clip.surroundings,
            stream=_stream_of(clip.original) if with_stream else None,
        )
    return Slot(scenario_id=scenario.id, take=number, media=media, problem=problem)
