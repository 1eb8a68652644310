"""Working out what is left to record, given what a recording already holds."""

import logging
from collections.abc import Collection, Sequence

from wearbench.errors import InputError, did_you_mean
from wearbench.replay.align.captured_take import TakeCapturer
from wearbench.replay.guide.guide import OpenTake
from wearbench.replay.guide.route import Route
from wearbench.replay.guide.walk_guide import OpenWalk
from wearbench.replay.recording.corrections import apply_reviews, reworded_stops, stops_held
from wearbench.replay.recording.reader import RecordedTake, Recording
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.requirements import by_place
from wearbench.scenarios.schema import Scenario
from wearbench.scenarios.walk import Walk

log = logging.getLogger(__name__)


class Agenda:
    """What a sitting has to film. `retakes` name scenarios, walks and stops, and `walks` have all their stops."""

    def __init__(self, recording: Recording | None, retakes: Collection[str], walks: Sequence[Walk] = ()) -> None:
        self._recording, self._retakes, self._walks = recording, retakes, {walk.id: walk for walk in walks}
        self._reviews = recording.reviews if recording else []
        self._unfinished = recording.unfinished_takes() if recording else {}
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
        takes: list[OpenTake | OpenWalk] = []
        for script in scripts:
            take = OpenWalk(self._route(script)) if isinstance(script, Walk) else OpenTake(script)
            if self._recording and (begun := self._begun(script)):
                log.info("Going over the earlier take of %s.", script.id)
                whole, recorded = self._walks.get(script.id, script), RecordedClips(self._recording).take(begun)
                take.number, take.captured = begun.start.take, capturer.capture_take(recorded, whole, alone=True)
            if take.route.due if isinstance(take, OpenWalk) else take.cues_left:
                takes.append(take)
        return takes

    def _begun(self, script: Scenario) -> RecordedTake | None:
        """The take that this sitting adds to, if it does not start a new one."""
        take = self._unfinished.get(script.id)
        return take if take and take.parts and script.id not in self._retakes else None

    def _route(self, chosen: Walk) -> Route:
        """The stops that are filmed, those to film again, and the chosen ones beyond. Any passed over stay out."""
        whole = apply_reviews(self._walks.get(chosen.id, chosen), self._reviews)
        ids, wanted = [stop.id for stop in whole.stops], {stop.id for stop in chosen.stops}
        if not (begun := self._begun(chosen)):
            return Route(whole.only(wanted))
        held, again = [stop.id for stop in stops_held(whole, begun).stops], self._stops_to_retake(chosen)
        beyond = wanted.intersection(ids[ids.index(held[-1]) :] if held else ids)
        redone = {line.cue for line in whole.questions if line.stop in again}
        standing = [part.cue for part in begun.parts if part.cue and part.cue not in redone]
        return Route(whole.only({*held, *again, *beyond}), standing)

    def _stops_to_retake(self, walk: Walk) -> set[str]:
        return {stop for name, stop in _stop_names(walk).items() if name in self._retakes}

    def _check_lines(self, script: Scenario) -> None:
        if not (self._recording and (take := self._takes.get(script.id))) or script.id in self._retakes:
            return
        if isinstance(script, Walk):
            again = self._stops_to_retake(script)
            changed = [stop for stop in reworded_stops(self._walks.get(script.id, script), take) if stop not in again]
        else:
            changed = [script.id] if take.start.questions != tuple(line.say for line in script.questions) else []
        if changed:
            raise InputError(
                f"{self._recording.folder}: '{changed[0]}' was recorded to other lines. "
                f"Restore them, or record it again with --retake {changed[0]}."
            )


def _stop_names(walk: Walk) -> dict[str, str]:
    """Each stop by every name that it is shown under: its own, with the walk's, and its scenarios'."""
    names = {name: stop.id for stop in walk.stops for name in (stop.id, f"{walk.id}.{stop.id}")}
    return names | {one.id: one.leg.stop for one in walk.scenarios if one.leg}
