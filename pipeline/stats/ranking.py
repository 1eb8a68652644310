"""Whether the text proxy puts several models in the same order as real media do."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations

from wearbench.pipeline.mode import Mode, headline_modes
from wearbench.pipeline.runs.records import Trial
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.runs.sameness import model_differences, on_other_legs, on_other_media
from wearbench.pipeline.stats.estimates import mean, primary_clusters
from wearbench.pipeline.wording import some_of


@dataclass(frozen=True)
class Standing:
    model: str
    text: float
    media: float
    runs: list[str]


@dataclass(frozen=True)
class Ranking:
    """The models over the scenarios that all scored both ways, with the best on media first."""

    models: list[Standing]
    scenarios: int
    swapped: list[tuple[str, str]]
    """Pairs that text and media do not order alike. A tie on only one side counts."""
    same_order: bool
    warnings: list[str]

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def rank(runs: Sequence[Run]) -> Ranking | None:
    """Rank the models by all their runs in each mode. None unless two have a score both as text and on media."""
    text, media = modes = headline_modes(runs[0].has_scenes)
    taking_part = [run.under() for run in runs if run.manifest.mode in modes and not run.manifest.control]
    unlike = set(on_other_legs(*taking_part))
    by_folder = {run.folder: run.without(unlike) for run in taking_part}
    models = _by_model([by_folder[folder] for folder in sorted(by_folder)])
    rates = {(name, mode): pass_rates(_trials(models[name], mode)) for name in models for mode in modes}
    ranked = {name: its_runs for name, its_runs in models.items() if rates[name, text] and rates[name, media]}
    if len(ranked) < 2:
        return None

    rates = {(name, mode): rate for (name, mode), rate in rates.items() if name in ranked}
    scenarios = {name: one for its_runs in ranked.values() for run in its_runs for name, one in run.scenarios.items()}
    shared = [one for name, one in scenarios.items() if all(name in rate for rate in rates.values())]
    clusters = {kind: primary_clusters([(one, rate[one.id]) for one in shared]) for kind, rate in rates.items()}
    if not all(clusters.values()):
        return None
    scores = {kind: round(100 * mean(found), 9) for kind, found in clusters.items()}
    standings = [
        Standing(name, scores[name, text], scores[name, media], [str(run.folder) for run in its_runs])
        for name, its_runs in ranked.items()
    ]
    standings.sort(key=lambda one: (-one.media, -one.text, one.model))
    swapped = [
        (one.model, other.model)
        for one, other in combinations(standings, 2)
        if (one.text > other.text, one.text < other.text) != (one.media > other.media, False)
    ]
    left_out = [name for name in models if name not in ranked]
    return Ranking(standings, len(shared), swapped, not swapped, list(_warnings(ranked, left_out, media)))


def _by_model(runs: Sequence[Run]) -> dict[str, list[Run]]:
    """Each model's runs. Models that share a name are called by what sets them apart too."""
    groups: list[list[Run]] = []
    for run in runs:
        if group := next((one for one in groups if not any(model_differences(run, other) for other in one)), None):
            group.append(run)
        else:
            groups.append([run])
    models: dict[str, list[Run]] = {}
    for group in groups:
        name = group[0].manifest.model.name
        namesakes = [other[0] for other in groups if other[0].manifest.model.name == name]
        apart = {key: ours for other in namesakes for key, (ours, _) in model_differences(group[0], other).items()}
        if apart:
            name += f" ({', '.join(_setting(*pair) for pair in sorted(apart.items()))})"
        models[name if name not in models else f"{name} in {group[0].folder}"] = group
    return models


def _setting(name: str, value: object) -> str:
    shown = str(value)[:7] if name.startswith(("revision", "sources.")) else "unset" if value is None else value
    return f"{name.removeprefix('settings.').removeprefix('sources.')} {shown}"


def _trials(runs: Sequence[Run], mode: Mode) -> list[Trial]:
    return [trial for run in runs if run.manifest.mode == mode for trial in run.trials]


def _warnings(ranked: dict[str, list[Run]], left_out: list[str], media: Mode) -> Iterator[str]:
    if left_out:
        yield f"Left out of the ranking for want of a score both as text and on media: {some_of(left_out)}."
    pairs = combinations([run.manifest for runs in ranked.values() for run in runs], 2)
    if any(one.judge.differences(other.judge) or one.prompts != other.prompts for one, other in pairs):
        yield "The ranked runs differ in their judge or their prompt, so the order may not be the models' own."
    if any(on_other_media(*(_trials(runs, media) for runs in two)) for two in combinations(ranked.values(), 2)):
        yield "The ranked models did not all get the same media, so the order may not be the models' own."
