"""A plug-in that follows pytest's own run from its start to its end, in its own process and in xdist's workers."""

from __future__ import annotations

import sys
from typing import Any

import pytest
from msdmd_child import outcomes
from msdmd_child.on_import import call_before
from msdmd_child.ride import ride
from msdmd_inputs.attribution import attribution

from . import internals
from .collection import Collection
from .reporting import Reporting
from .verdict import Wrapper

RUNNER_ID = "msdmd_runner"


class Riding:
    def __init__(self, versions: dict[str, str]) -> None:
        self._versions = versions
        self._collection = Collection()
        internals.distrust_rewritten_pyc_files()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> Wrapper:
        result = yield
        if result.excinfo and ride.plan["selects"]:
            exception = result.excinfo[1]
            thrown = outcomes.thrown(exception.__cause__ or exception, "conftest.py failed: ")
            folder = f"{getattr(getattr(exception, 'path', None), 'parent', '')}/"
            ride.start_runner(self._versions)
            for file in ride.plan["files"]:
                if file.startswith(folder):
                    ride.send({"type": "load-failed", "file": file, "thrown": thrown})
            ride.send_inputs(ride.plan["files"])
            ride.end_runner()

    def pytest_plugin_registered(self, plugin: object) -> None:
        """The hooks of a conftest.py can bear on any test."""
        attribution.charge_every_file(plugin)

    def pytest_configure(self, config: Any) -> None:
        if hasattr(config, "workerinput"):
            if RUNNER_ID not in config.workerinput:
                return
            ride.join(config.workerinput[RUNNER_ID])
        elif ride.start_runner(self._versions):
            config.add_cleanup(ride.end_runner)
            # pytest raises some failures only as it cleans up, after its last hook.
            call_before(
                sys, "excepthook", lambda _, exception, __: _report(exception, "pytest failed as it ended: ")
            )
        else:
            config.add_cleanup(ride.end_runner)
            return
        config.pluginmanager.register(self._collection)
        # xdist's own process runs no test, and hears the workers' reports only second-hand.
        if (
            hasattr(config, "workerinput")
            or config.getoption("dist", "no") == "no"
            or not config.getoption("tx", None)
        ):
            Reporting().register(config)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[RUNNER_ID] = ride.runner

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, error: object) -> None:
        if error:
            message = "one of xdist's workers crashed, so its fixtures were never torn down"
            ride.send({"type": "trouble", "thrown": {"message": message, "frames": []}})

    def pytest_collectstart(self, collector: Any) -> None:
        if isinstance(collector, pytest.Session):
            ride.hide_from_tests()

    def pytest_internalerror(self, excinfo: Any) -> None:
        _report(excinfo.value, "pytest itself failed: ")

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_sessionfinish(self) -> Wrapper:
        result = yield
        if result.excinfo:
            _report(result.excinfo[1], "pytest failed as it ended: ")
        if ride.is_joined:
            ride.send_inputs(self._collection.files)


def _report(exception: BaseException, context: str) -> None:
    ride.send({"type": "trouble", "thrown": outcomes.thrown(exception, context)})
