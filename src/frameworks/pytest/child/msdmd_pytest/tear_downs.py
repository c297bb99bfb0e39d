"""Tells whether a fixture's tear-down could judge what a test did. After a fork, it would see none of that."""

from __future__ import annotations

import dis
import inspect
from types import FunctionType
from typing import Any, Iterable

from msdmd_inputs.attribution import file_of
from msdmd_inputs.observe import observer

MODULE_HOOKS = ("teardown_module", "tearDownModule", "teardown")


def could_judge(fixture: Any, module: object) -> bool:
    """True unless the project's tear-down plainly uses nothing that a test can change. Installed ones only tidy up."""
    function = inspect.unwrap(getattr(fixture, "__func__", fixture))
    if not isinstance(function, FunctionType):
        return False
    if function.__name__.startswith("xunit_setup_module"):
        return any(hasattr(module, name) for name in MODULE_HOOKS)
    if not observer.is_projects(function.__code__.co_filename):
        return False
    if "addfinalizer" in function.__code__.co_names or inspect.isasyncgenfunction(function):
        return True
    if not inspect.isgeneratorfunction(function):
        return False
    steps = list(dis.get_instructions(function))
    after_yield = steps[next(at for at, each in enumerate(steps) if each.opname.startswith("YIELD")) :]
    uses_set_up = any(
        "WITH" in each.opname or "LOAD_FAST" in each.opname or each.opname == "LOAD_DEREF"
        for each in after_yield
    )
    return uses_set_up or _asserts_or_reads_state(after_yield, function, {function})


def _asserts_or_reads_state(
    steps: Iterable[dis.Instruction], function: FunctionType, seen: set[object]
) -> bool:
    for step in steps:
        if step.opname in ("RAISE_VARARGS", "IMPORT_NAME", "LOAD_DEREF", "MAKE_FUNCTION"):
            return True
        value = function.__globals__.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
        if isinstance(value, FunctionType):
            if value not in seen and _asserts_or_reads_state(
                dis.get_instructions(value), value, seen | {value}
            ):
                return True
        elif inspect.ismodule(value):
            file = file_of(value) or ""
            if observer.is_projects(file) or "-packages/" in file:
                return True
        elif value is not None:
            return True
    return False
