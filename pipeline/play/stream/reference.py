"""When the wearer and others spoke in a take, as our own capture heard it. No assistant gets any of this."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from wearbench.capture.audio.framing import RATE
from wearbench.capture.turn import Turn
from wearbench.pipeline.play.stream.attribution import SpeechSpan
from wearbench.replay.align.alignment import Alignment
from wearbench.replay.align.by_words import MIN_LIKENESS, likeness
from wearbench.replay.guide.guide import as_key
from wearbench.replay.recording.journal import INTERRUPTION
from wearbench.scenarios.schema import Cue, Line

# Where capture lacks this much of either end of a simulated line, it has lost a piece of it.
_LOST_MS = 400


def find_line(
    line: Line,
    captured: Alignment,
    turns: Sequence[Turn],
    known_ms: Mapping[Cue, tuple[int, int]],
    is_for_assistant: bool,
) -> SpeechSpan | None:
    """When a line was spoken, if that can be told. `known_ms` are a simulation's own times, for what capture lost."""
    heard = captured.lines.get(line.cue)
    own = [*heard.turns] if heard else []
    if known := known_ms.get(line.cue):
        within = [one for one in turns if known[0] <= (one.start_ms + one.end_ms) / 2 <= known[1]]
        own = [one for one in within if one.speaker != "bystander" or one in own]
        if not own or own[0].start_ms - known[0] > _LOST_MS or known[1] - own[-1].end_ms > _LOST_MS:
            return SpeechSpan(known[0] / 1000, known[1] / 1000, is_for_assistant, line.turn, tuple(own))
    elif heard and not own and (stand_in := heard.by_time or (heard.instead if line.from_anyone else None)):
        own = [stand_in]
    return SpeechSpan(own[0].start_s, own[-1].last_sound_s, is_for_assistant, line.turn, tuple(own)) if own else None


def with_other_speech(lines: Sequence[SpeechSpan], turns: Iterable[Turn]) -> list[SpeechSpan]:
    """The lines, and all else that was said. Sound without words is noise, and is left out."""
    scripted = {turn for line in lines for turn in line.turns}
    others = [turn for turn in turns if turn not in scripted and (turn.has_words or turn.speaker == "bystander")]
    return [*lines, *(SpeechSpan(one.start_s, one.last_sound_s, _is_the_wearers(one), turns=(one,)) for one in others)]


def moved(speech: Iterable[SpeechSpan], start_s: float, stop_s: float, by_s: float) -> Iterator[SpeechSpan]:
    """The speech that lies between two times, cut to them and moved to another clock."""
    by = round(by_s * RATE)
    for said in speech:
        if said.start_s < stop_s and said.end_s > start_s:
            turns = tuple(replace(turn, start=turn.start + by, stop=turn.stop + by) for turn in said.turns)
            span = max(said.start_s, start_s) + by_s, min(said.end_s, stop_s) + by_s
            yield replace(said, start_s=span[0], end_s=span[1], turns=turns)


def _is_the_wearers(turn: Turn) -> bool:
    """One microphone cannot tell who spoke. Then only the words that wearbench gives a wearer to say are theirs."""
    if turn.speaker == "unknown":
        return bool(as_key(turn)) or likeness(INTERRUPTION, turn.text) >= MIN_LIKENESS
    return turn.speaker == "wearer"
