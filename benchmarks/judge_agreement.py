"""How often the `local` judge agrees with the LLM judges of the published benchmark.

    python -m benchmarks.judge_agreement ../shared/data/context-bench

The rule was written against the odd-numbered scenarios, so the even ones give the honest figure.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from wearbench.pipeline.judges.base import Case
from wearbench.pipeline.judges.local import LocalJudge
from wearbench.scenarios.loading import load_scenarios


def kappa(pairs: list[tuple[str, str]]) -> float:
    ours, theirs = (Counter(labels) for labels in zip(*pairs, strict=True))
    observed = sum(first == second for first, second in pairs) / len(pairs)
    by_chance = sum(ours[label] * theirs[label] for label in ours) / len(pairs) ** 2
    return (observed - by_chance) / (1 - by_chance)


def main(folder: Path) -> None:
    scenarios = {scenario.id: scenario for scenario in load_scenarios(str(folder / "scenarios.jsonl")).scenarios}
    labels: dict[tuple[str, str], str] = {}
    for path in sorted((folder / "published-runs").glob("*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            # Where the LLM's verdict could not be parsed, the published label is only a placeholder.
            if "no-verdict fallback" not in row["turn_2_judge_rationale"]:
                labels.setdefault((row["scenario_id"], row["turn_2_response"]), row["turn_2_judge_policy"])

    judge = LocalJudge()
    halves: dict[str, list[tuple[str, str]]] = {"odd (written against)": [], "even (held out)": []}
    for (scenario_id, reply), published in labels.items():
        scenario = scenarios[scenario_id]
        verdict = judge.judge(Case.of(scenario, scenario.questions[1], reply))
        halves["odd (written against)" if int(scenario_id[-2:]) % 2 else "even (held out)"].append(
            (verdict.label, published)
        )
    for name, pairs in halves.items():
        print(f"{name}: kappa {kappa(pairs):.2f} over {len(pairs)} distinct replies")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
