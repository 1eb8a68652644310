"""How many threads a model should use."""

import os
from pathlib import Path

_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def usable_cores() -> int:
    """More threads than cores only get in each other's way, and a container may have fewer than its host."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if _QUOTA.is_file() and (limit := _QUOTA.read_text().split())[0].isdigit():
        cores = min(cores, int(limit[0]) // int(limit[1]))
    return min(max(cores, 1), 8)
