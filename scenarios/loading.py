"""Reading a set of scenarios. One invalid scenario does not hold back the others."""

import hashlib
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path

from wearbench.base.documents import built_in_or_path, read_text
from wearbench.errors import InputError, did_you_mean
from wearbench.scenarios.checks import Silent
from wearbench.scenarios.forms.voice import TASKS
from wearbench.scenarios.forms.walk import Walk, walks_among
from wearbench.scenarios.kinds import SCHEMAS, task_of
from wearbench.scenarios.readers.entries import SUFFIXES, Entry, read_entries
from wearbench.scenarios.readers.grids import TABLE_SUFFIXES
from wearbench.scenarios.readers.questions.columns import fields_of
from wearbench.scenarios.readers.questions.rows import read_sheets
from wearbench.scenarios.readers.questions.table import QuestionTable
from wearbench.scenarios.readers.tables import find_tables, read_table
from wearbench.scenarios.readers.validation import scenario_of
from wearbench.scenarios.readers.wearvox import rows as wearvox
from wearbench.scenarios.readers.wearvox.gold import Names
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.task import Task

log = logging.getLogger(__name__)

BUILT_IN = Path(__file__).parent / "sets"
MAX_PROBLEMS_NAMED = 20
_SCENARIO_KEYS = r'["“](?:turn_[12](?:_user)?|target|scenarios|say)["”]\s*:|["“]kind["”]\s*:\s*["“](?:{kinds})'


@dataclass(frozen=True)
class Invalid:
    """A scenario that cannot run. Where it has no id, its place in the file stands in."""

    id: str
    problem: str
    kind: str | None = None


@dataclass(frozen=True)
class ScenarioSet:
    name: str
    """Empty for media that came with no script."""
    folder: Path
    """What the paths of pictures, speech and clips are relative to."""
    entries: tuple[Scenario | Invalid, ...]
    walks: tuple[Walk, ...] = ()
    """The walks that some of the entries come from."""

    @property
    def file(self) -> str | None:
        """The file or folder that it was read from, in full, unless it is built in."""
        return None if self.folder == BUILT_IN or not self.name else str(Path(self.name).resolve())

    @property
    def scenarios(self) -> list[Scenario]:
        return [entry for entry in self.entries if isinstance(entry, Scenario)]

    @property
    def units(self) -> list[Scenario]:
        """All that gets a result of its own."""
        return [unit for scenario in self.scenarios for unit in scenario.units_and_windows]

    @property
    def task(self) -> Task:
        """The scenarios' task, with what these ones need of capture and of a model."""
        scenarios, task = self.scenarios, task_of(self.scenarios)
        # Unless a reply is wanted to someone else's line, capture may keep it out, as it would on the glasses.
        overheard = (one for one in self.units if one.turns_on_speaker and one.checks and Silent() not in one.checks)
        return replace(
            task if self.name else task_of([]),
            transcribes_bystanders=task.transcribes_bystanders or any(overheard),
            scenes_at_once=2 if any(len(one.views) > 1 for one in scenarios) else 1,
        )

    @property
    def scripts(self) -> list[Scenario]:
        """What has to be filmed: each ordinary scenario, and each walk as far as its scenarios here need it."""
        passed: dict[str, set[str]] = defaultdict(set)
        for scenario in self.scenarios:
            passed[scenario.script_id].update(scenario.stop_ids)
        walks = {walk.id: walk.only(passed[walk.id]) for walk in self.walks}
        filmed = (walks.get(one.script_id, one) if one.stop_ids else one for one in self.scenarios)
        return list({script.id: script for script in filmed}.values())

    @property
    def invalid(self) -> list[Invalid]:
        return [entry for entry in self.entries if isinstance(entry, Invalid)]

    @property
    def has_scenes(self) -> bool:
        return any(scenario.views for scenario in self.scenarios)

    @property
    def has_descriptions(self) -> bool:
        return any(view.scene for unit in self.units for view in unit.views.values())

    @property
    def has_own_footage(self) -> bool:
        return any(one.views and (one.own_media() or one.own_stills) for one in self.scenarios)

    def with_walk(self, walk: Walk) -> "ScenarioSet":
        """The set with another version of one of its walks, and that one's scenarios in place of the old."""
        old = [one for one in self.scenarios if one.stop_ids and one.script_id == walk.id]
        place = self.entries.index(old[0]) if old else len(self.entries)
        others = [entry for entry in self.entries if entry not in old]
        entries = (*others[:place], *walk.scenarios, *others[place:])
        return replace(self, entries=entries, walks=tuple(walk if one.id == walk.id else one for one in self.walks))

    def without_look_backs(self) -> "ScenarioSet":
        plain = [walk.model_copy(update={"back": ()}) for walk in self.walks if walk.back]
        return reduce(ScenarioSet.with_walk, plain, self)

    def of_tasks(self, tasks: Collection[str]) -> "ScenarioSet":
        """The scenarios of these voice tasks, or all of them if none is named."""
        kinds = {task: wearvox.kind_of(task) for given in tasks for task in given.split(",")}
        present = [task for task in TASKS if any(entry.kind == task for entry in self.entries)]
        if absent := [task for task, kind in kinds.items() if kind not in present]:
            hint = f"Choose from: {', '.join(present)}." if present else "Leave out --task."
            raise InputError(f"{self.name}: has no task '{absent[0]}'. {hint}")
        kept = [entry for entry in self.entries if not kinds or entry.kind in (None, *kinds.values())]
        return replace(self, entries=tuple(kept))

    def sample(self, size: int | None, seed: int) -> "ScenarioSet":
        """A seeded sample, in the set's order. A larger one holds the smaller, so that a run can grow."""
        ids = sorted(
            (one.id for one in self.entries), key=lambda name: hashlib.sha256(f"{seed} {name}".encode()).digest()
        )
        drawn = set(ids[:size])
        return replace(self, entries=tuple(entry for entry in self.entries if entry.id in drawn))

    def select(self, subset: str | None = None, limit: int | None = None) -> "ScenarioSet":
        subsets = sorted({scenario.subset for scenario in self.scenarios if scenario.subset})
        if subset is not None and subset not in subsets:
            raise InputError(
                f"{self.name}: has no subset '{subset}'. "
                + (f"Choose from: {', '.join(subsets)}." if subsets else "Leave out --subset.")
            )
        kept = [entry for entry in self.entries if isinstance(entry, Invalid) or subset in (None, entry.subset)]
        return replace(self, entries=tuple(kept[:limit]))


def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.yaml"))


def load_scenarios(name_or_path: str, names: Mapping[str, str] | None = None) -> ScenarioSet:
    """Read a built-in set by its name, a file, or a folder. `names` maps those in someone else's file to ours."""
    files = find_files(name_or_path, names)
    found: list[tuple[str, Scenario | Invalid]] = []
    for file in files:
        try:
            found += [(entry.place, _validate(entry)) for entry in _entries_in(file, names or {})]
        except InputError as error:
            found.append((str(file), Invalid(file.name, str(error))))
    places, distinct = {entry.id: place for place, entry in found}, _without_doubles(found)
    played = [
        (places[one.id], each) for one in distinct for each in (one.scenarios if isinstance(one, Scenario) else [one])
    ]
    loaded = ScenarioSet(name_or_path, files[0].parent, _without_doubles(played), walks_among(distinct))
    if not loaded.scenarios:
        problems = [entry.problem for entry in loaded.invalid]
        if (more := len(problems) - MAX_PROBLEMS_NAMED) > 0:
            problems[MAX_PROBLEMS_NAMED:] = [f"{more:,} more are invalid too."]
        raise InputError("\n".join(problems) or f"{name_or_path}: holds no scenarios. Add at least one.")
    if len(tasks := sorted({scenario.task.name for scenario in loaded.scenarios})) > 1:
        raise InputError(
            f"{name_or_path}: mixes {' and '.join(tasks)} scenarios, which share no score. Keep them apart."
        )
    if doubled := [name for name, count in Counter(unit.id for unit in loaded.units).items() if count > 1]:
        raise InputError(f"{name_or_path}: two steps would both be '{doubled[0]}' in the results. Rename one.")
    return loaded


def find_files(name_or_path: str, names: Mapping[str, str] | None = None) -> list[Path]:
    sets = built_in_names()
    path = built_in_or_path(name_or_path, BUILT_IN)
    if not path.exists():
        raise InputError(
            f"{name_or_path}: is not a built-in scenario set ({', '.join(sets)}), a file or a folder."
            + (did_you_mean(name_or_path, sets) or " Check the path.")
        )
    if not path.is_dir():
        return [path]
    if (path / wearvox.ROWS).is_file():
        return [path / wearvox.ROWS]
    found = [file for file in sorted(path.glob("[!.~]*")) if file.suffix.lower() in SUFFIXES]
    if not (files := [file for file in found if _holds_scenarios(file, names or {})]):
        hint = f" If {found[0].name} is a table of questions, pass that file." if found else ""
        raise InputError(f"{path}: holds no scenario files. Their names end in {', '.join(SUFFIXES)}.{hint}")
    return files


def _entries_in(file: Path, names: Mapping[str, str]) -> Iterable[Entry]:
    if file.name == wearvox.ROWS:
        return wearvox.read_rows(file, Names(names))
    if sheets := read_sheets(file, names):
        return [entry for sheet in sheets for entry in QuestionTable(sheet, file.parent, names).entries()]
    return read_table(file) if file.suffix.lower() in TABLE_SUFFIXES else read_entries(file)


def _holds_scenarios(file: Path, names: Mapping[str, str]) -> bool:
    """Whether a file in a folder holds scenarios. JSON and tables often hold keys, metadata or results instead."""
    is_table = file.suffix.lower() in TABLE_SUFFIXES
    if not (is_table or file.suffix.lower() == ".json") or file.stem.lower().startswith("scenarios"):
        return True
    try:
        # By its keys and not by parsing it, so that a scenario file with a slip in it is reported.
        keys = _SCENARIO_KEYS.format(kinds="|".join(SCHEMAS))
        if find_tables(file) if is_table else re.search(keys, read_text(file), re.IGNORECASE):
            return True
    except InputError:
        return True
    with suppress(InputError):
        if any("say" in fields_of(list(sheet.columns), names) for sheet in read_sheets(file, names)):
            return True
    log.info("%s: holds no scenarios, and is passed over.", file)
    return False


def _validate(entry: Entry) -> Scenario | Invalid:
    try:
        return scenario_of(entry)
    except InputError as error:
        return Invalid(entry.id or Path(entry.place).name, str(error), entry.kind)


def _without_doubles(found: list[tuple[str, Scenario | Invalid]]) -> tuple[Scenario | Invalid, ...]:
    """The entries, with any that share an id made invalid, since nothing says which of them a take performs."""
    by_id, places = {entry.id: entry for _, entry in found}, defaultdict(list)
    for place, entry in found:
        places[entry.id].append(place)
    for name, own in places.items():
        if len(own) > 1:
            listed = " and ".join(own[:MAX_PROBLEMS_NAMED])
            by_id[name] = Invalid(name, f"{listed}: share the id '{name}'. Give each its own.")
    return tuple(by_id.values())
