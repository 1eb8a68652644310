"""Following speech to the channel that carries it, where nothing says that the channels are one array."""

import logging
from collections import deque

import numpy as np

from wearbench.capture.array.spectra import TINY, NoiseFloor, Spectra, band, power
from wearbench.capture.audio.framing import Reblocker
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Reals, Samples

log = logging.getLogger(__name__)

# Above most of the wind.
_BAND = band(500, 4000)
_PEAK_DECAY = 0.8
_SWITCHES_AT = 2
_BLOCKS_A_SECOND, _WATCHED_BLOCKS = 4, 12
_STEADY_DB, _LIVELY_DB = 3, 20


class ClearestChannel:
    """Chooses the channel whose sound stands highest above its own noise. A mix would add hiss, and can cancel."""

    def __init__(self, channels: int) -> None:
        self._floor = NoiseFloor()
        self._peaks: Reals = np.zeros(channels)
        self._chosen = 0

    def __call__(self, spectra: Spectra) -> int:
        powers = power(spectra[_BAND]).sum(axis=(0, 2), dtype=np.float64)
        # A channel's digital silence says nothing of its noise.
        self._floor.add(np.where(powers > 0, powers, powers.max()))
        self._peaks = np.maximum(_PEAK_DECAY * self._peaks, powers / self._floor.level)
        if self._peaks.max() > _SWITCHES_AT * self._peaks[self._chosen]:
            self._chosen = int(self._peaks.argmax())
        return self._chosen


class OtherChannelWatch:
    """Warns if a profile uses one channel of a stereo pair, and the sound is on the other."""

    def __init__(self, rate: int, profile: DeviceProfile, source_name: str) -> None:
        self._profile, self._source_name = profile, source_name
        self._is_watching = profile.channels == 2 and not profile.is_array
        self._blocks = Reblocker(rate // _BLOCKS_A_SECOND, 2)
        self._levels_db: deque[Reals] = deque(maxlen=_WATCHED_BLOCKS)

    def push(self, samples: Samples) -> None:
        (used, *_) = self._profile.channel_map
        for block in self._blocks.push(samples) if self._is_watching else ():
            self._levels_db.append(10 * np.log10(block.var(axis=0) + TINY))
            swings_db = np.ptp(self._levels_db, axis=0)
            if len(self._levels_db) == _WATCHED_BLOCKS and swings_db[used] < _STEADY_DB and max(swings_db) > _LIVELY_DB:
                log.warning(
                    "%s: the %s channel is silent while the other has sound, and the profile '%s' uses only the "
                    "silent one. Leave out --device to use both.",
                    self._source_name,
                    ("left", "right")[used],
                    self._profile.name,
                )
                self._is_watching = False
                return
