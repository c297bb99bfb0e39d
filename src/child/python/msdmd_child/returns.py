"""Sees what a test returns: it speaks by asserting, so a False or a body that never ran must not look like success."""

from __future__ import annotations

import functools
import inspect
from typing import Any, Callable

from . import outcomes
from .channel import Message
from .stray_errors import account_for

# unittest and pytest leave this module's frames out of the tracebacks that they print.
__unittest = __tracebackhide__ = True

# What was wrong with the values that the running test returned.
objections: list[Message] = []


def watching_return(function: Callable[..., Any], is_riding: bool) -> Callable[..., Any]:
    """In the project's own run the value goes on to the runner, and only one that hides a failure is objected to."""

    def note(value: object) -> object:
        objection = _objection_to(value, is_riding)
        if objection:
            objections.append(objection)
        if is_riding:
            account_for([value])
            return value
        if inspect.iscoroutine(value):
            value.close()
        return None

    async def watched_coroutine(*args: Any, **options: Any) -> object:
        return note(await function(*args, **options))

    def watched(*args: Any, **options: Any) -> object:
        return note(function(*args, **options))

    return functools.wraps(function)(watched_coroutine if inspect.iscoroutinefunction(function) else watched)


def call_check(function: Callable[..., Any], arguments: dict[str, Any]) -> None:
    import asyncio

    coroutine = watching_return(function, False)(**arguments)
    if coroutine is not None:
        asyncio.run(coroutine)


def _objection_to(value: object, is_riding: bool) -> Message | None:
    if inspect.iscoroutine(value):
        return outcomes.error("returned-value", "it returned a coroutine, whose body never ran")
    if inspect.isgenerator(value) or inspect.isasyncgen(value):
        return outcomes.error("returned-value", "it returned a generator, whose body never ran")
    # NumPy's booleans are a type of their own, under the same names.
    is_false = type(value).__name__ in ("bool", "bool_") and not value
    if value is None or (is_riding and not is_false):
        return None
    return outcomes.error(
        "returned-value", f"it returned {outcomes.show(value)}; a check asserts, and returns nothing"
    )
