"""A step's frames and sound: those that a run stored, or else cut from its media. Nothing is written."""

import io
import math
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np
import soundfile

from wearbench.device.files.opening import VIDEO_SUFFIXES
from wearbench.device.source import Samples, audio_blocks
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Control
from wearbench.pipeline.review.builds import private_steps
from wearbench.pipeline.review.sheets import DoubtfulFrame, own_picture, sent_frames
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run
from wearbench.replay.align.shots import last_frame_ms
from wearbench.replay.takes.own_footage import OwnFootage
from wearbench.replay.takes.redacted import redacted_takes
from wearbench.replay.takes.take import BadTake, Clip, Part, Take, file_clip
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.script import Scenario

PADDING_S = 0.2
MAX_SOUND_S = 60


@dataclass(frozen=True)
class StepMedia:
    frames: Sequence[bytes | DoubtfulFrame | str]
    """A text in place of a JPEG says why there is none."""
    wav: bytes | None


class MediaCutter:
    def __init__(self, runs: Sequence[Run]) -> None:
        self._lock, self._last_frame_ms = threading.Lock(), lru_cache(maxsize=1)(last_frame_ms)
        self._played = {
            trial.slot.media.digest: trial.slot.media for run in runs for trial in run.trials if trial.slot.media
        }
        self._clips: dict[object, Clip | None] = {}

    def media_of(self, unit: Scenario, scenarios: ScenarioSet, played: Sequence[tuple[Run, Trial]]) -> StepMedia:
        shown = [sent_frames(trial, run) for run, trial in played if run.manifest.control is not Control.SWAPPED_FRAMES]
        frames = next((one for one in shown if one and isinstance(one[-1], bytes)), [])
        wav = next(filter(None, (_stored_sound(run, trial) for run, trial in played)), None)
        (view,), span_s = unit.views.values(), unit.questions[0].span_s
        if unit.window_s:
            across = [self.frame_at(unit, scenarios, time_s) for time_s in np.linspace(*unit.window_s, 3).tolist()]
            frames = [one for one in across if isinstance(one, bytes)] or frames
        if view.picture and not frames:
            frames = [*own_picture(view, scenarios.folder)]
        try:
            with self._lock:
                if not (frames and wav) and span_s and span_s[1] < math.inf and (clip := self._clip(unit, scenarios)):
                    frames, wav = frames or [*_frames_in(clip, span_s)], wav or _sound_in(clip, span_s)
        except InputError as error:
            frames = frames or [str(error)]
        return StepMedia(frames or next(filter(None, shown), ["There is no frame of this step."]), wav)

    def frame_at(self, unit: Scenario, scenarios: ScenarioSet, time_s: float) -> bytes | str:
        """The view at a second of a step's video, or why there is none."""
        try:
            with self._lock:
                if (clip := self._clip(unit, scenarios)) is None:
                    return "The video was not found. To see it here, name it as the conversation's 'media'."
                frames = _frames_in(clip, (max(time_s - 0.5, 0), time_s))
                return frames[-1] if frames else "There is no frame at this time."
        except InputError as error:
            return str(error)

    def video_s(self, unit: Scenario, scenarios: ScenarioSet) -> float | None:
        """How long a step's video is, if it can be read."""
        with self._lock, suppress(InputError):
            clip = self._clip(unit, scenarios)
            return self._last_frame_ms(clip) / 1000 if clip and clip.source.has_video else None
        return None

    def _clip(self, unit: Scenario, scenarios: ScenarioSet) -> Clip | None:
        """The clip that a step's times are about, with every private stretch blank."""
        scripts = {one.id: one for one in scenarios.scenarios}
        script = scripts[unit.script_id]
        key = script.id, script.own_media(), script.own_clip, frozenset(private_steps(scenarios.scenarios))
        if key not in self._clips:
            found = self._take_of(script, scenarios.folder)
            (take,) = redacted_takes([found], scripts) if found else [None]
            if isinstance(take, BadTake):
                raise InputError(take.problem)
            self._clips = {key: take.clip if take and take.is_plain else None}
        return self._clips[key]

    def _take_of(self, script: Scenario, folder: Path) -> Take | BadTake | None:
        """Its own media, or else a video of its name that a run played and that has not changed since."""
        if script.own_media():
            return OwnFootage(folder, None).take_of(script)
        for digest, media in self._played.items():
            for path in dict.fromkeys([Path(media.name), folder / Path(media.name).name]):
                if path.stem == script.id and path.suffix.lower() in VIDEO_SUFFIXES and path.is_file():
                    take = Take(script.id, (Part(file_clip(path, None)),))
                    if take.digest == digest:
                        return take
        return None


def _frames_in(clip: Clip, span_s: tuple[float, float]) -> list[bytes]:
    """The view as the line starts, and as it ends."""
    if not clip.source.has_video:
        return []
    start_ms, end_ms = (round(1000 * time_s) for time_s in span_s)
    frames = [*clip.reel.between(max(start_ms, end_ms - 5000), end_ms)] or [
        *islice(clip.source.frames_from(start_ms), 1)
    ]
    return [clip.reel.upright(frame).jpeg for frame in dict.fromkeys([*frames[:1], *frames[-1:]])]


def _sound_in(clip: Clip, span_s: tuple[float, float]) -> bytes | None:
    if not clip.has_sound or span_s[0] == span_s[1]:
        return None
    rate, start_s = clip.source.audio_format.rate, max(span_s[0] - PADDING_S, 0)
    length = round(min(span_s[1] + PADDING_S - start_s, MAX_SOUND_S) * rate)
    blocks = list(audio_blocks(clip.source.audio_from(round(start_s * rate)), length))
    return _wav(np.concatenate(blocks)[:length].mean(axis=1), rate) if blocks else None


def _stored_sound(run: Run, trial: Trial) -> bytes | None:
    names = [Path(heard.audio).name for one in trial.exchanges for heard in one.heard if heard.audio]
    try:
        pieces = [soundfile.read(run.folder / "media" / name, dtype="float32") for name in names]
    except soundfile.SoundFileError:
        return None
    return _wav(np.concatenate([samples for samples, _ in pieces]), pieces[0][1]) if pieces else None


def _wav(samples: Samples, rate: int) -> bytes:
    encoded = io.BytesIO()
    soundfile.write(encoded, 0.7 * samples / max(float(np.abs(samples).max()), 1e-3), rate, format="WAV")
    return encoded.getvalue()
