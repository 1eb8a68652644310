"""Staging scenarios as takes: each is laid out in time, played in a room, filmed, and written to a recording."""

import hashlib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from wearbench.base.hub import hash_file
from wearbench.capture.audio.framing import RATE
from wearbench.capture.settings import CaptureSettings
from wearbench.device.images import encode_jpeg, turn_clockwise
from wearbench.device.packets import FRAME_PERIOD_MS
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import AudioBlock, AudioFormat, Frame, Samples
from wearbench.errors import InputError
from wearbench.replay.recording import journal
from wearbench.replay.recording.recorder import Recorder, open_recorder
from wearbench.replay.simulator.camera import PictureCamera, Viewpoint
from wearbench.replay.simulator.footage import FootageCamera, RunningFootage
from wearbench.replay.simulator.room import Room
from wearbench.replay.simulator.schedule import CROSSFADE, Schedule, named_views
from wearbench.replay.takes.take import BadTake
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.script import Scenario


def simulate(
    scenarios: ScenarioSet,
    profile: DeviceProfile,
    surroundings: journal.Surroundings,
    out: Path,
    over: Path | None = None,
) -> Iterator[BadTake | None]:
    """Add a take of each script that `out` lacks. Yields once a script: what went wrong, if anything.

    The takes show the scenes' pictures, or else the video that they are dubbed `over`.
    """
    camera = _camera(scenarios, over)
    room = Room(profile, surroundings)
    header = journal.Header(
        format_version=journal.FORMAT_VERSION,
        origin="simulated",
        device=profile,
        capture=CaptureSettings(bystanders=not scenarios.has_scenes or scenarios.task.transcribes_bystanders),
        surroundings=surroundings.model_copy(update={"over": over.name if over else None}),
    )
    hashed = cache(hash_file)

    def digest_of(script: Scenario) -> str | None:
        """A hash of what goes into a take and is not in the script's digest, such as the content of its files."""
        pictures = [view.picture.file for view in named_views(script).values() if view.picture and view.picture.file]
        paths = [Path(surroundings.noise), *([over] if over else (scenarios.folder / name for name in pictures))]
        hashes = [hashed(path) for path in paths if path.is_file()]
        staged = [(line.span_s if over else script.views[line.cue].picture) for line in script.lines if line.step]
        hashes += [repr(one).encode() for one in (*staged, *((one.window_s, one.views) for one in script.windows))]
        return hashlib.sha256(b"".join(hashes)).hexdigest() if hashes else None

    with open_recorder(out, header) as recorder:
        done = {name: take.start for name, take in recorder.earlier.takes().items()}
        for script in scenarios.scripts:
            try:
                if not (script.id in done and _covers(done[script.id], script, scenarios, digest_of)):
                    random = np.random.default_rng([int(script.digest, 16), surroundings.seed])
                    is_filmed, spans_s = camera.can_film(script), camera.spans_s(script)
                    schedule = Schedule(script, scenarios.folder, surroundings, camera.approach_s, random, spans_s)
                    frames = _frames(schedule, camera, profile.rotation) if is_filmed else iter(())
                    _record(script, schedule, _sound(schedule, room, random), frames, recorder, digest_of(script))
            except InputError as error:
                yield BadTake(script.id, f"{scenarios.name} ({script.id}): {error}")
            else:
                yield None


def _camera(scenarios: ScenarioSet, over: Path | None) -> Viewpoint:
    if over is None:
        return PictureCamera(scenarios.folder)
    lines_have_the_times = scenarios.task.is_stepwise
    return RunningFootage(over) if lines_have_the_times else FootageCamera(over, scenarios)


def _covers(
    take: journal.TakeStart, script: Scenario, scenarios: ScenarioSet, digest_of: Callable[[Scenario], str | None]
) -> bool:
    """Whether a take performs a script. One of a longer part of the same walk does, and must not be superseded."""
    for walk in scenarios.walks:
        if walk.id == script.id and take.stops:
            filmed = walk.only(take.stops)
            is_longer = script.views.keys() <= filmed.views.keys()
            return is_longer and take.is_of(filmed) and take.files_digest == digest_of(filmed)
    return take.is_of(script) and take.files_digest == digest_of(script)


def _sound(schedule: Schedule, room: Room, random: np.random.Generator) -> Iterator[Samples]:
    """Yield each stretch as the microphones pick it up, shaped (samples, channels)."""
    angles = np.linspace(0, np.pi / 2, CROSSFADE)[:, None]
    fading = None
    for stretch in schedule.stretches:
        tail = 0 if stretch is schedule.stretches[-1] else CROSSFADE
        channels = room.record(stretch.dry(stretch.wearer, tail), random, stretch.dry(stretch.bystander, tail))
        if fading is not None:
            channels[:CROSSFADE] = channels[:CROSSFADE] * np.sin(angles) + fading * np.cos(angles)
        channels, fading = np.split(channels, [len(channels) - tail])
        yield channels


def _frames(schedule: Schedule, camera: Viewpoint, rotation: int) -> Iterator[Frame]:
    period = FRAME_PERIOD_MS * RATE // 1000
    starts_ms = [-(-shot.start // period) * FRAME_PERIOD_MS for shot in schedule.shots]
    spans_ms = pairwise([*starts_ms, schedule.length * 1000 // RATE])
    earlier = None
    for shot, span_ms in zip(schedule.shots, spans_ms, strict=True):
        times_ms = range(*span_ms, FRAME_PERIOD_MS)
        for time_ms, pixels in zip(times_ms, camera.shoot(earlier, shot, times_ms), strict=True):
            yield Frame(time_ms, encode_jpeg(turn_clockwise(pixels, -rotation)))
        earlier = shot.view


def _record(
    script: Scenario,
    schedule: Schedule,
    sound: Iterator[Samples],
    frames: Iterator[Frame],
    recorder: Recorder,
    files_digest: str | None,
) -> None:
    with recorder.clip(AudioFormat(RATE, recorder.earlier.header.device.channels)) as clip:
        take = recorder.start_take(script, files_digest)
        for channels in sound:
            clip.write(AudioBlock(channels))
        for frame in frames:
            clip.write(frame)
    stop_ms = schedule.length * 1000 // RATE
    recorder.note(
        journal.TakePart(take=take, clip=clip.number, start_ms=0, stop_ms=stop_ms, lines_ms=schedule.lines_ms)
    )
    recorder.note(journal.TakeEnd(take=take, kept=True))
