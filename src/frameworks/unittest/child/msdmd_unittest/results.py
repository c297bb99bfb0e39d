"""Makes an outcome of what unittest tells its result about one test."""

from __future__ import annotations

import unittest
from typing import Any, Callable

from msdmd_child import outcomes
from msdmd_child.protocol import Message
from msdmd_child.returns import objections

from . import internals

EXPECTED_FAILURE = outcomes.expected_failure("it is expected to fail")


class Listener:
    """Has the methods of a `TestResult` that bear on an outcome. `on_end` gets each test, or a hook's stand-in."""

    def __init__(self, on_start: Callable[[Any], None], on_end: Callable[[Any, Message], None]) -> None:
        self._on_start, self._on_end = on_start, on_end
        self._running: object = None
        self._own: list[Message] = []
        self._subtests: list[Message] = []

    def startTest(self, test: unittest.TestCase) -> None:
        self._running, self._own, self._subtests = test, [], []
        objections.clear()
        outcomes.failed_comparison.clear()
        self._on_start(test)

    def stopTest(self, test: unittest.TestCase) -> None:
        if self._running is not test:
            return
        self._running = None
        # A test with a subtest that did not pass has no result of its own.
        silent = (
            outcomes.PASS if self._subtests else outcomes.error("not-run", "unittest reported nothing for it")
        )
        outcome = outcomes.of_subtests(outcomes.worst(self._own or [silent]), self._subtests)
        outcome = outcomes.worst([outcome, *objections])
        objections.clear()
        self._on_end(test, outcome)

    def addSuccess(self, test: unittest.TestCase) -> None:
        self._add(test, outcomes.PASS)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        hook = internals.shared_hook_of(test)
        if hook is None:
            self._add(test, outcomes.of_exception(err[1]))
        elif hook[0].startswith("setUp"):
            self._add(test, outcomes.error_from("load", err[1], "set-up failed: "))
        else:
            self._add(test, outcomes.error_from("crash", err[1], f"{hook[0]} failed: "))

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        context = f"subTest {internals.subtest_description(subtest)}: " if err else ""
        self._subtests.append(outcomes.of_exception(err[1], context) if err else outcomes.PASS)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        if internals.parent_of_subtest(test) is None:
            self._add(test, outcomes.skipped(reason))
        else:
            self._subtests.append(
                outcomes.skipped(f"subTest {internals.subtest_description(test)}: {reason}")
            )

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self._add(test, EXPECTED_FAILURE)

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self._add(test, EXPECTED_FAILURE)

    def listen_to(self, result: object) -> Callable[[], None]:
        """Returns the function that leaves the result as it was."""
        own = dict(vars(result))
        names = [each for each in vars(Listener) if each.startswith(("add", "st")) and hasattr(result, each)]
        for name in names:

            def tell_first(proceed: Callable[[], object], *args: Any, name: str = name) -> object:
                getattr(self, name)(*args)
                return proceed()

            internals.wrap_method(result, name, tell_first)

        def stop_listening() -> None:
            for name in names:
                delattr(result, name)
            vars(result).update({name: own[name] for name in names if name in own})

        return stop_listening

    def _add(self, test: object, outcome: Message) -> None:
        """Django reports on a test's database before the test starts and after it stops."""
        if test is self._running:
            self._own.append(outcome)
        else:
            self._on_end(test, outcome)
