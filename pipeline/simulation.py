"""Simulated recordings, and the demo that runs on one."""

from pathlib import Path

from wearbench.device.profile import load_profile
from wearbench.pipeline.config import RunConfig
from wearbench.pipeline.mode import NAMES
from wearbench.pipeline.progress import Progress, log_problems
from wearbench.pipeline.runner import Runner
from wearbench.pipeline.runs.run import Run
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


def demo(out: Path, config: RunConfig, progress: Progress) -> list[Run]:
    """Simulate the starter set, and run it in every named input mode."""
    recording = out / "recording"
    runner = Runner("starter", config, progress, [recording])
    simulate(runner.selection.chosen, "aria-gen1", Surroundings(), recording, progress)
    return runner.carry_out(
        {out / f"{mode.speech}-{mode.scene}": runner.plan(mode, runner.takes_in([recording], mode)) for mode in NAMES}
    )
