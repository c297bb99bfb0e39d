"""A plug-in for a batch that msdmd starts: pytest collects only its files, and runs only the tests that checks name."""

from __future__ import annotations

import inspect
import os
from contextlib import suppress
from fnmatch import fnmatch
from typing import Any, Callable, Iterable

import pytest
from msdmd_child import outcomes, targets
from msdmd_child.batch import batch
from msdmd_child.returns import run_to_its_end
from msdmd_child.ride import ride

from .collection import key_of, planned_file_of
from .doctests import is_doctest_target
from .items import case_of, class_names, is_plain, is_test, path_of, plain_functions
from .verdict import Wrapper

# A debugger, reports that would replace the user's, an early stop, and the rewriting of snapshots.
SWITCHED_OFF = {
    "usepdb": False,
    "trace": False,
    "xmlpath": None,
    "htmlpath": None,
    "maxfail": 0,
    "stepwise": False,
    "update_snapshots": False,
    "snapshot_update": False,
    "regen_all": False,
}
# pytest's own report is read only when something goes wrong outside the tests, and its usual form takes a while.
BRIEF_REPORT = {"no_header": True, "tbstyle": "native"}
WITHOUT_WORKERS = {"numprocesses": 0, "dist": "no", "tx": []}
# These hold nothing through which two batches could disturb each other.
HARMLESS_FIXTURES = {
    "tmp_path_factory",
    "tmpdir_factory",
    "pytestconfig",
    "doctest_namespace",
    "event_loop_policy",
    "anyio_backend",
    "_session_faker",
}
DESELECTED = outcomes.skipped("the runner's configuration deselects it")


class Selecting:
    def __init__(self) -> None:
        self._files: list[str] = []
        # The files, and the folders above them.
        self._needed: set[str] = set()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: Any, args: list[str]) -> Wrapper:
        """The installed plug-ins are loaded, and no conftest.py is."""
        self._files = batch.begin()
        early_options = early_config.known_args_namespace
        # This also drops the paths in `addopts`, which would bring in other files.
        early_options.file_or_dir[:] = self._files
        args[-1:] = self._files
        # pytest-cov starts, and erases its data file, before the options are parsed for good.
        if hasattr(early_options, "no_cov"):
            early_options.no_cov = True
            args.append("--no-cov")
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: Any) -> Wrapper:
        options: dict[str, object] = {**SWITCHED_OFF, **BRIEF_REPORT, "continue_on_collection_errors": True}
        options["doctestmodules"] = any(map(_has_doctests, self._files))
        # Batches of one file run side by side already, and workers would take longer to start than to run them.
        if len(self._files) == 1:
            options.update(WITHOUT_WORKERS)
        # pytest empties this folder as it starts, whoever else is using it.
        if getattr(config.option, "basetemp", None) and not hasattr(config, "workerinput"):
            options["basetemp"] = f"{ride.folder}/tmp"
        vars(config.option).update({name: options[name] for name in options if hasattr(config.option, name)})
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection(self, session: Any) -> Wrapper:
        """pytest goes through a whole folder for each file that is named to it, so it gets their common folder."""
        for path in self._files:
            while path not in self._needed:
                self._needed.add(path)
                path = os.path.dirname(path)
        patterns = session.config.getini("python_files")
        would_find_all = len(self._files) > 1 and all(
            _has_doctests(file, all) or any(fnmatch(os.path.basename(file), pattern) for pattern in patterns)
            for file in self._files
        )
        session.config.args[:] = [os.path.commonpath(self._files)] if would_find_all else self._files
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Any) -> bool | None:
        return None if collection_path.name == "__init__.py" else str(collection_path) not in self._needed

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collect_file(self, file_path: Any) -> Wrapper:
        """A malformed docstring must not fail a file whose doctests no check names."""
        result = yield
        if not result.excinfo and not _has_doctests(str(file_path)):
            collectors = result.get_result()
            result.force_result([each for each in collectors if type(each).__name__ != "DoctestModule"])

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: Any, name: str, obj: Any) -> None:
        """Has pytest collect a plain function that a check names, so that it gets its fixtures and its marks."""
        if not callable(getattr(obj, "__func__", obj)):
            return
        path = [*class_names(collector), name]
        planned = ride.plan["files"].get(planned_file_of(collector), ())
        named = (targets.path_of(each["target"]) for each in planned if not is_doctest_target(each["target"]))
        if not any(each[: len(path)] == path for each in named):
            return
        is_class = inspect.isclass(obj)
        if (collector.istestclass if is_class else collector.istestfunction)(obj, name):
            return
        plain_functions.add((collector.nodeid, name))
        # A class's `__test__ = False` says that only its subclasses can run.
        if not (is_class and hasattr(obj, "__test__")):
            with suppress(AttributeError, TypeError):
                getattr(obj, "__func__", obj).__test__ = True

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> Wrapper:
        items[:] = named = [each for each in items if _is_wanted(each)]
        yield
        # Only the project's configuration deselects here, and a case that it leaves out counts as skipped.
        kept = set(items)
        running = {(each.parent, each.originalname) for each in kept if isinstance(each, pytest.Function)}
        for item in named:
            if item not in kept and case_of(item) and (item.parent, item.originalname) in running:
                ride.send(
                    {"type": "end", "file": planned_file_of(item), "key": key_of(item), "outcome": DESELECTED}
                )

    @pytest.hookimpl(tryfirst=True)
    def pytest_fixture_setup(self, request: Any) -> None:
        is_shared = (
            request.scope not in ("function", "class") and request.fixturename not in HARMLESS_FIXTURES
        )
        # xdist's workers belong to one batch, and each sets its fixtures up for itself.
        if is_shared and not hasattr(request.config, "workerinput"):
            batch.exclude_other_batches()

    def pytest_pyfunc_call(self, pyfuncitem: Any) -> None:
        """Reached only where no plug-in has claimed the test. pytest's own hook then calls it."""
        if is_plain(pyfuncitem):
            pyfuncitem.obj = run_to_its_end(pyfuncitem.obj)


def _has_doctests(file: str, quantifier: Callable[[Iterable[bool]], bool] = any) -> bool:
    """Whether any of the file's checks names a doctest, or all do."""
    return quantifier(is_doctest_target(each["target"]) for each in ride.plan["files"].get(file, ()))


def _is_wanted(item: Any) -> bool:
    return is_test(item) and bool(ride.targets_of(planned_file_of(item), path_of(item)))
