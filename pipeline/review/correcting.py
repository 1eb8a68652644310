"""Writing corrections into the user's scenario file, from which later runs and replays read them."""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock

from wearbench.base.durable import write_whole
from wearbench.base.hub import cache_folder
from wearbench.base.shell import command_line
from wearbench.device.files.opening import VIDEO_SUFFIXES
from wearbench.errors import InputError
from wearbench.pipeline.review.errors import ChangedMeanwhileError
from wearbench.pipeline.review.sheets import sheets_of
from wearbench.scenarios.editing import edited
from wearbench.scenarios.forms.lints.by_form import faults_of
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
        self._reading = threading.Lock()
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
        with self._reading:
            if (contents := [path.read_bytes() for path in find_files(self.name)]) != self._read_from:
                self._keep(load_scenarios(self.name), contents)
            return self._read

    def _keep(self, scenarios: ScenarioSet, contents: list[bytes]) -> None:
        self._read, self._read_from = (scenarios, {one.id: one for one in sheets_of(scenarios)}), contents

    def locked(self) -> BaseFileLock:
        """A lock to hold while changing it, since another sitting may have the same file open."""
        cache_folder().mkdir(parents=True, exist_ok=True)
        return FileLock(cache_folder() / "correcting.lock")

    def sheet(self, sheet_id: str) -> Sheet:
        if (sheet := self.read()[1].get(sheet_id)) is None:
            raise InputError(f"{self.name}: no longer holds a valid '{sheet_id}'. Mend the file, or reload the page.")
        return sheet

    def correct(self, sheet_id: str, typed: Mapping[str, Value], was: Mapping[str, Value]) -> None:
        """Write the values that were changed from those that the reviewer saw, unless the file has changed them too."""
        if self.is_built_in:
            raise InputError(f"'{self.name}' is built in, and cannot be changed. Review a copy of it.")
        with self.locked():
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

    def next_commands(self, model: str = "MODEL") -> list[str]:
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
            ["run", self.name, "--model", model, "--out", text],
            ["replay", *footage, "--scenarios", self.name, *speech, "--model", model, "--out", media],
            ["compare", text, media],
        ]
        return [command_line(*command) for command in commands]

    def _write(self, sheet: Sheet, new: Mapping[str, Value]) -> None:
        places = {name: place for scene in sheet.scenes for name, place in scene.fields.items()}
        for path, before in zip(find_files(self.name), self._read_from, strict=True):
            if after := edited(path, sheet.script_id, {places[name]: value for name, value in new.items()}):
                self._correct_in(path, before, after, sheet.id, new)
                return
        raise InputError(f"{self.name}: '{sheet.id}' takes this from another place or file. Change it in an editor.")

    def _correct_in(self, path: Path, before: bytes, after: bytes, sheet_id: str, new: Mapping[str, Value]) -> None:
        old = load_scenarios(str(path))
        expected = _all_values(old) | {(sheet_id, name): value for name, value in new.items()}

        def check(changed: ScenarioSet) -> None:
            known = _key_faults(old)
            if faults := [problem for fault, problem in _key_faults(changed).items() if fault not in known]:
                raise InputError(f"{faults[0]} Nothing was saved.")
            if _all_values(changed) != expected:
                raise InputError(f"{path}: '{sheet_id}' shares this with another entry. Change it in an editor.")
            if before not in self._written:
                self.copies.append(path.with_name(f"{path.name}.{hashlib.sha256(before).hexdigest()[:8]}.bak"))
                write_whole(self.copies[-1], before)

        self.replace(path, before, after, check)
        self._written.add(after)

    def replace(self, path: Path, before: bytes, after: bytes, check: Callable[[ScenarioSet], None]) -> None:
        """Put the new content in a file's place, once it has been read back and `check` has raised nothing."""
        target = path.resolve()
        if not os.access(target, os.W_OK):
            raise InputError(f"{path}: is read-only. Make it writable, and save again.")
        trial = target.with_name(f"...{path.name}")  # Hidden, yet of the same name, which a table gives its walk.
        try:
            write_whole(trial, after)
            try:
                changed = load_scenarios(str(trial))
            except InputError as error:
                is_anchor = "undefined alias" in str(error)
                shared = f"{path}: shares this value with another entry. Change it in an editor."
                raise InputError(f"{shared if is_anchor else error} Nothing was saved.") from error
            check(changed)
            shutil.copymode(target, trial)
            with self._reading:
                if target.read_bytes() != before:
                    raise InputError(f"{path}: was being changed just now. Save again.")
                trial.replace(target)
                if Path(self.name).is_file():  # A long file is not read a second time.
                    self._keep(replace(changed, name=self.name, folder=path.parent), [after])
        except InputError as error:
            raise InputError(str(error).replace(str(trial), str(path))) from error
        finally:
            trial.unlink(missing_ok=True)


def _all_values(scenarios: ScenarioSet) -> dict[tuple[str, str], Value]:
    return {(sheet.id, field): value for sheet in sheets_of(scenarios) for field, value in sheet.values.items()}


def _key_faults(scenarios: ScenarioSet) -> dict[object, str]:
    """Each invalid entry, and each pair of keys that one reply could fit."""
    found = (one for script in scenarios.scripts for one in faults_of(script) if one.kind == "overlapping_keys")
    clashes: dict[object, str] = {
        (one.scenario_id, one.message): f"At '{one.scenario_id}': {one.message}" for one in found
    }
    invalid: dict[object, str] = {one.id: one.problem for one in scenarios.invalid}
    return invalid | clashes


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
