"""Serves one loaded test file: runs its checks here or in forks, as msdmd orders."""

from __future__ import annotations

import gc
from typing import Protocol

from . import outcomes
from .channel import Message, channel
from .forking import announce_ready, await_order, leave
from .guards import objections, report_trouble


class Suite(Protocol):
    """A test file, as pytest or the plain loader sees it."""

    def shared_fixtures(self) -> dict[int, list[str]]: ...

    def prepare(self, key: int) -> None:
        """Sets up the fixtures that the check shares. A failure shows when the check runs."""

    def disown(self) -> None:
        """In a fork: leaves the inherited fixtures for the parent to tear down."""

    def run(self, key: int) -> Message: ...

    def tear_down(self) -> None: ...


def serve(suite: Suite) -> None:
    """Returns in the process that loaded the file. A fork never returns, since the file's session is not its to end."""
    announce_ready(shared=suite.shared_fixtures())
    order, is_fork = await_order(suite.prepare)
    if is_fork:
        suite.disown()
    for key in order["keys"]:
        suite.prepare(key)
        channel.send({"type": "start", "key": key})
        channel.send({"type": "end", "key": key, "outcome": _run(suite, key)})
    if not is_fork:
        channel.send({"type": "shared"})
    try:
        suite.tear_down()
    except BaseException as exception:
        report_trouble(exception, "tearing down a shared fixture failed: ")
    if is_fork:
        leave()


def _run(suite: Suite, key: int) -> Message:
    objections.clear()
    outcomes.failed_comparison.clear()
    gc.freeze()
    try:
        outcome = suite.run(key)
    except BaseException as exception:
        outcome = outcomes.of_exception(exception)
    # A coroutine that was never awaited says so only when it is collected.
    gc.collect()
    return outcomes.worst([outcome, *objections])
