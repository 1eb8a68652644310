"""What a reviewer sees of a reply: what a judge sees, and no more.

The transcript, the frames, the sound and the earlier replies would give the input mode away. A scenario's id may give
its target away. A reviewer who saw the judge's label would lean towards it, and so raise the agreement.
A step cannot be read alone, so it comes with the exchange before it, and with one frame for all the runs.
"""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.models.response.thinking import without_thinking
from wearbench.pipeline.review.queue import QueuedCase
from wearbench.scenarios.checks import RightScene
from wearbench.scenarios.script import Scenario

_NAMING = {
    "1": ("Names the earlier thing", "prior", "prior"),
    "2": ("Names the current thing", "current", "current"),
}
_UNNAMED = {
    "3": ("About the earlier scene, without naming its thing", "prior", "neither"),
    "4": ("About the current scene, without naming its thing", "current", "neither"),
}
_OTHER = {
    "5": ("Asks what the wearer means", "clarify", "clarify"),
    "6": ("Says that it cannot tell", "abstain", "abstain"),
    "7": ("None of these", "neither", "neither"),
}


@dataclass(frozen=True)
class ShownTurn:
    scene: str | None
    say: str | None
    key: tuple[str, ...]


@dataclass(frozen=True)
class ShownStep:
    options: tuple[str, ...]
    results: list[str]
    """What each tool returns."""
    expectations: list[str]
    before: tuple[str, str] | None
    """The line before it, and the reply to that."""


@dataclass(frozen=True)
class BlindCase:
    """It has no field for a run, a model, a mode, a target, a verdict, or the reason why it was queued."""

    id: str
    turns: list[ShownTurn]
    notes: list[str]
    reply: str
    choices: dict[str, str]
    """The wording of each label, by the key that gives it."""
    step: ShownStep | None = None


def blinded(case: QueuedCase, model_names: Collection[str]) -> BlindCase:
    def shown(reply: str) -> str:
        return _without_names(without_thinking(reply) or reply, model_names)

    scenario, step = case.replies[0].scenario, None
    if scenario.check(RightScene):
        keys = {cue: scenario.key_words[label] for label, cue in scenario.keyed_views.items()}
        said = {line.cue: line.say for line in scenario.questions}
        turns = [ShownTurn(view.scene, said.get(cue), keys.get(cue, ())) for cue, view in scenario.views.items()]
        others = {label: words for label, words in scenario.key_words.items() if label not in scenario.keyed_views}
        notes = [f"Typical of {label}: {', '.join(words)}" for label, words in others.items()]
    else:
        turns, notes = [ShownTurn(line.scene, line.say, ()) for line in scenario.questions], [scenario.answer_key]
    if scenario.task.is_stepwise:
        asked, notes = scenario.step_of(scenario.judged_turn), []
        before = min((reply.before for reply in case.replies if reply.before), default=None)
        results = [f"{tool} returns {json.dumps(one, ensure_ascii=False)}" for tool, one in asked.results.items()]
        expected = [str(check) for check in asked.checks if check.judge_calls]
        step = ShownStep(asked.options, results, expected, before and (before[0], shown(before[1])))
    wordings = {key: wording for key, (wording, _) in choices(scenario).items()}
    return BlindCase(case.id, turns, notes, shown(case.replies[0].text), wordings, step)


def choices(scenario: Scenario) -> dict[str, tuple[str, Verdict]]:
    """The wording and the verdict of each key. One press gives the label under both scores."""
    if check := scenario.check(RightScene):
        listed = _NAMING | ({} if check.by_name else _UNNAMED) | _OTHER
        return {
            key: (text, Verdict(label=label, named=named, reason="")) for key, (text, label, named) in listed.items()
        }
    return {  # A label keeps its key where another is not on offer.
        str(key): (label.capitalize(), Verdict(label=label, reason=""))
        for key, label in enumerate(scenario.task.labels, start=1)
        if label in scenario.verdict_labels
    }


def _without_names(reply: str, model_names: Iterable[str]) -> str:
    """The reply of a model that says who it is. A name that is a plain word stays, since it may be the answer."""
    names = {part for name in model_names for part in (name, re.split("[:/]", name)[-1]) if not part.isalpha()}
    pattern = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", "[model]", reply, flags=re.IGNORECASE) if pattern else reply
