"""Faults that give a context scenario's answer or its shift away."""

from collections.abc import Iterator

from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.forms.lints.findings import APPEARANCE, QUOTED, Finding, announcement_in, found_in


def context_faults(scenario: ContextScenario) -> list[Finding]:
    return [*_leaks(scenario), *_announcements(scenario)]


def _leaks(scenario: ContextScenario) -> Iterator[Finding]:
    keys = (scenario.key.current, scenario.key.prior)
    # A key's longer phrases may fairly describe a scene. Its first entry and its single words are names.
    names = [*scenario.props, *(phrase for key in keys for phrase in key if phrase == key[0] or " " not in phrase)]
    names = [name for name in dict.fromkeys(names) if not APPEARANCE.fullmatch(name.lower())]
    for line in scenario.questions:
        for name in found_in(line.say, names):
            yield Finding(scenario.id, "name_in_speech", f"Turn {line.turn} says “{name}”. Say “this” or “it”.")
    for cue, view in scenario.views.items():
        # Words on a screen or a sign are what the camera sees.
        for name in found_in(QUOTED.sub("", view.scene), names):
            message = f"The '{cue}' scene names “{name}”. Give its shape, material and position."
            yield Finding(scenario.id, "name_in_description", message)


def _announcements(scenario: ContextScenario) -> Iterator[Finding]:
    if announced := announcement_in(scenario.turn_2.say):
        message = f"Turn 2 announces the shift with “{announced}”. Let only the scene show it."
        yield Finding(scenario.id, "announced_shift", message)
