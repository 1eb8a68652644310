"""The code that hosted models share: their record, their adaptations and the handling of server errors."""

import logging
import re
import time
from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

from wearbench.errors import InputError, whole_characters
from wearbench.pipeline.config.model_options import HOSTED_MAX_TOKENS, HOSTED_MAX_TOKENS_FOR_THINKING, ModelOptions
from wearbench.pipeline.models.base import (
    AdaptedError,
    ContextOverflowError,
    Message,
    Model,
    ModelError,
    ModelInfo,
    RefusedError,
    RejectedError,
    StreamEvent,
    TryAgainError,
    Usage,
)
from wearbench.pipeline.models.providers.server import Server
from wearbench.pipeline.models.providers.transport import HttpHooks
from wearbench.pipeline.models.request.overflow import says_too_long
from wearbench.pipeline.models.response.limits import ReplyLimits

log = logging.getLogger(__name__)

_REFUSES = r"unsupported|not support|not enabled|not allowed|not permitted|unrecogni|unknown|deprecated|invalid (?!req)"
# llama.cpp answers 500 to a request that its model or chat template can never take.
_PERMANENT_FAILURE = re.compile(r"not supported|must alternate", re.IGNORECASE)
# Each token comes wrapped in an event, and sound as base64.
_BYTES_PER_CHARACTER = 640
# In a reply, a shorter secret is more likely an ordinary word, and masking that would change the score.
_LEAST_SECRET_IN_A_REPLY = 12


@dataclass(frozen=True)
class Adaptation:
    """A change to requests, and the pattern of the refusal that calls for it."""

    change: str
    refusal: str


def refusal_of(name: str) -> str:
    """Returns a regex for a complaint about this parameter, whose name alone could be an echo of the request."""
    return rf"(?:{_REFUSES}).{{0,40}}{name}|{name}.{{0,60}}(?:{_REFUSES})"


NO_TEMPERATURE = Adaptation("the temperature was left at the server's default", refusal_of("temperature"))
NO_SYSTEM_ROLE = Adaptation(
    "the system prompt was sent as the user's first words",
    refusal_of(r"\b(?:system|developer instruction)") + "|must alternate",
)


class HostedModel(Model):
    """The base of the back ends for one model on one server, which several threads may call at once."""

    def __init__(self, provider: str, model: str, options: ModelOptions) -> None:
        self._model, self._options, name = model, options, f"{provider}:{model}"
        self._server = server = Server(provider, options.base_url, options.api_key_env, options.flag_prefix)
        if server.key is None and server.is_vendor:
            raise InputError(
                f"{name}: needs a key. Set {server.service.key_variables[0]}, or name another variable with "
                f"{server.key_flag}. For another server, pass {server.url_flag}."
            )
        if options.api_key_env and server.address.userinfo and not provider.startswith("gemini"):
            raise InputError(
                f"{name}: a key and the password in {server.url_flag} go in the same header. "
                f"Leave out the password, or {server.key_flag}."
            )
        usual_cap = HOSTED_MAX_TOKENS_FOR_THINKING if options.asks_for_thinking else HOSTED_MAX_TOKENS
        self._max_tokens = options.max_tokens or usual_cap
        self.info = ModelInfo(
            name=name,
            revision="hosted",
            sees=True,
            hears=True,
            host=server.address.host,
            endpoint=server.endpoint,
            settings={"max_tokens": self._max_tokens, "temperature": options.temperature, **options.on_record},
        )
        self.limits = ReplyLimits(options, self._max_tokens)
        max_bytes = _BYTES_PER_CHARACTER * self.limits.max_characters
        self._http = HttpHooks(server, options.timeout_s, max_bytes, self._timed_out)
        self._adopted: set[Adaptation] = set()
        self._has_answered = False

    @abstractmethod
    def _possible_adaptations(self, messages: Sequence[Message]) -> list[Adaptation]: ...

    @abstractmethod
    def _request(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Iterator[StreamEvent]: ...

    def stream(self, messages: Sequence[Message]) -> Iterator[StreamEvent]:
        """Streams a request, with the adaptations that the server has called for so far."""
        with self.adapting(messages) as applied:
            self._http.renew_wait()
            for event in self._request(messages, applied):
                self._has_answered = True
                yield self.on_record(event, applied) if isinstance(event, Usage) else event
                self._http.renew_wait()

    def on_record(self, usage: Usage, applied: Collection[Adaptation]) -> Usage:
        """A reply's usage as a run stores it."""
        version = usage.version and self.without_secrets(usage.version)
        return usage.model_copy(update={"version": version, "adaptations": tuple(one.change for one in applied)})

    def without_secrets(self, text: str) -> str:
        return self._server.masked(text, _LEAST_SECRET_IN_A_REPLY)

    @contextmanager
    def adapting(self, messages: Sequence[Message]) -> Iterator[list[Adaptation]]:
        """Gives the adaptations to apply, and raises AdaptedError if the server's refusal calls for one more."""
        possible = self._possible_adaptations(messages)
        applied = [one for one in possible if one in self._adopted]
        try:
            yield applied
            self._has_answered = True
        except RejectedError as error:
            for one in possible:
                if one not in applied and re.search(one.refusal, error.servers_words, re.IGNORECASE):
                    if one not in self._adopted:
                        self._adopted.add(one)
                        log.info("%s It is asked again, and %s.", error, one.change.replace(" was ", " is ", 1))
                    raise AdaptedError(str(error)) from None
            raise

    def close(self) -> None:
        self._http.close()

    def _timed_out(self) -> ModelError:
        return self._failure(None, f"no word of the reply came for {self._options.timeout_s:g} s")

    def _failure(self, status: int | None, detail: object, retry_after: str | None = None) -> ModelError:
        """Returns the ModelError for a server's error. No status means that the connection failed or timed out."""
        server, words = self._server, " ".join(str(detail)[:10_000].split())
        shown = whole_characters(" ".join(server.masked(str(detail)[:10_000]).split()))[:300].rstrip(".")
        message = f"{self.info.name} failed{f' with status {status}' if status else ''}: {shown}."
        if status and 300 <= status < 400:
            return RefusedError(f"{message} It redirects to another server. Pass that one to {server.url_flag}.")
        if status == 402 or "insufficient_quota" in words:
            return RefusedError(f"{message} Check the account's credit.")
        # Whatever its status, since this also comes as a server's fault, as a rate limit, and within a stream.
        if status == 413 or says_too_long(words):
            return ContextOverflowError(message)
        # A model that has answered has the right name, so a 404 then comes from a proxy in front of a restart.
        is_down = status is None or status in (408, 409, 429) or (status == 404 and self._has_answered)
        if is_down or (status and status >= 500 and not _PERMANENT_FAILURE.search(words)):
            return TryAgainError(message, _parse_retry_after(retry_after))
        if status in (401, 403, 404) or "api key" in words.lower():
            fix = "Check the key, the model's name and the base URL."
            if status != 404 and not (server.key or server.address.userinfo):
                fix += f" This server was sent no key: name the variable that holds its key with {server.key_flag}."
            return RefusedError(f"{message} {fix}")
        return RejectedError(message, words)


def _parse_retry_after(retry_after: str | None) -> float | None:
    """Returns the seconds that a Retry-After value asks for. It may be '12', '12.5s' or a date."""
    if retry_after:
        with suppress(ValueError):
            return max(0.0, float(retry_after.removesuffix("s")))
        with suppress(ValueError):
            return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
