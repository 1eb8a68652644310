"""The limits on one reply, past which a model has hung or flooded."""

from wearbench.pipeline.config.model_options import ModelOptions

MAX_CHARACTERS, CHARACTERS_PER_TOKEN = 50_000, 16
WAITS_PER_REPLY = 5
_LEAST_WAIT_S, _LEAST_SHARE, _TIMES_THE_SLOWEST = 1.0, 0.05, 4


class ReplyLimits:
    """How much one model may write, and how long it is waited for.

    Each hang halves the wait, so a model that always hangs costs little, and every request is still tried.
    """

    def __init__(self, options: ModelOptions, max_tokens: int | None = None) -> None:
        self.max_characters = max(MAX_CHARACTERS, CHARACTERS_PER_TOKEN * (max_tokens or options.max_tokens or 0))
        self._timeout_s = options.timeout_s
        self._share = 1.0
        self._slowest_s = 0.0

    @property
    def wait_s(self) -> float:
        """The longest wait for one piece of a reply."""
        shortened_s = max(self._share * self._timeout_s, _TIMES_THE_SLOWEST * self._slowest_s, _LEAST_WAIT_S)
        return min(shortened_s, self._timeout_s)

    @property
    def whole_reply_s(self) -> float:
        return WAITS_PER_REPLY * self.wait_s

    @property
    def origin(self) -> str:
        """Where the wait comes from, for a message."""
        return "--timeout" if self.wait_s == self._timeout_s else "--timeout, shortened since it has hung before"

    def note_success(self, took_s: float) -> None:
        self._slowest_s = max(self._slowest_s, took_s)

    def note_hang(self) -> None:
        self._share = max(self._share / 2, _LEAST_SHARE)
