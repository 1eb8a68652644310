"""Each step of the run in runs/candidate as a test. Make the run, and then give this file to pytest."""

from pathlib import Path

from wearbench.testing import Step, each_step


@each_step("runs/candidate", baseline="runs/baseline" if Path("runs/baseline").exists() else None)
def test_step(step: Step) -> None:
    step.check()
