"""The trial for each kind of scenario."""

from collections.abc import Collection

from wearbench.pipeline.runs.records import Slot, Trial
from wearbench.pipeline.tasks.context import ContextTrial
from wearbench.pipeline.tasks.table import Table
from wearbench.pipeline.tasks.voice.trial import VoiceTrial
from wearbench.replay.performance import Performance
from wearbench.scenarios.context import ContextScenario
from wearbench.scenarios.schema import Cue, Scenario
from wearbench.scenarios.voice import VoiceScenario

Playing = ContextTrial | VoiceTrial


def new_trial(
    table: Table,
    slot: Slot,
    scenario: Scenario,
    performance: Performance | None,
    earlier: Trial | None = None,
    just_spoken: Collection[Cue] = (),
) -> Playing:
    """It plays as far as the performance goes, or from the script if there is none.

    Replies and verdicts of an `earlier` try stand wherever their input is the same. So a resumed run
    does only what is missing, and a live take can be played again each time that it grows.
    """
    if isinstance(scenario, VoiceScenario):
        return VoiceTrial(table, slot, scenario, performance, earlier, just_spoken)
    assert isinstance(scenario, ContextScenario)
    return ContextTrial(table, slot, scenario, performance, earlier, just_spoken)
