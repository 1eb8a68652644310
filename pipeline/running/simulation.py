"""Simulated recordings, and the demo that runs on one."""

import logging
from dataclasses import replace
from pathlib import Path

from wearbench.device.profile import load_profile
from wearbench.pipeline.config.mode import FULL_MEDIA, NAMES, TEXT_PROXY
from wearbench.pipeline.config.model_options import DEFAULT_MODEL, Compute, Precision
from wearbench.pipeline.config.settings import ModelConfig, RunConfig
from wearbench.pipeline.running.progress import Progress, log_problems
from wearbench.pipeline.running.refusals import refuse_own_turns
from wearbench.pipeline.running.runner import Runner
from wearbench.pipeline.runs.run import Run
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator import staging
from wearbench.scenarios.loading import ScenarioSet

log = logging.getLogger(__name__)

DEMO_SET = "gallery"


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
    """Simulate a walk, and run it with probes in every named input mode."""
    refuse_own_turns(config, "demo")
    recording = out / "recording"
    config = replace(config, models=_quickest(config.models), trials=replace(config.trials, probe=True))
    runner = Runner(DEMO_SET, config, progress, [recording])
    simulate(runner.selection.chosen, "aria-gen1", Surroundings(), recording, progress)
    # A request that two modes share is answered and timed in the first, so the headline's two lead.
    modes = dict.fromkeys([TEXT_PROXY, FULL_MEDIA, *NAMES])
    works = {out / f"{one.speech}-{one.scene}": runner.plan(one, runner.takes_in([recording], one)) for one in modes}
    runs = dict(zip(modes, runner.carry_out(works), strict=True))
    return [runs[mode] for mode in NAMES]


def _quickest(models: ModelConfig) -> ModelConfig:
    """Put the default model in int8 where it can be, since someone is waiting for their first report."""
    if models.precision or models.model != DEFAULT_MODEL or models.compute is not Compute.CPU:
        return models
    from wearbench.pipeline.models.hf import int8

    if not int8.is_available():
        log.info("The demo runs its model in floats, which is slower, since int8 needs another torch or processor.")
        return models
    log.info("The demo runs its model in int8, which is quicker. Pass --precision to choose another.")
    return replace(models, precision=Precision.INT8)
