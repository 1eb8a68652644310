"""A script laid out in time: when each line is spoken, and when each scene comes into view."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.ndimage import uniform_filter1d

from wearbench.capture.audio.framing import RATE
from wearbench.device.source import Samples
from wearbench.errors import InputError
from wearbench.replay.recording.journal import INTERRUPTION, Surroundings
from wearbench.replay.simulator.speech import SPEECH_FOLDER, Talker, voice_for
from wearbench.scenarios.schema import Cue, Line, View
from wearbench.scenarios.script import Scenario

log = logging.getLogger(__name__)

LOOK_S = 1.0
"""How long a scene is in view before its line."""
PAUSE_S = 1.2
WALK_PAUSE_S = 0.9
"""Enough for capture to end a turn. A walk has so many pauses that each tenth of a second counts."""
DUBBED_PAUSE_S = 0.7
"""The least that still ends a turn, for lines that must keep to their times."""
MAX_LATE_S = 0.5
"""How far a dubbed line may stray from its time."""
CROSSFADE = RATE // 4
"""The samples over which one stretch's noise gives way to the next one's, before anybody speaks."""
DUBBED_STRETCH = 10 * RATE
WEARER_VOICE, BYSTANDER_VOICE = "en_US-ljspeech-medium", "en_US-john-medium"
INTERRUPTS_AFTER_S = 0.3
BEFORE_WINDOW_S = 4.0
"""How long nothing happens before a window, so that a remark can come too early."""
QUIET_SAMPLES = RATE // 20
BYSTANDER_LINES = (
    "The bus leaves at ten past four.",
    "Has anyone fed the dog today?",
    "We ought to ring your sister back.",
    "They said it might snow by the weekend.",
    "Hang on, somebody is at the door.",
)

Approach = Callable[[View | None, View], float]
"""Given the scene before, if any, and a scene: the seconds from leaving the one to the first line about the other."""


@dataclass(frozen=True)
class SpokenLine:
    """Words at a place in a take. It holds no sound, so that a long take is laid out in little memory."""

    start: int
    talker: Talker
    text: str
    language: str = "en"
    hesitation_s: float = 0

    def sound(self) -> Samples:
        sound = self.talker.say(self.text, self.language)
        return _with_hesitation(sound, self.hesitation_s) if self.hesitation_s else sound


@dataclass
class Stretch:
    """A part of a take whose sound is made at once: one scene of a long take, or the whole of a short one."""

    start: int
    stop: int
    wearer: list[SpokenLine] = field(default_factory=list)
    bystander: list[SpokenLine] = field(default_factory=list)

    def dry(self, utterances: list[SpokenLine], tail: int) -> Samples:
        """Mix utterances into mono sound that lasts for the stretch and `tail` samples more."""
        mixed = np.zeros(self.stop - self.start + tail, np.float32)
        for utterance in utterances:
            start, sound = utterance.start - self.start, utterance.sound()
            mixed[start : start + len(sound)] += sound[: len(mixed) - start]
        return mixed


@dataclass(frozen=True)
class Shot:
    """A scene, from the sample at which the head starts to turn to it."""

    start: int
    view: View


class Schedule:
    """One take's plan, counted in samples. Making it finds every line that cannot be spoken.

    With `spans_s`, each line keeps to its time there. Otherwise each follows the one before.
    """

    def __init__(
        self,
        script: Scenario,
        folder: Path,
        surroundings: Surroundings,
        approach_s: Approach,
        random: np.random.Generator,
        spans_s: Mapping[Cue, tuple[float, float]] | None = None,
    ) -> None:
        self.stretches = [Stretch(0, 0)]
        self.shots: list[Shot] = []
        self.lines_ms: dict[Cue, tuple[int, int]] = {}
        voice = surroundings.voice
        self._wearer = Talker(voice) if voice else Talker(WEARER_VOICE, folder / SPEECH_FOLDER)
        self._bystander, self._random = surroundings.bystander, random
        self._is_long, self._name = script.fills_a_take, script.id
        self._judged_turn = script.judged_turn if script.lines else 0
        shares_lines = bool(script.scenarios[0].script_cues)
        self._pause_s = surroundings.pause_s or (WALK_PAUSE_S if shares_lines else PAUSE_S)
        self._hesitation_s, self._interruption_s = surroundings.hesitation_s, surroundings.interruption_s
        if shares_lines and self._interruption_s:
            raise InputError(
                "a walk's scenarios each get only their own lines, so none is interrupted. Use another set."
            )

        views, lines = script.staged_views, {line.cue: line for line in script.lines}
        if not all(line.say for line in lines.values()):
            raise InputError("a turn has no 'say' to speak. Add it, or run the set's own clips with `wearbench run`.")
        windows = {one.questions[0].cue: one.window_s for one in script.windows if one.window_s}
        if spans_s is not None:
            if surroundings.pause_s or self._interruption_s or self._bystander == "between":
                raise InputError(
                    "its lines keep to their 'at'. Leave out --pause, --interruption and --bystander between."
                )
            self.shots.append(Shot(0, next(iter(views.values()))))
            self._dub({line: spans_s[cue] for cue, line in lines.items()})
            self.lines_ms |= {cue: (round(1000 * span[0]), round(1000 * span[1])) for cue, span in windows.items()}
            self._wait_until(round(RATE * max((end_s for _, end_s in windows.values()), default=0)))
            return
        self._wait(0 if views else LOOK_S)
        for cue in views if windows else script.cues:
            if cue in windows:
                self._hold(cue, views[cue], windows[cue][1] - windows[cue][0], approach_s)
                continue
            if cue in views:
                self._turn_to(views[cue], approach_s)
            if cue in lines:
                self._speak(lines[cue])
            else:
                self._wait(self._pause_s)

    @property
    def length(self) -> int:
        return self.stretches[-1].stop

    def _wait(self, seconds: float) -> None:
        self.stretches[-1].stop += round(seconds * RATE)

    def _turn_to(self, view: View, approach_s: Approach) -> None:
        earlier = self.shots[-1].view if self.shots else None
        if self._is_long and earlier:
            if view is earlier:
                return
            self.stretches.append(Stretch(self.length, self.length))
        self.shots.append(Shot(self.length, view))
        self._wait(approach_s(earlier, view))

    def _hold(self, cue: Cue, view: View, seconds: float, approach_s: Approach) -> None:
        """Turn to a window's scene, and keep it in view for as long as the window lasts."""
        self._wait_until(self.length + round(RATE * BEFORE_WINDOW_S * bool(self.shots)))
        start = self.length
        self._turn_to(view, approach_s)
        self._wait_until(start + round(RATE * seconds))
        self.lines_ms[cue] = start * 1000 // RATE, self.length * 1000 // RATE

    def _dub(self, spans_s: Mapping[Line, tuple[float, float]]) -> None:
        """Begin each line with its span. One with only an instant ends there, so that it gets no later view."""
        self._pause_s, earlier, overruns = DUBBED_PAUSE_S, "the video's start", []
        self._wait(CROSSFADE / RATE)
        for line, (start_s, end_s) in spans_s.items():
            spoken_s = len(self._utterance(line).sound()) / RATE
            if self.length / RATE > start_s + MAX_LATE_S:
                raise InputError(
                    f"{line.title} at {start_s:g} s does not fit, as {earlier} and its pause last until "
                    f"{self.length / RATE:.1f} s. Move its 'at', shorten the line before, or choose a quicker --voice."
                )
            self._wait_until(round(RATE * (start_s if end_s > start_s else end_s - spoken_s)))
            if (over_s := self.length / RATE + spoken_s - end_s) > MAX_LATE_S:
                overruns.append(f"{line.title} by {over_s:.1f} s")
            self._speak(line)
            earlier = line.title
        self._wait(PAUSE_S - DUBBED_PAUSE_S)
        if overruns:
            log.warning("%s: speech runs past its 'at', and so over a later view: %s.", self._name, ", ".join(overruns))

    def _wait_until(self, sample: int) -> None:
        while (left := sample - self.length) > 0:
            if left >= CROSSFADE and self.length - self.stretches[-1].start >= DUBBED_STRETCH:
                self.stretches.append(Stretch(self.length, self.length))
            self.stretches[-1].stop += min(left, DUBBED_STRETCH)

    def _utterance(self, line: Line) -> SpokenLine:
        if line.by_another:
            return SpokenLine(self.length, Talker(voice_for(line.language, BYSTANDER_VOICE)), line.say, line.language)
        return SpokenLine(self.length, self._wearer, line.say, line.language, self._hesitation_s)

    def _speak(self, line: Line) -> None:
        stretch = self.stretches[-1]
        if line.by_another:
            start, end = self.length, self._add(self._utterance(line), stretch.bystander)
            if line.step:  # A step is found by its time, whoever speaks it.
                self.lines_ms[line.cue] = start * 1000 // RATE, end * 1000 // RATE
            return
        if self._bystander == "between":
            self._add(self._remark(self.length), stretch.bystander)
        start, end = self.length, self._add(self._utterance(line), stretch.wearer)
        self.lines_ms[line.cue] = start * 1000 // RATE, end * 1000 // RATE
        if self._bystander == "over":
            stretch.bystander.append(remark := self._remark(start + round(INTERRUPTS_AFTER_S * RATE)))
            remark_end = remark.start + len(remark.sound())
            if self._is_long:  # Or the end of the stretch would cut the remark short.
                stretch.stop = max(stretch.stop, remark_end)
        if self._interruption_s and line.turn < self._judged_turn:
            self._add(SpokenLine(end + round(self._interruption_s * RATE), self._wearer, INTERRUPTION), stretch.wearer)

    def _remark(self, start: int) -> SpokenLine:
        return SpokenLine(start, Talker(BYSTANDER_VOICE), BYSTANDER_LINES[self._random.integers(len(BYSTANDER_LINES))])

    def _add(self, utterance: SpokenLine, track: list[SpokenLine]) -> int:
        """Add an utterance and the pause after it, and return the sample at which it ends."""
        track.append(utterance)
        end = self.stretches[-1].stop = utterance.start + len(utterance.sound())
        self._wait(self._pause_s)
        return end


def _with_hesitation(sound: Samples, seconds: float) -> Samples:
    """Put silence at the quietest moment of a line's middle third, which is mostly between two words."""
    speech = np.flatnonzero(np.abs(sound) > 0.05 * np.abs(sound).max())
    first, last = (int(speech[0] + (speech[-1] - speech[0]) * share) for share in (1 / 3, 2 / 3))
    power = uniform_filter1d(sound**2, QUIET_SAMPLES)
    at = first + int(np.argmin(power[first : last + 1]))
    return np.insert(sound, at, np.zeros(round(seconds * RATE), np.float32))


def named_views(script: Scenario) -> dict[str, View]:
    """Each of a script's scenes once, under what a message calls it."""
    return {script.title_of(cue): view for cue, view in script.staged_views.items()}
