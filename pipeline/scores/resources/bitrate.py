"""What the glasses would send under a run's setting, whether or not a model is shown it."""

from statistics import fmean

from wearbench.device.degrade.degradation import Degradation
from wearbench.pipeline.config.mode import Scene, Speech
from wearbench.pipeline.runs.plan import Stream
from wearbench.pipeline.runs.run import Run

_PCM_BITS = 16


def glasses_kbps(run: Run) -> float | None:
    """The rate of the sound and the JPEG frames that the run's mode uses, or None if its frames' files are gone."""
    degradation = run.manifest.degradation or Degradation()
    stream = next(filter(None, (one.slot.media.stream for one in run.trials if one.slot.media)), Stream())
    sound = _sound_kbps(stream, degradation) if run.manifest.speech is not Speech.SCRIPT else 0
    if run.manifest.scene is not Scene.FRAMES:
        return sound
    files = {run.folder / frame.file for trial in run.trials for one in trial.exchanges for frame in one.frames}
    if not (sizes := [path.stat().st_size for path in files if path.is_file()]):
        return None
    pictures = 8 * fmean(sizes) / 1000 * min(stream.fps, degradation.fps or stream.fps)
    pictures = degradation.video_codec.kbps if degradation.video_codec else pictures
    return sound + min(pictures, degradation.uplink_kbps or pictures)


def _sound_kbps(stream: Stream, degradation: Degradation) -> float:
    microphones = len(degradation.mics) if degradation.mics else stream.microphones
    if degradation.sound_codec:
        return microphones * degradation.sound_codec.kbps
    return microphones * _PCM_BITS * (degradation.rate or stream.rate) / 1000
