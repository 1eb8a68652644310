"""Lining a separate sound recording up with a video, by the sound that the camera took too."""

import numpy as np
from numpy.typing import NDArray

from wearbench.device.files.tracks import AudioTrack
from wearbench.device.source import audio_blocks

STEPS_A_SECOND = 100
COMPARED_S = 120
MIN_LIKENESS = 0.4
MIN_LEAD = 1.3
PEAK_STEPS = 25


def find_offset_s(camera: AudioTrack, recorder: AudioTrack) -> float | None:
    """Return how far into the camera's sound the recorder's starts, or None if they are not clearly the same."""
    from scipy.signal import correlate

    ours, theirs = _onsets(camera), _onsets(recorder)
    if not (ours.any() and theirs.any()):
        return None
    likeness = correlate(ours, theirs)
    peak = int(np.argmax(likeness))
    lag = peak - (len(theirs) - 1)
    shared = ours[max(lag, 0) : len(theirs) + lag], theirs[max(-lag, 0) : len(ours) - lag]
    elsewhere = np.delete(likeness, slice(max(peak - PEAK_STEPS, 0), peak + PEAK_STEPS)).max(initial=0)
    at_best = np.linalg.norm(shared[0]) * np.linalg.norm(shared[1])
    is_clear = likeness[peak] > max(MIN_LIKENESS * at_best, MIN_LEAD * elsewhere)
    return lag / STEPS_A_SECOND if is_clear else None


def is_silent(track: AudioTrack) -> bool:
    return not _onsets(track).any()


def _onsets(track: AudioTrack) -> NDArray[np.float64]:
    """Return the onset envelope: how the loudness changes, which different microphones agree on."""
    rate = track.audio_format.rate
    blocks = audio_blocks(track.audio_from(track.starts_at_s), COMPARED_S * rate)
    powers = np.concatenate([np.zeros(0), *(np.square(block).mean(axis=1) for block in blocks)])
    energy = np.cumsum(powers)[np.arange(len(powers) * STEPS_A_SECOND // rate) * rate // STEPS_A_SECOND]
    loudness = np.sqrt(np.diff(energy).clip(0))
    return np.asarray(loudness[3:] - loudness[:-3])
