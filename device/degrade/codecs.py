"""The codecs that `--degrade` can name, and how a name with a bit rate is read."""

import re
from typing import NamedTuple

from wearbench.errors import did_you_mean


class Codec(NamedTuple):
    name: str
    encoder: str
    """FFmpeg's name for it."""
    kbps: int
    """For sound, that of one channel."""
    kbps_range: tuple[int, int] | None = None
    """A codec without one has a fixed bit rate."""
    rate: int | None = None
    """The sample rate that it is run at. A video codec has none."""
    options: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return f"{self.name}:{self.kbps}" if self.kbps_range else self.name


CODECS = {
    codec.name: codec
    for codec in (
        Codec("opus", "libopus", 16, (6, 128), 16_000, (("application", "voip"), ("compression_level", "3"))),
        Codec("aac", "aac", 32, (8, 64), 16_000, (("aac_coder", "fast"),)),
        Codec("sbc", "sbc", 64, (32, 128), 16_000),
        Codec("msbc", "sbc", 61, None, 16_000, (("msbc", "1"),)),
        Codec("g722", "g722", 64, None, 16_000),
        Codec("g711", "pcm_mulaw", 64, None, 8000),
        Codec("alaw", "pcm_alaw", 64, None, 8000),
        Codec("h264", "libx264", 500, (10, 20_000)),
    )
}
_OTHER_NAMES = {"mulaw": "g711", "ulaw": "g711", "pcmu": "g711", "pcma": "alaw", "avc": "h264"}


def read_codecs(text: str) -> list[Codec]:
    """Read `NAME[:KBPS]`, or a sound codec and a video codec joined by `+`. Raises ValueError."""
    codecs = sorted(map(_read_codec, text.lower().split("+")), key=lambda codec: codec.rate is None)
    if len({codec.rate is None for codec in codecs}) < len(codecs):
        raise ValueError("takes one codec for the sound and one for the video, such as opus:16+h264:300")
    return codecs


def _read_codec(text: str) -> Codec:
    name, _, kbps = (part.strip() for part in text.partition(":"))
    plain = re.sub(r"[.-]", "", name)
    if (codec := CODECS.get(_OTHER_NAMES.get(plain, plain))) is None:
        raise ValueError(f"cannot be '{name}'.{did_you_mean(plain, CODECS)} The codecs are {', '.join(CODECS)}")
    if not kbps:
        return codec
    if codec.kbps_range is None:
        raise ValueError(f"cannot be '{text}', as {codec.name} always takes {codec.kbps} kbit/s. Leave the rate out")
    least, most = codec.kbps_range
    if not (re.fullmatch(r"[0-9]{1,6}k?", kbps) and least <= (asked := int(kbps.removesuffix("k"))) <= most):
        raise ValueError(f"cannot be '{text}'. Give {codec.name} {least} to {most} kbit/s, as in {codec}")
    return codec._replace(kbps=asked)
