"""TLS for local pages, and the address that a phone is given."""

import socket
import ssl
from datetime import timedelta
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import cv2
import numpy as np
import psutil
import pytest
import trustme
from cryptography.hazmat.primitives import serialization
from starlette.routing import Route

from wearbench.device.live.access import LOOPBACK, AccessPolicy, reachable_hosts
from wearbench.pipeline.config.settings import LiveConfig
from wearbench.terminal.address import show_address
from wearbench.web import tls
from wearbench.web.address import console_tls
from wearbench.web.console import Console
from wearbench.web.server import serve

TOKEN = "a-token-for-tests"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(tls, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def authority():
    """Writes ca.pem, and the certificate and key that it signed, apart and together."""
    (signer := trustme.CA()).cert_pem.write_to_path("ca.pem")
    issued = signer.issue_cert(LOOPBACK)
    issued.cert_chain_pems[0].write_to_path("cert.pem")
    issued.private_key_pem.write_to_path("key.pem")
    issued.private_key_and_cert_chain_pem.write_to_path("both.pem")
    signer.private_key_pem.write_to_path("other.pem")
    return issued


def status_of(url, trusted=None):
    opener = build_opener(ProxyHandler({}), HTTPSHandler(context=ssl.create_default_context(cafile=trusted)))
    try:
        with opener.open(url, timeout=5) as response:
            return response.status
    except HTTPError as refusal:
        return refusal.status


def test_a_certificate_is_made_once_for_this_host_and_only_its_owner_can_read_the_key(tmp_path):
    console_tls(LiveConfig(tls=True))
    (made,) = (tmp_path / "cache" / "tls").iterdir()
    first = made.read_bytes()
    with Console(LOOPBACK, 0, None, console_tls(LiveConfig(tls=True))) as console:
        assert console.url.startswith("https://")
        assert status_of(console.url, made) == 200
        assert status_of(console.url.partition("?")[0], made) == 403
    assert made.read_bytes() == first
    assert made.stat().st_mode & 0o077 == 0


def test_a_certificate_that_is_damaged_or_about_to_expire_is_made_again(monkeypatch):
    tls.own_certificate(["localhost"]).write_text("cut sho")
    first = tls.fingerprint(tls.own_certificate(["localhost"]))
    monkeypatch.setattr(tls, "RENEWED_BEFORE", tls.LIFETIME + timedelta(days=1))
    assert tls.fingerprint(tls.own_certificate(["localhost"])) != first


@pytest.mark.parametrize("files", [{"tls_cert": "cert.pem", "tls_key": "key.pem"}, {"tls_cert": "both.pem"}])
def test_the_users_certificate_is_served(authority, tmp_path, files):
    live = LiveConfig(**{option: tmp_path / name for option, name in files.items()})
    with Console(LOOPBACK, 0, None, console_tls(live)) as console:
        assert status_of(console.url, "ca.pem") == 200
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--tls-key key.pem", "Add --tls-cert"),
        ("--tls-cert gone.pem", "gone.pem: no such file"),
        ("--tls-cert cert.pem", "the key to --tls-key"),
        ("--tls-cert key.pem --tls-key cert.pem", "key.pem: a certificate and its private key cannot be read"),
        ("--tls-cert cert.pem --tls-key other.pem", "other.pem: is not the key of cert.pem"),
        ("--tls-cert cert.pem --tls-key locked.pem", "locked.pem: the key has a passphrase"),
    ],
)
def test_a_bad_certificate_is_refused_before_any_model_loads(authority, cli, tmp_path, options, message):
    key = serialization.load_pem_private_key(authority.private_key_pem.bytes(), None)
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(b"word")
    (tmp_path / "locked.pem").write_bytes(key.private_bytes(*form))
    result = cli("live", "--source", "browser", "--model", "py:no_such_module:model", "--out", "out", *options.split())
    assert result.status == 2
    assert message in result.err


def test_the_terminals_qr_code_holds_the_address(capsys):
    url = f"https://{LOOPBACK}:8443/?token={TOKEN}"
    show_address("Console", url, AccessPolicy(LOOPBACK, TOKEN, console_tls(LiveConfig(tls=True))))
    lines = [line for line in capsys.readouterr().err.splitlines() if set(line) <= set("█▀▄ ")]
    light = np.array([[mark in half for mark in line] for line in lines for half in ("█▀", "█▄")], np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(255 * light.repeat(8, 0).repeat(8, 1))[0] == url


def test_a_lasting_token_gets_no_qr_code_in_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("WEARBENCH_TOKEN", TOKEN)
    with Console(LOOPBACK, 0, None, console_tls(LiveConfig(tls=True))) as console:
        show_address("Console", console.url, console.policy)
    printed = capsys.readouterr().err
    assert "█" not in printed
    assert TOKEN not in printed


def test_a_server_on_every_network_is_given_by_its_likeliest_address(monkeypatch):
    own = {"lo": LOOPBACK, "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "192.168.1.5", "eth0": "192.168.0.9"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in own.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in own})
    assert reachable_hosts("0.0.0.0") == ["192.168.1.5", "10.8.0.2", "172.17.0.1", LOOPBACK]
    assert reachable_hosts("localhost") == ["localhost"]


def test_a_route_that_raises_is_logged_without_the_token(caplog):
    def broken(request):
        raise KeyError(str(request.url))

    with serve([Route("/", broken)], AccessPolicy(LOOPBACK, TOKEN), 0) as url:
        assert status_of(url) == 500
    assert "Serving / failed" in caplog.text
    assert "KeyError" in caplog.text
    assert TOKEN not in caplog.text
