"""Follows any runner that is built on unittest from its start to its end, in its own process and in Django's workers."""

from __future__ import annotations

import os
import sys
import unittest
from typing import Any, Callable

from msdmd_child import outcomes
from msdmd_child.private_parts import refusal_if_missing
from msdmd_child.ride import ride

from . import internals

# unittest leaves this module's frames out of the tracebacks that it prints.
__unittest = True

# The processes in which an outermost suite is running. A fork inherits its parent's entry.
_busy: set[int] = set()
# Empty unless a runner of this kind is under way, in this process or in the one that forked it.
_runs: list[object] = []


def watch_runners() -> None:
    internals.wrap_method(unittest.TextTestRunner, "run", _around_runner)
    # A runner such as xmlrunner's has a `run` of its own, and is seen only once it starts on its suite.
    internals.wrap_method(unittest.TestSuite, "run", _around_suite)
    internals.wrap_method(unittest.TestLoader, "loadTestsFromName", _around_loading)


def _around_loading(proceed: Callable[[], Any], *_: object) -> Any:
    """A module that is named to unittest and raises anything but an ImportError ends it before any runner starts."""
    try:
        return proceed()
    except Exception as exception:
        if not ride.is_joined and ride.plan and os.environ.get("MSDMD_RIDE"):
            thrown = outcomes.thrown(exception)
            files = {ride.planned_path(os.path.abspath(frame["file"])) for frame in thrown["frames"]}
            ride.start_runner({})
            for file in files & set(ride.plan["files"]):
                ride.send({"type": "load-failed", "file": file, "thrown": thrown})
            ride.send_inputs(files)
            ride.end_runner()
        raise


def _around_runner(proceed: Callable[[], Any], *_: object) -> Any:
    if ride.is_joined or not ride.plan or not os.environ.get("MSDMD_RIDE"):
        return proceed()
    if start_runner():
        ride.hide_from_tests()
        ride.show_to_workers()
    result = proceed()
    ride.send_inputs(())
    ride.hide_from_tests()
    _runs.clear()
    ride.end_runner()
    return result


def start_runner() -> bool:
    """False where the runner is refused. Otherwise the suites that run from here on are reported."""
    versions = {"django": sys.modules["django"].__version__} if "django.test" in sys.modules else {}
    is_served = ride.start_runner(versions, refusal_if_missing(*internals.PRIVATE_PARTS))
    if is_served:
        _runs.append(ride.runner)
    return is_served


def _around_suite(proceed: Callable[[], Any], suite: unittest.TestSuite, result: Any, *_: object) -> Any:
    if os.getpid() in _busy:
        return proceed()
    if (
        type(result).__name__.endswith("RemoteTestResult")
        and os.environ.get("MSDMD_RIDE_WORKER")
        and ride.plan
    ):
        ride.join(ride.runner)
        _runs.append(ride.runner)
    if not _runs:
        is_runner = (
            type(result) is not unittest.TestResult and not ride.is_joined and os.environ.get("MSDMD_RIDE")
        )
        return _around_runner(lambda: _follow(proceed, suite, result)) if is_runner else proceed()
    return _follow(proceed, suite, result)


def _follow(proceed: Callable[[], Any], suite: unittest.TestSuite, result: Any) -> Any:
    if not _runs:
        return proceed()
    from .reporting import Reporting

    ride.hide_from_tests()
    reporting = Reporting(suite, result)
    _busy.add(os.getpid())
    try:
        return proceed()
    finally:
        _busy.discard(os.getpid())
        reporting.finish()
