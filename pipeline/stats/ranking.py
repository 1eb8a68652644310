"""Whether the text proxy puts several models in the same order as real media do."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations

from wearbench.pipeline.mode import FULL_MEDIA, TEXT_PROXY, VOICE_MEDIA, VOICE_TEXT
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.estimates import mean, primary_clusters
from wearbench.pipeline.stats.score import pass_rates


@dataclass(frozen=True)
class Standing:
    model: str
    text: float
    media: float


@dataclass(frozen=True)
class Ranking:
    """Over the scenarios that every run scored. The best on media comes first."""

    models: list[Standing]
    scenarios: int
    swapped: list[tuple[str, str]]
    """Pairs that text and media do not order alike. A tie on only one side counts."""
    same_order: bool

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def rank(runs: Sequence[Run]) -> Ranking | None:
    """None unless at least two models have both a text run and a full-media run."""
    text, media = (VOICE_TEXT, VOICE_MEDIA) if runs[0].is_voice else (TEXT_PROXY, FULL_MEDIA)
    by_kind = {(run.manifest.model.name, run.manifest.mode): run.under() for run in runs if not run.manifest.control}
    models = [name for name, mode in by_kind if mode == text and (name, media) in by_kind]
    if len(models) < 2:
        return None
    rates = {(name, mode): pass_rates(by_kind[name, mode]) for name in models for mode in (text, media)}
    shared = [
        one for name, one in by_kind[models[0], text].scenarios.items() if all(name in rate for rate in rates.values())
    ]
    clusters = {kind: primary_clusters([(one, rate[one.id]) for one in shared]) for kind, rate in rates.items()}
    if not all(clusters.values()):
        return None
    scores = {kind: round(100 * mean(found), 9) for kind, found in clusters.items()}
    standings = [Standing(name, scores[name, text], scores[name, media]) for name in models]
    standings.sort(key=lambda one: (-one.media, -one.text))
    swapped = [
        (one.model, other.model)
        for one, other in combinations(standings, 2)
        if (one.text > other.text, one.text < other.text) != (one.media > other.media, False)
    ]
    return Ranking(standings, len(shared), swapped, not swapped)
