"""Steers pytest: one start-up serves many files, each collected in a fork, and only the requested tests."""

from __future__ import annotations

import os
import pdb  # noqa: F401 (pytest would import it anew in each file's fork)
from typing import Any, Callable

import pytest
from msdmd_child import outcomes
from msdmd_child.channel import Message, channel
from msdmd_child.serving import serve
from msdmd_child.targets import Ending, is_named_by
from msdmd_child.targets import path_of as path_of_target

from . import internals
from .items import case_of, class_names, path_of
from .loaded_file import PytestFile
from .options import SWITCHED_OFF, WITHOUT_WORKERS, override, switch_off_coverage
from .verdict import Wrapper

ABSENT = outcomes.error(
    "not-run", "pytest collected no such test: it is not defined, or configuration deselects it"
)


def run(request: Message, await_file: Callable[[], Message]) -> None:
    internals.distrust_rewritten_pyc_files()
    plugin = Steering(request, await_file)
    # msdmd's log takes the output.
    options = ["--capture=no", "-p", "no:faulthandler", "-o", f"cache_dir={request['scratch']}/pytest-cache"]
    try:
        code = pytest.main([*options, request["file"]], plugins=[plugin])
    except Exception as exception:
        if not plugin.has_served:
            raise
        channel.send({"type": "trouble", "thrown": outcomes.thrown(exception, "pytest failed as it ended: ")})
        return
    if plugin.early_exit is not None:
        raise plugin.early_exit
    if not plugin.has_served:
        message = f"pytest stopped before it could run anything (exit code {int(code)}); its output says why"
        channel.send({"type": "load-failed", "thrown": {"message": message, "frames": []}})


class Steering:
    def __init__(self, request: Message, await_file: Callable[[], Message]) -> None:
        self._request = request
        self._await_file = await_file
        self._targets: dict[int, Message] = {}
        self._unrun: list[Ending] = []
        self._file_outcome: Message | None = None
        self.has_served = False
        self.early_exit: SystemExit | None = None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: Any, args: list[str]) -> Wrapper:
        """The plug-ins are loaded and nothing of the project's is: the last point that files can share."""
        order = self._await_file()
        self._targets = {each["key"]: each["target"] for each in order["targets"]}
        # Paths in `addopts` would bring in other files.
        others = early_config.known_args_namespace.file_or_dir
        del args[len(args) - 1 - args[::-1].index(self._request["file"])]
        args += [f"--basetemp={self._request['scratch']}/pytest-{os.getpid()}", order["file"]]
        others[:] = [order["file"]]
        switch_off_coverage(early_config, args)
        self._file = order["file"]
        result = yield
        if result.excinfo:
            cause = result.excinfo[1].__cause__ or result.excinfo[1]
            channel.send({"type": "load-failed", "thrown": outcomes.thrown(cause, "conftest.py failed: ")})

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: Any) -> Wrapper:
        config.args[:] = [self._file]
        override(config, {**SWITCHED_OFF, **WITHOUT_WORKERS})
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: Any) -> None:
        plugins = session.config.pluginmanager
        terminal = plugins.get_plugin("terminalreporter")
        if terminal is not None:
            internals.silence(terminal)
            plugins.unregister(terminal)
            plugins.register(WithoutHooks(terminal), "terminalreporter")

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Any) -> bool | None:
        """pytest would look at every neighbour of the file and of its folders, for each file anew."""
        is_needed = (
            f"{self._file}/".startswith(f"{collection_path}/") or collection_path.name == "__init__.py"
        )
        return None if is_needed else True

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self) -> Wrapper:
        result = yield
        if result.excinfo and isinstance(result.excinfo[1], SystemExit):
            self.early_exit = result.excinfo[1]
        elif not result.excinfo and result.get_result().skipped:
            self._file_outcome = outcomes.skipped(str(result.get_result().longrepr[2]))

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if not isinstance(node, pytest.Item):
            exception = call.excinfo.value
            reason = "crash" if isinstance(exception, SystemExit) else "load"
            self._file_outcome = outcomes.error_from(reason, exception.__cause__ or exception)
            if isinstance(node, pytest.Class):
                self._unrun.append(Ending([*class_names(node), "…"], "", self._file_outcome))

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: Any, name: str, obj: object) -> list[Any] | None:
        """Collects the requested functions, whatever they are named, and each apart from the others' mistakes."""
        path = [*class_names(collector), name]
        targets = self._targets.values()
        if not any(each["type"] == "function" and is_named_by(each, path) for each in targets):
            # pytest itself decides on the classes on the way to a test, and on all that is inside a suite.
            is_on_the_way = any(path_of_target(each)[: len(path)] == path for each in targets)
            return None if is_on_the_way or any(is_named_by(each, path) for each in targets) else []
        if not callable(getattr(obj, "__func__", obj)):
            return []
        try:
            return internals.collect_function(collector, name, obj)
        except (Exception, pytest.fail.Exception) as exception:
            self._unrun.append(Ending(path, "", outcomes.error_from("load", exception)))
            return []

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> Wrapper:
        collected = [each for each in items if isinstance(each, pytest.Function)]
        yield
        kept = set(items)
        self._unrun += [
            Ending(path_of(each), case_of(each), outcomes.DESELECTED)
            for each in collected
            if each not in kept
        ]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: Any) -> bool:
        file = PytestFile(session, self._targets, self._unrun, self._file_outcome or ABSENT)
        session.config.pluginmanager.register(file)
        self.has_served = True
        serve(file)
        return True


class WithoutHooks:
    """A plug-in that others can still find and call, but that is told of nothing."""

    def __init__(self, plugin: object) -> None:
        self._plugin = plugin

    def __getattr__(self, name: str) -> Any:
        return getattr(self._plugin, name)
