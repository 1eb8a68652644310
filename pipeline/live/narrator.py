"""Reads answers and cues aloud, without talking over the wearer."""

import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event, Thread
from typing import Self

from wearbench.device.speaker import Loudspeaker
from wearbench.errors import WearbenchError
from wearbench.pipeline.live.reply_words import words_in
from wearbench.pipeline.live.updates import Abandoned, Answered, Asked, ReplyGrew, Update
from wearbench.pipeline.models.response.replies import SENTENCE_END
from wearbench.replay.guide.updates import AllDone, CueCard

log = logging.getLogger(__name__)

MAX_WAIT_S = 10
POLL_S = 0.01


@dataclass
class _SpokenReply:
    text: str = ""
    spoken: int = 0
    """How many characters of its words have been read aloud."""
    first_token_at: float = 0
    first_audio_at: float | None = None
    answered: Answered | None = None
    is_abandoned: bool = False


class Narrator:
    """A thread that reads each answer aloud from its first sentence on, and then the latest cue.

    `on_first_audio` is told how long after an answer's first token its sound began.
    """

    def __init__(
        self,
        speaker: Loudspeaker,
        is_answering: Callable[[], bool],
        hears_speech: Callable[[], bool],
        on_first_audio: Callable[[Answered, float], None],
    ) -> None:
        self._speaker = speaker
        self._is_answering, self._hears_speech, self._on_first_audio = is_answering, hears_speech, on_first_audio
        self._answers: deque[_SpokenReply] = deque()
        self._latest = _SpokenReply()
        self._cue: deque[str] = deque(maxlen=1)
        self._closing = Event()
        self._is_cut_short = False
        self._thread = Thread(target=self._narrate, name="narrator", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._cue.clear()
        self._is_cut_short = error_type is not None
        self._closing.set()
        self._thread.join()

    def show(self, update: Update) -> None:
        match update:
            case Asked():
                self._latest = _SpokenReply()
            case ReplyGrew(text):
                is_first = not self._latest.text
                self._latest.text += text
                if is_first:
                    self._latest.first_token_at = time.monotonic()
                    self._answers.append(self._latest)
            case Abandoned():
                self._latest.is_abandoned = True
            case Answered(exchange=exchange, is_new=True):
                for reply in list(self._answers):
                    if reply.answered is None and reply.text.strip() == exchange.reply:
                        reply.answered = update
                        break
            case CueCard():
                do = f"{update.do} {update.correction}".strip()
                self._cue.append(f"{do} Then {update.lead.lower()} {update.say}")
            case AllDone():
                self._cue.append("That was the last take.")

    def _narrate(self) -> None:
        try:
            # An answer may come during the wait that closing ends.
            while (self._answers or not self._closing.wait(POLL_S) or self._answers) and not self._is_cut_short:
                if self._answers:
                    self._speak_ready_text(self._answers[0])
                elif self._cue and not self._is_answering() and not self._answers:
                    self._say(self._cue.popleft(), lambda: not (self._cue or self._closing.is_set()))
        except WearbenchError as error:
            log.warning("%s Nothing more will be read aloud.", error)

    def _speak_ready_text(self, reply: _SpokenReply) -> None:
        is_over = reply.answered is not None or reply.is_abandoned or not self._is_answering()
        rest = words_in(reply.text, is_whole=is_over)[reply.spoken :]
        ready = len(rest) if is_over else max((end.end() for end in SENTENCE_END.finditer(rest)), default=0)
        reply.spoken += ready
        if ready:
            heard_at = self._say(rest[:ready], lambda: not reply.is_abandoned)
            reply.first_audio_at = reply.first_audio_at or heard_at
        if not is_over:
            time.sleep(POLL_S)
            return
        self._answers.popleft()
        if reply.answered and reply.first_audio_at:
            self._on_first_audio(reply.answered, reply.first_audio_at - reply.first_token_at)

    def _say(self, text: str, is_wanted: Callable[[], bool]) -> float | None:
        """Speaks the text once the wearer is quiet, and returns when its sound began, or None if it was skipped."""
        samples = self._speaker.prepare(text)
        deadline = time.monotonic() + MAX_WAIT_S
        while self._hears_speech() and time.monotonic() < deadline and not self._closing.is_set():
            time.sleep(POLL_S)
        if len(samples) and is_wanted():
            return self._speaker.play(samples)
        return None
