"""Starts the project's own `manage.py test`, with its own runner and test databases, on the tests that msdmd chooses."""

from __future__ import annotations

import os
import runpy
import sys
import unittest
from typing import Any, Callable

from msdmd_child.forking import announce_ready, await_order, leave
from msdmd_child.serving import run_checks, serve

from .isolated import UnittestFile, is_case

# Stands in for the path of manage.py where a project has only DJANGO_SETTINGS_MODULE.
NO_SCRIPT = "django"
TEST_DATABASES = "Django's test databases"

_mixins: list[type] = []


def start_django(entry: str, mixin: type) -> None:
    """The mixin goes in front of the project's TEST_RUNNER."""
    _mixins[:] = [mixin, _NeverTheRealDatabase]
    sys.argv[:] = [entry, "test", "--noinput", f"--testrunner={__name__}.Runner"]
    if entry == NO_SCRIPT:
        runpy.run_module("django", run_name="__main__")
    else:
        os.chdir(os.path.dirname(entry))
        sys.path.insert(0, os.getcwd())
        runpy.run_path(entry, run_name="__main__")


def __getattr__(name: str) -> type:
    """Django asks for `Runner` once it has its settings, which say what the class is built on."""
    if name != "Runner":
        raise AttributeError(name)
    from django.conf import settings
    from django.test.utils import get_runner

    return type(name, (*_mixins, get_runner(settings)), {})


class _NeverTheRealDatabase:
    def get_databases(self, suite: Any) -> Any:
        """Django makes a test database only where a test of its own kind asks. Any other would get the real one."""
        from django.conf import settings

        databases = super().get_databases(suite)  # type: ignore[misc]
        tests = list(suite)
        if tests and all(hasattr(each, "databases") for each in tests):
            return databases
        real = [
            alias
            for alias, each in settings.DATABASES.items()
            if not each.get("ENGINE", "dummy").endswith("dummy")
        ]
        return (
            {**dict.fromkeys(real, False), **databases}
            if isinstance(databases, dict)
            else {*real, *databases}
        )


def serve_under_django(entry: str, load: Callable[[str], UnittestFile]) -> None:
    class Serving:
        """Django's runner builds the suite, sets up the databases and runs the suite, in that order."""

        _keys: list[int] | None = None

        def build_suite(self, *_: object, **__: object) -> unittest.TestSuite:
            self._file = file = load(os.getcwd())
            tests = [test for key in file.targets for test in file.tests_of(key)]
            plain = unittest.FunctionTestCase(lambda: None)
            return unittest.TestSuite(owner(path[-1]) if is_case(owner) else plain for path, owner in tests)

        def setup_databases(self, **options: Any) -> Any:
            if not _are_in_memory(options["aliases"]):
                # A fork cannot share a connection, and two processes cannot make the same database at once.
                announce_ready(False, shared=dict.fromkeys(self._file.targets, [TEST_DATABASES]))
                self._keys = await_order()[0]["keys"]
                if not self._keys:
                    leave()
            return super().setup_databases(**options)  # type: ignore[misc]

        def run_suite(self, *_: object, **__: object) -> unittest.TestResult:
            if self._keys is None:
                serve(self._file)
            else:
                run_checks(self._file, self._keys)
            return unittest.TestResult()

    try:
        start_django(entry, Serving)
    except SystemExit as ending:
        if ending.code:
            raise


def _are_in_memory(aliases: Any) -> bool:
    from django.db import connections

    return all(
        each.vendor == "sqlite"
        and each.creation.is_in_memory_db(each.settings_dict["TEST"]["NAME"] or ":memory:")
        for each in (connections[alias] for alias in aliases)
    )
