"""Runs a sweep's workers as actors on a Ray cluster."""

import logging
import os
import socket
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, redirect_stdout
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from wearbench.errors import InputError, WearbenchError, first_line, missing_package
from wearbench.pipeline.sweep.pool import WorkerPool
from wearbench.pipeline.sweep.worker import Worker, WorkerSpec

log = logging.getLogger(__name__)

CORES_EACH = 2
CONNECT_S = 10


@contextmanager
def ray_pool(spec: WorkerSpec, size: int | None, address: str) -> Iterator[WorkerPool]:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
    except ImportError as error:
        raise missing_package("--ray", "ray", extra="ray") from error
    _check_reachable(address)
    with redirect_stdout(sys.stderr):  # Ray prints its status to standard output, which is for results.
        try:
            ray.init(address, logging_level=logging.ERROR)
        except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            raise InputError(f"--ray {address}: cannot be joined ({first_line(error)}). Check `ray status`.") from error
        try:
            nodes = [cpus for node in ray.nodes() if node["Alive"] and (cpus := int(node["Resources"].get("CPU", 0)))]
            if not nodes:
                raise InputError(f"--ray {address}: has no node with a CPU to work on. Add one.")
            core_count = max(min(*nodes, sum(nodes) // size if size else CORES_EACH), 1)
            size = size or sum(cpus // core_count for cpus in nodes)
            log.info("Using %d workers on %d nodes.", size, len(nodes))
            gpus = 1 if spec.needs_gpu else 0
            actor = ray.remote(num_cpus=core_count, num_gpus=gpus, scheduling_strategy="SPREAD")(Worker)
            start_worker = partial(_ActorHandle, ray, actor, spec, core_count)
            with closing(WorkerPool(start_worker, size, ray.exceptions.RayActorError)) as pool:
                yield pool
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", error)
            if isinstance(cause, WearbenchError):
                raise cause from None
            raise WearbenchError(f"Ray failed ({first_line(cause)}). The same command resumes the sweep.") from error
        finally:
            ray.shutdown()


def _check_reachable(address: str) -> None:
    """Raises InputError if nothing answers at the address, where Ray would keep trying for many minutes."""
    if address == "auto":
        return
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError("it has no port")
        socket.create_connection((parts.hostname, parts.port), CONNECT_S).close()
    except (OSError, ValueError) as error:
        raise InputError(
            f"--ray {address}: no cluster answers ({first_line(error)}). Pass the HOST:PORT of its head node."
        ) from error


class _ActorHandle:
    def __init__(self, ray: Any, actor: Any, spec: WorkerSpec, core_count: int) -> None:
        self._ray, self._actor = ray, actor.remote(spec, core_count)

    def submit(self, method: Callable[..., Any], *arguments: object) -> Future[Any]:
        future: Future[Any] = self._actor.call.remote(method, *arguments).future()
        return future

    def stop(self) -> None:
        self._ray.kill(self._actor)
