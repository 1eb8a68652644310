"""The demo's runs: two builds of the prototype on a simulated recording, and the first one as text."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wearbench.pipeline.config.mode import FULL_MEDIA, TEXT_PROXY, Mode
from wearbench.pipeline.config.settings import ModelConfig, RunConfig
from wearbench.pipeline.demo.prototype import Prototype
from wearbench.pipeline.judges.loading import chosen_judge, judge_server
from wearbench.pipeline.models.chat_model import ChatModel
from wearbench.pipeline.running.loading import load_capturer
from wearbench.pipeline.running.progress import Progress
from wearbench.pipeline.running.refusals import refuse_own_turns
from wearbench.pipeline.running.runner import Runner
from wearbench.pipeline.running.simulation import simulate
from wearbench.pipeline.runs.run import Run
from wearbench.replay.recording.journal import Surroundings
from wearbench.scenarios.loading import load_scenarios

DEMO_SET = "morning"
NEXT_HISTORY = 2
"""The next build saves tokens by sending fewer earlier exchanges."""


class DemoRuns(NamedTuple):
    main: Run
    next: Run
    main_as_text: Run


def run_demo(out: Path, config: RunConfig, progress: Progress, steps: int | None = None) -> DemoRuns:
    """`config` names the model that the prototype builds on."""
    refuse_own_turns(config, "demo")
    recording, scenarios = out / "recording", load_scenarios(DEMO_SET)
    scenarios = replace(scenarios, entries=tuple(one.with_first_steps(steps) for one in scenarios.scenarios))
    simulate(scenarios, "aria-gen1", Surroundings(), recording, progress)
    capturer, judge = load_capturer([recording], config, scenarios.task), chosen_judge(config)
    judge_base_url, judge_api_key_env = judge_server(judge, config)
    shared = ModelConfig(judge=judge, judge_base_url=judge_base_url, judge_api_key_env=judge_api_key_env)

    def run(name: str, build: Prototype, mode: Mode) -> Run:
        label, history = ("next", NEXT_HISTORY) if build.is_next else ("main", None)
        models = replace(shared, model=build, label=label, history=history, timeout=config.models.timeout)
        runner = Runner(scenarios, replace(config, models=models), progress, [recording], capturer=capturer)
        return runner.carry_out({out / name: runner.plan(mode, runner.takes_in([recording], mode))})[0]

    with closing(ChatModel.load(config.models, config.tuning.switches)) as model:
        main, later = Prototype(model), Prototype(model, is_next=True)
        return DemoRuns(
            run("main", main, FULL_MEDIA), run("next", later, FULL_MEDIA), run("main-text", main, TEXT_PROXY)
        )
