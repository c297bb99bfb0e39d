"""Serves one loaded test file: runs its checks here or in forks, as msdmd orders."""

from __future__ import annotations

import gc

from . import outcomes
from .channel import Message, channel
from .forking import announce_ready, await_order, leave
from .frozen_memory import collect_new_garbage
from .returns import objections


class LoadedFile:
    """A test file, as a framework sees it. Unless that says otherwise, its checks share nothing."""

    def shared_fixtures(self) -> dict[int, list[str]]:
        return {}

    def can_fork(self, key: int) -> bool:
        """False where a shared fixture's tear-down must see what the check did."""
        return True

    def prepare(self, key: int) -> None:
        """Sets up the fixtures that the check shares. A failure shows when the check runs."""

    def disown(self) -> None:
        """In a fork: leaves the inherited fixtures for the parent to tear down."""

    def run(self, key: int) -> Message:
        raise NotImplementedError

    def tear_down(self) -> None:
        pass


def serve(file: LoadedFile) -> None:
    """Returns in the process that loaded the file. A fork never returns, since the runner is not its to end."""

    def prepare_for_fork(key: int) -> bool:
        if file.can_fork(key):
            file.prepare(key)
        return file.can_fork(key)

    announce_ready(shared=file.shared_fixtures())
    order, is_fork = await_order(prepare_for_fork)
    if is_fork:
        file.disown()
    run_checks(file, order["keys"], is_fork)
    if is_fork:
        leave()


def run_checks(file: LoadedFile, keys: list[int], is_fork: bool = False) -> None:
    for key in keys:
        file.prepare(key)
        channel.send({"type": "start", "key": key})
        channel.send({"type": "end", "key": key, "outcome": _run(file, key)})
    if not is_fork:
        channel.send({"type": "shared"})
    try:
        file.tear_down()
    except BaseException as exception:
        thrown = outcomes.thrown(exception, "tearing down a shared fixture failed: ")
        channel.send({"type": "trouble", "thrown": thrown})


def _run(file: LoadedFile, key: int) -> Message:
    objections.clear()
    outcomes.failed_comparison.clear()
    gc.freeze()
    try:
        outcome = file.run(key)
    except BaseException as exception:
        outcome = outcomes.of_exception(exception)
    # A coroutine that was never awaited says so only when it is collected.
    collect_new_garbage()
    return outcomes.worst([outcome, *objections])
