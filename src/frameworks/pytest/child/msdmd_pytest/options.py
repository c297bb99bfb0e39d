"""A plug-in for a batch that msdmd starts: it keeps pytest from disturbing the user's files and other batches.

Nothing that it changes can change a test's verdict.
"""

from __future__ import annotations

from typing import Any

import pytest
from msdmd_child.batch import batch
from msdmd_child.ride import ride

from .doctests import has_doctests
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


class Options:
    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: Any, args: list[str]) -> Wrapper:
        """The installed plug-ins are loaded, and no conftest.py is."""
        files = batch.begin()
        early_options = early_config.known_args_namespace
        # This also drops the paths in `addopts`, which would bring in other files.
        early_options.file_or_dir[:] = files
        args[-1:] = files
        # pytest-cov starts, and erases its data file, before the options are parsed for good.
        if hasattr(early_options, "no_cov"):
            early_options.no_cov = True
            args.append("--no-cov")
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: Any) -> Wrapper:
        options: dict[str, object] = {**SWITCHED_OFF, **BRIEF_REPORT, "continue_on_collection_errors": True}
        options["doctestmodules"] = any(map(has_doctests, ride.plan["files"]))
        # Batches of one file run side by side already, and workers would take longer to start than to run them.
        if len(ride.plan["files"]) == 1:
            options.update(WITHOUT_WORKERS)
        # pytest empties this folder as it starts, whoever else is using it.
        if getattr(config.option, "basetemp", None) and not hasattr(config, "workerinput"):
            options["basetemp"] = f"{ride.folder}/tmp"
        vars(config.option).update({name: options[name] for name in options if hasattr(config.option, name)})
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_fixture_setup(self, request: Any) -> None:
        is_shared = (
            request.scope not in ("function", "class") and request.fixturename not in HARMLESS_FIXTURES
        )
        # xdist's workers belong to one batch, and each sets its fixtures up for itself.
        if is_shared and not hasattr(request.config, "workerinput"):
            batch.exclude_other_batches()
