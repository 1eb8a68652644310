"""A hosted model's server: its address, the key that belongs there, and what of these may be shown."""

import base64
import hashlib
import html
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote, quote_plus, unquote, unquote_plus, urljoin, urlsplit

from wearbench.errors import InputError

MASK = "[key]"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAME_OF_A_SECRET = re.compile(
    r"^(?:x-)?(?:api|access|auth|client|subscription)?[-_]?(?:key|token|secret|password|sig|signature|auth|code)$",
    re.IGNORECASE,
)
# A shorter secret could be a part of any word, so it is masked only where it stands alone.
_DISTINCT_LENGTH = 8


@dataclass(frozen=True)
class Service:
    """Where a back end connects by default, and the environment variables that its vendor's SDK reads."""

    default_url: str
    key_variables: tuple[str, ...] = ()
    url_variable: str = ""

    @property
    def usual_url(self) -> str:
        return os.environ.get(self.url_variable) or self.default_url

    @property
    def keys(self) -> list[str]:
        return [key for name in self.key_variables if (key := os.environ.get(name, "").strip())]


_OPENAI = Service("https://api.openai.com/v1", ("OPENAI_API_KEY",), "OPENAI_BASE_URL")
_GOOGLE = Service(
    "https://generativelanguage.googleapis.com", ("GEMINI_API_KEY", "GOOGLE_API_KEY"), "GOOGLE_GEMINI_BASE_URL"
)
SERVICES = {
    "openai": _OPENAI,
    "realtime": _OPENAI,
    "gemini": _GOOGLE,
    "gemini-live": _GOOGLE,
    "pipecat": Service("http://localhost:7860/ws"),
}


@dataclass(frozen=True)
class Address:
    """A base URL in its parts. Two are equal if they have the same origin and path."""

    origin: str
    path: str
    query: str = field(repr=False, compare=False)
    userinfo: str = field(repr=False, compare=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        with suppress(ValueError):
            parts = urlsplit(re.sub(r"^ws(s?)://", r"http\1://", url.strip(), flags=re.IGNORECASE))
            # A bare /, ? or # in a password would make a host of the user's name, and a path of the rest.
            is_split_in_password = (
                ":" in parts.netloc and "@" in parts.path + parts.query.split("=")[0] + parts.fragment
            )
            if parts.scheme in _DEFAULT_PORTS and parts.hostname and not is_split_in_password:
                host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
                port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
                path = parts.path.rstrip("/").removesuffix("/realtime")  # OpenAI's SDK adds that part.
                query = quote(parts.query, safe="%&=+/?:@!$'()*,;[]")
                return cls(f"{parts.scheme}://{host}{port}", path, query, parts.netloc.rpartition("@")[0])
        raise InputError(
            "The base URL must start with http:// or https://, and name a host and a valid port. "
            "In a password, write / as %2F, ? as %3F and # as %23."
        )

    @property
    def host(self) -> str:
        return str(urlsplit(self.origin).hostname)

    @property
    def url(self) -> str:
        """The address without its password and its query."""
        return self.origin + self.path

    @property
    def basic_credentials(self) -> str:
        user, _, password = self.userinfo.partition(":")
        return base64.b64encode(f"{unquote(user)}:{unquote(password)}".encode()).decode() if self.userinfo else ""

    @property
    def secrets(self) -> Iterator[str]:
        """Each part that may be a secret. Pipecat's runner takes its access token in the path."""
        user, _, password = self.userinfo.partition(":")
        yield from (self.userinfo, password or user, self.basic_credentials, self.path.partition("/ws/")[2])
        for pair in self.query.split("&"):
            name, _, value = pair.partition("=")
            yield from (pair, value) if len(value) > 3 or _NAME_OF_A_SECRET.search(name) else (pair,)

    @property
    def query_digest(self) -> str:
        """A digest of the parameters that may choose a model. A key is left out, since a new one changes nothing."""
        pairs = sorted(one for one in self.query.split("&") if one and not _NAME_OF_A_SECRET.search(one.split("=")[0]))
        # A slow hash, since a secret may go by any name.
        return hashlib.pbkdf2_hmac("sha256", "&".join(pairs).encode(), b"query", 200_000, 4).hex() if pairs else ""

    def with_query(self, query: str) -> str:
        """A request's own query, with each parameter of this address that it lacks."""
        return "&".join(dict.fromkeys(filter(None, [*query.split("&"), *self.query.split("&")])))

    def is_left_by(self, location: str) -> bool:
        """Whether a redirect leads to another origin."""
        with suppress(InputError, ValueError):
            return self.parse(urljoin(self.origin, location)).origin != self.origin
        return True


def address_of(model_name: str, base_url: str | None) -> Address | None:
    """Where a model's requests go, or None if it runs in this process."""
    service = SERVICES.get(model_name.partition(":")[0])
    return Address.parse(base_url or service.usual_url) if service else None


class Server:
    """An address with its key. A vendor's own variable serves only the vendor, or the address in its SDK's variable."""

    def __init__(self, provider: str, base_url: str | None, key_variable: str | None, flag_prefix: str = "--") -> None:
        self.service = SERVICES[provider]
        self.address = Address.parse(base_url or self.service.usual_url)
        self.key_flag, self.url_flag = f"{flag_prefix}api-key-env", f"{flag_prefix}base-url"
        self.key: str | None = None
        if key_variable is not None:
            self.key = _read_key(key_variable, self.key_flag)
        elif self.is_trusted:
            self.key = next(iter(self.service.keys), None)
        if self.key and not (self.key.isascii() and self.key.isprintable()):
            raise InputError(f"The key for {self.address.host} holds a character that no key has. Copy it again.")
        secrets = filter(None, [self.key, *self.service.keys, *self.address.secrets])
        self._secrets = sorted({form for one in secrets for form in _echoes(one)}, key=len, reverse=True)

    @property
    def is_vendor(self) -> bool:
        """Whether it is the vendor's own server, in any region."""
        vendor = Address.parse(self.service.default_url)
        is_regional = self.address.origin.startswith("https://") and self.address.origin.endswith(f".{vendor.host}")
        return bool(self.service.key_variables) and (self.address.origin == vendor.origin or is_regional)

    @property
    def is_trusted(self) -> bool:
        """Whether it may have the vendor's key and account headers."""
        with suppress(InputError):
            return self.is_vendor or self.address == Address.parse(self.service.usual_url)
        return False

    @property
    def endpoint(self) -> str:
        """The address as a run stores it."""
        path = re.sub(r"/ws/.+", f"/ws/{MASK}", self.address.path)
        path = "/".join(MASK if part == self.key else part for part in path.split("/"))
        digest = self.address.query_digest
        return self.address.origin + path + (f"?[{digest}]" if digest else "")

    def masked(self, text: str, least_length: int = 1) -> str:
        """The text without any secret of at least this length."""
        patterns = [
            re.escape(one) if len(one) >= _DISTINCT_LENGTH else rf"(?<![^\W_]){re.escape(one)}(?![^\W_])"
            for one in self._secrets
            if len(one) >= least_length
        ]
        return re.sub("|".join(patterns), MASK, text) if patterns else text


def _read_key(variable: str, flag: str) -> str:
    if key := os.environ.get(variable, "").strip():
        return key
    if re.fullmatch(r"[A-Z_][A-Z0-9_]*", variable):
        raise InputError(f"{flag} {variable}: that environment variable is empty or not set. Set it to the key.")
    # What was given may be the key itself, so it is not repeated.
    raise InputError(f"{flag}: names no environment variable that is set. Give the variable's name, and not the key.")


def _echoes(secret: str) -> Iterator[str]:
    """The forms in which a server or a library may repeat a secret."""
    yield secret
    for plain in (unquote(secret), unquote_plus(secret)):
        yield from (plain, quote(plain, safe=""), quote_plus(plain), html.escape(plain))
        yield from (json.dumps(plain)[1:-1], repr(plain)[1:-1])
