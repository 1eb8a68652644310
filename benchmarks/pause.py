"""The pause with int8 and the learned end of turn, beside that with float32 and silence. It takes about 10 minutes.

    python -m benchmarks.pause ../shared/data/kitchen-takes [OUT [-- OPTIONS FOR BOTH REPLAYS]]

Each side replays the takes in real time, in a process of its own. The runs are kept if OUT is given.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.processes import show, wearbench
from wearbench import open_run
from wearbench.pipeline.runs.latency import STAGES
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import UNDEFINED, estimate, milliseconds
from wearbench.pipeline.scores.resources.profile import profile
from wearbench.pipeline.scores.score import score

SIDES = {"float32": "silence", "int8": "learned"}
PAUSES = {
    "p50_ms": "Pause, p50",
    "p95_ms": "Pause, p95",
    "new_frame_p50_ms": "p50 with a new frame",
    "no_new_frame_p50_ms": "p50 with no new frame",
}


def replay(takes: Path, out: Path, precision: str, more: list[str]) -> Run:
    given = ["--scenarios", takes / "scenarios.jsonl", "--device", "aria-gen1", "--out", out / precision, "--realtime"]
    wearbench("replay", takes, *given, "--precision", precision, "--end-of-turn", SIDES[precision], *more)
    return open_run(out / precision)


def set_side_by_side(runs: list[Run]) -> None:
    profiles, scores = list(map(profile, runs)), list(map(score, runs))
    show("Measure", " | ".join([*(f"{precision}, {rule}" for precision, rule in SIDES.items()), "Ratio"]))
    show("---", "--- | --- | ---")
    rows = {label: [getattr(one, name) for one in profiles] for name, label in PAUSES.items()}
    rows |= {f"`{stage}`, p50": [one.stages_p50_ms[stage] for one in profiles] for stage in STAGES}
    rows |= {f"`{stage}`, p95": [one.stages_p95_ms[stage] for one in profiles] for stage in STAGES}
    for label, (first, later) in rows.items():
        ratio = f"{later / first:.2f}" if first and later is not None and label in PAUSES.values() else ""
        show(label, f"{milliseconds(first)} | {milliseconds(later)} | {ratio}")
    show("Turns timed", " | ".join([*(str(len(one.turns)) for one in profiles), ""]))
    for label, name in (("Score", "primary"), ("Strict score", "strict")):
        figures = [getattr(one, name) for one in scores]
        show(label, " | ".join([*(estimate(one.value, one.ci95) or UNDEFINED for one in figures), ""]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("takes", type=Path)
    parser.add_argument("out", type=Path, nargs="?")
    parser.add_argument("more", nargs="*")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        set_side_by_side([replay(asked.takes, asked.out or Path(scratch), name, asked.more) for name in SIDES])
