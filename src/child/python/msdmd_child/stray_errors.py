"""Notices the failures that Python itself only prints: nobody awaited them, or they happened in another thread."""

from __future__ import annotations

import dis
import gc
import sys
import threading
from types import CoroutineType
from typing import Any, Callable, Iterable

from msdmd_inputs.observe import callers, observer

from . import outcomes
from .on_import import call_before, when_imported
from .private_parts import refusal_if_missing
from .protocol import Message
from .ride import ride


class _Watcher:
    def __init__(self) -> None:
        self._is_collecting = False
        self._own_hooks: list[object] = []

    def install(self) -> None:
        _call_before_private("warnings", "_warn_unawaited_coroutine", self._on_unawaited)
        call_before(threading.Thread, "start", lambda thread: setattr(thread, "_msdmd_scope", self._scope()))
        when_imported("asyncio", self._watch_asyncio)
        gc.callbacks.append(lambda phase, _: setattr(self, "_is_collecting", phase == "start"))
        self.watch_hooks()

    def watch_hooks(self) -> None:
        for owner, name, listener in (
            (threading, "excepthook", self._on_thread_exception),
            (sys, "unraisablehook", self._on_unraisable),
        ):
            if getattr(owner, name) not in self._own_hooks:
                call_before(owner, name, listener)
                self._own_hooks = [*self._own_hooks[:2], *self._own_hooks[2:][-2:], getattr(owner, name)]

    def _watch_asyncio(self, asyncio: Any) -> None:
        call_before(asyncio.BaseEventLoop, "call_exception_handler", self._on_loop_exception)
        _call_before_private(
            "asyncio.runners", "_cancel_all_tasks", lambda loop: self._on_loop_end(asyncio.all_tasks(loop))
        )

    def _scope(self) -> Message | None:
        """The test that is to blame. What the cycle collector finds may have been left by any test."""
        thread = vars(threading.current_thread())
        return None if self._is_collecting else thread.get("_msdmd_scope", ride.running)

    def _report(self, thrown: Message) -> None:
        ride.send({"type": "trouble", "thrown": thrown, **(self._scope() or {})})

    def _unfinished(self, coroutine: Any, what: str) -> None:
        code = coroutine.cr_code
        if (id(coroutine), code) in _accounted_for:
            _accounted_for.remove((id(coroutine), code))
            return
        frames = [{"file": code.co_filename, "line": code.co_firstlineno, "function": code.co_name}]
        self._report({"message": f"the coroutine {coroutine.__qualname__} {what}", "frames": frames})

    def _on_unawaited(self, coroutine: Any) -> None:
        if not _is_quoted_by_caller("never awaited"):
            self._unfinished(coroutine, "was never awaited")

    def _on_loop_end(self, tasks: set[Any]) -> None:
        """A task that is cancelled with an assertion still ahead of it has shown nothing."""
        for task in tasks:
            code = getattr(task.get_coro(), "cr_code", None)
            if code and observer.is_projects(code.co_filename) and _asserts(code):
                self._unfinished(task.get_coro(), "was still running as a task that nobody awaited")

    def _on_thread_exception(self, details: Any) -> None:
        if details.exc_type is not SystemExit:
            self._report(outcomes.thrown(details.exc_value, "an exception in a thread: "))

    def _on_unraisable(self, details: Any) -> None:
        if isinstance(details.exc_value, AssertionError):
            self._report(outcomes.thrown(details.exc_value, "an assertion that nobody could catch: "))

    def _on_loop_exception(self, loop: Any, context: dict[str, Any]) -> None:
        exception = context.get("exception")
        # A loop with a handler of its own has somebody listening.
        if exception is None or loop.get_exception_handler() is not None:
            return
        # An exception with no traceback was handed to a future, and no code raised it.
        is_lost = "never retrieved" in context["message"] and exception.__traceback__ is not None
        if isinstance(exception, AssertionError) or (is_lost and not _is_asyncio_log_watched()):
            self._report(outcomes.thrown(exception, "a task that nobody awaited failed: "))


_watchers: list[_Watcher] = []
_accounted_for: set[tuple[int, object]] = set()


def watch_stray_errors() -> None:
    if not _watchers:
        _watchers.append(_Watcher())
        _watchers[0].install()


def account_for(values: Iterable[Any]) -> None:
    """A test that has not passed may leave coroutines unawaited, and a later test must not get the blame."""
    _accounted_for.update((id(each), each.cr_code) for each in values if type(each) is CoroutineType)


def watch_replaced_hooks() -> None:
    """A runner may put hooks of its own in place of Python's, and make mere warnings of what they hear."""
    for watcher in _watchers:
        watcher.watch_hooks()


def _call_before_private(module: str, name: str, listener: Callable[..., object]) -> None:
    refusal = refusal_if_missing(f"{module}:{name}")
    if refusal:
        ride.refuse(refusal)
    else:
        call_before(sys.modules[module], name, listener)


def _is_asyncio_log_watched() -> bool:
    """A test of the very message sets the logger up, as `assertLogs` and `caplog.set_level` do, or quotes it."""
    logger = sys.modules["logging"].getLogger("asyncio")
    return bool(logger.handlers or logger.level) or _is_quoted_by_caller("never retrieved")


def _is_quoted_by_caller(words: str) -> bool:
    codes = (each.f_code for each in callers() if observer.is_projects(each.f_code.co_filename))
    return any(isinstance(each, str) and words in each for code in codes for each in code.co_consts)


def _asserts(code: Any) -> bool:
    return any(
        each.opname == "LOAD_ASSERTION_ERROR"
        or "AssertionError" in str(each.argrepr)
        or str(each.argval).startswith("assert")
        for each in dis.get_instructions(code)
    )
