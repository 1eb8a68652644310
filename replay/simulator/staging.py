"""Staging scenarios as takes: lines and scenes laid out in time, and written as a recording."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wearbench.capture.framing import RATE
from wearbench.capture.settings import CaptureSettings
from wearbench.device.images import Pixels, encode_jpeg, turn_clockwise
from wearbench.device.packets import FRAME_PERIOD_MS
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioBlock, AudioFormat, Frame, Samples
from wearbench.errors import InputError
from wearbench.replay import journal
from wearbench.replay.recorder import Recorder, open_recorder
from wearbench.replay.simulator.camera import film, load_picture
from wearbench.replay.simulator.room import Room
from wearbench.replay.simulator.speech import SPEECH_FOLDER, read_line
from wearbench.replay.takes import BadTake
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Scenario

LOOK_S = 1.0
"""How long a scene is in view before its line."""
PAUSE_S = 1.2
TURNING_S = 0.3


@dataclass(frozen=True, eq=False)
class _Staging:
    speech: Samples
    scenes: list[tuple[float, Pixels]]
    """When each picture comes into view."""

    @property
    def duration_ms(self) -> int:
        return len(self.speech) * 1000 // RATE


def simulate(scenarios: ScenarioSet, profile: DeviceProfile, out: Path) -> Iterator[BadTake | None]:
    """Add a take of each scenario that `out` lacks. Yields once a scenario: what went wrong, if anything."""
    header = journal.Header(
        format_version=journal.FORMAT_VERSION, origin="simulated", device=profile, capture=CaptureSettings()
    )
    with open_recorder(out, header) as recorder:
        done = {(name, take.start.scenario_digest) for name, take in recorder.earlier.takes().items()}
        room = Room(profile)
        for scenario in scenarios.scenarios:
            try:
                if (scenario.id, scenario.digest) not in done:
                    _record(scenario, _stage(scenario, scenarios.folder), room, profile, recorder)
            except InputError as error:
                yield BadTake(scenario.id, f"{scenarios.name} ({scenario.id}): {error}")
            else:
                yield None


def _stage(scenario: Scenario, folder: Path) -> _Staging:
    sound: list[Samples] = []
    scenes: list[tuple[float, Pixels]] = []
    for name, view in scenario.views.items():
        if view.picture is None:
            raise InputError(f"'{name}' has no 'picture' to film. Add one, such as: picture: {{file: a.jpg}}")
        scenes.append((sum(map(len, sound)) / RATE, load_picture(view.picture, folder)))
        sound.append(_silence(LOOK_S))
        if line := scenario.line(name):
            sound.append(read_line(folder / SPEECH_FOLDER, line.say))
        sound.append(_silence(PAUSE_S))
    for line in scenario.repairs:
        sound += [read_line(folder / SPEECH_FOLDER, line.say), _silence(PAUSE_S)]
    return _Staging(np.concatenate(sound), scenes)


def _record(scenario: Scenario, staging: _Staging, room: Room, profile: DeviceProfile, recorder: Recorder) -> None:
    with recorder.clip(AudioFormat(RATE, profile.channels)) as clip:
        take = recorder.start_take(scenario)
        clip.write(AudioBlock(room.record(staging.speech, np.random.default_rng(int(scenario.digest, 16)))))
        for time_ms in range(0, staging.duration_ms, FRAME_PERIOD_MS):
            time_s = time_ms / 1000
            since_s, picture = [scene for scene in staging.scenes if scene[0] <= time_s][-1]
            view = film(picture, time_s, turning=time_s - since_s < TURNING_S)
            clip.write(Frame(time_ms, encode_jpeg(turn_clockwise(view, -profile.rotation))))
    recorder.note(journal.TakePart(take=take, clip=clip.number, start_ms=0, stop_ms=staging.duration_ms))
    recorder.note(journal.TakeEnd(take=take, kept=True))


def _silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)
