"""Reading answers and cues aloud, without talking over the wearer."""

import logging
import time
from collections import deque
from collections.abc import Callable
from threading import Event, Thread
from typing import Self

from wearbench.device.speaker import Speaker
from wearbench.errors import WearbenchError
from wearbench.pipeline.live.updates import Answered, Update
from wearbench.replay.guide import AllDone, CueCard

log = logging.getLogger(__name__)

LONGEST_WAIT_S = 10
POLL_S = 0.05


class Narrator:
    """An answer comes before the next cue, and a cue that has been overtaken is not read."""

    def __init__(self, speaker: Speaker, is_answering: Callable[[], bool], hears_speech: Callable[[], bool]) -> None:
        self._speaker = speaker
        self._is_answering, self._hears_speech = is_answering, hears_speech
        self._answers: deque[str] = deque()
        self._cue: deque[str] = deque(maxlen=1)
        self._closing = Event()
        self._thread = Thread(target=self._narrate, name="narrator", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._cue.clear()
        if error_type:
            self._answers.clear()
        self._closing.set()
        self._thread.join()

    def show(self, update: Update) -> None:
        match update:
            case Answered(exchange=exchange, is_new=True) if exchange.reply:
                self._answers.append(exchange.reply)
            case CueCard():
                self._cue.append(f"{update.do} Then say: {update.say}")
            case AllDone():
                self._cue.append("That was the last take.")

    def _narrate(self) -> None:
        try:
            while self._answers or not self._closing.wait(POLL_S):
                if self._answers:
                    self._say(self._answers.popleft(), is_cue=False)
                elif self._cue and not self._is_answering() and not self._answers:
                    self._say(self._cue.popleft(), is_cue=True)
        except WearbenchError as error:
            log.warning("%s Nothing more will be read aloud.", error)

    def _say(self, text: str, is_cue: bool) -> None:
        samples = self._speaker.prepare(text)
        deadline = time.monotonic() + LONGEST_WAIT_S
        while self._hears_speech() and time.monotonic() < deadline and not self._closing.is_set():
            time.sleep(POLL_S)
        if len(samples) and not (is_cue and (self._cue or self._closing.is_set())):
            self._speaker.play(samples)
