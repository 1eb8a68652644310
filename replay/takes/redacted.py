"""Takes with their scripts' private steps blanked out, before capture, a cache or a model can read them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from wearbench.device.redaction import RedactedSource, SpanMs
from wearbench.errors import InputError
from wearbench.replay.align.forgetting import forget_unless_redacted
from wearbench.replay.takes.take import BadTake, Clip, Take
from wearbench.scenarios.script import Scenario

MARGIN_MS = 400
"""Voice detection leaves out the faint start and end of a line, so this much more is blanked."""


def redacted_takes(takes: Sequence[Take | BadTake], scripts: Mapping[str, Scenario]) -> list[Take | BadTake]:
    """Return the takes with each private stretch blanked, for every script that shares its footage."""
    private = [script for script in scripts.values() if script.private_steps]
    if not private:
        return list(takes)
    spans: dict[Clip, set[SpanMs]] = defaultdict(set)
    checked: list[Take | BadTake] = []
    for take in takes:
        own = scripts[take.scenario_id]
        try:
            for script in (one for one in private if one is own or (own.own_media() == one.own_media() is not None)):
                for clip, span in _private_spans(take, script) if isinstance(take, Take) else ():
                    spans[clip].add(span)
            checked.append(_without_private_parts(take, own) if isinstance(take, Take) else take)
        except InputError as error:
            checked.append(BadTake(take.scenario_id, str(error)))

    @cache
    def redacted(clip: Clip) -> Clip:
        if not (hidden := tuple(sorted(spans[clip]))):
            return clip
        forget_unless_redacted(clip.files[0], hidden)
        return replace(clip, source=RedactedSource(clip.source, hidden), redacted_ms=hidden)

    return [take.with_clips(redacted) if isinstance(take, Take) else take for take in checked]


def _private_spans(take: Take, script: Scenario) -> Iterator[tuple[Clip, SpanMs]]:
    lines_ms = [(1000 * line.span_s[0], 1000 * line.span_s[1]) for line in script.lines if line.span_s]
    # A take of pictures alone holds nothing of a private step, whose picture is never read.
    for step in script.private_steps if take.clip.has_sound or take.clip.source.has_video else ():
        if not take.is_plain:
            for part in take.parts:
                if part.cue == step.cue and part.stop_ms is not None:
                    yield part.clip, (part.start_ms, part.stop_ms)
                elif span := part.lines_ms.get(step.cue):
                    yield part.clip, _widened(*span, list(part.lines_ms.values()))
        elif step.span_s is None:
            raise InputError(
                f"{take.clip.source.name}: the step '{step.id}' of '{script.id}' is private, and could only be found "
                "by listening to it. Give its 'at', as [start, end]."
            )
        elif step.span_s[0] < step.span_s[1]:
            yield take.clip, _widened(1000 * step.span_s[0], 1000 * step.span_s[1], lines_ms)


def _widened(start_ms: float, end_ms: float, lines_ms: Sequence[tuple[float, float]]) -> SpanMs:
    """The span with its margins, which stop at any other line."""
    since_ms = max((end for _, end in lines_ms if end <= start_ms), default=0)
    until_ms = min((start for start, _ in lines_ms if start >= end_ms), default=end_ms + MARGIN_MS)
    return round(max(start_ms - MARGIN_MS, since_ms)), round(min(end_ms + MARGIN_MS, until_ms))


def _without_private_parts(take: Take, script: Scenario) -> Take:
    """A recorded take as if its private lines had never been in its script."""
    if take.questions is None or not script.private_steps:
        return take
    cues, said, recorded = (
        {step.cue for step in script.private_steps},
        [one.say for one in script.questions],
        iter(take.questions),
    )
    questions = tuple(said) if all(say in recorded for say in said) else take.questions
    return replace(
        take, parts=tuple(part for part in take.parts if part.cue not in cues) or take.parts, questions=questions
    )
