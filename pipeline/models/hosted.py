"""The code that hosted models share: keys, addresses, deadlines and the handling of server errors."""

import logging
import os
import re
import threading
import time
from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

from wearbench.errors import InputError, whole_characters
from wearbench.pipeline.models.base import (
    AdaptedError,
    Message,
    Model,
    ModelError,
    ModelInfo,
    RefusedError,
    StreamEvent,
    TryAgainError,
    Usage,
)
from wearbench.pipeline.models.options import HOSTED_MAX_TOKENS, HOSTED_MAX_TOKENS_FOR_THINKING, ModelOptions

log = logging.getLogger(__name__)

KEY_VARIABLES = {"gemini": ("GEMINI_API_KEY", "GOOGLE_API_KEY"), "openai": ("OPENAI_API_KEY",)}
_SAME_KEY_AS = {"gemini-live": "gemini", "realtime": "openai"}
_DEFAULT_PORTS = {"http": 80, "https": 443}
_REFUSES = r"unsupported|not support|not enabled|not allowed|not permitted|unrecogni|unknown|deprecated|invalid (?!req)"
# llama.cpp answers 500 to a request that its model or chat template can never take.
_PERMANENT_FAILURE = re.compile(r"not supported|must alternate", re.IGNORECASE)


class RejectedError(ModelError):
    """The error for a request that the server would not take as it was made."""

    def __init__(self, message: str, servers_words: str) -> None:
        super().__init__(message)
        self.servers_words = servers_words


@dataclass(frozen=True)
class Adaptation:
    """A change to requests, and the pattern of the refusal that calls for it."""

    change: str
    refusal: str


def refusal_of(name: str) -> str:
    """Returns a regex for a complaint about this parameter, whose name alone could be an echo of the request."""
    return rf"(?:{_REFUSES}).{{0,40}}{name}|{name}.{{0,60}}(?:{_REFUSES})"


def with_adaptations(usage: Usage, applied: Collection[Adaptation]) -> Usage:
    return usage.model_copy(update={"adaptations": tuple(one.change for one in applied)})


NO_TEMPERATURE = Adaptation("the temperature was left at the server's default", refusal_of("temperature"))
NO_SYSTEM_ROLE = Adaptation(
    "the system prompt was sent as the user's first words",
    refusal_of(r"\b(?:system|developer instruction)") + "|must alternate",
)


def find_key(provider: str) -> str | None:
    keys = (os.environ.get(name, "").strip() for name in _key_variables(provider))
    return next(filter(None, keys), None)


def _key_variables(provider: str) -> tuple[str, ...]:
    return KEY_VARIABLES.get(_SAME_KEY_AS.get(provider, provider), ())


class HostedModel(Model):
    """The base of the back ends for one model on one server, which several threads may call at once."""

    _client: Any

    def __init__(self, provider: str, model: str, default_url: str, options: ModelOptions) -> None:
        self._model, self._options, name = model, options, f"{provider}:{model}"
        host, endpoint = _host_and_endpoint(options.base_url or default_url)
        self._key = find_key(provider)
        if self._key is None and endpoint == default_url and (names := _key_variables(provider)):
            raise InputError(f"{name}: needs a key. Set {names[0]}, or pass --base-url for a server that needs none.")
        usual_cap = HOSTED_MAX_TOKENS_FOR_THINKING if options.asks_for_thinking else HOSTED_MAX_TOKENS
        self._max_tokens = options.max_tokens or usual_cap
        self.info = ModelInfo(
            name=name,
            revision="hosted",
            sees=True,
            hears=True,
            host=host,
            endpoint="/".join("[key]" if part == self._key else part for part in endpoint.split("/")),
            settings={"max_tokens": self._max_tokens, "temperature": options.temperature, **options.on_record},
        )
        self._waiting = threading.local()
        self._adopted: set[Adaptation] = set()
        self._has_answered = False

    @abstractmethod
    def _possible_adaptations(self, messages: Sequence[Message]) -> list[Adaptation]: ...

    @abstractmethod
    def _request(self, messages: Sequence[Message], adapted: Collection[Adaptation]) -> Iterator[StreamEvent]: ...

    def stream(self, messages: Sequence[Message]) -> Iterator[StreamEvent]:
        """Streams a request, with the adaptations that the server has called for so far."""
        with self.adapting(messages) as applied:
            self._waiting.since = time.monotonic()
            for event in self._request(messages, applied):
                self._has_answered = True
                yield with_adaptations(event, applied) if isinstance(event, Usage) else event
                self._waiting.since = time.monotonic()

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
        self._client.close()

    def _keep_deadline(self, response: Any) -> None:
        """Enforces the reply's time-out as an httpx response hook, since keep-alives renew the socket's own."""
        read = response.iter_raw

        def read_until_deadline(*arguments: object, **keywords: object) -> Iterator[bytes]:
            for content in read(*arguments, **keywords):
                if time.monotonic() - self._waiting.since > self._options.timeout_s:
                    response.close()
                    raise self._failure(None, f"no word of the reply came for {self._options.timeout_s:g} s")
                yield content

        response.iter_raw = read_until_deadline

    def _failure(self, status: int | None, detail: object, retry_after: str | None = None) -> ModelError:
        """Returns the ModelError for a server's error. No status means that the connection failed or timed out."""
        words = whole_characters(" ".join(str(detail).split()))
        shown = (words.replace(self._key, "[key]") if self._key else words)[:300].rstrip(".")
        message = f"{self.info.name} failed{f' with status {status}' if status else ''}: {shown}."
        if status == 402 or "insufficient_quota" in words:
            return RefusedError(f"{message} Check the account's credit.")
        # A model that has answered has the right name, so a 404 then comes from a proxy in front of a restart.
        is_down = status is None or status in (408, 409, 429) or (status == 404 and self._has_answered)
        if is_down or (status and status >= 500 and not _PERMANENT_FAILURE.search(words)):
            return TryAgainError(message, _parse_retry_after(retry_after))
        if status in (401, 403, 404) or "api key" in words.lower():
            return RefusedError(f"{message} Check the key, the model's name and the base URL.")
        return RejectedError(message, words)


def _host_and_endpoint(url: str) -> tuple[str, str]:
    """Returns the URL's host, and its normalised form without a password or a query."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _DEFAULT_PORTS and parts.hostname:
            port = f":{parts.port}" if parts.port not in (None, _DEFAULT_PORTS[parts.scheme]) else ""
            return parts.hostname, f"{parts.scheme}://{parts.hostname}{port}{parts.path.rstrip('/')}"
    raise InputError("The base URL must start with http:// or https://, and name a host and a valid port.")


def _parse_retry_after(retry_after: str | None) -> float | None:
    """Returns the seconds that a Retry-After value asks for. It may be '12', '12.5s' or a date."""
    if retry_after:
        with suppress(ValueError):
            return max(0.0, float(retry_after.removesuffix("s")))
        with suppress(ValueError):
            return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
