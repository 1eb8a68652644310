"""How often the `local` judge agrees with the LLM judges of the published benchmark.

    python -m benchmarks.judge_agreement ../shared/data/context-bench

The rule was written against the `baseline` runs and half of the run with no camera. The rest is held out: the run of
another model, and the even-numbered scenarios with no camera.
"""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.judges.local import LocalJudge
from wearbench.pipeline.judges.rules.grounding import is_long
from wearbench.pipeline.runs.storage.published import read_transcripts
from wearbench.pipeline.runs.verdicts import cohens_kappa
from wearbench.scenarios.loading import load_scenarios

OTHER_MODEL, NO_CAMERA = "baseline-alt", "ablation-no-camera"
RESAMPLES = 1000


@dataclass(frozen=True)
class Judged:
    run: str
    scenario_id: str
    case: Case
    ours: str
    published: str

    @property
    def is_held_out(self) -> bool:
        return self.run == OTHER_MODEL or (self.run == NO_CAMERA and int(self.scenario_id[-2:]) % 2 == 0)

    @property
    def kind(self) -> str:
        return "repairs" if self.case.repair else "long" if is_long(self.case.reply) else "short"


def judge_published(folder: Path) -> list[Judged]:
    """Each distinct reply whose published verdict could be parsed."""
    scenarios, judge = load_scenarios(str(folder / "scenarios.jsonl")), LocalJudge()
    found: dict[Case, Judged] = {}
    for path in sorted((folder / "published-runs").glob("*.jsonl"), key=lambda path: path.stem):
        run = read_transcripts(path, scenarios)
        for trial in run.trials:
            scenario = run.scenarios[trial.slot.scenario_id]
            for exchange in trial.exchanges:
                if (verdict := exchange.verdict) and not verdict.is_placeholder:
                    line = scenario.repair_line(exchange.style) if exchange.style else scenario.questions[1]
                    if (
                        case := Case.of(scenario.right_scene(line.say if line.style else None), exchange.reply)
                    ) not in found:
                        found[case] = Judged(path.stem, scenario.id, case, judge.judge(case).label, verdict.label)
    return list(found.values())


def kappa(replies: Iterable[Judged]) -> float:
    return cohens_kappa([(one.ours, one.published) for one in replies]) or 0.0


def report(name: str, replies: list[Judged]) -> None:
    """Prints κ with a 95% interval, from resampling whole scenarios."""
    groups = [
        [one for one in replies if one.scenario_id == id_] for id_ in sorted({one.scenario_id for one in replies})
    ]
    draws = np.random.default_rng(0).integers(len(groups), size=(RESAMPLES, len(groups)))
    low, high = np.percentile([kappa(one for index in draw for one in groups[index]) for draw in draws], [2.5, 97.5])
    print(f"{name}: kappa {kappa(replies):.2f} ({low:.2f} to {high:.2f}) over {len(replies)} distinct replies")


if __name__ == "__main__":
    judged = judge_published(Path(sys.argv[1]))
    for name, is_held_out in (("held out", True), ("written against", False)):
        part = [one for one in judged if one.is_held_out == is_held_out]
        for kind in ("long", "short", "repairs"):
            report(f"{name}, {kind}", [one for one in part if one.kind == kind])
        for run in sorted({one.run for one in part if not one.case.repair}):
            report(f"{name}, {run}, Turn 2", [one for one in part if one.run == run and not one.case.repair])
