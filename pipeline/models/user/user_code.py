"""Importing a user's module with the modules beside it, apart from those of any other user's module.

Two prototypes often share file names, and Python keeps one module for each name. So each UserCode has its own set,
and only the set of the one that ran last is in `sys.modules`.
"""

import ast
import hashlib
import importlib
import importlib.util
import os
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import ClassVar

_INSTALLED = [Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "platstdlib", "purelib", "platlib")]


class UserCode:
    """A module, given by its name or its file, and the user's other files that it imports."""

    _idle: ClassVar[threading.Condition] = threading.Condition()
    _calls: ClassVar[int] = 0
    _active: ClassVar["UserCode | None"] = None

    def __init__(self, name_or_file: str) -> None:
        file = Path(name_or_file).resolve() if name_or_file.endswith(".py") else None
        self._folder = file.parent if file else Path.cwd().resolve()
        self._paths = [str(self._folder)]
        self._modules: dict[str, ModuleType] = {}
        self._hidden: dict[str, ModuleType] = {}
        self._callers: tuple[set[str], list[str]] = (set(), [])
        # Cached bytecode would hide an edit that keeps a file's size and comes within the same second.
        writes_no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            with self.running():
                importlib.invalidate_caches()
                imported = list(sys.modules.values())
                self.module = _import_file(file) if file else importlib.import_module(name_or_file)
                self._is_the_callers = self.module in imported and _is_the_users(self.module)
        except BaseException:
            self.close()
            raise
        finally:
            sys.dont_write_bytecode = writes_no_bytecode

    def source_hashes(self) -> dict[str, str]:
        """Each file's hash by its path, with the module's own first. Imports within functions count too.

        There are none for a module that the calling program imported, and may have set up in any way.
        """
        if self._is_the_callers or (main := file_of(self.module)) is None:
            return {}
        waiting = [main, *filter(None, map(file_of, self._own_modules().values()))]
        seen: set[Path] = set()
        while waiting:
            if (file := waiting.pop()) not in seen:
                seen.add(file)
                waiting += _imported_by(file, [Path(path) for path in self._own_paths()])
        hashes = {}
        for file in (main, *sorted(seen - {main})):
            place = os.path.relpath(file, self._folder) if file.anchor == self._folder.anchor else file
            hashes[Path(place).as_posix()] = hashlib.sha256(file.read_bytes()).hexdigest()[:40]
        return hashes

    @contextmanager
    def running(self) -> Iterator[None]:
        """Make its modules the ones that an `import` finds, once no other user's code is running."""
        with self._idle:
            self._idle.wait_for(lambda: UserCode._active is self or not UserCode._calls)
            if UserCode._active is not self:
                if UserCode._active:
                    UserCode._active.close()
                self._hidden = {name: sys.modules.pop(name) for name in self._clashes()}
                self._callers = set(sys.modules), list(sys.path)
                sys.modules.update(self._modules)
                sys.path[:0] = self._paths
                UserCode._active = self
            UserCode._calls += 1
        try:
            yield
        finally:
            with self._idle:
                UserCode._calls -= 1
                self._idle.notify_all()

    def close(self) -> None:
        """Give `sys.modules` and `sys.path` back as they were."""
        with self._idle:
            if UserCode._active is self:
                self._modules, self._paths = self._own_modules(), self._own_paths()
                for name in self._modules:
                    del sys.modules[name]
                sys.modules.update(self._hidden)
                for path in self._paths:
                    with suppress(ValueError):
                        sys.path.remove(path)
                UserCode._active = None

    def _own_modules(self) -> dict[str, ModuleType]:
        folders = [Path(path).resolve() for path in self._own_paths()]
        new = {name: module for name, module in sys.modules.copy().items() if name not in self._callers[0]}
        places = {name: _users_place(name, module) for name, module in new.items()}
        return {name: new[name] for name, place in places.items() if place and any(map(place.is_relative_to, folders))}

    def _own_paths(self) -> list[str]:
        """Its folder, and any that its code has put on the path."""
        return list(dict.fromkeys([str(self._folder), *(path for path in sys.path if path not in self._callers[1])]))

    def _clashes(self) -> list[str]:
        """The caller's own modules that have the name of a file in this folder, and are another file."""
        beside = {path.name.removesuffix(".py") for path in self._folder.glob("*") if _is_module(path)}

        def is_another_file(name: str, module: ModuleType) -> bool:
            package = name.partition(".")[0]
            place = _users_place(name, module) if package in beside - {"__main__"} else None
            return place is not None and not any(map(place.is_relative_to, _forms(self._folder / package)))

        return [name for name, one in sys.modules.copy().items() if name in self._modules or is_another_file(name, one)]


def _import_file(file: Path) -> ModuleType:
    if (loaded := sys.modules.get(file.stem)) and file_of(loaded) == file:
        return loaded  # The calling program imported it, and may have set it up.
    name = f"{file.stem}_of_the_user" if loaded else file.stem
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None
    assert spec.loader is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def file_of(module: ModuleType) -> Path | None:
    name = vars(module).get("__file__")
    return Path(name).resolve() if name and Path(name).is_file() else None


def _is_the_users(module: ModuleType) -> bool:
    return module.__name__ == "__main__" or bool(_users_place(module.__name__, module))


def _users_place(name: str, module: object) -> Path | None:
    """The file or folder of a module that is neither installed nor wearbench's own."""
    if not isinstance(module, ModuleType) or name.partition(".")[0] == "wearbench":
        return None
    spec = vars(module).get("__spec__")
    folders = (Path(folder).resolve() for folder in getattr(spec, "submodule_search_locations", None) or ())
    place = file_of(module) or next(folders, None)
    is_installed = place and ("site-packages" in place.parts or any(map(place.is_relative_to, _INSTALLED)))
    return None if is_installed else place


def _is_module(path: Path) -> bool:
    return path.suffix == ".py" or (path / "__init__.py").is_file()


def _forms(module: Path) -> tuple[Path, Path]:
    return module, module.with_name(f"{module.name}.py")


def _imported_by(file: Path, folders: list[Path]) -> Iterator[Path]:
    try:
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
    except (SyntaxError, ValueError):  # A compiled module, or one whose import will report the fault.
        return
    for node in nodes:
        if isinstance(node, ast.Import):
            names, starts = [alias.name for alias in node.names], folders
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module or ''}.{alias.name}".strip(".") for alias in node.names]
            starts = list(file.parents[node.level - 1 : node.level]) if node.level else folders
        else:
            continue
        for start in starts:
            for parts in (name.split(".") for name in names if not name.startswith("wearbench")):
                for depth in range(1, len(parts) + 1):
                    package, module = _forms(start.joinpath(*parts[:depth]))
                    yield from (one.resolve() for one in (package / "__init__.py", module) if one.is_file())
