"""Every use of unittest's private parts. It has no plug-in interface, so riding along in it means wrapping methods."""

from __future__ import annotations

import inspect
import re
import unittest
from typing import Any, Callable

from msdmd_child import outcomes
from msdmd_child.on_import import when_imported
from msdmd_child.returns import objections, watching_return

# unittest leaves this module's frames out of the tracebacks that it prints.
__unittest = True

PRIVATE_PARTS = (
    "unittest:TestCase._callTestMethod",
    "unittest.case:_SubTest._subDescription",
    "unittest.loader:_FailedTest._testMethodName",
    "unittest.suite:_ErrorHolder",
)
NEVER_RUN = "it is async, and only an IsolatedAsyncioTestCase would run its body"

_watched: set[type] = set()


def watch_test_methods() -> None:
    """Sees what test methods return, which unittest throws away."""

    def watch(case: Any) -> None:
        if case in _watched:
            return
        _watched.add(case)
        original = case._callTestMethod

        def call_test_method(self: unittest.TestCase, method: Callable[[], object]) -> None:
            if case is not unittest.TestCase or not inspect.iscoroutinefunction(method):
                original(self, watching_return(method))
                return
            objections.append(outcomes.error("returned-value", NEVER_RUN))
            original(self, method)

        case._callTestMethod = call_test_method

    watch(unittest.TestCase)
    when_imported("unittest.async_case", lambda module: watch(module.IsolatedAsyncioTestCase))


def wrap_method(owner: Any, name: str, around: Callable[..., Any]) -> None:
    """`around` gets a function that calls the original, and then the call's arguments."""
    original = getattr(owner, name)

    def wrapped(*args: Any, **options: Any) -> Any:
        return around(lambda: original(*args, **options), *args, *options.values())

    setattr(owner, name, wrapped)


def method_name(test: unittest.TestCase) -> str:
    return test._testMethodName


def subtest_description(subtest: Any) -> str:
    return str(subtest._subDescription())


def parent_of_subtest(test: Any) -> Any:
    """None for what is no subtest."""
    return test.test_case if type(test).__name__ == "_SubTest" else None


def shared_hook_of(test: Any) -> tuple[str, str] | None:
    """unittest reports for a hook such as `setUpClass` by a stand-in test. This gives the hook and its owner's name."""
    match = re.fullmatch(r"(\w+) \((.*)\)", str(test)) if type(test).__name__ == "_ErrorHolder" else None
    return (match[1], match[2]) if match else None


def unloaded_module_of(test: Any) -> str | None:
    """A module that failed or was skipped on import has a stand-in too. This gives its name, or the end of that."""
    return method_name(test) if type(test).__module__ == "unittest.loader" else None
