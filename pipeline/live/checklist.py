"""The props and places that a sitting needs, and what the session can show without some of them."""

from collections.abc import Collection, Sequence

from wearbench.pipeline.runs.wording import detectable
from wearbench.pipeline.scores.rows import detectable_gap
from wearbench.replay.guide.recording_plan import RecordingPlan
from wearbench.scenarios.requirements import Requirements, without
from wearbench.scenarios.script import Scenario


class Checklist:
    def __init__(self, todo: Sequence[Scenario], agenda: RecordingPlan, unit: str) -> None:
        self._todo, self._agenda, self.unit = todo, agenda, unit
        self.needs = Requirements.of(todo)
        self.unticked = sorted({*agenda.lacking(todo)} & {*self.needs.names})
        """What was lacking at the last sitting."""

    def left(self, lacking: Collection[str]) -> list[Scenario]:
        """What can still be filmed. Raises InputError if nothing needs one of these."""
        return without(self._todo, lacking)

    def units(self, lacking: Collection[str]) -> list[Scenario]:
        """All that the session will then have recorded, in this sitting and the earlier ones."""
        return self._agenda.units_after(self.left(lacking))

    def power(self, lacking: Collection[str]) -> str:
        return detectable(detectable_gap(self.units(lacking)), self.unit)
