"""Imports a test file, and lists its unittest tests by the names that the file gives them."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import os
import sys
import unittest
from types import ModuleType
from typing import Any, Iterator

from msdmd_inputs.attribution import file_of

from .comparisons import compile_recording_comparisons


def import_test_file(file: str, base: str | None = None) -> ModuleType:
    """Imports the file under its package's name, with the folder above the package importable.

    Folders between `base` and the file count as packages even without an `__init__.py`.
    """
    folder, name = os.path.split(os.path.splitext(file)[0])
    while os.path.basename(folder).isidentifier() and (
        os.path.exists(os.path.join(folder, "__init__.py")) or (base and folder.startswith(base + os.sep))
    ):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path.insert(0, folder)
    package, _, own_name = name.rpartition(".")
    parent = importlib.import_module(package) if package and folder != os.path.dirname(file) else None
    if name in sys.modules:
        if file_of(sys.modules[name]) == file:
            return sys.modules[name]
        # Test files in different folders may have the same name.
        name = f"{name}_{len(sys.modules)}"
    spec: Any = importlib.util.spec_from_file_location(name, file)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        exec(compile_recording_comparisons(file), module.__dict__)
    except BaseException:
        del sys.modules[name]
        raise
    if parent is not None:
        setattr(parent, own_name, module)
    return module


def tests_in(module: object) -> Iterator[tuple[str, type[unittest.TestCase], str]]:
    """Each test's class as the module names it, which need not be the class's own name; that class; and the method."""
    for name, value in list(vars(module).items()):
        # Unlike `isinstance`, this wakes no lazy object, such as Django's settings.
        if issubclass(type(value), type) and issubclass(value, unittest.TestCase):
            for method in methods_of(value):
                yield name, value, method


def methods_of(case: type) -> list[str]:
    names = [each for each in dir(case) if each.startswith("test") and callable(getattr(case, each))]
    is_unittests_own = getattr(case, "__module__", "").startswith("unittest.")
    return names or (
        ["runTest"] if inspect.isroutine(getattr(case, "runTest", None)) and not is_unittests_own else []
    )


def flattened(suite: Any) -> Iterator[Any]:
    if isinstance(suite, unittest.BaseTestSuite):
        for each in suite:
            yield from flattened(each)
    elif suite is not None:
        yield suite
