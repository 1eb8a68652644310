"""Stops of a walk whose footage is out of step with the script, where only the model's replies can show it.

Lines recur along a walk, so speech cannot tell that two stops with the same lines have changed places.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.judges.text.terms import has_phrase, stems
from wearbench.pipeline.runs.plan import Inputs
from wearbench.pipeline.runs.records import OVERRIDE, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.scenarios.keys import accepted_names
from wearbench.scenarios.script import Scenario

OUT_OF_STEP = "The footage seems out of step with its script"
MIN_STOPS_OUT_OF_STEP = 3
"""So many stops in a row must be taken for the one at the same distance, for it to be more than chance."""

_Keys = Mapping[str, Sequence[str]]


def with_misfits_unscored(run: Run) -> Run:
    """The run without scores at such stops. A person's override of one of their trials says that the footage fits."""
    if run.manifest.scene is not Scene.FRAMES or run.manifest.control:
        return run
    passes: dict[object, list[tuple[Trial, Scenario]]] = defaultdict(list)
    for trial in run.trials:
        scenario, media = run.scenarios.get(trial.slot.scenario_id), trial.slot.media
        is_drawn = media and media.surroundings and not media.surroundings.over  # It shows the script's own pictures.
        if scenario and scenario.stop_ids and not is_drawn:
            passes[scenario.script_id, trial.slot.take].append((trial, scenario))

    overridden = {one.slot.inputs for one in run.added if one.judge == OVERRIDE}
    causes: dict[Inputs, str] = {}
    for played in passes.values():
        twins = [(trial, scenario) for trial, scenario in played if scenario.score_class]
        keys = {stop: accepted_names(key) for _, scenario in twins for stop, key in _stops_of(scenario)}
        is_probed = any(trial.probes for trial, _ in played)
        for taken_for in _slips(_stops_named(twins, keys), list(keys), is_probed):
            touched = [one.slot.inputs for one, scenario in played if taken_for.keys() & {*scenario.stop_ids}]
            if overridden.isdisjoint(touched):
                causes |= dict.fromkeys(touched, _cause(taken_for))
    trials = tuple(
        one.model_copy(update={"outcome": "unscored", "cause": causes[one.slot.inputs]})
        if one.is_scored and one.slot.inputs in causes
        else one
        for one in run.trials
    )
    return replace(run, trials=trials)


def _stops_of(scenario: Scenario) -> tuple[tuple[str, tuple[str, ...]], ...]:
    (earlier, stop), keys = scenario.stop_ids, scenario.key_words
    return (earlier, keys["prior"]), (stop, keys["current"])


def _stops_named(played: Sequence[tuple[Trial, Scenario]], keys: _Keys) -> dict[str, set[str]]:
    """For each stop, those that the model named on seeing it."""
    named: dict[str, set[str]] = defaultdict(set)
    for trial, scenario in played:
        if any(one.lacks_frame or any(frame.stale_s for frame in one.frames) for one in trial.exchanges):
            continue
        (earlier, stop), is_current = scenario.stop_ids, scenario.passing_label == "current"
        seen = [(earlier if one.view == "turn_1" else stop, one.reply, one.is_passed) for one in trial.probes]
        question = trial.exchange(scenario.judged_turn)
        # A model that has only lost track answers a question about the earlier stop with the one in view.
        if question and (is_current or trial.outcome == "pass"):
            seen.append((stop if is_current else earlier, question.reply, trial.outcome == "pass"))
        for shown, reply, is_right in seen:
            said = stems(reply or "")
            others = (other for other, key in keys.items() if any(has_phrase(said, name) for name in key))
            named[shown] |= {shown} if is_right else set(others) - {shown}
    return named


def _slips(named: Mapping[str, set[str]], stops: Sequence[str], is_probed: bool) -> Iterator[dict[str, str]]:
    """Yield each pair of stops that were taken for each other, and each row that was taken for others further off.

    Without probes, naming the stop before shows nothing, since the model may only have kept to what it saw first.
    """
    taken_for = {stop: min(named[stop]) for stop in stops if len(named.get(stop, ())) == 1}
    for stop, other in taken_for.items():
        if stop < other and taken_for.get(other) == stop:
            yield {stop: other, other: stop}
    places = {stop: place for place, stop in enumerate(stops)}
    for ahead, row in groupby(taken_for.items(), key=lambda pair: places[pair[1]] - places[pair[0]]):
        if len(slip := dict(row)) >= MIN_STOPS_OUT_OF_STEP and ahead and (is_probed or ahead != -1):
            yield slip


def _cause(taken_for: Mapping[str, str]) -> str:
    mistakes = ", ".join(f"'{stop}' for '{other}'" for stop, other in list(taken_for.items())[:3])
    return (
        f"{OUT_OF_STEP}, as the model took {mistakes}. Check the order of the stops "
        "against the frames in the report. If it is right, say so with `wearbench override` on one of these trials."
    )
