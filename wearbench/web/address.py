"""Where a local page is served, and how a phone gets to it."""

import io
import logging
import ssl
from urllib.parse import quote

from wearbench.device.live.access import AccessPolicy, is_loopback, reachable_hosts
from wearbench.errors import InputError
from wearbench.pipeline.config.settings import LiveConfig
from wearbench.web import tls

log = logging.getLogger(__name__)


def console_tls(live: LiveConfig) -> ssl.SSLContext | None:
    """Returns the console's TLS, if any of its options asks for it."""
    if live.tls_key and not live.tls_cert:
        raise InputError("--tls-key needs its certificate. Add --tls-cert FILE.")
    if live.tls_cert:
        return tls.server_context(live.tls_cert, live.tls_key)
    if not live.tls:
        return None
    made = tls.own_certificate([*reachable_hosts(live.host), "localhost"])
    log.info("A browser will warn that the certificate is self-signed. Its fingerprint is %s.", tls.fingerprint(made))
    return tls.server_context(made)


def phone_advice(policy: AccessPolicy) -> str:
    """What keeps a phone from opening the page or from being its camera, if anything does."""
    if is_loopback(policy.host):
        return "Only this computer can open this address. For a phone, start again with --host 0.0.0.0 --tls."
    return "" if policy.tls else "A phone can show this page. To use its camera as well, start again with --tls."


def with_token(url: str, policy: AccessPolicy) -> str:
    """A printed URL with the token itself, where that names its variable."""
    return f"{url.partition('?')[0]}?token={quote(policy.token, safe='')}"


def qr_image(url: str) -> str:
    import segno

    return str(segno.make_qr(url).svg_data_uri(light="white", omitsize=True))


def qr_text(url: str) -> str:
    """The QR code in half blocks, which stand for its light modules."""
    import segno

    segno.make_qr(url).terminal(text := io.StringIO(), compact=True)
    return text.getvalue().rstrip("\n")
