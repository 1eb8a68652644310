"""What the hosted models share: keys, addresses, and what an HTTP status means for a run."""

import os
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from wearbench.errors import InputError
from wearbench.pipeline.models.base import ModelError, ModelInfo, RefusedError, TryAgainError
from wearbench.pipeline.models.loading import HOSTED_MAX_TOKENS, ModelOptions

KEY_VARIABLES = {"gemini": ("GEMINI_API_KEY", "GOOGLE_API_KEY"), "openai": ("OPENAI_API_KEY",)}


class RejectedError(ModelError):
    """The server would not take this request as it was made."""


def find_key(provider: str) -> str | None:
    return next(
        filter(None, (os.environ.get(name, "").strip() for name in KEY_VARIABLES[provider.removesuffix("-live")])), None
    )


class Service:
    def __init__(self, provider: str, model: str, default_url: str, options: ModelOptions) -> None:
        self.name = f"{provider}:{model}"
        self.url = options.base_url or default_url
        address = urlsplit(self.url)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise InputError("The base URL must start with http:// or https://, and name a host.")
        self._key = find_key(provider)
        if self._key is None and self.url == default_url:
            variable = KEY_VARIABLES[provider.removesuffix("-live")][0]
            raise InputError(
                f"{self.name}: needs a key. Set {variable}, or pass --base-url for a server that needs none."
            )
        self.key = self._key or "none"
        self.max_tokens = options.max_tokens or HOSTED_MAX_TOKENS
        self.info = ModelInfo(
            name=self.name,
            revision="hosted",
            sees=True,
            hears=True,
            host=address.hostname,
            settings={"max_tokens": self.max_tokens, "temperature": options.temperature},
        )

    def failure(self, status: int | None, detail: object, retry_after: str | None = None) -> ModelError:
        """With no status, the connection failed or timed out."""
        text = " ".join(str(detail).split())
        text = (text.replace(self._key, "[key]") if self._key else text)[:300]
        message = f"{self.name} failed{f' with status {status}' if status else ''}: {text}"
        if status is None or status in (408, 409, 429) or status >= 500:
            return TryAgainError(message, _seconds(retry_after))
        if status in (401, 403, 404) or "api key" in text.lower():
            return RefusedError(f"{message} Check the key, the model's name and the base URL.")
        return RejectedError(message)


def _seconds(retry_after: str | None) -> float | None:
    """From '12', '12.5s' or a date."""
    if retry_after:
        with suppress(ValueError):
            return max(0.0, float(retry_after.removesuffix("s")))
        with suppress(ValueError):
            return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
