"""In a run that msdmd starts: has pytest collect only the planned files, and run only the tests that checks name."""

from __future__ import annotations

import os
from fnmatch import fnmatch
from typing import Any

import pytest
from msdmd_child import outcomes
from msdmd_child.ride import ride

from .collection import key_of, planned_file_of
from .items import case_of, path_of
from .options import SWITCHED_OFF, override, switch_off_coverage
from .verdict import Wrapper


class Selecting:
    def __init__(self) -> None:
        self._needed: set[str] = set()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: Any, args: list[str]) -> Wrapper:
        switch_off_coverage(early_config, args)
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: Any) -> Wrapper:
        override(config, {**SWITCHED_OFF, "continue_on_collection_errors": True})
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection(self, session: Any) -> Wrapper:
        """pytest goes through a whole folder for each file that is named to it, so it gets their common folder."""
        config = session.config
        files = [each for each in config.args if each in ride.plan["files"]]
        patterns = config.getini("python_files")
        found = [
            each for each in files if any(fnmatch(os.path.basename(each), pattern) for pattern in patterns)
        ]
        for path in files:
            while path not in self._needed:
                self._needed.add(path)
                path = os.path.dirname(path)
        if len(found) == len(files) > 1:
            files = [os.path.commonpath(files)]
        config.args[:] = files
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Any) -> bool | None:
        return None if collection_path.name == "__init__.py" else str(collection_path) not in self._needed

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> Wrapper:
        items[:] = named = [
            each
            for each in items
            if isinstance(each, pytest.Function) and ride.targets_of(planned_file_of(each), path_of(each))
        ]
        yield
        # Only the project's configuration deselects here, and a case that it leaves out counts as skipped.
        kept = set(items)
        running = {(each.parent, each.originalname) for each in kept if isinstance(each, pytest.Function)}
        for item in named:
            if item not in kept and case_of(item) and (item.parent, item.originalname) in running:
                message = {"file": planned_file_of(item), "key": key_of(item), "outcome": outcomes.DESELECTED}
                ride.send({"type": "end", **message})
