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
from wearbench.replay.recording import journal
from wearbench.replay.recording.recorder import Recorder, open_recorder
from wearbench.replay.simulator.camera import film, load_picture
from wearbench.replay.simulator.room import Room
from wearbench.replay.simulator.speech import SPEECH_FOLDER, Talker, voice_for
from wearbench.replay.takes.take import BadTake
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.schema import Cue, Line, Scenario

LOOK_S = 1.0
"""How long a scene is in view before its line."""
PAUSE_S = 1.2
TURNING_S = 0.3
WEARER_VOICE, BYSTANDER_VOICE = "en_US-ljspeech-medium", "en_US-john-medium"
INTERRUPTS_AFTER_S = 0.3
BYSTANDER_LINES = (
    "The bus leaves at ten past four.",
    "Has anyone fed the dog today?",
    "We ought to ring your sister back.",
    "They said it might snow by the weekend.",
    "Hang on, somebody is at the door.",
)


@dataclass(frozen=True, eq=False)
class _StagedTake:
    speech: Samples
    bystander: Samples
    scenes: list[tuple[float, Pixels]]
    """When each picture comes into view. With none, the take has no video."""
    lines_ms: dict[Cue, tuple[int, int]]


def simulate(
    scenarios: ScenarioSet, profile: DeviceProfile, surroundings: journal.Surroundings, out: Path
) -> Iterator[BadTake | None]:
    """Add a take of each scenario that `out` lacks. Yields once a scenario: what went wrong, if anything."""
    room = Room(profile, surroundings)
    header = journal.Header(
        format_version=journal.FORMAT_VERSION,
        origin="simulated",
        device=profile,
        capture=CaptureSettings(bystanders=not scenarios.has_scenes),
        surroundings=surroundings,
    )
    with open_recorder(out, header) as recorder:
        done = {name: take.start for name, take in recorder.earlier.takes().items()}
        for scenario in scenarios.scenarios:
            try:
                if not (scenario.id in done and done[scenario.id].is_of(scenario)):
                    random = np.random.default_rng([int(scenario.digest, 16), surroundings.seed])
                    staging = _stage(scenario, scenarios.folder, surroundings, random)
                    _record(scenario, staging, room.record(staging.speech, random, staging.bystander), recorder)
            except InputError as error:
                yield BadTake(scenario.id, f"{scenarios.name} ({scenario.id}): {error}")
            else:
                yield None


def _stage(
    scenario: Scenario, folder: Path, surroundings: journal.Surroundings, random: np.random.Generator
) -> _StagedTake:
    voice = surroundings.voice
    wearer = Talker(voice) if voice else Talker(WEARER_VOICE, folder / SPEECH_FOLDER)
    sound: list[Samples] = []
    remarks: list[tuple[int, Samples]] = []
    scenes: list[tuple[float, Pixels]] = []
    lines_ms: dict[Cue, tuple[int, int]] = {}

    def interject(remark: Samples) -> None:
        remarks.append((sum(map(len, sound)), remark))
        sound.append(_silence(len(remark) / RATE + PAUSE_S))

    def speak(line: Line) -> None:
        if line.by_another:
            interject(Talker(voice_for(line.language, BYSTANDER_VOICE)).say(line.say, line.language))
            return
        if surroundings.bystander != "none":
            remark = Talker(BYSTANDER_VOICE).say(BYSTANDER_LINES[random.integers(len(BYSTANDER_LINES))])
            if surroundings.bystander == "over":
                remarks.append((sum(map(len, sound)) + round(INTERRUPTS_AFTER_S * RATE), remark))
            else:
                interject(remark)
        start, speech = sum(map(len, sound)), wearer.say(line.say, line.language)
        lines_ms[line.cue] = start * 1000 // RATE, (start + len(speech)) * 1000 // RATE
        sound.extend([speech, _silence(PAUSE_S)])

    if not all(line.say for line in scenario.lines):
        raise InputError("a turn has no 'say' to speak. Add it, or run the set's own clips with `wearbench run`.")
    is_filmed = any(view.picture for view in scenario.views.values())
    sound.append(_silence(0 if scenario.views else LOOK_S))
    for cue in scenario.cues:
        if view := scenario.views.get(cue):
            if view.picture:
                scenes.append((sum(map(len, sound)) / RATE, load_picture(view.picture, folder)))
            elif is_filmed:
                raise InputError(f"'{cue}' has no 'picture' to film. Add one, such as: picture: {{file: a.jpg}}")
            sound.append(_silence(LOOK_S))
        if line := scenario.line(cue):
            speak(line)
        else:
            sound.append(_silence(PAUSE_S))

    speech = np.concatenate(sound)
    bystander = np.zeros_like(speech)
    for start, remark in remarks:
        bystander[start : start + len(remark)] += remark[: len(speech) - start]
    return _StagedTake(speech, bystander, scenes, lines_ms)


def _record(scenario: Scenario, staging: _StagedTake, channels: Samples, recorder: Recorder) -> None:
    profile, stop_ms = recorder.earlier.header.device, len(staging.speech) * 1000 // RATE
    with recorder.clip(AudioFormat(RATE, profile.channels)) as clip:
        take = recorder.start_take(scenario)
        clip.write(AudioBlock(channels))
        for time_ms in range(0, stop_ms if staging.scenes else 0, FRAME_PERIOD_MS):
            time_s = time_ms / 1000
            since_s, picture = [scene for scene in staging.scenes if scene[0] <= time_s][-1]
            view = film(picture, time_s, turning=time_s - since_s < TURNING_S)
            clip.write(Frame(time_ms, encode_jpeg(turn_clockwise(view, -profile.rotation))))
    recorder.note(journal.TakePart(take=take, clip=clip.number, start_ms=0, stop_ms=stop_ms, lines_ms=staging.lines_ms))
    recorder.note(journal.TakeEnd(take=take, kept=True))


def _silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)
