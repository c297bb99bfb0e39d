"""Starts unittest's runner, or Django's, on the tests that the plan names. riding.py reports on them."""

from __future__ import annotations

import os
import sys
import unittest
from typing import Any

from msdmd_child import outcomes
from msdmd_child.ride import ride
from msdmd_inputs.attribution import attribution
from msdmd_inputs.observe import OWN_FOLDER

from . import internals
from .loading import flattened, import_test_file, tests_in
from .riding import follow_suites


def run_files(django_entry: str, files: list[str]) -> None:
    """`django_entry` is empty for a project without Django."""
    sys.path[:] = [each for each in sys.path if os.path.join(each, "") != OWN_FOLDER]
    sys.argv[1:] = []
    ride.start_runner({})
    follow_suites()
    if not django_entry:
        suite = unittest.TestSuite(_named_tests(files, unittest.defaultTestLoader, None))
        unittest.TextTestRunner(buffer=True).run(suite)
        ride.end_runner()
        return

    from .django_runner import start_django

    class Selecting:
        def build_suite(self: Any, *_: object, **__: object) -> Any:
            from django.test import runner

            self.parallel, self.failfast = 1, False
            tests = _named_tests(files, self.test_loader, os.getcwd())
            # Tests that empty the database must come last. Django before 4.0 has only `reorder_suite`.
            if hasattr(runner, "reorder_tests"):
                return self.test_suite(runner.reorder_tests(tests, self.reorder_by))
            return runner.reorder_suite(self.test_suite(tests), self.reorder_by)

    try:
        start_django(django_entry, Selecting)
    except SystemExit:
        ride.end_runner()
        raise
    except BaseException as exception:
        ride.send({"type": "trouble", "thrown": outcomes.thrown(exception, "Django's runner failed: ")})
        raise
    ride.end_runner()


def _named_tests(files: list[str], loader: unittest.TestLoader, base: str | None) -> list[Any]:
    ride.hide_from_tests()
    named = []
    for file in files:
        try:
            with attribution.charging(file):
                module = import_test_file(file, base)
                tests = list(flattened(loader.loadTestsFromModule(module)))
        except BaseException as exception:
            is_skip = isinstance(exception, unittest.SkipTest)
            reason = "crash" if isinstance(exception, SystemExit) else "load"
            outcome = outcomes.skipped(str(exception)) if is_skip else outcomes.error_from(reason, exception)
            ride.send({"type": "refused", "file": file, "outcome": outcome})
            ride.send_inputs([file])
            continue
        wanted = {
            (case, method) for name, case, method in tests_in(module) if ride.targets_of(file, [name, method])
        }
        named += [
            each
            for each in tests
            if isinstance(each, unittest.TestCase) and (type(each), internals.method_name(each)) in wanted
        ]
    return named
