"""Working out what is left to record, given what a recording already holds."""

import logging
from collections.abc import Collection, Sequence
from copy import deepcopy

from wearbench.errors import InputError, did_you_mean
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.guide import EarlierTake, OpenTake
from wearbench.replay.guide.route import Route
from wearbench.replay.guide.walk_guide import OpenWalk
from wearbench.replay.recording.corrections import apply_reviews, reworded_stops, stops_held
from wearbench.replay.recording.journal import Retake, TakePart
from wearbench.replay.recording.ledger import stop_of
from wearbench.replay.recording.reader import RecordedTake, Recording
from wearbench.replay.takes.take import Part, RecordedClips, Take
from wearbench.scenarios.forms.walk import Walk
from wearbench.scenarios.requirements import by_place
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


class RecordingPlan:
    """What a sitting has to film. `retakes` name scenarios, walks and stops, and `walks` have all their stops."""

    def __init__(self, recording: Recording | None, retakes: Collection[str], walks: Sequence[Walk] = ()) -> None:
        self._recording, self._retakes, self._walks = recording, retakes, {walk.id: walk for walk in walks}
        self._reviews = recording.reviews if recording else []
        self._clips = RecordedClips(recording) if recording else None
        self._unfinished = recording.unfinished_takes() if recording else {}
        self._set_aside = recording.takes_set_aside() if recording else {}
        self._takes = (recording.takes() if recording else {}) | self._unfinished

    def still_to_record(self, scripts: Sequence[Scenario]) -> list[Scenario]:
        """Return the scripts that are left, ordered by place. A take that was broken off comes first."""
        names = [name for one in scripts for name in (one.id, *(_stop_names(one) if isinstance(one, Walk) else ()))]
        if unknown := [name for name in self._retakes if name not in names]:
            raise InputError(f"--retake {unknown[0]}: is not among these scenarios.{did_you_mean(unknown[0], names)}")
        left: list[Scenario] = []
        for script in scripts:
            self._check_lines(script)
            if isinstance(script, Walk):
                left += [route.walk] if (route := self._route(script)).due else []
            elif script.id not in self._takes or script.id in self._unfinished or script.id in self._retakes:
                left.append(apply_reviews(script, self._reviews))
        return by_place(sorted(left, key=lambda one: one.id not in self._unfinished))

    def open_takes(self, scripts: Sequence[Scenario], capturer: TakeCapturer) -> list[OpenTake | OpenWalk]:
        """Return a take to record for each script. One that was begun is captured again, and goes on from there."""
        takes = [
            self._open_walk(script, capturer) if isinstance(script, Walk) else self._open_take(script, capturer)
            for script in scripts
        ]
        return [take for take in takes if (take.route.due if isinstance(take, OpenWalk) else take.cues_left)]

    def _open_take(self, script: Scenario, capturer: TakeCapturer) -> OpenTake:
        def resumed(recorded: RecordedTake) -> OpenTake:
            log.info("Going over the earlier take of %s.", script.id)
            return OpenTake(script, recorded.start.take, self._capture(recorded.parts, script, capturer))

        take = resumed(begun) if (begun := self._begun(script)) else OpenTake(script)
        take.opening_rows = self._retake_rows(script)
        if (earlier := self._earlier(script)) and not self._reworded(script, earlier):
            unfinished = None if earlier.end else resumed(earlier)
            take.earlier = EarlierTake(earlier.start.take, earlier.parts[-1].cue, unfinished)
        return take

    def _open_walk(self, script: Walk, capturer: TakeCapturer) -> OpenWalk:
        take, whole = OpenWalk(self._route(script)), self._walks.get(script.id, script)
        take.opening_rows = self._retake_rows(script)
        if (earlier := self._earlier(script)) and not self._reworded(script, earlier):
            take.earlier = earlier.start.take
        if begun := self._begun(script):
            log.info("Going over the earlier take of %s.", script.id)
            take.number, take.captured = begun.start.take, self._capture(take.route.ledger.parts, whole, capturer)
            for stop, retake in take.route.ledger.retakes.items():
                parts = list(retake.set_aside.values())
                if parts and not reworded_stops(whole, parts):
                    take.set_aside[stop] = self._capture(parts, whole, capturer).lines
        return take

    def _capture(self, parts: Sequence[TakePart], script: Scenario, capturer: TakeCapturer) -> Alignment:
        if not (parts and self._clips):
            return Alignment()
        stretches = tuple(Part(self._clips[one.clip], one.start_ms, one.stop_ms, one.cue) for one in parts)
        # A walk's clips are captured from their starts, so that what is set aside needs no capture of its own.
        return capturer.capture_take(Take(script.id, stretches), script, alone=not isinstance(script, Walk))

    def _begun(self, script: Scenario) -> RecordedTake | None:
        """The take that this sitting adds to, if it does not start a new one."""
        take = self._unfinished.get(script.id)
        return take if take and _has_footage(take) and not (take.is_set_aside or script.id in self._retakes) else None

    def _earlier(self, script: Scenario) -> RecordedTake | None:
        """The take that is set aside for a retake of all of it, from an earlier sitting or by `retakes`."""
        take = self._set_aside.get(script.id) or (self._takes.get(script.id) if script.id in self._retakes else None)
        return take if take and _has_footage(take) else None

    def _retake_rows(self, script: Scenario) -> list[Retake]:
        """What `retakes` add to the journal for a script."""
        if script.id in self._retakes:
            return [Retake(take=earlier.start.take)] if (earlier := self._earlier(script)) else []
        if not (isinstance(script, Walk) and (begun := self._begun(script))):
            return []
        walk, recorded = self._walk_to_pass(script, begun), [*begun.parts, *begun.ledger.set_aside]
        rows = []
        for stop in sorted(self._stops_to_retake(script)):
            cues = [line.cue for line in walk.questions if line.stop == stop]
            gone = {part.cue for part in recorded if part.cue and stop_of(part.cue) == stop} - {*cues}
            rows.append(Retake(take=begun.start.take, stop=stop, cues=(*sorted(gone), *cues)))
        return rows

    def _route(self, chosen: Walk) -> Route:
        if not (begun := self._begun(chosen)):
            return Route(self._whole(chosen).only({stop.id for stop in chosen.stops}))
        ledger = deepcopy(begun.ledger)
        for row in self._retake_rows(chosen):
            ledger.note(row)
        return Route(self._walk_to_pass(chosen, begun), ledger)

    def _walk_to_pass(self, chosen: Walk, begun: RecordedTake) -> Walk:
        """The stops that are filmed, those to film again, and the chosen ones beyond. Any passed over stay out."""
        whole = self._whole(chosen)
        ids, wanted = [stop.id for stop in whole.stops], {stop.id for stop in chosen.stops}
        held = [stop.id for stop in stops_held(whole, begun).stops]
        beyond = wanted.intersection(ids[ids.index(held[-1]) :] if held else ids)
        return whole.only({*held, *begun.ledger.retakes, *self._stops_to_retake(chosen), *beyond})

    def _whole(self, chosen: Walk) -> Walk:
        return apply_reviews(self._walks.get(chosen.id, chosen), self._reviews)

    def _stops_to_retake(self, walk: Walk) -> set[str]:
        return {stop for name, stop in _stop_names(walk).items() if name in self._retakes}

    def _reworded(self, script: Scenario, take: RecordedTake) -> list[str]:
        """The stops, or the scenario, that the take recorded to other lines."""
        if isinstance(script, Walk):
            return reworded_stops(self._whole(script), take.parts)
        return [script.id] if take.start.questions != tuple(line.say for line in script.questions) else []

    def _check_lines(self, script: Scenario) -> None:
        take = self._takes.get(script.id)
        if not (self._recording and take) or take.is_set_aside or script.id in self._retakes:
            return
        again = self._stops_to_retake(script) if isinstance(script, Walk) else set()
        if changed := [name for name in self._reworded(script, take) if name not in again]:
            raise InputError(
                f"{self._recording.folder}: '{changed[0]}' was recorded to other lines. "
                f"Restore them, or record it again with --retake {changed[0]}."
            )


def _has_footage(take: RecordedTake) -> bool:
    return bool(take.parts or take.ledger.set_aside)


def _stop_names(walk: Walk) -> dict[str, str]:
    """Each stop by every name that it is shown under: its own, with the walk's, and its scenarios'."""
    names = {name: stop.id for stop in walk.stops for name in (stop.id, f"{walk.id}.{stop.id}")}
    return names | {one.id: one.leg.stop for one in walk.scenarios if one.leg}
