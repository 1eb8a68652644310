"""Capturing a take, and setting its turns against the scenario that the take performs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import takewhile

import numpy as np

from wearbench.capture.array.microphones import confuses_speakers
from wearbench.capture.audio.framing import RATE
from wearbench.capture.turn import CaptureMarks, OnDraft, Turn
from wearbench.capture.turn_builder import Capture
from wearbench.capture.video.frame_index import FrameIndex
from wearbench.capture.video.frames import STALE_AT_START_MS, FrameBuffer
from wearbench.capture.whole_clip import capture_whole
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Frame
from wearbench.errors import InputError
from wearbench.replay.align.by_words import MIN_LIKENESS_TO_BE_SURE, Segment, likeness, match_line, match_lines
from wearbench.replay.align.frozen import frozen_at
from wearbench.replay.align.realtime import RealtimePlayer
from wearbench.replay.align.transcript_cache import CachedTranscriber
from wearbench.replay.align.turn_cache import TurnCache, stored_turns
from wearbench.replay.takes.degraded import still_of
from wearbench.replay.takes.take import Clip, Part, Take
from wearbench.scenarios.schema import Cue, Scenario

LOOK_MS = 1000
"""How long a `before` scene is looked at."""
LOOK_AHEAD_MS = 4000
"""Where nothing marks it, that look starts this long before Turn 1."""
CLIPS_KEPT = 32
MIN_LIKENESS_OF_ANOTHER = 0.95


@dataclass
class Alignment:
    """A take's turns, matched to its script. A cue is absent from `lines` until its part has been recorded."""

    lines: dict[Cue, Segment] = field(default_factory=dict)
    unscripted: list[Turn] = field(default_factory=list)
    """Bystanders, noise and asides: all that was heard and matches no line."""
    opening: tuple[Frame, ...] | None = None
    """What was in view before Turn 1, for a scenario that has such a scene."""

    stills: dict[Cue, bytes] = field(default_factory=dict)
    """A JPEG for each scene, where the take has those in place of video."""
    shots: Mapping[Cue, Frame] = field(default_factory=dict)
    """Frames that stand in place of the lines' own."""
    reel: FrameIndex | None = None
    """The video of a take that goes by the clock, and so has no turns to bring it."""

    def add(self, lines: dict[Cue, Segment], turns: Sequence[Turn]) -> None:
        self.lines |= lines
        self.unscripted += [turn for turn in turns if not any(turn in heard.turns for heard in lines.values())]

    def turn_of(self, cue: Cue) -> Turn | None:
        """Return the turn whose frames go with a line: its last, or for a missed line the stretch of its time."""
        heard = self.lines.get(cue, Segment())
        return heard.turns[-1] if heard.turns else heard.by_time

    def frames(self, cue: Cue) -> tuple[Frame, ...]:
        turn = self.turn_of(cue)
        if cue in self.shots:
            return (self.shots[cue],)
        if cue in self.stills:
            return (Frame(turn.start_ms if turn else 0, self.stills[cue]),)
        if cue == "before":
            return self.opening or ()
        return turn.frames if turn else ()

    def so_far(self) -> "Alignment":
        """Return a copy without the lines after the last one that was heard, which may be still to come."""
        lines = list(self.lines.items())
        while lines and not lines[-1][1].turns:
            lines.pop()
        return replace(self, lines=dict(lines))

    def copy(self) -> "Alignment":
        return replace(self, lines=dict(self.lines), unscripted=list(self.unscripted))


class TakeCapturer:
    """Runs takes through capture. A recent clip is captured once, however many takes and runs use it."""

    def __init__(self, capture: Capture, cache: TurnCache | None = None) -> None:
        self.capture, self._cache = capture, cache
        self._player = RealtimePlayer(capture)
        self._recent_turns = lru_cache(CLIPS_KEPT)(self._capture_clip)

    def turns(self, clip: Clip, since_ms: int = 0) -> list[Turn]:
        return self._recent_turns(clip, since_ms)

    def capture_take(self, take: Take, scenario: Scenario, alone: bool = False) -> Alignment:
        """Capture a take unpaced. `alone` says that no earlier take of its clips has to be transcribed."""
        if take.is_by_the_clock:
            lines = {line.cue: _by_the_clock(take, line.cue) for line in scenario.lines}
            return Alignment(lines, stills=_stills(take, scenario), shots=take.shots, reel=take.clip.reel)
        self._check_can_tell(take.clip, scenario)
        turns = {clip: self.turns(clip, start_ms if alone else 0) for clip, (start_ms, _) in take.stretches.items()}
        return _finished(_aligned(take, scenario, _stills(take, scenario), turns), take, scenario)

    def capture_own_clip(self, clip: Clip, scenario: Scenario, needs_words: bool) -> Alignment:
        """Capture a clip that comes with its scenario. It holds nothing else, so no script is matched."""
        self._check_can_tell(clip, scenario)
        # The beam would shut out a dialogue's other side, and Whisper takes one language at a time.
        if scenario.is_multilingual and (needs_words or clip.profile.is_array):
            settings = self.capture.settings.model_copy(update={"bystanders": True, "language": "auto"})
            builder = replace(self.capture, settings=settings).open(clip.source, clip.profile)
            turns = stored_turns(self._cache, clip, "dialogue", builder.turns)
            sent = [turn for turn in turns if turn.has_words]
        else:
            way = "whole, with words" if needs_words else "whole"
            whole = cache(lambda: [capture_whole(self.capture, clip.source, clip.profile, needs_words)])
            sent = turns = stored_turns(self._cache, clip, way, whole)
            if turns[0].is_private and not needs_words:  # The model is to hear it, and its sound is never stored.
                sent = turns = whole()
        captured = Alignment({line.cue: Segment() for line in scenario.questions})
        captured.add({"turn_1": Segment(tuple(sent))}, turns)
        return captured

    def follow(self, take: Take, scenario: Scenario, on_draft: OnDraft) -> Iterator[tuple[Alignment, Turn | None]]:
        """Capture a take in real time, and yield what is known at the start, with each new turn, and at the end."""
        self._check_can_tell(take.clip, scenario)
        turns: dict[Clip, list[Turn]] = {clip: [] for clip in take.stretches}
        align = partial(_aligned, take, scenario, _stills(take, scenario), turns)
        yield align(), None
        for clip, (start_ms, stop_ms) in take.stretches.items():
            for turn in self._player.play(clip, start_ms, stop_ms, on_draft):
                turns[clip].append(turn)
                yield align(), turn
        yield _finished(align(), take, scenario), None

    def check_can_tell(self, source_name: str, profile: DeviceProfile, scenario: Scenario) -> None:
        """Raise InputError if an array cannot tell who spoke, for a scenario that turns on that."""
        if confuses_speakers(profile, self.capture.settings.beamformer):
            raise InputError(
                f"{source_name}: '{scenario.id}' turns on who is speaking, and the microphones of "
                f"'{profile.name}' cannot tell. Check the profile, or list only one microphone in it."
            )

    def _check_can_tell(self, clip: Clip, scenario: Scenario) -> None:
        if scenario.turns_on_speaker:  # If only a degradation stops the array from telling, that is its cost.
            self.check_can_tell(clip.source.name, clip.original.profile, scenario)

    def _capture_clip(self, clip: Clip, since_ms: int) -> list[Turn]:
        turns = stored_turns(self._cache, clip, f"turns since {since_ms}", partial(self._listen, clip, since_ms))
        return [replace(turn, reel=clip.reel) for turn in turns]

    def _listen(self, clip: Clip, since_ms: int) -> Iterator[Turn]:
        if not (self._cache and clip.source.has_video):
            return self.capture.open(clip.source, clip.profile).turns(since_ms)
        transcriber = CachedTranscriber(self.capture.transcriber, self._cache, clip)
        builder = replace(self.capture, transcriber=transcriber).open(clip.source, clip.profile)
        return transcriber.follow(builder.turns(since_ms))


def _stills(take: Take, scenario: Scenario) -> dict[Cue, bytes]:
    return {cue: still_of(take.clip, path) for cue, path in take.stills_for(scenario).items()}


def _aligned(take: Take, scenario: Scenario, stills: dict[Cue, bytes], turns_of: dict[Clip, list[Turn]]) -> Alignment:
    captured = Alignment(stills=stills, shots=take.shots)
    for part in take.parts:
        turns = [turn for turn in turns_of[part.clip] if _holds(part, turn)]
        if part.cue is None:
            captured.add({line.cue: heard for line, heard in match_lines(scenario, turns).items()}, turns)
            starts_ms = [turn.start_ms for heard in captured.lines.values() for turn in heard.turns]
            if "before" in scenario.views:
                captured.opening = frames_in(part.clip, part.start_ms, min([part.start_ms + LOOK_MS, *starts_ms]))
        elif line := scenario.line(part.cue):
            captured.add({line.cue: match_line(line, turns)}, turns)
        elif part.cue == "before" and part.stop_ms is not None:
            captured.opening = frames_in(part.clip, part.start_ms, part.stop_ms)
    return captured


def _finished(captured: Alignment, take: Take, scenario: Scenario) -> Alignment:
    """Complete a take that has been heard to its end. Raises InputError if it performs another script."""
    if take.parts[0].cue is None:
        _check_is_of(scenario, captured, take)
    for part in take.parts:
        for cue, (start_ms, stop_ms) in part.lines_ms.items():
            if (heard := captured.lines.get(cue)) and not heard.turns:
                spoken = (turn for turn in captured.unscripted if turn.speaker != "bystander")
                within = tuple(turn for turn in spoken if _holds(Part(part.clip, start_ms, stop_ms), turn))
                captured.lines[cue] = replace(heard, garbled=within)
    return _with_frames_for_missed_lines(captured, take, scenario)


def _check_is_of(scenario: Scenario, captured: Alignment, take: Take) -> None:
    own = {line.say for line in scenario.lines}
    for line in scenario.questions if take.other_lines else ():
        heard = captured.lines.get(line.cue, Segment())
        words = heard.text or (heard.instead.text if heard.instead and not heard.instead.rejected else "")
        if words and likeness(line.say, words) < MIN_LIKENESS_TO_BE_SURE:
            nearest = max([*own, *take.other_lines], key=lambda say: likeness(say, words))
            if nearest not in own and likeness(nearest, words) >= MIN_LIKENESS_OF_ANOTHER:
                raise InputError(
                    f"{take.clip.source.name}: is named for '{scenario.id}', and in place of Turn {line.turn} it has "
                    f"“{nearest}”, which is a line of '{take.other_lines[nearest]}'. Check the file's name."
                )


def _with_frames_for_missed_lines(captured: Alignment, take: Take, scenario: Scenario) -> Alignment:
    """Give frames to each missed line whose time is known, so that a test of the eyes does not need the ears."""
    for part in take.parts:
        for line in scenario.questions:
            heard = captured.lines.get(line.cue)
            if not (line.scene and part.cue in (None, line.cue) and heard and not heard.turns):
                continue
            unseen = heard.by_time if heard.by_time and heard.by_time.rejected else None  # It got no frames.
            span_ms = part.lines_ms.get(line.cue) or (unseen and (unseen.start_ms, unseen.end_ms))
            if span_ms and part.clip.source.has_video:
                frames = frames_in(part.clip, *span_ms)
                captured.lines[line.cue] = replace(heard, by_time=_turn_at(part.clip, *span_ms, frames))
    return captured


def _by_the_clock(take: Take, cue: Cue) -> Segment:
    """Return a line that is not listened to. It gets a turn only to show that a degraded camera's frame is stale."""
    at_ms, frames = take.at_ms.get(cue, 0), (take.shots[cue],) if cue in take.shots else ()
    turn = _turn_at(take.clip, at_ms, at_ms, frames)
    return Segment(by_time=turn if turn.is_frame_stale else None)


def _turn_at(clip: Clip, start_ms: int, end_ms: int, frames: tuple[Frame, ...]) -> Turn:
    return Turn(
        start=start_ms * RATE // 1000,
        stop=end_ms * RATE // 1000,
        speaker="wearer",
        text="",
        audio=np.zeros(0, np.float32),
        frames=frames,
        marks=CaptureMarks(0, 0, 0, 0),
        is_frame_stale=bool(frames) and frames[-1].taken_ms < start_ms - STALE_AT_START_MS,
        reel=clip.reel,
    )


def _holds(part: Part, turn: Turn) -> bool:
    """Return whether a turn's middle lies in the part, so that other capture settings can move its ends freely."""
    middle_ms = (turn.start_ms + turn.end_ms) / 2
    return part.start_ms <= middle_ms and (part.stop_ms is None or middle_ms < part.stop_ms)


@lru_cache(2)  # In real time, a take is aligned again after every turn.
def frames_in(clip: Clip, start_ms: int, end_ms: int) -> tuple[Frame, ...]:
    """Choose a frame of that span, or with none in it, the latest before."""
    from_ms = min(start_ms, end_ms)
    while (
        not (found := list(takewhile(lambda one: one.time_ms <= end_ms, clip.source.frames_from(from_ms)))) and from_ms
    ):
        from_ms = max(2 * from_ms - end_ms - LOOK_MS, 0)
    frames = FrameBuffer(clip.profile.rotation)
    for frame in [frame for frame in found if frame.time_ms >= start_ms] or found[-1:]:
        frames.add(frame)
    chosen = frames.choose(start_ms, end_ms, may_be_early=False)
    return (clip.reel.upright(frozen),) if chosen and (frozen := frozen_at(clip, start_ms, end_ms)) else chosen
