"""What a reviewer sees of a reply: what a judge sees, and no more.

The transcript, the frames, the sound and the earlier replies would give the input mode away. A scenario's id may give
its target away. A reviewer who saw the judge's label would lean towards it, and so raise the agreement.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.models.thinking import without_thinking
from wearbench.pipeline.review.queue import QueuedCase
from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.kinds import task_of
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
class BlindCase:
    """It has no field for a run, a model, a mode, a target, a verdict, or the reason why it was queued."""

    id: str
    turns: list[ShownTurn]
    notes: list[str]
    reply: str
    choices: dict[str, str]
    """The wording of each label, by the key that gives it."""


def blinded(case: QueuedCase, model_names: Iterable[str]) -> BlindCase:
    scenario, text = case.replies[0].scenario, case.replies[0].text
    if isinstance(scenario, ContextScenario):
        keys = {cue: scenario.key_words[label] for label, cue in scenario.keyed_views.items()}
        turns = [
            ShownTurn(view.scene, getattr(view, "say", None), keys.get(cue, ())) for cue, view in scenario.views.items()
        ]
        others = {label: words for label, words in scenario.key_words.items() if label not in scenario.keyed_views}
        notes = [f"Typical of {label}: {', '.join(words)}" for label, words in others.items()]
    else:
        turns, notes = [ShownTurn(line.scene, line.say, ()) for line in scenario.questions], [scenario.answer_key]
    wordings = {key: wording for key, (wording, _) in choices(scenario).items()}
    return BlindCase(case.id, turns, notes, _without_names(without_thinking(text) or text, model_names), wordings)


def choices(scenario: Scenario) -> dict[str, tuple[str, Verdict]]:
    """The wording and the verdict of each key. One press gives the label under both scores."""
    if isinstance(scenario, ContextScenario):
        listed = _NAMING | ({} if scenario.leg else _UNNAMED) | _OTHER  # On a walk, only a name passes.
        return {
            key: (text, Verdict(label=label, named=named, reason="")) for key, (text, label, named) in listed.items()
        }
    labels = enumerate(task_of([scenario]).labels, start=1)
    return {str(key): (label.capitalize(), Verdict(label=label, reason="")) for key, label in labels}


def _without_names(reply: str, model_names: Iterable[str]) -> str:
    """The reply of a model that says who it is. A name that is a plain word stays, since it may be the answer."""
    names = {part for name in model_names for part in (name, re.split("[:/]", name)[-1]) if not part.isalpha()}
    pattern = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", "[model]", reply, flags=re.IGNORECASE) if pattern else reply
