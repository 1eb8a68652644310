"""Set a model's text-proxy score beside its score on recordings.

python examples/replay_and_compare.py SCENARIOS RECORDING OUT [MODEL]
"""

import sys
from pathlib import Path

import wearbench

scenarios, recording, out = sys.argv[1], sys.argv[2], Path(sys.argv[3])
model = {"model": sys.argv[4]} if sys.argv[4:] else {}

text = wearbench.run_scenarios(scenarios, out / "text", **model)
media = wearbench.run_replay(recording, scenarios, out / "media", **model)
gap = wearbench.compare(text, media)
print(f"{gap.pairs} pairs, gap {gap.value}, interval {gap.ci95}: {gap.verdict}")
print(wearbench.write_report([text, media], out / "report.html"))
