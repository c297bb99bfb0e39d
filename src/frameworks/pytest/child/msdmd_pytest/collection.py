"""A plug-in that reports each file's tests as pytest finds them, before any filter has left some out."""

from __future__ import annotations

from typing import Any

import pytest
from msdmd_child import outcomes
from msdmd_child.protocol import Message
from msdmd_child.ride import ride
from msdmd_inputs.attribution import attribution

from .doctests import is_doctest
from .items import case_of, class_names, path_of
from .verdict import Wrapper


class Collection:
    def __init__(self) -> None:
        self.files: set[str] = set()
        self._unopened: list[Any] = []

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_make_collect_report(self, collector: Any) -> Wrapper:
        if not isinstance(collector, (pytest.Module, pytest.Class)) or isinstance(collector, pytest.Package):
            result = yield
            if not result.excinfo and result.get_result().skipped:
                self._end_files_under(collector, _skip_of(result.get_result()))
            return
        file = planned_file_of(collector)
        self.files.add(file)
        with attribution.charging(file):
            result = yield
        if result.excinfo:
            self._end_files_under(collector, outcomes.of_exception(result.excinfo[1]))
        elif result.get_result().skipped:
            self._end_files_under(collector, _skip_of(result.get_result()))
        elif result.get_result().passed:
            children = result.get_result().result
            self._unopened = [each for each in self._unopened if each.nodeid != collector.nodeid]
            if isinstance(collector, pytest.Class):
                self._unopened += [each for each in children if isinstance(each, pytest.Class)]
            # A doctest that no check names needs no declaration, so it is not reported.
            tests = [
                _described(each)
                for each in children
                if isinstance(each, pytest.Function)
                or (is_doctest(each) and ride.targets_of(file, path_of(each)))
            ]
            ride.send({"type": "collected", "file": file, "tests": tests})

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if not isinstance(node, pytest.Item):
            exception = call.excinfo.value
            cause = exception.__cause__ or getattr(exception, "cause", None) or exception
            self._end_files_under(node, outcomes.error_from("load", cause))

    def pytest_collection_finish(self) -> None:
        """A node id can lead past a nested class, whose tests then stay unknown."""
        for each in self._unopened:
            unknown = {"path": [*class_names(each), "…"], "key": each.nodeid, "isFunction": True}
            ride.send({"type": "collected", "file": planned_file_of(each), "tests": [unknown]})

    def _end_files_under(self, node: Any, outcome: Message) -> None:
        # pytest 7 loads a folder's conftest.py for the session, and then collects nothing at all.
        path = f"{ride.planned_path(str(node.path))}/"
        files = [each for each in ride.plan["files"] if f"{each}/".startswith(path)]
        for file in files:
            ride.send({"type": "refused", "file": file, "outcome": outcome})
        ride.send_inputs(files)


def planned_file_of(node: Any) -> str:
    return ride.planned_path(str(node.getparent(pytest.Module).path))


def key_of(item: Any) -> str:
    """Unlike the node id, it stays the same when xdist adds a group's name."""
    return "::".join(path_of(item)) + case_of(item)


def _described(item: Any) -> Message:
    path, case = path_of(item), case_of(item)
    return {
        "path": path,
        "key": "::".join(path) + case,
        "isFunction": True,
        **({"case": case} if case else {}),
    }


def _skip_of(report: Any) -> Message:
    return outcomes.skipped(str(report.longrepr[2]))
