"""The trial for each kind of scenario."""

from collections.abc import Collection

from wearbench.pipeline.runs.records import Slot, Trial
from wearbench.pipeline.tasks.context import ContextTrial
from wearbench.pipeline.tasks.voice.trial import VoiceTrial
from wearbench.pipeline.trials.context import TrialContext
from wearbench.replay.align.captured_take import CapturedTake
from wearbench.scenarios.context import ContextScenario
from wearbench.scenarios.schema import Cue, Scenario
from wearbench.scenarios.voice import VoiceScenario

Playing = ContextTrial | VoiceTrial


def new_trial(
    table: TrialContext,
    slot: Slot,
    scenario: Scenario,
    captured: CapturedTake | None,
    earlier: Trial | None = None,
    just_spoken: Collection[Cue] = (),
) -> Playing:
    """It plays as far as the performance goes, or from the script if there is none.

    Replies and verdicts of an `earlier` try stand wherever their input is the same. So a resumed run
    does only what is missing, and a live take can be played again each time that it grows.
    """
    if isinstance(scenario, VoiceScenario):
        return VoiceTrial(table, slot, scenario, captured, earlier, just_spoken)
    assert isinstance(scenario, ContextScenario)
    return ContextTrial(table, slot, scenario, captured, earlier, just_spoken)
