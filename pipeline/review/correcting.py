"""Writing corrections into the user's scenario file, from which later runs and replays read them."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from filelock import FileLock

from wearbench.base.durable import write_whole
from wearbench.base.hub import cache_folder
from wearbench.base.shell import command_line
from wearbench.device.files.opening import VIDEO_SUFFIXES
from wearbench.errors import InputError
from wearbench.pipeline.review.errors import ChangedMeanwhileError
from wearbench.pipeline.review.sheets import sheets_of
from wearbench.scenarios.editing import edited
from wearbench.scenarios.keys import unmatchable
from wearbench.scenarios.loading import BUILT_IN, ScenarioSet, find_files, load_scenarios
from wearbench.scenarios.schema import MAX_LINE, evened
from wearbench.scenarios.sheet import Sheet, Value


class EditableSet:
    """A scenario file, or a folder of them. It is read afresh whenever it has changed on disk."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.copies: list[Path] = []
        """The files that hold what was there before this sitting's corrections."""
        self._read_from: list[bytes] = []
        self._written: set[bytes] = set()
        self._read: tuple[ScenarioSet, dict[str, Sheet]]
        self.read()

    @property
    def location(self) -> str:
        """Its full path, or its name if it is built in."""
        return self._read[0].file or self.name.lower()

    @property
    def is_built_in(self) -> bool:
        return self._read[0].folder.resolve() == BUILT_IN.resolve()

    def read(self) -> tuple[ScenarioSet, dict[str, Sheet]]:
        if (contents := [path.read_bytes() for path in find_files(self.name)]) != self._read_from:
            scenarios = load_scenarios(self.name)
            self._read, self._read_from = (scenarios, {one.id: one for one in sheets_of(scenarios)}), contents
        return self._read

    def sheet(self, sheet_id: str) -> Sheet:
        if (sheet := self.read()[1].get(sheet_id)) is None:
            raise InputError(f"{self.name}: no longer holds a valid '{sheet_id}'. Mend the file, or reload the page.")
        return sheet

    def correct(self, sheet_id: str, typed: Mapping[str, Value], was: Mapping[str, Value]) -> None:
        """Write the values that were changed from those that the reviewer saw, unless the file has changed them too."""
        if self.is_built_in:
            raise InputError(f"'{self.name}' is built in, and cannot be changed. Review a copy of it.")
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / "correcting.lock"):  # Another sitting may have the same file open.
            sheet = self.sheet(sheet_id)
            if any(type(value) is not type(sheet.values.get(name)) for name, value in typed.items()):
                raise InputError(f"{self.name}: now has other scenes or keys for '{sheet_id}'. Reload the page.")
            new = {name: _tidied(value) for name, value in typed.items() if value != was.get(name)}
            new = {name: value for name, value in new.items() if value != sheet.values[name]}
            if any(sheet.values[name] != was.get(name) for name in new):
                message = f"{self.name}: has changed here since it was shown. Save again to replace what it now says."
                raise ChangedMeanwhileError(message, sheet.values)
            if new:
                self._write(sheet, new)

    def next_commands(self) -> list[str]:
        """The commands that score the set as it now is, in folders that do not exist yet."""
        path, scripts = Path(self.name), self._read[0].scripts
        names = ([path.with_name(f"{path.stem}-{side}-{n}") for side in ("text", "media")] for n in count(1))
        text, media = next(pair for pair in names if not any(map(Path.exists, pair)))
        ids = {script.id for script in scripts}
        beside = sorted(one for one in self._read[0].folder.iterdir() if one.suffix.lower() in VIDEO_SUFFIXES)
        footage = [str(one) for one in beside if one.stem in ids] or ["FOOTAGE"]
        speech = ["--speech", "script"] if all(script.is_timed for script in scripts) else []
        commands: list[Sequence[object]] = [
            ["check", self.name],
            ["run", self.name, "--out", text],
            ["replay", *footage, "--scenarios", self.name, *speech, "--out", media],
            ["compare", text, media],
        ]
        return [command_line(*command) for command in commands]

    def _write(self, sheet: Sheet, new: Mapping[str, Value]) -> None:
        places = {name: place for scene in sheet.scenes for name, place in scene.fields.items()}
        for path, before in zip(find_files(self.name), self._read_from, strict=True):
            if after := edited(path, sheet.script_id, {places[name]: value for name, value in new.items()}):
                self._replace(path, before, after, sheet.id, new)
                return
        raise InputError(f"{self.name}: '{sheet.id}' takes this from another place or file. Change it in an editor.")

    def _replace(self, path: Path, before: bytes, after: bytes, sheet_id: str, new: Mapping[str, Value]) -> None:
        """Put the new content in the file's place, once it has been read back as just this change."""
        expected = dict(_all_values(str(path))) | {(sheet_id, name): value for name, value in new.items()}
        target = path.resolve()
        if not os.access(target, os.W_OK):
            raise InputError(f"{path}: is read-only. Make it writable, and save again.")
        trial = target.with_name(f"...{path.name}")  # Hidden, yet of the same name, which a table gives its walk.
        try:
            write_whole(trial, after)
            if _values_or_none(trial) != expected:
                raise InputError(
                    f"{path}: '{sheet_id}' shares this with another entry, or would no longer be valid. "
                    "Change it in an editor, and run `wearbench check`."
                )
            if before not in self._written:
                self.copies.append(path.with_name(f"{path.name}.{hashlib.sha256(before).hexdigest()[:8]}.bak"))
                write_whole(self.copies[-1], before)
            shutil.copymode(target, trial)
            if target.read_bytes() != before:
                raise InputError(f"{path}: was being changed just now. Save again.")
            trial.replace(target)
            self._written.add(after)
        finally:
            trial.unlink(missing_ok=True)


def _all_values(name: str) -> Iterator[tuple[tuple[str, str], Value]]:
    for sheet in sheets_of(load_scenarios(name)):
        yield from (((sheet.id, field), value) for field, value in sheet.values.items())


def _values_or_none(path: Path) -> dict[tuple[str, str], Value] | None:
    try:
        return dict(_all_values(str(path)))
    except InputError:
        return None


def _tidied(value: Value) -> Value:
    """A value as the file will give it back: on one line, and with no blank or repeated name."""
    given = [value] if isinstance(value, str) else value
    texts = tuple(dict.fromkeys(evened(" ".join(text.split())) for text in given if text.strip()))
    if not texts:
        raise InputError("A description cannot be empty, and a key needs a name. Nothing was saved.")
    if sum(map(len, texts)) > MAX_LINE:
        raise InputError(f"A description or a key may have up to {MAX_LINE:,} characters. Nothing was saved.")
    if not isinstance(value, str) and (fault := unmatchable(texts)):
        raise InputError(f"The key holds {fault}. Nothing was saved.")
    return texts[0] if isinstance(value, str) else texts
