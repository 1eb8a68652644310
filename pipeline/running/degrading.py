"""How a degradation enters a run."""

import logging
from functools import cache, partial

from wearbench.capture.turn_builder import Capture
from wearbench.device.degrade.degradation import Degradation
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.takes.degraded import degraded_clip
from wearbench.replay.takes.take import Take
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)


def reaching_the_model(degradation: Degradation, mode: Mode) -> Degradation:
    """The keys that bear on a mode. So worse sound cannot cost a test of the eyes the times of its lines."""
    if not mode.needs_media:
        return Degradation()
    if mode.speech is Speech.SCRIPT:
        return degradation.without_sound()
    return degradation if mode.scene is Scene.FRAMES else degradation.without_frames()


def check_reaches_the_model(degradation: Degradation, mode: Mode) -> None:
    """Raise InputError if a run that was to be degraded would be a clean one, and say so if it loses some keys."""
    reaching = reaching_the_model(degradation, mode)
    if degradation and not reaching:
        fix = "--scene frames" if degradation.changes_frames else "--speech whisper"
        raise InputError(f"{degradation}: changes nothing that the model gets in {mode}. Replay media with {fix}.")
    if reaching != degradation:
        log.warning(
            "Of %s, only %s changes what the model gets in %s, so that is applied.", degradation, reaching, mode
        )


class DegradingCapturer(TakeCapturer):
    """Goes over a live session's earlier takes, which were recorded whole, as the session's model gets them."""

    def __init__(self, capture: Capture, degradation: Degradation) -> None:
        super().__init__(capture)
        self._degraded = cache(partial(degraded_clip, degradation=degradation))

    def capture_take(self, take: Take, scenario: Scenario, alone: bool = False) -> Alignment:
        return super().capture_take(take.with_clips(self._degraded), scenario, alone)
