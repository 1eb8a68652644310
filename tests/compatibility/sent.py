"""A hash of all that a stand-in model is sent on each built-in set. Run under a release, it prints the fixture."""

import hashlib
import json
import sys
import tempfile
from pathlib import Path

import wearbench

SETS = ("context", "gallery", "home", "starter", "tabletop", "voice")


def requests_of(name, out):
    sent = []

    def model(messages):
        sent.append([(message.role, message.text) for message in messages])
        return f"Reply {len(sent)}."

    def judge(messages):
        return '{"label": "%s"}' % ("correct" if name == "voice" else "current")

    run = wearbench.run_scenarios(name, out=out, model=model, judge=judge, probe=name != "voice")
    ids = [(trial.slot.scenario_id, trial.slot.scenario_digest, trial.outcome, trial.repair) for trial in run.trials]
    return {"count": len(sent), "sha256": hashlib.sha256(json.dumps([sent, ids]).encode()).hexdigest()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        json.dump({name: requests_of(name, Path(scratch, name)) for name in SETS}, sys.stdout, indent=2)
