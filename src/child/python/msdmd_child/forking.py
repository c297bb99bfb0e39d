"""The template process: it has loaded a runner and none of the project's code, and forks for each batch.

runtime/template.ts is the other side.
"""

from __future__ import annotations

import asyncio  # noqa: F401 (unittest.mock imports it, so most forks would)
import gc
import importlib
import json
import os
import signal
import socket
import sys
import threading
import warnings

from msdmd_inputs.attribution import file_of
from msdmd_inputs.observe import observer

ORDERS = 3
THREADS = "/proc/self/task"


def serve_forks() -> dict[str, str]:
    """Returns only in a fork, with its batch's variables. If this process exits, msdmd starts the batches cold."""
    with observer.paused():
        if _has_project_code() or _has_other_threads():
            os._exit(1)
        sys.stdout.flush()
        sys.stderr.flush()
        _freeze_memory()
        # The system then reaps the forks.
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        with open(ORDERS, "rb") as orders:
            for line in orders:
                if os.fork() == 0:
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    order = json.loads(line)
                    _fork_batch(os.fsdecode(order["address"].encode()))
                    return {name: os.fsdecode(each.encode()) for name, each in order["variables"].items()}
    os._exit(0)


def _fork_batch(address: str) -> None:
    """Returns in the batch's process. Its parent stays behind to tell msdmd how it ended."""
    with socket.socket(socket.AF_UNIX) as status, socket.socket(socket.AF_UNIX) as output:
        for each in (status, output):
            each.setblocking(True)
            each.connect(address)
        pid = os.fork()
        if pid:
            try:
                status.sendall(b"%d\n" % os.waitpid(pid, 0)[1])
            finally:
                os._exit(0)
        os.setsid()
        status.sendall(b"%d\n" % os.getpid())
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    importlib.invalidate_caches()


def _has_project_code() -> bool:
    """A plug-in of the project's own would stay as it was loaded, whatever is edited later."""
    return any(observer.is_projects(file_of(each) or "") for each in list(sys.modules.values()))


def _has_other_threads() -> bool:
    """A fork has only the thread that made it, so it would wait for ever on work or a lock that another holds."""
    if threading.active_count() > 1:
        return True
    if not os.path.isdir(THREADS) or len(os.listdir(THREADS)) == 1:
        return False
    # Some libraries, such as NumPy's OpenBLAS, end their native threads before any fork, so one fork is tried.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        pid = os.fork()
    if pid == 0:
        os._exit(0)
    os.waitpid(pid, 0)
    return len(os.listdir(THREADS)) > 1


def _freeze_memory() -> None:
    """Keeps the cycle collector off the inherited objects, so their pages stay shared, until a test asks about them."""
    gc.freeze()
    sys.addaudithook(
        lambda event, _: gc.unfreeze() if event in ("gc.get_referrers", "gc.get_objects") else None
    )
