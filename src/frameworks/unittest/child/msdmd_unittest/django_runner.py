"""Starts the project's own `manage.py test`, with its own runner and test databases, on the tests that msdmd chooses."""

from __future__ import annotations

import os
import runpy
import sys
from typing import Any, Callable

from msdmd_child.batch import batch

# Stands in for the path of manage.py where a project has only DJANGO_SETTINGS_MODULE.
NO_SCRIPT = "django"


def start_django(entry: str, load_tests: Callable[[Any], list[Any]]) -> None:
    """`load_tests` gets the runner's loader."""
    _BatchRunner.load_tests = staticmethod(load_tests)
    sys.argv[:] = [entry, "test", "--noinput", "--verbosity=0", f"--testrunner={__name__}.Runner"]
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

    return type(name, (_BatchRunner, get_runner(settings)), {})


class _BatchRunner:
    """Goes in front of the project's TEST_RUNNER."""

    load_tests: Any

    def build_suite(self: Any, *_: object, **__: object) -> Any:
        from django.test import runner

        self.parallel, self.failfast = 1, False
        tests = self.load_tests(self.test_loader)
        # Tests that empty the database must come last. Django before 4.0 has only `reorder_suite`.
        if hasattr(runner, "reorder_tests"):
            return self.test_suite(runner.reorder_tests(tests, self.reorder_by))
        return runner.reorder_suite(self.test_suite(tests), self.reorder_by)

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

    def setup_databases(self, **options: Any) -> Any:
        """Django destroys a test database that it finds, even one that another batch is using."""
        from django.db import connections

        if not all(_is_in_memory(connections[alias]) for alias in options["aliases"]):
            batch.exclude_other_batches()
        return super().setup_databases(**options)  # type: ignore[misc]


def _is_in_memory(connection: Any) -> bool:
    name = connection.settings_dict["TEST"]["NAME"] or ":memory:"
    return bool(connection.vendor == "sqlite" and connection.creation.is_in_memory_db(name))
