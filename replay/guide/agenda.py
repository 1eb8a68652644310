"""Working out what is left to record, given what a recording already holds."""

from collections.abc import Collection, Sequence

from wearbench.errors import InputError, did_you_mean
from wearbench.replay.align.captured_take import TakeCapturer
from wearbench.replay.guide.guide import OpenTake
from wearbench.replay.recording.corrections import apply_reviews
from wearbench.replay.recording.reader import Recording
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.requirements import by_place
from wearbench.scenarios.schema import Scenario


def still_to_record(
    scenarios: Sequence[Scenario], recording: Recording | None, retakes: Collection[str]
) -> list[Scenario]:
    """Return the scenarios that are left, ordered by place. A take that was broken off comes first."""
    ids = [scenario.id for scenario in scenarios]
    if unknown := [name for name in retakes if name not in ids]:
        raise InputError(f"--retake {unknown[0]}: is not among these scenarios.{did_you_mean(unknown[0], ids)}")
    if recording is None:
        return by_place(scenarios)
    unfinished = recording.unfinished_takes()
    takes = recording.takes() | unfinished
    for scenario in scenarios:
        take, questions = takes.get(scenario.id), tuple(line.say for line in scenario.questions)
        if take and scenario.id not in retakes and take.start.questions != questions:
            raise InputError(
                f"{recording.folder}: '{scenario.id}' was recorded to other lines. "
                f"Restore them, or record it again with --retake {scenario.id}."
            )
    left = [one for one in scenarios if one.id not in takes or one.id in unfinished or one.id in retakes]
    ordered = by_place(sorted(left, key=lambda one: one.id not in unfinished))
    return [apply_reviews(scenario, recording.reviews) for scenario in ordered]


def open_takes(
    scenarios: Sequence[Scenario], recording: Recording | None, retakes: Collection[str], capturer: TakeCapturer
) -> list[OpenTake]:
    """Return a take to record for each scenario. One that was broken off is captured again, and goes on from there."""
    unfinished = recording.unfinished_takes() if recording else {}
    takes = []
    for scenario in scenarios:
        take = OpenTake(scenario)
        if recording and (begun := unfinished.get(scenario.id)) and begun.parts and scenario.id not in retakes:
            captured = capturer.capture_take(RecordedClips(recording).take(begun), scenario, alone=True)
            take = OpenTake(scenario, begun.start.take, captured)
        if take.cues_left:
            takes.append(take)
    return takes
