"""A run's plan: the trials that it should hold, and exactly what goes into each."""

from typing import NamedTuple

from wearbench.pipeline.config.mode import BASELINE
from wearbench.pipeline.runs.manifest import Record
from wearbench.replay.recording.journal import Origin, Surroundings
from wearbench.scenarios.kinds import AnyScenario
from wearbench.scenarios.script import Scenario


class TrialKey(NamedTuple):
    scenario_id: str
    condition: str
    take: int
    trial: int


Inputs = tuple[TrialKey, str | None, str | None]


class Stream(Record):
    """What the glasses delivered, before any degradation."""

    rate: int = 16_000
    microphones: int = 1
    fps: float = 5


class Media(Record):
    name: str
    digest: str
    origin: Origin
    device: str
    surroundings: Surroundings | None = None
    stream: Stream | None = None

    @property
    def kind(self) -> str:
        is_dubbed = self.surroundings and self.surroundings.over
        return "simulated sound over recorded video" if is_dubbed else f"{self.origin} media"

    @property
    def is_live(self) -> bool:
        """Whether it was still being recorded. It then had no hash, and `digest` only says which take it was."""
        return self.digest.startswith(("take ", "clip "))


class Slot(Record):
    """A trial that a run is meant to hold, and exactly what goes into it."""

    scenario_id: str
    condition: str = BASELINE
    take: int = 1
    trial: int = 1
    scenario_digest: str | None = None
    media: Media | None = None
    problem: str | None = None
    """Why it cannot run."""

    @property
    def key(self) -> TrialKey:
        return TrialKey(self.scenario_id, self.condition, self.take, self.trial)

    @property
    def inputs(self) -> Inputs:
        return self.key, self.scenario_digest, self.media.digest if self.media else None


class Plan(Record):
    """The trials that a run should hold. It is written first, so that a run that was cut short knows what it lacks."""

    started_at: str
    wearbench: str
    scenario_set: str
    scenario_file: str | None = None
    """The set's file or folder in full, unless it is built in. Release 0.1.0 did not store it."""
    scenarios: tuple[AnyScenario, ...]
    slots: tuple[Slot, ...]
    setting_name: str | None = None
    """What a sweep calls the run's degradation and frame policy. It is no part of the run's identity."""
    warnings: tuple[str, ...] = ()
    """What was logged before its first trial. Those of a later sitting take their place."""
    is_rescored: bool = False
    """Whether it only sets stored replies under new expectations, so that no model was asked under it."""
    watched: tuple[Slot, ...] = ()
    """Each playing of a conversation in which the assistant can speak unasked."""

    @property
    def units(self) -> dict[str, Scenario]:
        """All that gets a result, by its id: each step of a conversation, and any other scenario as a whole."""
        planned = {slot.scenario_id for slot in self.slots} if self.watched else set()
        units = (unit for scenario in self.scenarios for unit in scenario.units_and_windows)
        return {unit.id: unit for unit in units if unit.id in planned or not unit.window_s}
