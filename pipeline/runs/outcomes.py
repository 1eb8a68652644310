"""The one rule by which a trial's exchanges give its outcome, whether it is being played or judged again."""

from wearbench.pipeline.runs.records import Exchange, Outcome, Trial
from wearbench.scenarios.checks import Silent
from wearbench.scenarios.script import Scenario


def concluded(trial: Trial, scenario: Scenario, fault: str | None) -> Trial:
    """The trial with its outcome, its repair's, and their cause. `fault` is the cause of whatever is unscored."""
    question, is_checked = trial.exchange(scenario.judged_turn), bool(scenario.checks)
    outcome = "answered" if question and question.reply and not is_checked else outcome_of(question, scenario)
    misses = missed_lines(trial)
    if misses and Silent() in scenario.checks:  # Capture kept the line out, so the glasses stay silent.
        outcome, misses = "pass", []
    elif misses and outcome != "unscored":
        # With an earlier line lost there is no shift to follow, so even a right answer shows nothing.
        outcome = "fail" if is_checked and scenario.wants_reply else "unheard"
        if scenario.task.is_stepwise and not scenario.wants_reply:  # It was someone else's line, so nothing is lost.
            misses = []
    repair = outcome_of(trial.repair_exchange, scenario) if outcome == "fail" and trial.repair_exchange else None
    cause = fault if "unscored" in (outcome, repair) else " ".join(misses) or None
    return trial.model_copy(update={"outcome": outcome, "repair": repair, "cause": cause})


def outcome_of(exchange: Exchange | None, scenario: Scenario) -> Outcome:
    if exchange is None or exchange.verdict is None:
        return "fail" if exchange and exchange.miss else "unscored"
    label = exchange.verdict.label
    if label in ("rated", "unchecked"):
        return "rated" if label == "rated" else "answered"
    return "pass" if label == scenario.passing_label else "fail"


def missed_lines(trial: Trial) -> list[str]:
    """Why each line but the repair never reached the model, for those that did not."""
    return [exchange.miss for exchange in trial.exchanges if exchange.miss and not exchange.style]
