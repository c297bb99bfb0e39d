"""Forks on msdmd's order, and reports how each fork ended."""

from __future__ import annotations

import atexit
import gc
import os
import random
import select
import signal
import socket
import sys
import threading
import warnings
from typing import Callable, NoReturn

from msdmd_inputs.observe import observer

from .channel import Message, channel

THREADS = "/proc/self/task"


def announce_ready(may_fork: bool = True, **details: object) -> None:
    # A fork has only the thread that made it, so it would wait for ever on work or a lock that another holds.
    can_fork = may_fork and threading.active_count() == 1 and not _has_native_threads()
    channel.send({"type": "ready", "canFork": can_fork, **details})


def _has_native_threads() -> bool:
    """Some libraries, such as NumPy's OpenBLAS, end their threads before any fork, and only a trial shows that."""
    if not os.path.isdir(THREADS) or len(os.listdir(THREADS)) == 1:
        return False
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        pid = _fork()
    if pid == 0:
        _EXIT(0)
    os.waitpid(pid, 0)
    return len(os.listdir(THREADS)) > 1


def await_order(prepare: Callable[[int], bool] | None = None) -> tuple[Message, bool]:
    """Serves `fork` and `prepare` until another order comes. Returns it, and whether this is now a fork."""
    forks: dict[int, str] = {}
    unseeded = _UNSEEDED[0]
    while True:
        if forks:
            _reap_until_ordered(forks)
        order = channel.receive()
        if order["type"] == "prepare" and prepare:
            announce_ready(prepare(order["key"]))
        elif order["type"] == "fork":
            state = random.getstate()
            pid = _fork()
            if pid == 0:
                _become(order)
                # Python reseeds a fork, which would undo a seed that the file set on import.
                if state != unseeded:
                    random.setstate(state)
                else:
                    _UNSEEDED[0] = random.getstate()
                return channel.receive(), True
            forks[pid] = order["id"]
        else:
            return order, False


_UNSEEDED = [random.getstate()]


def _fork() -> int:
    flush_output()
    # The collector then leaves inherited objects alone, and their memory stays shared.
    gc.freeze()
    with observer.paused():
        return os.fork()


def _become(order: Message) -> None:
    os.setsid()
    atexit._clear()
    os.environ[order["mark"]] = "1"
    output, own_channel = (_connect(order, stream) for stream in ("output", "channel"))
    for fd in (1, 2):
        os.dup2(output, fd)
    os.dup2(own_channel, channel.fd)
    os.close(output)
    os.close(own_channel)
    channel.open(channel.fd, order["token"])


def _connect(order: Message, stream: str) -> int:
    # The plain socket type, in case the project has replaced `socket.socket` to forbid the network.
    connection = socket.SocketType(socket.AF_UNIX)
    connection.setblocking(True)
    connection.connect(order["address"])
    connection.sendall(f"{order['token']} {stream} {os.getpid()}\n".encode())
    return connection.detach()


def _reap_until_ordered(forks: dict[int, str]) -> None:
    """Sleeps until a fork ends or an order comes. The handler is in place only here, so no fork inherits it."""
    wakeup, alarm = os.pipe()
    os.set_blocking(alarm, False)
    previous_handler = signal.signal(signal.SIGCHLD, lambda *_: None)
    previous_fd = signal.set_wakeup_fd(alarm)
    try:
        while True:
            _reap(forks)
            if (
                not forks
                or channel.has_message()
                or channel.fd in select.select([channel.fd, wakeup], [], [])[0]
            ):
                return
            os.read(wakeup, 4096)
    finally:
        signal.set_wakeup_fd(previous_fd)
        signal.signal(signal.SIGCHLD, previous_handler or signal.SIG_DFL)
        os.close(wakeup)
        os.close(alarm)


def _reap(forks: dict[int, str]) -> None:
    for pid in list(forks):
        ended, status = os.waitpid(pid, os.WNOHANG)
        if not ended:
            continue
        code, name = (
            (None, _signal_name(os.WTERMSIG(status)))
            if os.WIFSIGNALED(status)
            else (os.WEXITSTATUS(status), None)
        )
        channel.send({"type": "reaped", "id": forks.pop(pid), "code": code, "signal": name})


def _signal_name(number: int) -> str:
    return next((each.name for each in signal.Signals if each == number), f"signal {number}")


def flush_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            continue


def leave() -> NoReturn:
    """Ends as Python would, threads and exit handlers included, without the slow dismantling of every module."""
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    flush_output()
    _EXIT(0)


_EXIT = os._exit
