"""When a session moves to a new connection, and what it sends again there. Its clock is the sound that it has taken."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from wearbench.device.source import Samples

RESEND_S = 15.0
"""The most that is sent again. It goes in one burst, which the server must work through before anything new."""
IN_FLIGHT_S = 0.25
"""What was sent this shortly before a handle came may have crossed it on the way."""
NOTICE_S = 60.0
"""Only the last so many seconds of a longer notice are used."""
# Speech that has had no reply may yet get one, for as long as a wearer would wait.
AFTER_SPEECH_S, AFTER_REPLY_S = 12.0, 2.0
# Shares of the notice that are left. The pause that is asked for shrinks from the first to the second.
_CHOOSY, _ANY_PAUSE, _LAST_MOMENT = 0.5, 0.1, 0.05


class _Sent(NamedTuple):
    time_s: float
    content: Samples | bytes


class Handover:
    """A session's latest input, with what is known of its connection's end and of who is talking."""

    def __init__(self, rate: int) -> None:
        self.handle: str | None = None
        """The service's name for the latest state from which it can resume."""
        self.is_replying = False
        self._rate, self._position = rate, 0
        self._sound: deque[_Sent] = deque()
        self._frames: deque[_Sent] = deque()
        self._saved_s = self._written_off_s = self._spoke_s = self._replied_s = self._plays_until_s = 0.0
        self._notice_s = self._ends_s = 0.0
        self.has_notice = False
        self._is_speech: Callable[[Samples], bool] | None = None

    @property
    def now_s(self) -> float:
        return self._position / self._rate

    @property
    def lost_s(self) -> float:
        """How much of the input since the handle is too old to be sent again, or would be answered twice."""
        since_s = max(self._saved_s, self._written_off_s)
        return max(self.now_s - RESEND_S, self._replied_s, since_s) - since_s if self.handle else 0.0

    @property
    def is_due(self) -> bool:
        """Whether to move now. It waits for a pause, and is less choosy as the notice runs out."""
        left = self._share_left
        if left <= _LAST_MOMENT or not self._is_speech:
            return left <= _LAST_MOMENT
        is_lossless = bool(self.handle) and not self.lost_s
        if self.is_replying or self.now_s < self._plays_until_s or (left > _CHOOSY and not is_lossless):
            return False
        pause_s = min(AFTER_REPLY_S if self._replied_s > self._spoke_s else AFTER_SPEECH_S, self._notice_s / 4)
        pause_s *= min((left - _ANY_PAUSE) / (_CHOOSY - _ANY_PAUSE), 1)
        return self.now_s - max(self._spoke_s, self._replied_s, self._plays_until_s) > pause_s

    def add_sound(self, samples: Samples) -> None:
        self._position += len(samples)
        self._sound.append(_Sent(self.now_s, samples))
        for sent in (self._sound, self._frames):  # However old the latest frame is, it is still the view.
            while len(sent) > 1 and sent[0].time_s <= self.now_s - RESEND_S:
                sent.popleft()
        if self._share_left <= 1:
            is_first, self._is_speech = not self._is_speech, self._is_speech or _speech_detector(self._rate)
            if self._is_speech(samples) or is_first:
                self.expect_reply()

    def add_frame(self, jpeg: bytes) -> None:
        self._frames.append(_Sent(self.now_s, jpeg))

    def expect_reply(self) -> None:
        self._spoke_s = self.now_s

    def note_reply(self, is_over: bool, sound_s: float = 0) -> None:
        """Note a piece of a reply, or its end."""
        self.is_replying, self._replied_s = not is_over, self.now_s
        self._plays_until_s = max(self._plays_until_s, self.now_s) + sound_s

    def note_handle(self, handle: str) -> None:
        self.handle, self._saved_s = handle, self.now_s

    def note_end(self, left_s: float) -> None:
        """Note that the service will close the connection in so many seconds."""
        if not self.has_notice:
            self._notice_s = min(max(left_s, 1e-3), NOTICE_S)
        self.has_notice, self._ends_s = True, self.now_s + left_s

    def leave(self) -> None:
        """Forget what held only for the old connection."""
        self.has_notice = self.is_replying = False
        self._is_speech = None

    def to_resend(self) -> list[Samples | bytes]:
        """The recent sound and frames that the new connection lacks, in order, without speech that had its reply."""
        since_s = self._saved_s - IN_FLIGHT_S if self.handle else -1
        frames = [one for one in self._frames if one.time_s > since_s]
        sound = [one for one in self._sound if one.time_s > max(since_s, self._replied_s)]
        return [one.content for one in sorted(sound + frames, key=lambda one: one.time_s)]

    def write_off(self) -> float:
        """Return `lost_s`, and do not count it again if the same handle is used twice."""
        lost_s = self.lost_s
        self._written_off_s = max(self._saved_s, self._written_off_s) + lost_s
        return lost_s

    @property
    def _share_left(self) -> float:
        return (self._ends_s - self.now_s) / self._notice_s if self.has_notice else float("inf")


def _speech_detector(rate: int) -> Callable[[Samples], bool]:
    """A detector of our own, since not every service says when it hears speech."""
    from wearbench.capture.audio.framing import Framer
    from wearbench.capture.choices import Detector
    from wearbench.capture.endpointing.vad import open_vad

    framer, is_speech = Framer(rate, 1), open_vad(Detector.SILERO)
    return lambda samples: sum(is_speech(step[:, 0]) for step in framer.push(samples[:, None])) > 0
