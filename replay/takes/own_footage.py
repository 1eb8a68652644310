"""Takes of scripts that name their own `media`, or that have a `picture` for their scenes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from wearbench.device.files.opening import open_stills
from wearbench.device.images import still_sides
from wearbench.device.profile import DeviceProfile
from wearbench.errors import InputError
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.replay.takes.finding import open_clips
from wearbench.replay.takes.take import BadTake, Clip, Part, RecordedClips, Take, file_clip
from wearbench.scenarios.script import Scenario


class OwnFootage:
    """The footage that a set names, by paths from its folder. A file that several scripts name is opened once."""

    def __init__(self, folder: Path, profile: DeviceProfile | None) -> None:
        self._folder, self._profile = folder, profile
        self._numbered = cache(lambda path: open_clips(path, profile))
        self._file_alone = cache(lambda path: file_clip(path, profile))

    def paths_of(self, script: Scenario) -> list[Path]:
        """Its video, or else its pictures."""
        media = script.own_media() if script.views else None
        return [self._folder / name for name in ([media] if media else script.own_stills.values())]

    def is_among(self, script: Scenario, given: Sequence[Path]) -> bool:
        """Whether its footage is one of these paths, or lies in one."""
        own = self.paths_of(script)
        return bool(own) and any(own[0].resolve().is_relative_to(path.resolve()) for path in given)

    def take_of(self, script: Scenario) -> Take | BadTake:
        try:
            if not (paths := self.paths_of(script)):
                raise InputError(f"'{script.id}' has no 'media' or 'picture'. Add one, or pass its video to `replay`.")
            if not paths[0].exists():
                raise InputError(f"{paths[0]}: no such file. Correct its path in '{script.id}'.")
            return self._of_media(paths[0], script) if script.own_media() else self._of_pictures(script)
        except InputError as error:
            return BadTake(script.id, str(error))

    def with_pictures(self, take: Take | BadTake, script: Scenario) -> Take | BadTake:
        """The take of a video, with the script's pictures in place of its frames. A simulation has filmed them."""
        if isinstance(take, BadTake) or take.stills or not (take.is_plain and script.own_stills):
            return take
        try:
            return replace(take, stills=self._stills(script))
        except InputError as error:
            return BadTake(script.id, str(error))

    def _of_media(self, path: Path, script: Scenario) -> Take:
        if script.own_clip:
            if (clip := self._numbered(path).get(script.own_clip)) is None:
                raise InputError(f"{path}: has no clip {script.own_clip}. Correct 'clip' in '{script.id}'.")
            return Take(script.id, (Part(clip),))
        if is_recording(path) and (recording := Recording(path)).take_numbers:
            if (recorded := recording.takes().get(script.id)) is None:
                raise InputError(f"{path}: holds no take of '{script.id}'. Record it, or correct its 'media'.")
            return RecordedClips(recording, self._profile).take(recorded)
        if path.is_file() and len(script.lines) == 1 and script.lines[0].is_typed:
            # A table's row is about one file. The thousands beside it are other rows', and not its chapters.
            return Take(script.id, (Part(self._file_alone(path)),))
        if len(clips := list(self._numbered(path).values())) != 1:
            raise InputError(f"{path}: holds {len(clips)} clips. Say which '{script.id}' is about, as 'clip: 1'.")
        return Take(script.id, (Part(clips[0]),))

    def _of_pictures(self, script: Scenario) -> Take:
        """A step that has no picture of its own still has the last one in view."""
        own, stills, latest = self._stills(script), {}, None
        for line in script.questions:
            if (latest := own.get(line.cue, latest)) is None:
                raise InputError(f"'{script.id}' has nothing in view at {line.title}. Give it a 'picture'.")
            stills[line.cue] = latest
        source = open_stills(next(iter(own.values())), {}, None)
        return Take(script.id, (Part(Clip(source, DeviceProfile.unknown(1), "recorded", [])),), stills=stills)

    def _stills(self, script: Scenario) -> dict[str, Path]:
        stills = {cue: self._folder / name for cue, name in script.own_stills.items()}
        for path in stills.values():
            still_sides(path)  # Decoding thousands would hold back the first answer.
        return stills
