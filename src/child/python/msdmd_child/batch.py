"""A batch that msdmd has started, as runtime/runner.ts describes it in MSDMD_BATCH."""

from __future__ import annotations

import atexit
import fcntl
import gc
import json
import os
import sys
from contextlib import suppress
from time import sleep
from typing import IO, Callable

from msdmd_inputs.observe import OWN_FOLDER

from .attach import attach_to_subprocesses
from .ride import ride

LOCK_POLL_SECONDS = 0.01
POLLS_PER_REPORT = 100


class Batch:
    def __init__(self) -> None:
        self._settings = json.loads(os.environ["MSDMD_BATCH"])
        self.shared_folder: str = self._settings["shared"]
        self._lock: IO[bytes] | None = None
        self._fork_pid = 0
        self._exit_code: object = None

    def run(self, run_framework: Callable[[], None]) -> None:
        # Registered before the runner's and the project's handlers, so it comes after them.
        atexit.register(self._exit_fork)
        self._make_project_importable()
        try:
            run_framework()
            self._exit_code = 0
        except SystemExit as ending:
            self._exit_code = ending.code or 0
            raise

    def _exit_fork(self) -> None:
        """Skips Python's dismantling of every module, which would copy all the memory that a fork shares."""
        if self._fork_pid == os.getpid() and isinstance(self._exit_code, int):
            # A coroutine that was never awaited says so only when it is collected.
            gc.collect()
            for stream in (sys.stdout, sys.stderr):
                with suppress(AttributeError, OSError, ValueError):
                    stream.flush()
            os._exit(self._exit_code)

    def _make_project_importable(self) -> None:
        folders = self._settings["importable"]
        sys.path[:] = [*folders, *(each for each in sys.path if os.path.join(each, "") != OWN_FOLDER)]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*folders, os.environ.get("PYTHONPATH")]))
        attach_to_subprocesses(True)

    def begin(self) -> list[str]:
        """Returns the files to run. Call it as late as possible before any of the project's code loads.

        In a template process it returns once for each batch, in a new fork.
        """
        if os.environ.pop("MSDMD_TEMPLATE", None):
            from .forking import serve_forks

            os.environ.update(serve_forks())
            self._fork_pid = os.getpid()
            ride.move_to(os.environ["MSDMD_RIDE"])
        return sorted(ride.plan["files"])

    def exclude_other_batches(self) -> None:
        """Waits until no other batch has called this and is still running.

        A runner sets some things up once for all its tests, such as a database or a port, and expects to be alone.
        """
        if self._lock:
            return
        self._lock = open(f"{self.shared_folder}/lock", "w+b")
        polls = 0
        while True:
            try:
                # Unlike flock, this lock does not pass to a process that a test forks and leaves running.
                fcntl.lockf(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            except (BlockingIOError, PermissionError):
                if polls % POLLS_PER_REPORT == 0:
                    ride.send({"type": "waiting"})
                polls += 1
                sleep(LOCK_POLL_SECONDS)


batch = Batch()
