"""Making a simulated recording of a set."""

from pathlib import Path

from wearbench.device.profile import load_profile
from wearbench.pipeline.running.progress import Progress, log_problems
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator import staging
from wearbench.scenarios.loading import ScenarioSet


def simulate(
    scenarios: ScenarioSet,
    device: str,
    surroundings: Surroundings,
    out: Path,
    progress: Progress,
    over: Path | None = None,
) -> int:
    """Add a simulated take of each scenario or walk to a recording, and return how many got none."""
    profile = load_profile(device)
    problems = [entry.problem for entry in scenarios.invalid]
    with progress(f"simulating {profile.name} takes", len(scenarios.scripts)) as advance:
        for failure in staging.simulate(scenarios, profile, surroundings, out, over):
            problems += [failure.problem] if failure else []
            advance()
    log_problems(problems)
    return len(problems)
