"""Notices the failures that Python itself only prints: nobody awaited them, or they happened in another thread."""

from __future__ import annotations

import asyncio
import functools
import inspect
import sys
import threading
import unittest
import warnings
from typing import Any, Callable

from . import outcomes
from .channel import Message, channel
from .observe import observer

# What the running check's functions returned, where that was not None.
objections: list[Message] = []


def install_guards() -> None:
    _before(warnings, "_warn_unawaited_coroutine", _on_unawaited)
    _before(threading, "excepthook", _on_thread_exception)
    _before(sys, "unraisablehook", _on_unraisable)
    _before(asyncio.BaseEventLoop, "call_exception_handler", _on_loop_exception)
    _before(asyncio.runners, "_cancel_all_tasks", _on_loop_end)
    for case in (unittest.TestCase, unittest.IsolatedAsyncioTestCase):
        _watch_test_methods(case)


def report_trouble(exception: BaseException, context: str) -> None:
    channel.send({"type": "trouble", "thrown": outcomes.thrown(exception, context)})


def watching_return(function: Callable[..., Any]) -> Callable[..., Any]:
    def note(value: object) -> None:
        objection = outcomes.of_return(value)
        if objection:
            objections.append(objection)

    async def watched_coroutine(*args: Any, **options: Any) -> None:
        note(await function(*args, **options))

    def watched(*args: Any, **options: Any) -> None:
        note(function(*args, **options))

    return functools.wraps(function)(watched_coroutine if inspect.iscoroutinefunction(function) else watched)


def call_check(function: Callable[..., Any], arguments: dict[str, Any]) -> None:
    coroutine = watching_return(function)(**arguments)
    if coroutine is not None:
        asyncio.run(coroutine)


def _watch_test_methods(case: Any) -> None:
    original = case._callTestMethod

    def call_test_method(self: unittest.TestCase, method: Callable[[], object]) -> None:
        if case is unittest.TestCase and inspect.iscoroutinefunction(method):
            objections.append(
                outcomes.error(
                    "returned-value", "it is async, and only an IsolatedAsyncioTestCase would run its body"
                )
            )
        else:
            original(self, watching_return(method))

    case._callTestMethod = call_test_method


def _report_unfinished(coroutine: Any, what: str) -> None:
    code = coroutine.cr_code
    frames = [{"file": code.co_filename, "line": code.co_firstlineno, "function": code.co_name}]
    channel.send(
        {
            "type": "trouble",
            "thrown": {"message": f"the coroutine {coroutine.__qualname__} {what}", "frames": frames},
        }
    )


def _on_unawaited(coroutine: Any) -> None:
    _report_unfinished(coroutine, "was never awaited")


def _on_loop_end(loop: asyncio.AbstractEventLoop) -> None:
    """A task that is cancelled with an assertion still ahead of it has shown nothing."""
    for task in asyncio.all_tasks(loop):
        code = getattr(task.get_coro(), "cr_code", None)
        if code and observer.is_projects(code.co_filename) and _asserts(code):
            _report_unfinished(task.get_coro(), "was still running as a task that nobody awaited")


def _asserts(code: Any) -> bool:
    import dis

    return any(
        each.opname == "LOAD_ASSERTION_ERROR"
        or "AssertionError" in str(each.argrepr)
        or str(each.argval).startswith("assert")
        for each in dis.get_instructions(code)
    )


def _on_thread_exception(details: Any) -> None:
    if details.exc_type is not SystemExit:
        report_trouble(details.exc_value, "an exception in a thread: ")


def _on_unraisable(details: Any) -> None:
    if isinstance(details.exc_value, AssertionError):
        report_trouble(details.exc_value, "an assertion that nobody could catch: ")


def _on_loop_exception(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    exception = context.get("exception")
    # A loop with a handler of its own has somebody listening.
    if exception is not None and loop.get_exception_handler() is None:
        if isinstance(exception, AssertionError) or "never retrieved" in context["message"]:
            report_trouble(exception, "a task that nobody awaited failed: ")


def _before(owner: Any, name: str, listener: Callable[..., None]) -> None:
    original = getattr(owner, name)

    def watched(*args: Any) -> Any:
        listener(*args)
        return original(*args)

    setattr(owner, name, watched)
