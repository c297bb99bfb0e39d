"""A Python plug-in's side of model/protocol/ride.ts."""

from __future__ import annotations

import io
import json
import os
import sys
import time
from typing import Iterable

from msdmd_inputs.attribution import attribution
from msdmd_inputs.observe import observer

from .attach import attach_to_subprocesses, offer_plug_ins
from .outcomes import error
from .protocol import Message, as_msdmd_spells, as_python_spells
from .targets import is_named_by

LOCK_POLL_SECONDS = 0.002
LONGEST_OUTPUT = 64 * 1024
PYTHON_VERSION = ".".join(map(str, sys.version_info[:3]))
OLDEST_PYTHON = (3, 8)


class Ride:
    """One for each process. It reports only between `join` and `leave`."""

    def __init__(self) -> None:
        parents_runner, _, parents_folder = os.environ.get("MSDMD_RIDE_WORKER", "").partition(" ")
        self.folder = os.environ.get("MSDMD_RIDE") or parents_folder
        self.runner = parents_runner
        self.is_joined = False
        # The file and the path of the test that is running.
        self.running: Message | None = None
        self._plan: Message | None = None
        self._is_observing = False
        self._owner = 0
        self._real_paths: dict[str, str] = {}
        self._held: list[str] = []
        # Kept here, where a test that fakes the clock, the file system or JSON does not look.
        self._clock, self._epoch = time.perf_counter, time.time() - time.perf_counter()
        self._encode, self._getpid = json.JSONEncoder().encode, os.getpid
        self._link, self._unlink, self._sleep = os.symlink, os.unlink, time.sleep

    @property
    def plan(self) -> Message:
        """Empty where msdmd has gone, as for a process that outlived the command."""
        if self._plan is None:
            try:
                with open(f"{self.folder}/plan.json", encoding="utf-8") as file:
                    self._plan = as_python_spells(json.load(file))
                self._plan["files"] = {
                    as_python_spells({"file": file})["file"]: targets
                    for file, targets in self._plan["files"].items()
                }
            except OSError:
                self._plan = {}
        return self._plan

    def move_to(self, folder: str) -> None:
        """For a fork of a template process, which serves another ride than its parent's."""
        self.folder, self._plan = folder, None

    def observe(self) -> None:
        if self._is_observing or not self.plan or sys.version_info < OLDEST_PYTHON:
            return
        self._is_observing = True
        from msdmd_inputs.lookups import watch_lookups

        from .bytecode import distrust_pyc_files

        attribution.start(self.plan["top"])
        watch_lookups()
        distrust_pyc_files()

    def join(self, runner: str | None = None) -> None:
        """A worker passes its runner's id, and a runner's own process passes none."""
        from .stray_errors import watch_stray_errors

        self.is_joined, self._owner = True, self._getpid()
        name = f"{self._owner}-{os.urandom(6).hex()}"
        self.runner = runner or name
        self._events = io.FileIO(f"{self.folder}/events/{name}", "a")
        # An older Python lacks the hooks, and joins only to say that it is refused.
        if sys.version_info >= OLDEST_PYTHON:
            watch_stray_errors()

    def start_runner(self, versions: dict[str, str], refusal: str | None = None) -> bool:
        """False where no result of this runner can count, which it has then reported.

        `refusal` is why the plug-in cannot serve this runner.
        """
        self.join()
        name = os.environ.get("TOX_ENV_NAME") or os.environ.get("NOX_CURRENT_SESSION")
        versions = {"python": PYTHON_VERSION, **versions}
        self.send({"type": "runner-started", "versions": versions, **({"environment": name} if name else {})})
        refusal = refusal_of_python() or refusal
        if refusal:
            self.refuse(refusal)
        return refusal is None

    def refuse(self, why: str) -> None:
        for file in self.plan["files"]:
            self.send({"type": "refused", "file": file, "outcome": error("unsupported", why)})

    def hide_from_tests(self) -> None:
        """A runner that a test starts is part of that test, and no source of evidence."""
        for name in ("MSDMD_RIDE", "MSDMD_RIDE_WORKER", "MSDMD_BATCH"):
            os.environ.pop(name, None)
        offer_plug_ins(False)
        attach_to_subprocesses(False)

    def show_to_workers(self) -> None:
        """For those that Django spawns. Each hides the ride again before it runs a test."""
        os.environ["MSDMD_RIDE_WORKER"] = f"{self.runner} {self.folder}"
        attach_to_subprocesses(True)

    def end_runner(self) -> None:
        """The same process may go on to start another."""
        self.send({"type": "runner-ended"})
        self.is_joined = False
        os.environ["MSDMD_RIDE"] = self.folder
        offer_plug_ins(True)
        attach_to_subprocesses(True)
        attribution.forget_what_was_told()

    def send(self, message: Message) -> None:
        # A process that a test forked has no say.
        if self._getpid() != self._owner:
            return
        event = {
            **as_msdmd_spells(message),
            "runner": self.runner,
            "at": (self._epoch + self._clock()) * 1000,
        }
        line = f"{self._encode(event)}\n".encode()
        while line:
            line = line[self._events.write(line) :]

    def end_test(self, test: Message, outcome: Message, output: str) -> None:
        """`test` has the `file` and the `key`."""
        has_passed = outcome["status"] == "PASS"
        self.send(
            {
                "type": "end",
                **test,
                "outcome": outcome,
                "output": "" if has_passed else output[-LONGEST_OUTPUT:],
            }
        )
        # A failure stands even if the runner then dies, so its inputs cannot wait for the end.
        if outcome["status"] in ("FAIL", "ERROR"):
            self.send_inputs([test["file"]])

    def send_inputs(self, files: Iterable[str]) -> None:
        for event in attribution.untold_events(each for each in files if each in self.plan["files"]):
            self.send(event)

    def planned_path(self, file: str) -> str:
        """The file as the plan spells it, should the runner have reached it through a link."""
        if file not in self._real_paths:
            with observer.paused():
                self._real_paths[file] = file if file in self.plan["files"] else os.path.realpath(file)
        return self._real_paths[file]

    def targets_of(self, file: str, path: list[str]) -> list[Message]:
        return [each for each in self.plan["files"].get(file, ()) if is_named_by(each["target"], path)]

    def take_turn(self, targets: list[Message]) -> None:
        """Waits until no other test holds one of the targets' surfaces."""
        for name in sorted({lock for each in targets for lock in each["locks"]}):
            lock = f"{self.folder}/locks/{name}"
            while lock not in self._held:
                try:
                    self._link(str(self._owner), lock)
                    self._held.append(lock)
                except FileExistsError:
                    self._sleep(LOCK_POLL_SECONDS)

    def end_turn(self) -> None:
        while self._held:
            self._unlink(self._held.pop())


def refusal_of_python() -> str | None:
    if not __debug__:
        return "Python runs with -O or PYTHONOPTIMIZE, which removes assertions; run the tests without it"
    if sys.version_info < OLDEST_PYTHON:
        oldest = ".".join(map(str, OLDEST_PYTHON))
        return f"the command runs Python {PYTHON_VERSION}, which is too old; use {oldest} or later"
    return None


ride = Ride()
