"""Printing the address of a local page, with a QR code where it is meant for a phone."""

import sys

from wearbench.device.live.access import TOKEN_VARIABLE, AccessPolicy, is_loopback, reachable_hosts
from wearbench.terminal.output import announce, note
from wearbench.web.address import phone_advice, qr_text


def show_address(label: str, url: str, policy: AccessPolicy) -> None:
    announce(f"{label}: {url}")
    if is_loopback(policy.host) and not policy.tls:
        return
    if policy.shown_token != policy.token:
        note(f"A QR code here would give ${TOKEN_VARIABLE} away. The page has one.")
    elif (sys.stderr.encoding or "").lower().startswith("utf"):
        note(qr_text(url), "bright_white on black")
    if others := reachable_hosts(policy.host)[1:]:
        note(f"This computer is also at {', '.join(others)}.")
    if advice := phone_advice(policy):
        note(advice)
