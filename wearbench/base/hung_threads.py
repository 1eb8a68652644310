"""Giving up on a thread that hangs, so that it holds up neither the work nor the exit."""

import ctypes
import os
import sys
from threading import Event, Thread, Timer

GRACE_S = 5.0

_any_abandoned = Event()


def abandon(thread: Thread) -> None:
    """End a thread at its next line of Python. One that waits in a system call goes on waiting."""
    _any_abandoned.set()
    if thread.ident and thread.is_alive():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))


def ensure_exit(status: int) -> None:
    """After a hang, force the exit if it stalls. Python waits for the workers of any pool that the hung code made."""
    if _any_abandoned.is_set():
        sys.stdout.flush()
        timer = Timer(GRACE_S, os._exit, [status])
        timer.daemon = True
        timer.start()
