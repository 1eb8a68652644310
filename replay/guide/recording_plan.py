"""Working out what is left to record, given what a recording already holds."""

import logging
from collections.abc import Collection, Sequence
from copy import deepcopy

from wearbench.errors import InputError, did_you_mean
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.guide.open_take import EarlierTake, OpenTake
from wearbench.replay.recording.corrections import apply_reviews, as_held, reworded_sections
from wearbench.replay.recording.journal import Retake, TakePart
from wearbench.replay.recording.reader import RecordedTake, Recording
from wearbench.replay.takes.take import Part, RecordedClips, Take
from wearbench.scenarios.requirements import by_place, played
from wearbench.scenarios.schema import section_of
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


class RecordingPlan:
    """What a sitting has to film. `retakes` name scripts and sections, and `wholes` have all their sections."""

    def __init__(self, recording: Recording | None, retakes: Collection[str], wholes: Sequence[Scenario] = ()) -> None:
        self._recording, self._retakes, self._wholes = recording, retakes, {one.id: one for one in wholes}
        self._reviews = recording.reviews if recording else []
        self._clips = RecordedClips(recording) if recording else None
        self._unfinished = recording.unfinished_takes() if recording else {}
        self._set_aside = recording.takes_set_aside() if recording else {}
        self._takes = (recording.takes() if recording else {}) | self._unfinished
        self._skips = recording.skips if recording else []

    def still_to_record(self, scripts: Sequence[Scenario]) -> list[Scenario]:
        """Return the scripts that are left, ordered by place. A take that was broken off comes first."""
        names = [name for script in scripts for name in (script.id, *_section_names(script))]
        if unknown := [name for name in self._retakes if name not in names]:
            raise InputError(f"--retake {unknown[0]}: is not among these scenarios.{did_you_mean(unknown[0], names)}")
        left: list[Scenario] = []
        for script in scripts:
            self._check_lines(script)
            is_open = script.id not in self._takes or script.id in self._unfinished or script.id in self._retakes
            if is_open and (take := self._planned(script, self._begun(script))).due:
                left.append(take.script)
        return by_place(sorted(left, key=lambda one: one.id not in self._unfinished))

    def skipped(self, scripts: Sequence[Scenario]) -> list[str]:
        """Return the name of each script, stop and step that stays out because it was skipped."""
        return [one.name for script in scripts for one in script.sections if one.id in self._skipped_in(script)]

    def lacking(self, scripts: Sequence[Scenario]) -> list[str]:
        """Return the props and places that were unticked, less those that a retake needs."""
        asked = [one for script in scripts for one in script.sections if self._is_asked_for(script, one.id)]
        needed = {name.lower() for section in asked for name in (section.place, *section.props) if name}
        return [name for name in (self._recording.lacking if self._recording else ()) if name not in needed]

    def units_after(self, scripts: Sequence[Scenario]) -> list[Scenario]:
        """Return the units that the recording will hold once these scripts have been filmed too."""
        held = {
            name: (as_held(self._wholes[name], take), take.ledger.cues)
            for name, take in self._takes.items()
            if name in self._wholes and take.holds_a_scenario
        }
        takes = (self._planned(script, self._begun(script)) for script in scripts)
        held |= {take.script.id: (take.script, {*take.cues}) for take in takes}
        units = ((unit, cues) for script, cues in held.values() for unit in played([script]))
        return [unit for unit, cues in units if not unit.position or cues.issuperset(unit.cues)]

    def open_takes(self, scripts: Sequence[Scenario], capturer: TakeCapturer) -> list[OpenTake]:
        """Return a take to record for each script. One that was begun is captured again, and goes on from there."""
        return [take for script in scripts if (take := self._open(script, capturer)).due]

    def _open(self, script: Scenario, capturer: TakeCapturer) -> OpenTake:
        begun = self._begun(script)
        take = self._resumed(script, begun, capturer) if begun else self._planned(script, None)
        if earlier := self._earlier(script):
            take.opening_rows = [Retake(take=earlier.start.take)] if script.id in self._retakes else []
            if not self._reworded(script, earlier):
                goes_on = "" in take.sections and not earlier.end
                unfinished = self._resumed(script, earlier, capturer) if goes_on else None
                take.earlier = EarlierTake(
                    earlier.start.take, earlier.parts[-1].cue if earlier.parts else None, unfinished
                )
        undone = [one for one in self._skips if one.scenario_id == script.id and self._is_asked_for(script, one.stop)]
        take.opening_rows = [*take.opening_rows, *(skip.model_copy(update={"is_undone": True}) for skip in undone)]
        return take

    def _planned(self, chosen: Scenario, begun: RecordedTake | None) -> OpenTake:
        """A take of the sections that are filmed, those to film again, and the chosen ones beyond.

        Any that were skipped or passed over stay out.
        """
        whole, wanted = self._whole(chosen), {section.id for section in chosen.sections} - self._skipped_in(chosen)
        if not begun:
            return OpenTake(whole, sections=wanted)
        ids, recorded = [section.id for section in whole.sections], set(map(section_of, begun.ledger.cues))
        held = [section.id for section in as_held(whole, begun).sections if section.id in recorded]
        beyond = wanted.intersection(ids[ids.index(held[-1]) :] if held else ids)
        again = self._sections_to_retake(chosen)
        sections, ledger, rows = {*held, *begun.ledger.retakes, *again, *beyond}, deepcopy(begun.ledger), []
        for section in sorted(again):
            cues = [cue for cue in whole.only(sections).cues if section_of(cue) == section]
            gone = {cue for cue in ledger.cues if cue and section_of(cue) == section} - {*cues}
            rows.append(Retake(take=begun.start.take, stop=section, cues=(*sorted(gone), *cues)))
            ledger.note(rows[-1])
        take = OpenTake(whole, ledger, sections)
        take.number, take.opening_rows = begun.start.take, rows
        return take

    def _resumed(self, script: Scenario, begun: RecordedTake, capturer: TakeCapturer) -> OpenTake:
        log.info("Going over the earlier take of %s.", script.id)
        take, whole = self._planned(script, begun), self._whole(script)
        take.captured = self._capture(take.ledger.parts, whole, capturer)
        for section, retake in take.ledger.retakes.items():
            parts = list(retake.set_aside.values())
            if parts and not reworded_sections(whole, parts):
                take.set_aside[section] = self._capture(parts, whole, capturer).lines
        return take

    def _capture(self, parts: Sequence[TakePart], script: Scenario, capturer: TakeCapturer) -> Alignment:
        if not (parts and self._clips):
            return Alignment()
        stretches = tuple(Part(self._clips[one.clip], one.start_ms, one.stop_ms, one.cue) for one in parts)
        take = Take(script.id, stretches, questions=tuple(line.say for line in script.questions))
        # A take in sections is captured from its clips' starts, so that what is set aside needs no capture of its own.
        return capturer.capture_take(take, script, alone=not section_of(parts[0].cue))

    def _begun(self, script: Scenario) -> RecordedTake | None:
        """The take that this sitting adds to, if it does not start a new one."""
        take = self._unfinished.get(script.id)
        return take if take and take.ledger.cues and not (take.is_set_aside or script.id in self._retakes) else None

    def _earlier(self, script: Scenario) -> RecordedTake | None:
        """The take that is set aside for a retake of all of it, from an earlier sitting or by `retakes`."""
        take = self._set_aside.get(script.id) or (self._takes.get(script.id) if script.id in self._retakes else None)
        return take if take and take.ledger.cues else None

    def _whole(self, chosen: Scenario) -> Scenario:
        return apply_reviews(self._wholes.get(chosen.id, chosen), self._reviews)

    def _skipped_in(self, script: Scenario) -> set[str]:
        own = (skip.stop for skip in self._skips if skip.scenario_id == script.id)
        return {section for section in own if not self._is_asked_for(script, section)}

    def _is_asked_for(self, script: Scenario, section: str) -> bool:
        return bool(self._retakes) and (script.id in self._retakes or section in self._sections_to_retake(script))

    def _sections_to_retake(self, script: Scenario) -> set[str]:
        return {section for name, section in _section_names(script).items() if name in self._retakes}

    def _reworded(self, script: Scenario, take: RecordedTake) -> list[str]:
        """The stops, or the script, that the take recorded to other lines."""
        if script.shares_lines:
            return reworded_sections(self._whole(script), take.parts)
        return [script.id] if take.start.questions != tuple(line.say for line in script.questions) else []

    def _check_lines(self, script: Scenario) -> None:
        take = self._takes.get(script.id)
        if not (self._recording and take) or take.is_set_aside or script.id in self._retakes:
            return
        again = self._sections_to_retake(script)
        if changed := [name for name in self._reworded(script, take) if name not in again]:
            raise InputError(
                f"{self._recording.folder}: '{changed[0]}' was recorded to other lines. "
                f"Restore them, or record it again with --retake {changed[0]}."
            )


def _section_names(script: Scenario) -> dict[str, str]:
    """Each stop or step by every name that it is shown under: its own, with the script's, and its scenarios'."""
    names = {name: one.id for one in script.sections if one.id for name in (one.id, one.name) if name != script.id}
    return names | {one.id: section_of([*one.script_cues.values()][-1]) for one in script.scenarios if one.script_cues}
