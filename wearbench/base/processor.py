"""The class of this machine's processor."""

import os
from functools import cache

# Kernels for whole numbers are chosen by these, and round differently.
_FEATURES = ("avx2", "avx512f", "avxvnni", "avx512vnni", "avx512bf16", "amxint8", "asimddp", "i8mm")
_OVERRIDES = ("CT2_FORCE_CPU_ISA", "CT2_USE_MKL", "ATEN_CPU_CAPABILITY", "ONEDNN_MAX_CPU_ISA")


@cache
def processor_class() -> str:
    """Return what decides how Whisper and a local model round their sums, such as `AuthenticAMD x86_64 avx2`."""
    from cpuinfo import get_cpu_info

    info = get_cpu_info()
    flags = {flag.replace("_", "") for flag in info.get("flags", ())}
    maker = info.get("vendor_id_raw") or info.get("brand_raw")
    forced = [f"{name}={os.environ[name]}" for name in _OVERRIDES if name in os.environ]
    return " ".join(filter(None, [maker, info["arch"].lower(), *(one for one in _FEATURES if one in flags), *forced]))
