"""Reading a set of scenarios. One invalid scenario does not hold back the others."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from wearbench.errors import InputError, did_you_mean, invalid
from wearbench.scenarios.entries import SUFFIXES, Entry, read_entries
from wearbench.scenarios.published import PublishedRow
from wearbench.scenarios.schema import Scenario

BUILT_IN = Path(__file__).parent / "sets"


@dataclass(frozen=True)
class Invalid:
    """A scenario that cannot run. Where it has no id, its place in the file stands in."""

    id: str
    problem: str


@dataclass(frozen=True)
class ScenarioSet:
    name: str
    folder: Path
    """What the paths of pictures and speech are relative to."""
    entries: tuple[Scenario | Invalid, ...]

    @property
    def scenarios(self) -> list[Scenario]:
        return [entry for entry in self.entries if isinstance(entry, Scenario)]

    @property
    def invalid(self) -> list[Invalid]:
        return [entry for entry in self.entries if isinstance(entry, Invalid)]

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


def load_scenarios(name_or_path: str) -> ScenarioSet:
    """Read a built-in set by its name, a file, or the scenario files of a folder."""
    files = _find_files(name_or_path)
    found: list[tuple[str, Scenario | Invalid]] = []
    for file in files:
        try:
            found += [(entry.place, _validate(entry)) for entry in read_entries(file)]
        except InputError as error:
            found.append((str(file), Invalid(file.name, str(error))))
    loaded = ScenarioSet(name_or_path, files[0].parent, _without_doubles(found))
    if not loaded.scenarios:
        problems = [entry.problem for entry in loaded.invalid]
        raise InputError("\n".join(problems) or f"{name_or_path}: holds no scenarios. Add at least one.")
    return loaded


def _find_files(name_or_path: str) -> list[Path]:
    names = built_in_names()
    path = BUILT_IN / f"{name_or_path}.yaml" if name_or_path in names else Path(name_or_path)
    if not path.exists():
        raise InputError(
            f"{name_or_path}: is not a built-in scenario set ({', '.join(names)}), a file or a folder."
            + (did_you_mean(name_or_path, names) or " Check the path.")
        )
    if not path.is_dir():
        return [path]
    # JSON files beside scenarios are mostly something else: keys, prompts, metadata.
    listed = [
        file for file in path.glob("[!.]*") if file.suffix.lower() != ".json" or file.stem.startswith("scenarios")
    ]
    files = sorted(file for file in listed if file.suffix.lower() in SUFFIXES)
    if not files:
        raise InputError(f"{path}: holds no scenario files. Their names end in {', '.join(SUFFIXES)}.")
    return files


def _validate(entry: Entry) -> Scenario | Invalid:
    fields = entry.fields if isinstance(entry.fields, dict) else {}
    given_id = fields.get("id") or fields.get("scenario_id")
    name = str(given_id) if given_id else Path(entry.place).name
    if entry.unreadable:
        return Invalid(name, f"{entry.place}: {entry.unreadable}")
    is_published = bool(fields.keys() & {"scenario_id", "target_context"})
    try:
        if is_published:
            return PublishedRow.model_validate(fields).to_scenario()
        return Scenario.model_validate(entry.fields)
    except ValidationError as error:
        place = f"{entry.place} ({given_id})" if given_id else entry.place
        return Invalid(name, str(invalid(place, error, PublishedRow if is_published else Scenario)))


def _without_doubles(found: list[tuple[str, Scenario | Invalid]]) -> tuple[Scenario | Invalid, ...]:
    """Nothing says which of two scenarios with one id a take performs, so neither runs."""
    uses = Counter(entry.id for _, entry in found)
    by_id = {entry.id: entry for _, entry in found}
    for doubled in (name for name, count in uses.items() if count > 1):
        places = " and ".join(place for place, entry in found if entry.id == doubled)
        by_id[doubled] = Invalid(doubled, f"{places}: share the id '{doubled}'. Give each its own.")
    return tuple(by_id.values())
