"""The context task: a scene, an unannounced shift, a question, and a repair after a miss."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, get_args

from wearbench.pipeline.config.mode import Control
from wearbench.pipeline.judges.base import Case, ContextLabel, Judge, Naming, Verdict
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.runs.records import Manifest
from wearbench.pipeline.runs.wording import counted, estimate, figure, interval
from wearbench.pipeline.tasks.base import Step, Task
from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.schema import RepairStyle

if TYPE_CHECKING:
    from wearbench.pipeline.scores.score import Score
    from wearbench.pipeline.scores.strict import Strict

NEUTRAL_REPLY = "Okay."
_SWAPPED: dict[str | None, str] = {"turn_1": "turn_2", "turn_2": "turn_1"}


class ContextTask(Task):
    name = "context"
    about = (
        "The score is the mean of the pass rates on current and prior scenarios. It says how often a reply is about "
        "the right scene, and not whether what it says of that scene is true."
    )
    labels = get_args(ContextLabel)
    breakdown_by = ("target", "shift", "difficulty", "subset")
    gap_by = ContextScenario.score_classes
    scenes_at_once = 2

    def steps(self, scenario: ContextScenario, manifest: Manifest) -> list[Step]:
        steps = super().steps(scenario, manifest)
        if manifest.control is Control.SWAPPED_FRAMES:
            return [replace(step, view=_SWAPPED.get(step.view, step.view)) for step in steps]
        if manifest.control is Control.NEUTRAL_REPLY:
            return [replace(step, fixed_reply=NEUTRAL_REPLY) if step.role == "setup" else step for step in steps]
        return steps

    def grade(
        self, scenario: ContextScenario, reply: str, judge: Judge[Case], repair: RepairStyle | None = None
    ) -> Verdict:
        line = scenario.repair_line(repair) if repair else None
        asked = scenario, line or scenario.questions[-1], reply
        if scenario.leg:  # A walk's questions ask for names, so there the two scores are one.
            verdict = judge.judge(Naming.of(*asked))
            return verdict.model_copy(update={"named": verdict.label})
        verdict = judge.judge(Case.of(*asked))
        if repair:
            return verdict
        if verdict.label not in scenario.score_classes:  # A reply that rests on neither scene cannot name its thing.
            return verdict.model_copy(update={"named": verdict.label})
        naming = judge.judge(Naming.of(*asked))
        return verdict.model_copy(update={"named": naming.label, "usage": _total(verdict.usage, naming.usage)})

    def judge_calls(self, scenario: ContextScenario) -> int:
        return 1 if scenario.leg else 2

    def local_judge(self) -> Judge[Any]:
        from wearbench.pipeline.judges.local import LocalJudge

        return LocalJudge()

    def summary(self, score: "Score") -> dict[str, str]:
        probed = score.things.get("probed")
        return {
            "right scene": f"{figure(score.primary.value, '%')} (95% interval {interval(score.primary.ci95)})",
            "per-trial interval": interval(score.primary.ci95_per_trial),
            "strict score": _strict(score.strict),
            "floor: one fixed answer": estimate(score.floors.constant),
            "floor: always the latest thing": estimate(score.floors.latest_scene),
            "floor: reciting the description": estimate(score.floors.recital),
            "things recognised": f"{estimate(score.recognition)} of {probed}" if probed else "",
            "score on those things": estimate(score.tracking),
            **{f"{name} pass rate": estimate(value) for name, value in score.recall.items()},
            **{f"{name} repairs that passed": estimate(value) for name, value in score.repair.items()},
            "word error rate": estimate(score.word_error_rate),
        }


def _strict(strict: "Strict") -> str:
    if strict.unlabelled:
        return f"n/a: no strict label in {counted(strict.unlabelled, 'trial')}; `score --judge` adds them"
    return estimate(strict.value, strict.ci95)


def _total(first: Usage | None, second: Usage | None) -> Usage | None:
    """The usage of a judge's two calls as one."""
    if not (first and second):
        return first or second
    counts = {name: (getattr(first, name), getattr(second, name)) for name in Usage.model_fields if "tokens" in name}
    return first.model_copy(update={name: sum(both) for name, both in counts.items() if None not in both})
