"""Steers pytest: one start-up serves many files, each collected in a fork, and only the requested tests."""

from __future__ import annotations

import os
import pdb  # noqa: F401 (pytest would import it anew in each file's fork)
from typing import Any, Callable, Generator

import pytest
from msdmd_child import outcomes
from msdmd_child.channel import Message, channel
from msdmd_child.session import serve

from .bytecode import distrust_rewritten_pyc_files
from .suite import PytestSuite

Wrapper = Generator[None, Any, None]


def run(request: Message, await_file: Callable[[], Message]) -> None:
    distrust_rewritten_pyc_files()
    plugin = Steering(request, await_file)
    # msdmd's own guards watch threads and unraisable exceptions, and its log takes the output.
    options = [
        "--capture=no",
        "-p",
        "no:threadexception",
        "-p",
        "no:unraisableexception",
        "-p",
        "no:faulthandler",
    ]
    code = pytest.main(
        [*options, "-o", f"cache_dir={request['scratch']}/pytest-cache", request["file"]], plugins=[plugin]
    )
    if plugin.early_exit is not None:
        raise plugin.early_exit
    if not plugin.has_served:
        message = f"pytest stopped before it could run anything (exit code {int(code)}); its output says why"
        channel.send({"type": "load-failed", "thrown": {"message": message, "frames": []}})


class Steering:
    def __init__(self, request: Message, await_file: Callable[[], Message]) -> None:
        self._request = request
        self._await_file = await_file
        self._names: dict[int, str] = {}
        self._uncollected: dict[str, Message] = {}
        self._file_outcome: Message | None = None
        self.has_served = False
        self.early_exit: SystemExit | None = None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: Any, args: list[str]) -> Wrapper:
        """The plug-ins are loaded and nothing of the project's is: the last point that files can share."""
        order = self._await_file()
        self._names = {target["key"]: target["name"] for target in order["targets"]}
        # Paths in `addopts` would bring in other files.
        others = early_config.known_args_namespace.file_or_dir
        del args[len(args) - 1 - args[::-1].index(self._request["file"])]
        args += [f"--basetemp={self._request['scratch']}/pytest-{os.getpid()}", order["file"]]
        others[:] = [order["file"]]
        self._file = order["file"]
        result = yield
        if result.excinfo:
            cause = result.excinfo[1].__cause__ or result.excinfo[1]
            channel.send({"type": "load-failed", "thrown": outcomes.thrown(cause, "conftest.py failed: ")})

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: Any) -> Wrapper:
        config.args[:] = [self._file]
        # Workers, a debugger, and reports on the whole suite make no sense for one check.
        overrides = {
            "numprocesses": 0,
            "dist": "no",
            "tx": [],
            "usepdb": False,
            "xmlpath": None,
            "doctestmodules": False,
            "cov_fail_under": None,
        }
        for name, value in overrides.items():
            if hasattr(config.option, name):
                setattr(config.option, name, value)
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: Any) -> None:
        plugins = session.config.pluginmanager
        terminal = plugins.get_plugin("terminalreporter")
        if terminal is not None:
            terminal._tw._file = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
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

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: Any, name: str, obj: object) -> list[Any] | None:
        """Collects the requested functions, whatever they are named, and each apart from the others' mistakes."""
        path = ".".join([*class_names(collector), name])
        if path not in self._names.values():
            return None if any(each.startswith(f"{path}.") for each in self._names.values()) else []
        if not callable(getattr(obj, "__func__", obj)):
            return []
        try:
            return list(collector._genfunctions(name, obj))
        except (Exception, pytest.fail.Exception) as exception:
            self._uncollected[path] = outcomes.error_from("load", exception)
            return []

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: Any) -> bool:
        cases: dict[str, list[Any]] = {}
        for item in session.items:
            if isinstance(item, pytest.Function):
                cases.setdefault(".".join([*class_names(item), item.originalname]), []).append(item)
        unmatched = outcomes.error(
            "not-run", "pytest collected no such test: it is not defined, or configuration deselects it"
        )
        suite = PytestSuite(
            session,
            {
                key: cases.get(name) or self._uncollected.get(name) or self._file_outcome or unmatched
                for key, name in self._names.items()
            },
        )
        session.config.pluginmanager.register(suite)
        self.has_served = True
        serve(suite)
        return True


class WithoutHooks:
    """A plug-in that others can still find and call, but that is told of nothing."""

    def __init__(self, plugin: object) -> None:
        self._plugin = plugin

    def __getattr__(self, name: str) -> Any:
        return getattr(self._plugin, name)


def class_names(node: Any) -> list[str]:
    return [each.name for each in node.listchain() if isinstance(each, pytest.Class)]
