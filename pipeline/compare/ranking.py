"""Whether the text proxy puts several models in the same order as real media do."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations

from wearbench.pipeline.compare.candidates import by_model, on_common_ground, pooled, unfair
from wearbench.pipeline.config.mode import headline_modes
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.runs.wording import some_of
from wearbench.pipeline.scores.rows import primary_estimate
from wearbench.pipeline.stats.estimates import Interval


@dataclass(frozen=True)
class Standing:
    model: str
    text: float
    media: float
    runs: list[str]
    text_ci95: Interval
    media_ci95: Interval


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
    modes = headline_modes(runs[0].has_scenes)
    models = by_model([run.under() for run in runs if run.manifest.mode in modes and not run.manifest.control])
    common = on_common_ground(
        {
            (name, mode): pooled(in_mode)
            for name, its_runs in models.items()
            for mode in modes
            if (in_mode := [run for run in its_runs if run.manifest.mode == mode])
        }
    )
    scores = {side: primary_estimate(run.scenarios, pass_rates(run.trials)) for side, run in common.items()}
    standings = []
    for name, its_runs in models.items():
        (text, text_ci95), (media, media_ci95) = (scores.get((name, mode), (None, None)) for mode in modes)
        if text is not None and media is not None and text_ci95 and media_ci95:
            folders = [str(run.folder) for run in its_runs]
            standings.append(Standing(name, round(text, 9), round(media, 9), folders, text_ci95, media_ci95))
    if len(standings) < 2:
        return None

    standings.sort(key=lambda one: (-one.media, -one.text, one.model))
    swapped = [
        (one.model, other.model)
        for one, other in combinations(standings, 2)
        if (one.text > other.text, one.text < other.text) != (one.media > other.media, False)
    ]
    ranked = [common[one.model, mode] for one in standings for mode in modes]
    warnings = list(unfair(ranked))
    if left_out := [name for name in models if name not in {one.model for one in standings}]:
        warnings.insert(
            0, f"Left out of the ranking for want of a score both as text and on media: {some_of(left_out)}."
        )
    return Ranking(standings, len(pass_rates(ranked[0].trials)), swapped, not swapped, warnings)
