"""How often the `local` judge agrees with the LLM judges of the published benchmark.

    python -m benchmarks.judge_agreement ../shared/data/context-bench

The rule was written against the odd-numbered scenarios, in some of these runs. So the honest figure is that
of the even ones, in a run of a model that it never met.
"""

import sys
from pathlib import Path

from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.judges.local import LocalJudge
from wearbench.pipeline.runs.published import read_transcripts
from wearbench.pipeline.runs.verdicts import cohens_kappa
from wearbench.scenarios.loading import load_scenarios


def label_pairs(folder: Path, held_out: bool, runs: str = "*") -> dict[int, list[tuple[str, str]]]:
    """By turn: our label and the published one, for each distinct reply whose verdict could be parsed."""
    scenarios = load_scenarios(str(folder / "scenarios.jsonl"))
    published: dict[Case, str] = {}
    for path in sorted((folder / "published-runs").glob(f"{runs}.jsonl")):
        run = read_transcripts(path, scenarios)
        for trial in run.trials:
            scenario = run.scenarios[trial.slot.scenario_id]
            for exchange in trial.exchanges if (int(scenario.id[-2:]) % 2 == 0) == held_out else ():
                if exchange.verdict and not exchange.verdict.is_placeholder:
                    line = scenario.repair_line(exchange.style) if exchange.style else scenario.questions[1]
                    published.setdefault(Case.of(scenario, line, exchange.reply), exchange.verdict.label)
    judge, pairs = LocalJudge(), {2: [], 3: []}
    for case, label in published.items():
        pairs[3 if case.repair else 2].append((judge.judge(case).label, label))
    return pairs


if __name__ == "__main__":
    for name, held_out in (("even, held out", True), ("odd, written against", False)):
        pairs = label_pairs(Path(sys.argv[1]), held_out)
        for kind, listed in (("Turn 2", pairs[2]), ("with repairs", pairs[2] + pairs[3])):
            print(f"{name}, {kind}: kappa {cohens_kappa(listed):.3f} over {len(listed)} distinct replies")
    for path in sorted(Path(sys.argv[1], "published-runs").glob("*.jsonl")):
        listed = label_pairs(Path(sys.argv[1]), held_out=True, runs=path.stem)[2]
        print(f"{path.stem}, even, Turn 2: kappa {cohens_kappa(listed) or 0:.3f} over {len(listed)} distinct replies")
