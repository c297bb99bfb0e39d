"""A plug-in that reports the start and the end of each test in pytest's own run, and holds its surfaces meanwhile."""

from __future__ import annotations

import inspect
import unittest
from typing import Any

import pytest
from msdmd_child import outcomes
from msdmd_child.protocol import Message
from msdmd_child.returns import watching_return
from msdmd_child.ride import ride
from msdmd_inputs.attribution import EVERY_FILE, attribution
from msdmd_unittest.internals import watch_test_methods

from .collection import key_of, planned_file_of
from .items import class_names, is_plain, is_test, path_of
from .verdict import Verdict, Wrapper


class Reporting:
    def __init__(self) -> None:
        self._verdict = Verdict(_report_shared_failure)
        # The file and the key of the test under way, if a check names it.
        self._test: Message | None = None
        self._has_started = self._is_tearing_down = False
        self._reported: Message | None = None
        self._output = ""

    def register(self, config: Any) -> None:
        watch_test_methods()
        for plugin in (self._verdict, self):
            config.pluginmanager.register(plugin)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: Any) -> Wrapper:
        self._verdict.begin()
        file, path = (
            (planned_file_of(item), path_of(item)) if is_test(item) else (str(item.path), [item.name])
        )
        targets = ride.targets_of(file, path) if is_test(item) else []
        self._test = {"file": file, "key": key_of(item)} if targets else None
        self._has_started, self._is_tearing_down, self._reported, self._output = False, False, None, ""
        ride.take_turn(targets)
        ride.running = {"file": file, "path": path}
        attribution.set_test_file(file)
        result = yield
        attribution.set_test_file(None)
        if self._test:
            self._end(
                self._test,
                outcomes.of_exception(result.excinfo[1]) if result.excinfo else self._verdict.outcome(),
            )
        ride.running = self._test = None
        ride.end_turn()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_fixture_setup(self, request: Any) -> Wrapper:
        """The time of a shared fixture, and what it reads, are not this one test's."""
        if request.scope == "function":
            self._start()
            yield
            return
        if request.scope in ("session", "package"):
            with attribution.charging(EVERY_FILE):
                yield
        else:
            yield
        request.addfinalizer(self._end_before_shared_tear_down)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_call(self, item: Any) -> Wrapper:
        self._start()
        function = item.obj if self._test else None
        # Hypothesis sees to its tests' values itself, and its plug-in needs the very function.
        is_watched = inspect.isroutine(function) and not getattr(function, "is_hypothesis_test", False)
        if function is None or not is_watched or isinstance(item.instance, unittest.TestCase):
            yield
            return
        item.obj = (
            function if inspect.isasyncgenfunction(function) else watching_return(function, is_plain(item))
        )
        yield
        item.obj = function

    def pytest_runtest_logreport(self, report: Any) -> None:
        self._is_tearing_down = report.when == "call"
        if self._test and not report.passed:
            self._output = report.capstdout + report.capstderr

    def _start(self) -> None:
        if self._test and not self._has_started:
            self._has_started = True
            ride.send({"type": "start", **self._test})

    def _end_before_shared_tear_down(self) -> None:
        """Should the test's own tear-down turn out to have failed, a second `end` says so."""
        if self._test and self._is_tearing_down and self._verdict.outcome()["status"] == "PASS":
            self._end(self._test, self._verdict.outcome())

    def _end(self, test: Message, outcome: Message) -> None:
        if outcome != self._reported:
            self._reported = outcome
            ride.end_test(test, outcome, self._output)


def _report_shared_failure(node: Any, exception: BaseException) -> None:
    trouble = {
        "type": "trouble",
        "thrown": outcomes.thrown(exception, "tearing down a shared fixture failed: "),
    }
    if isinstance(node, (pytest.Class, pytest.Module, pytest.Function)) and not isinstance(
        node, pytest.Package
    ):
        path = path_of(node) if isinstance(node, pytest.Function) else class_names(node)
        trouble.update(file=planned_file_of(node), path=path)
    ride.send(trouble)
