"""Capturing a take, and setting its turns against the scenario that the take performs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial

from wearbench.capture.array.microphones import confuses_speakers
from wearbench.capture.turn import OnDraft, Turn
from wearbench.capture.turn_builder import Capture
from wearbench.capture.whole_clip import capture_whole
from wearbench.device.pacing import OnTime
from wearbench.device.profile import DeviceProfile
from wearbench.device.source import Frame
from wearbench.errors import InputError
from wearbench.replay.align.alignment import Alignment, Segment
from wearbench.replay.align.by_time import check_fits_times, place_by_time, spans_ms, unheard_segments
from wearbench.replay.align.by_words import MIN_LIKENESS_TO_BE_SURE, likeness, match_line, match_lines
from wearbench.replay.align.realtime import RealtimePlayer
from wearbench.replay.align.shots import LOOK_MS, frames_in, turn_at
from wearbench.replay.align.transcript_cache import CachedTranscriber
from wearbench.replay.align.turn_cache import TurnCache, stored_turns
from wearbench.replay.takes.degraded import still_of
from wearbench.replay.takes.take import Clip, Part, Take
from wearbench.scenarios.schema import Cue, Line
from wearbench.scenarios.script import Scenario

LOOK_AHEAD_MS = 4000
"""Where nothing marks it, that look starts this long before Turn 1."""
CLIPS_KEPT = 32
MIN_LIKENESS_OF_ANOTHER = 0.95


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
            return by_the_clock(take, scenario, self._cache)
        self._check_can_tell(take.clip, scenario)
        turns = {clip: self.turns(clip, start_ms if alone else 0) for clip, (start_ms, _) in take.stretches.items()}
        return _finished(_aligned(take, scenario, _stills(take, scenario), turns), take, scenario, self._cache)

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

    def follow(
        self, take: Take, scenario: Scenario, on_draft: OnDraft, on_time: OnTime | None = None
    ) -> Iterator[tuple[Alignment, Turn | None]]:
        """Capture a take in real time, and yield what is known at the start, with each new turn, and at the end."""
        self._check_can_tell(take.clip, scenario)
        turns: dict[Clip, list[Turn]] = {clip: [] for clip in take.stretches}
        align = partial(_aligned, take, scenario, _stills(take, scenario), turns)
        yield align(), None
        for clip, (start_ms, stop_ms) in take.stretches.items():
            for turn in self._player.play(clip, start_ms, stop_ms, on_draft, on_time):
                turns[clip].append(turn)
                yield align(), turn
        yield _finished(align(), take, scenario, self._cache), None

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


def by_the_clock(take: Take, scenario: Scenario, cache: TurnCache | None) -> Alignment:
    """Align a take by its script's times and stills alone, with no listening."""
    lines = {line.cue: _unheard(take, line) for line in scenario.lines}
    lines |= unheard_segments(take.clip, spans_ms(take, scenario), lines, cache)
    aligned = Alignment(lines, stills=_stills(take, scenario), shots=take.shots, reel=take.clip.reel)
    return _with_originals(replace(aligned, is_all_its_own=take.is_all_of(scenario)), take, scenario)


def _with_originals(aligned: Alignment, take: Take, scenario: Scenario) -> Alignment:
    """Add the frames that a judge is shown, where the model's are worse than what was recorded."""
    steps = scenario.steps_with_frames_for_the_judge
    if not (steps and take.clip.degradation and take.clip.degradation.changes_frames):
        return aligned
    clips, stills, originals = {part.cue: part.clip.original for part in take.parts}, take.stills_for(scenario), {}
    for cue in (step.view for step in steps if step.view):
        clip, turn = clips.get(cue, take.clip.original), aligned.turn_of(cue)
        if cue in stills:
            originals[cue] = Frame(0, still_of(clip, stills[cue]))
        elif turn and (frames := frames_in(clip, turn.start_ms, turn.end_ms)):
            originals[cue] = frames[-1]
    return replace(aligned, originals=originals)


def _stills(take: Take, scenario: Scenario) -> dict[Cue, bytes]:
    return {cue: still_of(take.clip, path) for cue, path in take.stills_for(scenario).items()}


def _aligned(take: Take, scenario: Scenario, stills: dict[Cue, bytes], turns_of: dict[Clip, list[Turn]]) -> Alignment:
    captured = Alignment(stills=stills, shots=take.shots, is_all_its_own=take.is_all_of(scenario))
    for part in take.parts:
        turns = [turn for turn in turns_of[part.clip] if _holds(part, turn)]
        if part.cue is None:
            spans = spans_ms(take, scenario)
            placed = (
                place_by_time(scenario.lines, spans, turns, take.is_plain) if spans else match_lines(scenario, turns)
            )
            captured.add({line.cue: heard for line, heard in placed.items()}, turns)
            starts_ms = [turn.start_ms for heard in captured.lines.values() for turn in heard.turns]
            if "before" in scenario.views:
                captured.opening = frames_in(part.clip, part.start_ms, min([part.start_ms + LOOK_MS, *starts_ms]))
        elif line := scenario.line(part.cue):
            captured.add({line.cue: match_line(line, turns)}, turns)
        elif part.cue == "before" and part.stop_ms is not None:
            captured.opening = frames_in(part.clip, part.start_ms, part.stop_ms)
    if scenario.script_cues:  # A line that is typed over shared footage has no part in it.
        captured.lines |= {line.cue: Segment(is_typed=True) for line in scenario.lines if line.is_typed}
    return captured


def _finished(captured: Alignment, take: Take, scenario: Scenario, cache: TurnCache | None) -> Alignment:
    """Complete a take that has been heard to its end. Raises InputError if it performs another script."""
    if spans := spans_ms(take, scenario):
        heard_turns = [*captured.unscripted, *(turn for one in captured.lines.values() for turn in one.turns)]
        if take.is_plain:
            captured.lines |= check_fits_times(take.clip, spans, captured.lines, heard_turns)
        captured.lines |= unheard_segments(take.clip, spans, captured.lines, cache)
    elif take.parts[0].cue is None:
        _check_is_of(scenario, captured, take)
    for part in take.parts:
        for cue, (start_ms, stop_ms) in part.lines_ms.items():
            if (heard := captured.lines.get(cue)) and not heard.turns:
                spoken = (turn for turn in captured.unscripted if turn.speaker != "bystander")
                within = tuple(turn for turn in spoken if _holds(Part(part.clip, start_ms, stop_ms), turn))
                captured.lines[cue] = replace(heard, garbled=within)
    return _with_originals(_with_frames_for_missed_lines(captured, take, scenario), take, scenario)


def _check_is_of(scenario: Scenario, captured: Alignment, take: Take) -> None:
    own = {line.say for line in scenario.lines}
    for line in scenario.questions if take.other_lines else ():
        heard = captured.lines.get(line.cue, Segment())
        words = heard.text or (heard.instead.text if heard.instead and not heard.instead.rejected else "")
        if words and likeness(line.say, words) < MIN_LIKENESS_TO_BE_SURE:
            nearest = max([*own, *take.other_lines], key=lambda say: likeness(say, words))
            if nearest not in own and likeness(nearest, words) >= MIN_LIKENESS_OF_ANOTHER:
                raise InputError(
                    f"{take.clip.source.name}: is named for '{scenario.id}', and in place of {line.title} it has "
                    f"“{nearest}”, which is a line of '{take.other_lines[nearest]}'. Check the file's name."
                )


def _with_frames_for_missed_lines(captured: Alignment, take: Take, scenario: Scenario) -> Alignment:
    """Give frames to each missed line whose time is known, so that a test of the eyes does not need the ears."""
    views = scenario.views
    for part in take.parts:
        for line in scenario.questions:
            heard = captured.lines.get(line.cue)
            if not (line.cue in views and part.cue in (None, line.cue) and heard and not heard.turns):
                continue
            unseen = heard.by_time if heard.by_time and heard.by_time.rejected else None  # It got no frames.
            span_ms = part.lines_ms.get(line.cue) or (unseen and (unseen.start_ms, unseen.end_ms))
            if span_ms and part.clip.source.has_video:
                frames = frames_in(part.clip, *span_ms)
                captured.lines[line.cue] = replace(heard, by_time=turn_at(part.clip, *span_ms, frames))
    return captured


def _unheard(take: Take, line: Line) -> Segment:
    """Return a line that is not listened to. It gets a turn only to show that a degraded camera's frame is stale."""
    at_ms, frames = take.at_ms.get(line.cue, 0), (take.shots[line.cue],) if line.cue in take.shots else ()
    turn = turn_at(take.clip, at_ms, at_ms, frames)
    return Segment(by_time=turn if turn.is_frame_stale else None, is_typed=line.is_typed)


def _holds(part: Part, turn: Turn) -> bool:
    """Return whether a turn's middle lies in the part, so that other capture settings can move its ends freely."""
    middle_ms = (turn.start_ms + turn.end_ms) / 2
    return part.start_ms <= middle_ms and (part.stop_ms is None or middle_ms < part.stop_ms)
