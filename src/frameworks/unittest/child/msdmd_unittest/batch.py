"""Starts unittest's runner, or Django's, on a batch. riding.py reports on its tests."""

from __future__ import annotations

import os
import sys
import unittest
from types import ModuleType
from typing import Any

from msdmd_child import outcomes
from msdmd_child.batch import batch
from msdmd_child.ride import ride
from msdmd_inputs.attribution import attribution

from . import internals
from .django_runner import start_django
from .loading import flattened, import_test_file, tests_in
from .plain import cases_named_by
from .reporting import copy_output, list_tests
from .riding import start_runner


def run(django_entry: str) -> None:
    """`django_entry` is empty for a project without Django."""
    sys.argv[1:] = []
    files = batch.begin()
    # As on a terminal, so that what a test printed survives its crash.
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    copy_output()
    if not start_runner():
        ride.end_runner()
    elif django_entry:
        _run_under_django(django_entry, files)
    else:
        suite = unittest.TestSuite(_tests_of(files, unittest.defaultTestLoader, None))
        # `python -m unittest` shows warnings in the same way, which a test can tell.
        unittest.TextTestRunner(verbosity=0, warnings=None if sys.warnoptions else "default").run(suite)
        ride.end_runner()


def _run_under_django(entry: str, files: list[str]) -> None:
    try:
        start_django(entry, lambda loader: _tests_of(files, loader, os.getcwd()))
    except (Exception, KeyboardInterrupt) as exception:
        ride.send({"type": "trouble", "thrown": outcomes.thrown(exception, "Django's runner failed: ")})
        raise
    finally:
        ride.end_runner()


def _tests_of(files: list[str], loader: unittest.TestLoader, base: str | None) -> list[Any]:
    ride.hide_from_tests()
    tests = []
    for file in files:
        try:
            with attribution.charging(file):
                module = import_test_file(file, base)
                loaded = list(flattened(loader.loadTestsFromModule(module)))
                tests += _named_tests(file, module, loaded)
        except BaseException as exception:
            is_skip = isinstance(exception, unittest.SkipTest)
            reason = "crash" if isinstance(exception, SystemExit) else "load"
            outcome = outcomes.skipped(str(exception)) if is_skip else outcomes.error_from(reason, exception)
            ride.send({"type": "refused", "file": file, "outcome": outcome})
            ride.send_inputs([file])
    return tests


def _named_tests(file: str, module: ModuleType, loaded: list[Any]) -> list[Any]:
    """Those of the loader's tests that checks name, and then the plain functions that they name."""
    known = {(name, method): (case, method) for name, case, method in tests_in(module)}
    wanted = {case for path, case in known.items() if ride.targets_of(file, list(path))}
    plain = {
        tuple(path): (path, case, method)
        for each in ride.plan["files"][file]
        for path, case, method in cases_named_by(each["target"], module)
        if tuple(path) not in known
    }
    list_tests(file, list(plain.values()))
    cases = [each for each in loaded if isinstance(each, unittest.TestCase)]
    return [
        *(each for each in cases if (type(each), internals.method_name(each)) in wanted),
        *(case(method) for _, case, method in plain.values()),
    ]
