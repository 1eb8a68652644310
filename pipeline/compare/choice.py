"""Which of several models to choose: the best on media, and those that the data cannot tell from it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from wearbench.device.degrade.degradation import Degradation
from wearbench.pipeline.compare.candidates import by_model, on_common_ground, plainest, unfair
from wearbench.pipeline.compare.gap import Gap, ScoredRun, as_one, compare_all
from wearbench.pipeline.config.mode import EYES_ONLY, Mode, Speech, headline_modes
from wearbench.pipeline.runs.run import Run, pass_rates
from wearbench.pipeline.runs.wording import counted, unit_of
from wearbench.pipeline.scores.resources.profile import Profile, profile
from wearbench.pipeline.scores.rows import primary_estimate
from wearbench.pipeline.stats.estimates import Interval

AS_TEXT = "as text"


@dataclass(frozen=True)
class Contender:
    """A model in the running. Its scores are over the scenarios that all the contenders scored."""

    model: str
    value: float
    ci95: Interval
    text: float | None
    text_ci95: Interval | None
    behind: Gap | None
    """Its gap to the best model, with Holm's correction among the rest."""
    gap: Gap | None
    """Its own gap from text to media, which no other model's runs bear on."""
    pooled: ScoredRun
    """All its runs in the mode that it is ranked in."""
    profile: Profile

    def to_json(self) -> dict[str, object]:
        gaps = {"behind": self.behind, "gap": self.gap}
        return {
            **{name: getattr(self, name) for name in ("model", "value", "ci95", "text", "text_ci95")},
            **{name: gap and asdict(gap.estimate) for name, gap in gaps.items()},
            "p50_ms": self.profile.p50_ms,
            "timing": self.profile.timing,
            "cost": asdict(self.pooled.score.cost),
        }


@dataclass(frozen=True)
class Choice:
    basis: str
    """What the models are ranked on, in words."""
    models: list[Contender]
    """The best comes first."""
    left_out: dict[str, ScoredRun]
    """Models that were run in that way, and scored too little to be ranked."""
    scenarios: int
    warnings: list[str]
    absent: Sequence[str] = ()
    """Models that were not run in that way."""

    @property
    def tied_with(self) -> list[str]:
        return [one.model for one in self.models if one.behind and one.behind.verdict == "inconclusive"]

    @property
    def best_on_text(self) -> list[str]:
        """The models that share the highest text score, or none unless all have one."""
        scores = {one.model: round(one.text, 9) for one in self.models if one.text is not None}
        is_known = len(scores) == len(self.models)
        return [name for name, value in scores.items() if is_known and value == max(scores.values())]

    def to_json(self) -> dict[str, object]:
        is_made = bool(self.models) and self.basis != AS_TEXT
        return {
            "best": self.models[0].model if is_made else None,
            "tied_with": self.tied_with if is_made else [],
            "best_on_text": self.best_on_text,
            "basis": self.basis,
            "scenarios": self.scenarios,
            "models": [one.to_json() for one in self.models],
            "left_out": list(self.left_out),
            "warnings": self.warnings,
        }


def bases(has_scenes: bool) -> dict[str, tuple[Mode, ...]]:
    """What models can be ranked on, with the most real input first. Silent footage gives frames and no speech."""
    text, media = headline_modes(has_scenes)
    on_frames = {"on frames with the script": (EYES_ONLY,)} if has_scenes else {}
    return {"on media": (media, media._replace(speech=Speech.AUDIO)), **on_frames, AS_TEXT: (text,)}


def choose(results: Sequence[ScoredRun]) -> Choice:
    """Rank the models on the most real input that any was given. The order of the runs changes nothing."""
    scored = {one.run.folder: one for one in results if not (one.run.is_imported or one.run.manifest.control)}
    degradation = _shared_degradation([one.run for one in scored.values()])
    models = {
        name: plainest(runs, degradation) for name, runs in by_model([one.run for one in scored.values()]).items()
    }

    def entrants(modes: Sequence[Mode]) -> dict[str, ScoredRun]:
        found: dict[str, ScoredRun] = {}
        for name, runs in models.items():
            if mode := next((mode for mode in modes if any(run.manifest.mode == mode for run in runs)), None):
                found[name] = as_one(name, [scored[run.folder] for run in runs if run.manifest.mode == mode])
        return found

    by_basis = {name: entrants(modes) for name, modes in bases(results[0].run.has_scenes).items()}
    basis = next((name for name, found in by_basis.items() if found), AS_TEXT)
    entered, texts = by_basis[basis], by_basis[AS_TEXT]
    common = on_common_ground({name: one.run for name, one in entered.items()})
    ranked = _contenders(entered, common, texts)
    left_out = {name: one for name, one in entered.items() if name not in common}
    shared = min((_counted_scenarios(run) for run in common.values()), default=0)
    at = f" at {degradation}" if degradation and basis != AS_TEXT else ""
    choice = Choice(basis + at, ranked, left_out, shared, [], sorted(models.keys() - entered.keys()))
    return replace(choice, warnings=list(_warnings(choice, entered)))


def _shared_degradation(runs: Sequence[Run]) -> Degradation | None:
    """The degradation to rank at: none if any run had clean media, and otherwise the one that most runs had."""
    uses = Counter(run.manifest.degradation for run in runs if run.manifest.mode.needs_media)
    return None if None in uses else min(uses, key=lambda one: (-uses[one], str(one)), default=None)


def _contenders(
    entered: Mapping[str, ScoredRun], common: Mapping[str, Run], texts: Mapping[str, ScoredRun]
) -> list[Contender]:
    scores = {name: (value, ci95) for name, (value, ci95) in _scores(common).items() if value is not None and ci95}
    if not (order := sorted(scores, key=lambda name: (-round(scores[name][0], 9), name))):
        return []
    best, *rest = (replace(entered[name], run=common[name]) for name in order)
    unshared = {name for one in texts.values() for name in one.run.scenarios} - pass_rates(best.run.trials).keys()
    as_text = _scores(on_common_ground({name: texts[name].run.without(unshared) for name in order if name in texts}))
    return [
        Contender(
            name,
            *scores[name],
            *as_text.get(name, (None, None)),
            behind=behind,
            gap=_own_gap(texts.get(name), entered[name]),
            pooled=entered[name],
            profile=profile(entered[name].run),
        )
        for name, behind in zip(order, [None, *compare_all(best, rest)], strict=True)
    ]


def _scores(runs: Mapping[str, Run]) -> dict[str, tuple[float | None, Interval | None]]:
    return {name: primary_estimate(run.scenarios, pass_rates(run.trials)) for name, run in runs.items()}


def _own_gap(text: ScoredRun | None, media: ScoredRun) -> Gap | None:
    is_clean = not media.run.manifest.degradation
    if text and is_clean and text is not media and text.run.scenarios.keys() & media.run.scenarios.keys():
        return compare_all(text, [media])[0]
    return None


def _warnings(choice: Choice, entered: Mapping[str, ScoredRun]) -> Iterator[str]:
    if len(entered) < 2:
        return
    counts = {name: _counted_scenarios(one.run) for name, one in entered.items()}
    most = counted(max(counts.values()), unit_of(next(iter(entered.values())).run))
    for name in choice.left_out:
        yield f"{name} is not ranked, as it has a score {choice.basis} in {counts[name]} of {most}."
    for name in choice.absent:
        yield f"{name} is not ranked, as it was not run {choice.basis}."
    if any(counts[one.model] > choice.scenarios for one in choice.models):
        yield f"The models are ranked on the {choice.scenarios} of {most} that all of them scored."
    yield from unfair([one.pooled.run for one in choice.models])
    if len({one.pooled.run.manifest.mode for one in choice.models}) > 1:
        yield "Some of the ranked models heard the audio and some read Whisper's transcript."


def _counted_scenarios(run: Run) -> int:
    return sum(bool(run.scenarios[name].score_class) for name in pass_rates(run.trials))
