"""Runs plain functions, and the methods of plain classes, where pytest is not there to do it."""

from __future__ import annotations

import inspect
import sys
import unittest
from typing import Any, Callable

from msdmd_child import outcomes
from msdmd_child.channel import Message
from msdmd_child.returns import call_check, objections


def run_plain(module: object, owner: Any, name: str) -> Message:
    """`owner` is the module itself, or a class in it."""
    instance = module if owner is module else owner()
    function = getattr(instance, name)
    if _required_parameters(function) and not hasattr(function, "patchings"):
        return outcomes.error(
            "requires", f"{name} takes fixtures, and pytest does not run it under {sys.executable}"
        )
    levels: list[tuple[Any, str, Any]] = [(module, "module", module)]
    if owner is module:
        levels.append((module, "function", function))
    else:
        levels += [(owner, "class", owner), (instance, "method", function)]
    try:
        outcome = _run_between_hooks(function, levels)
    except BaseException as exception:
        outcome = outcomes.of_exception(exception)
    outcome = outcomes.worst([outcome, *objections])
    objections.clear()
    return outcome


def _run_between_hooks(function: Callable[..., Any], levels: list[tuple[Any, str, Any]]) -> Message:
    """Calls `setup_module`, `setup_method` and the like around the function, as pytest would."""
    if not levels:
        try:
            call_check(function, {})
        except unittest.SkipTest as skip:
            return outcomes.skipped(str(skip))
        return outcomes.PASS
    owner, level, subject = levels[0]
    try:
        _call_hook(getattr(owner, f"setup_{level}", None), subject)
    except Exception as exception:
        return outcomes.error_from("load", exception, "set-up failed: ")
    try:
        return _run_between_hooks(function, levels[1:])
    finally:
        _call_hook(getattr(owner, f"teardown_{level}", None), subject)


def _call_hook(hook: Callable[..., object] | None, subject: object) -> None:
    if hook is not None:
        hook(*([subject] if _required_parameters(hook) else []))


def _required_parameters(function: Callable[..., object]) -> bool:
    parameters = inspect.signature(function).parameters.values()
    return any(
        each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        for each in parameters
    )
