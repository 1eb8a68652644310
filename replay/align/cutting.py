"""Cutting one long video into takes, by which scripts its speech follows."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from wearbench.base.word_errors import normalise
from wearbench.capture.turn import Turn
from wearbench.replay.align.by_words import MIN_LIKENESS, can_hold, likeness, match_lines
from wearbench.replay.align.capturer import LOOK_AHEAD_MS
from wearbench.replay.takes.take import Clip, Part, Take
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)

# Among many scripts some line always sounds a little like an aside, so a take needs better than a bare match.
MIN_FOR_BOTH_QUESTIONS = 0.72
MIN_FOR_ONE_QUESTION = 0.85
MAX_ASIDES = 4
# Keeps a take whole where two halves of it would be worth as much.
COST_OF_A_TAKE = 0.05


@dataclass(frozen=True)
class CutResult:
    takes: list[Take]
    superseded: list[Take]
    """Earlier tries at a scenario that comes again later."""
    unmatched: list[Turn]
    """The wearer's speech that is no line of any take."""


@dataclass(frozen=True)
class _Candidate:
    scenario: Scenario
    turns: tuple[Turn, ...]
    worth: float


def cut_by_speech(
    clips: Sequence[Clip], scenarios: Sequence[Scenario], turns_of: Callable[[Clip], Sequence[Turn]]
) -> list[Take]:
    """Cut each clip into takes, and log what was found and what was not."""
    takes = []
    for clip in clips:
        log.info("%s: is not named for a scenario, so it is cut into takes by its speech.", clip.source.name)
        cut = cut_into_takes(clip, turns_of(clip), scenarios)
        for take in sorted(cut.takes + cut.superseded, key=lambda take: take.parts[0].start_ms):
            remark = " (superseded by a later try)" if take in cut.superseded else ""
            log.info("  %7.1f s  %s%s", take.parts[0].start_ms / 1000, take.scenario_id, remark)
        for turn in cut.unmatched:
            log.warning("%s: the speech at %.1f s matches no script.", clip.source.name, turn.start_s)
            log.info("  It was heard as: %s", turn.text)  # Runs keep warnings, and these words may be anyone's.
        takes += cut.takes
    found = {take.scenario_id for take in takes}
    if absent := [scenario.id for scenario in scenarios if scenario.id not in found]:
        log.warning("No speech was found for: %s.", ", ".join(absent))
    return takes


def cut_into_takes(clip: Clip, turns: Sequence[Turn], scenarios: Sequence[Scenario]) -> CutResult:
    any_line = max((scenario.questions[0] for scenario in scenarios), key=lambda line: line.from_anyone)
    spoken = [turn for turn in turns if can_hold(turn, any_line)]
    uses = Counter(normalise(line.say) for scenario in scenarios for line in scenario.questions)
    ending_at: dict[Turn, list[_Candidate]] = {turn: [] for turn in spoken}
    for scenario in scenarios:
        for candidate in _candidates(scenario, spoken, uses):
            ending_at[candidate.turns[-1]].append(candidate)

    # best[n] is the best choice of takes that do not overlap, within the first n turns.
    best: list[tuple[float, tuple[_Candidate, ...]]] = [(0.0, ())]
    for turn in spoken:
        options = [best[-1]]
        for candidate in ending_at[turn]:
            worth, chosen = best[spoken.index(candidate.turns[0])]
            options.append((worth + candidate.worth, (*chosen, candidate)))
        best.append(max(options, key=lambda option: option[0]))
    chosen = best[-1][1]

    takes, taken_until_ms = [], 0
    for candidate in chosen:
        start_ms = max(candidate.turns[0].start_ms - LOOK_AHEAD_MS, taken_until_ms)
        taken_until_ms = candidate.turns[-1].end_ms
        takes.append(Take(candidate.scenario.id, (Part(clip, start_ms, taken_until_ms),)))
    # A lone line from a script does not supersede a try that has both of its questions.
    ranked = sorted(zip(chosen, takes, strict=True), key=lambda pair: _has_both_questions(pair[0]))
    latest = {take.scenario_id: take for _, take in ranked}
    matched = {turn for candidate in chosen for turn in candidate.turns}
    return CutResult(
        takes=[take for take in takes if take in latest.values()],
        superseded=[take for take in takes if take not in latest.values()],
        unmatched=[turn for turn in spoken if turn not in matched and not turn.rejected],
    )


def _has_both_questions(candidate: _Candidate) -> bool:
    heard = match_lines(candidate.scenario, candidate.turns)
    return all(heard[line].turns for line in candidate.scenario.questions)


def _candidates(scenario: Scenario, spoken: Sequence[Turn], uses: Counter[str]) -> Iterator[_Candidate]:
    for start in range(len(spoken)):
        openings = [" ".join(turn.text for turn in spoken[start : start + pieces]) for pieces in (1, 2)]
        if all(likeness(line.say, text) < MIN_LIKENESS for line in scenario.questions for text in openings):
            continue
        for stop in range(start + 1, min(start + len(scenario.lines) + MAX_ASIDES, len(spoken)) + 1):
            heard = {line: one for line, one in match_lines(scenario, spoken[start:stop]).items() if one.turns}
            alike = {line: likeness(line.say, one.text) for line, one in heard.items()}
            questions = [line for line in scenario.questions if line in heard]
            if len(questions) >= 2:
                is_convincing = sum(alike[line] for line in questions) / len(questions) >= MIN_FOR_BOTH_QUESTIONS
            else:  # Capture lost a line. That is a miss to be counted, if the other line tells whose it is.
                its_own = [line for line in questions if uses[normalise(line.say)] == 1]
                is_convincing = any(alike[line] >= MIN_FOR_ONE_QUESTION for line in its_own)
            if is_convincing:
                turns = sorted((turn for one in heard.values() for turn in one.turns), key=lambda turn: turn.start)
                worth = sum(value - MIN_LIKENESS for value in alike.values()) - COST_OF_A_TAKE
                yield _Candidate(scenario, tuple(turns), worth)
