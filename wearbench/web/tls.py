"""TLS for local pages. A browser lends its camera to another computer's page only over TLS."""

import hashlib
import ipaddress
import ssl
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from wearbench.base.hub import cache_folder
from wearbench.errors import InputError

# Apple's devices refuse a server's certificate that lasts much longer.
LIFETIME = timedelta(days=397)
RENEWED_BEFORE = timedelta(days=7)


def server_context(certificate: Path, key: Path | None = None) -> ssl.SSLContext:
    """Returns the context that serves a PEM certificate. With no `key`, the certificate's file holds that too."""

    def refuse_to_ask() -> str:
        raise InputError(f"{key or certificate}: the key has a passphrase. Remove it with `openssl pkey`.")

    for path in filter(None, (certificate, key)):
        if not path.is_file():
            raise InputError(f"{path}: no such file. Check the path, or use --tls alone to have a certificate made.")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, refuse_to_ask)
    except ssl.SSLError as error:
        if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise InputError(f"{key}: is not the key of {certificate}. Pass the two that were made together.") from None
        raise InputError(
            f"{certificate}: a certificate and its private key cannot be read. "
            "Pass the certificate to --tls-cert and the key to --tls-key, both in PEM form."
        ) from None
    return context


def own_certificate(hosts: Sequence[str]) -> Path:
    """Returns a file with a self-signed certificate and its key. It is kept, so that a browser warns only once."""
    path = cache_folder() / "tls" / f"{hashlib.sha256(repr(sorted(hosts)).encode()).hexdigest()[:16]}.pem"
    if not _is_fresh(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as private:  # Only its owner can read it.
            private.write(_self_signed(hosts))
        Path(private.name).replace(path)
    return path


def fingerprint(certificate: Path) -> str:
    """The SHA-256 fingerprint, as browsers show it."""
    return x509.load_pem_x509_certificate(certificate.read_bytes()).fingerprint(hashes.SHA256()).hex(":").upper()


def _is_fresh(path: Path) -> bool:
    try:
        server_context(path)
    except InputError:
        return False
    return x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > datetime.now(UTC) + RENEWED_BEFORE


def _self_signed(hosts: Sequence[str]) -> bytes:
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - timedelta(days=1)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "wearbench")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), start, start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(list(map(_general_name, hosts))), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())
