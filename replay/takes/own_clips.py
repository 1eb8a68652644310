"""Takes of a set that brings its own clips, as WearVox does."""

import logging
from pathlib import Path
from typing import Literal

from wearbench.device.profile import DeviceProfile
from wearbench.errors import InputError
from wearbench.replay.takes.take import BadTake, Part, Take, file_clip
from wearbench.scenarios.loading import ScenarioSet

log = logging.getLogger(__name__)

Channels = Literal["published", "raw"]


def own_takes(scenarios: ScenarioSet, channels: Channels, profile: DeviceProfile | None) -> list[Take | BadTake]:
    """Return a take for each scenario's own clip. `profile` is that of the raw channels."""
    paths = {one.id: one.own_media(channels) for one in scenarios.scenarios}
    if not any(paths.values()):
        raise InputError(
            f"{scenarios.name}: brings no {channels} clips. Record or simulate it, and use `wearbench replay`."
        )
    takes: list[Take | BadTake] = []
    for name, path in paths.items():
        try:
            if path is None:
                raise InputError(f"{scenarios.name}: '{name}' names no {channels} clip. Add its path.")
            clip = file_clip(_within(scenarios.folder, path), profile if channels == "raw" else None)
            takes.append(Take(name, (Part(clip),)))
        except InputError as error:
            takes.append(BadTake(name, str(error)))
    arrays = [take.clip.profile.is_array for take in takes if isinstance(take, Take)]
    if channels == "published" and any(arrays):
        log.warning("%d published clips have several channels, so they go through the beamformer.", sum(arrays))
    if channels == "raw" and not all(arrays):
        log.warning("%d raw clips have one microphone, so there is nothing to beamform.", arrays.count(False))
    return takes


def _within(folder: Path, relative: str) -> Path:
    path, root = folder / relative, folder.resolve()
    # In Hugging Face's cache, every file of a snapshot is a link to a blob beside it.
    allowed = [root, *([root.parents[1] / "blobs"] if root.parent.name == "snapshots" else [])]
    if not any(map(path.resolve().is_relative_to, allowed)):
        raise InputError(f"{path}: is a link that leaves {folder}, so it is not opened. Put the file itself there.")
    return path
