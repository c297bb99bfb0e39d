"""Sees what a test returns: it speaks by asserting, so a False or a body that never ran must not look like success."""

from __future__ import annotations

import functools
import inspect
from typing import Any, Callable

from . import outcomes
from .protocol import Message
from .stray_errors import account_for

# Runners leave this module's frames out of the tracebacks that they print.
__unittest = __tracebackhide__ = True

# What was wrong with the values that the running test returned.
objections: list[Message] = []


def watching_return(function: Callable[..., Any], is_plain: bool = False) -> Callable[..., Any]:
    """A runner's test may return what its runner allows, unless that hides a failure. A plain function returns None."""

    def note(value: object) -> object:
        objection = _objection_to(value, is_plain)
        if objection:
            objections.append(objection)
        account_for([value])
        return None if is_plain else value

    async def watched_coroutine(*args: Any, **options: Any) -> object:
        return note(await function(*args, **options))

    def watched(*args: Any, **options: Any) -> object:
        return note(function(*args, **options))

    return functools.wraps(function)(watched_coroutine if inspect.iscoroutinefunction(function) else watched)


def run_to_its_end(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a plain function, which may be async without any runner's help."""
    if not inspect.iscoroutinefunction(function):
        return function
    import asyncio

    return lambda **arguments: asyncio.run(function(**arguments))


def _objection_to(value: object, is_plain: bool) -> Message | None:
    if inspect.iscoroutine(value):
        return outcomes.error("returned-value", "it returned a coroutine, whose body never ran")
    if inspect.isgenerator(value) or inspect.isasyncgen(value):
        return outcomes.error("returned-value", "it returned a generator, whose body never ran")
    # NumPy's booleans are a type of their own, under the same names.
    is_false = type(value).__name__ in ("bool", "bool_") and not value
    if value is None or not (is_plain or is_false):
        return None
    return outcomes.error(
        "returned-value", f"it returned {outcomes.show(value)}; a check asserts, and returns nothing"
    )
