"""The console's last card: the score of the stored run, and the commands to give next."""

from collections.abc import Iterator

from wearbench.pipeline.live.next_steps import next_steps
from wearbench.pipeline.live.plan import SessionPlan
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.store import MANIFEST, open_run
from wearbench.pipeline.runs.wording import counted, figure, interval, milliseconds
from wearbench.pipeline.scores.resources.profile import profile
from wearbench.pipeline.scores.score import scenarios_needed, score
from wearbench.replay.recording.reader import is_recording


def result_card(plan: SessionPlan, is_all_recorded: bool) -> dict[str, object]:
    if not is_recording(plan.recording):
        return {"score": "Nothing was recorded", "findings": [], "commands": []}
    has_run = plan.config.models.model != "none" and (plan.run_folder / MANIFEST).exists()
    run = open_run(plan.run_folder) if has_run else None
    headline, *findings = _findings(run) if run else ["Recorded, with no model"]
    if run and not run.is_finished:
        findings.append("Give the same command again to try for the answers that are missing.")
    if not is_all_recorded:
        findings.append("Some of it is still to record. Give the same command again to go on.")
    return {"score": headline, "findings": findings, "commands": next_steps(plan)}


def _findings(run: Run) -> Iterator[str]:
    if run.scenario_set:
        result = score(run)
        counts = f"{counted(result.scored, 'trial')} scored, and {result.unscored} unscored."
        if result.primary.value is None:
            yield "No score yet"
            yield f"{counts} A score needs {scenarios_needed(run).replace('`', '')}."
        else:
            yield f"Score {figure(result.primary.value, '%')}"
            yield f"The 95% interval is {interval(result.primary.ci95)}. {counts}"
        yield from result.warnings
    else:
        answered = sum(trial.outcome == "answered" for trial in run.trials)
        yield f"{answered} of {counted(len(run.trials), 'turn')} answered"
    if (pause_ms := profile(run).p50_ms) is not None:
        yield f"The median pause before an answer was {milliseconds(pause_ms)}."
