"""Cutting one scenario out of a captured walk. Live sessions and replays both do it here, so they send the same."""

from wearbench.capture.video.steady_views import is_same_view
from wearbench.device.source import Frame
from wearbench.replay.align.alignment import Alignment
from wearbench.scenarios.schema import Cue, section_of
from wearbench.scenarios.script import Scenario


def captured_leg(whole: Alignment, walk: Scenario, scenario: Scenario) -> Alignment:
    """The scenario's two lines and their frames, as far as the walk has come."""
    shots = {cue: shot for stop in scenario.stop_ids for cue, shot in _shots(whole, walk, stop).items()}
    cues = {own: cue for own, cue in scenario.script_cues.items() if cue in whole.lines}
    return Alignment(
        {own: whole.lines[cue] for own, cue in cues.items()},
        shots={own: shots[cue] for own, cue in cues.items() if cue in shots},
    )


def _shots(whole: Alignment, walk: Scenario, stop: str) -> dict[Cue, Frame]:
    """The frame of each line at a stop. The first is used again while the view holds, so it is encoded only once."""
    cues = [line.cue for line in walk.questions if section_of(line.cue) == stop]
    seen = [(cue, turn) for cue in cues if (turn := whole.turn_of(cue)) and turn.frames]
    shots: dict[Cue, Frame] = {}
    held: Frame | None = None
    fresh: Frame | None = None
    for cue, turn in sorted(seen, key=lambda pair: pair[1].start):
        own, is_sound = turn.frames[-1], not (turn.video_lost or turn.is_frame_stale)
        if not (held and is_sound and held.behind_ms <= own.behind_ms and is_same_view(held, own)):
            held = own
        shots[cue] = held
        fresh = fresh if turn.is_frame_stale else held
    # A line that was missed has no time of its own, but the stop's other lines show what was in view.
    return (dict.fromkeys(cues, fresh) if fresh else {}) | shots
