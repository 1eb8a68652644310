"""Fail, as a CI step would, if a run's p95 is over a budget.

python examples/latency_budget.py RUN MILLISECONDS
"""

import sys

import wearbench

profile = wearbench.profile(wearbench.open_run(sys.argv[1]))
print(f"{profile.timing}: p50 {profile.p50_ms} ms, p95 {profile.p95_ms} ms. Fix first: {profile.fix_first}")
sys.exit(profile.p95_ms is None or profile.p95_ms > float(sys.argv[2]))
