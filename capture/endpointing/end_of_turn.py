"""The learned rule for the end of a turn, which waits for longer the less finished the speech sounds and reads."""

import re
from collections.abc import Callable
from enum import Enum

from wearbench.capture.asr.whisper import Transcript
from wearbench.capture.audio.framing import RATE, STEP, steps_in
from wearbench.capture.choices import EndOfTurn
from wearbench.capture.endpointing.endpointer import MAX_LENGTH
from wearbench.capture.settings import CaptureSettings

MIN_CHANCE_OF_AN_END = 0.5
# A multiple of `endpoint_s`. Nobody has taken in a reply so soon, so such speech is no new request.
GOES_ON_WITHIN = 2.5

_FULL_STOP = re.compile(r"[.!?。\uff01\uff1f।؟][\"'”»」]?$")
_QUESTION_MARK = re.compile(r"[?\uff1f؟]\W?$")
# Whisper puts a full stop after almost anything. Prepositions are not listed, since questions end in them.
_DANGLING = re.compile(r"\b(a|an|the|my|your|and|but|or|because|if|u+[hm]+|erm?)[.,-]*$")


class Wait(Enum):
    """The silence that ends a turn, as a multiple of the `endpoint_s` setting."""

    QUESTION = 2 / 3
    STATEMENT = 0.9
    # Many questions end on a level note, and people who are reading on leave only about a second.
    LEVEL_QUESTION = 4 / 3
    IN_DOUBT = 2
    UNFINISHED = 5

    def steps(self, endpoint_s: float) -> int:
        return steps_in(self.value * endpoint_s)


class OpenRequest:
    """The latest request, which the wearer may go on with after the rule has ended it. Times count samples."""

    def __init__(self, settings: CaptureSettings) -> None:
        is_learned = settings.end_of_turn is EndOfTurn.LEARNED
        self._window = round(GOES_ON_WITHIN * settings.endpoint_s * RATE) if is_learned else 0
        self._start = self.open_until = 0

    def add(self, start: int, stop: int) -> bool:
        """Take the next turn, and return whether it goes on with the request."""
        if not (goes_on := start < self.open_until):
            self._start = start
        self.open_until = min(stop + self._window, self._start + MAX_LENGTH * STEP) if self._window else 0
        return goes_on


def is_over(silence: int, endpoint_s: float, chance: Callable[[], float], words: Callable[[], Transcript]) -> bool:
    """Return whether a pause of so many steps ends the turn. The models are slow, so each is asked only if need be."""
    if silence < Wait.QUESTION.steps(endpoint_s):
        return False
    sounds_finished = chance() >= MIN_CHANCE_OF_AN_END
    if not sounds_finished and silence < Wait.LEVEL_QUESTION.steps(endpoint_s):
        return False
    return silence >= _wait_for(words(), sounds_finished).steps(endpoint_s)


def _wait_for(transcript: Transcript, sounds_finished: bool) -> Wait:
    text = transcript.text
    if transcript.doubt():
        return Wait.IN_DOUBT
    if text.endswith(("...", "…")) or (transcript.language == "en" and _DANGLING.search(text)):
        return Wait.UNFINISHED
    if _QUESTION_MARK.search(text):
        return Wait.QUESTION if sounds_finished else Wait.LEVEL_QUESTION
    if _FULL_STOP.search(text):
        return Wait.STATEMENT if sounds_finished else Wait.IN_DOUBT
    return Wait.IN_DOUBT if sounds_finished else Wait.UNFINISHED
