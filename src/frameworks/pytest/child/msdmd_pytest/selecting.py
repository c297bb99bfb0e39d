"""A plug-in for a batch that msdmd starts: pytest collects only its files, and runs only the tests that checks name."""

from __future__ import annotations

import functools
import inspect
import os
from collections import defaultdict
from contextlib import suppress
from fnmatch import fnmatch
from hashlib import sha256
from pathlib import Path
from typing import Any

import pytest
from msdmd_child import outcomes, targets
from msdmd_child.batch import batch
from msdmd_child.returns import run_to_its_end
from msdmd_child.ride import ride
from msdmd_inputs.observe import observer

from .collection import key_of, planned_file_of
from .doctests import has_doctests, is_doctest_target
from .items import class_names, is_plain, is_test, path_of, plain_functions
from .verdict import Wrapper

CASE_DESELECTED = outcomes.skipped("pytest's configuration deselects it")
TEST_DESELECTED = outcomes.error(
    "not-run", "pytest's configuration deselects it; see -m, -k and --deselect in its addopts"
)


class Selecting:
    def __init__(self) -> None:
        # The files, and the folders above them.
        self._needed: set[str] = set()
        # A file's note exists once a batch has collected all of it, as it now is, without an error.
        self._notes: dict[str, Path] = {}
        self._collected_before: set[str] = set()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection(self, session: Any) -> Wrapper:
        """pytest goes through a whole folder for each file that is named to it, so it gets their common folder."""
        files = sorted(ride.plan["files"])
        for path in files:
            while path not in self._needed:
                self._needed.add(path)
                path = os.path.dirname(path)
        self._notes = {file: _note_about(file) for file in files}
        self._collected_before = {file for file, note in self._notes.items() if note.exists()}
        patterns = session.config.getini("python_files")
        would_find_all = len(files) > 1 and all(
            has_doctests(file, all) or any(fnmatch(os.path.basename(file), pattern) for pattern in patterns)
            for file in files
        )
        session.config.args[:] = [os.path.commonpath(files)] if would_find_all else files
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Any) -> bool | None:
        return None if collection_path.name == "__init__.py" else str(collection_path) not in self._needed

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collect_file(self, file_path: Any) -> Wrapper:
        """A malformed docstring must not fail a file whose doctests no check names."""
        result = yield
        if not result.excinfo and not has_doctests(str(file_path)):
            collectors = result.get_result()
            result.force_result([each for each in collectors if type(each).__name__ != "DoctestModule"])

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: Any, name: str, obj: Any) -> list[Any] | None:
        file, path = planned_file_of(collector), [*class_names(collector), name]
        if tuple(path) in _paths_to_targets(file):
            _collect_even_if_plain(collector, name, obj)
            return None
        # One test that cannot be collected fails its whole file, which only the first batch needs to find out.
        return [] if file in self._collected_before and not ride.targets_of(file, path) else None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, session: Any, items: list[Any]) -> Wrapper:
        if not session.testsfailed:
            for note in self._notes.values():
                note.touch()
        cases_by_test: dict[tuple[object, str], list[Any]] = defaultdict(list)
        for item in filter(is_test, items):
            cases_by_test[item.parent, getattr(item, "originalname", item.name)].append(item)
        named = [cases for cases in cases_by_test.values() if _is_named(cases[0])]
        wanted = {case for cases in named for case in cases}
        items[:] = [each for each in items if each in wanted]
        yield
        # Only the project's configuration deselects here.
        kept = set(items)
        for cases in named:
            dropped = [each for each in cases if each not in kept]
            ends = (
                [(cases[0], TEST_DESELECTED)]
                if dropped == cases
                else [(each, CASE_DESELECTED) for each in dropped]
            )
            for item, outcome in ends:
                ride.send(
                    {"type": "end", "file": planned_file_of(item), "key": key_of(item), "outcome": outcome}
                )

    def pytest_pyfunc_call(self, pyfuncitem: Any) -> None:
        """Reached only where no plug-in has claimed the test. pytest's own hook then calls it."""
        if is_plain(pyfuncitem):
            pyfuncitem.obj = run_to_its_end(pyfuncitem.obj)


def _note_about(file: str) -> Path:
    with observer.paused():
        content = Path(file).read_bytes()
    return Path(batch.shared_folder, sha256(os.fsencode(file) + content).hexdigest())


@functools.lru_cache(maxsize=None)
def _paths_to_targets(file: str) -> set[tuple[str, ...]]:
    """Those of the functions and classes that the file's checks name, and of the classes around them."""
    planned = (each["target"] for each in ride.plan["files"].get(file, ()))
    paths = [targets.path_of(each) for each in planned if not is_doctest_target(each)]
    return {tuple(path[: count + 1]) for path in paths for count in range(len(path))}


def _collect_even_if_plain(collector: Any, name: str, obj: Any) -> None:
    """Has pytest take a plain function for a test, so that it gets its fixtures and its marks."""
    function, is_class = getattr(obj, "__func__", obj), inspect.isclass(obj)
    if not callable(function) or (collector.istestclass if is_class else collector.istestfunction)(obj, name):
        return
    plain_functions.add((collector.nodeid, name))
    # A class's `__test__ = False` says that only its subclasses can run.
    if not (is_class and hasattr(obj, "__test__")):
        with suppress(AttributeError, TypeError):
            function.__test__ = True


def _is_named(item: Any) -> bool:
    return bool(ride.targets_of(planned_file_of(item), path_of(item)))
