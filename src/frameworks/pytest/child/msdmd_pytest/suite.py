"""Runs collected tests by pytest's own protocol, and trusts only their explicit results."""

from __future__ import annotations

import inspect
from typing import Any, Generator

import pytest
from msdmd_child import outcomes
from msdmd_child.channel import Message
from msdmd_child.guards import call_check

from .fixtures import SharedFixtures


class PytestSuite:
    def __init__(self, session: Any, cases: dict[int, list[Any] | Message]) -> None:
        """Each key has its cases, or the outcome that stands in for them."""
        self._session = session
        self._cases = cases
        self._fixtures = SharedFixtures(session)
        self._seen: list[Message] = []
        self._has_run = False
        # Made now, or forks would each clear the folder under the others.
        if any("tmp_path_factory" in item.fixturenames for key in cases for item in self._items(key)):
            session.config._tmp_path_factory.getbasetemp()

    def shared_fixtures(self) -> dict[int, list[str]]:
        return {key: self._fixtures.names(self._items(key)) for key in self._cases}

    def prepare(self, key: int) -> None:
        for item in self._items(key)[:1]:
            self._fixtures.set_up(item)

    def disown(self) -> None:
        self._fixtures.disown()

    def tear_down(self) -> None:
        self._session._setupstate.teardown_exact(None)

    def run(self, key: int) -> Message:
        cases = self._cases[key]
        if not isinstance(cases, list):
            return cases
        # Naming the module as what comes next keeps its fixtures alive.
        following = [*cases[1:], cases[-1].getparent(pytest.Module)]
        return outcomes.worst([self._run_case(item, next_item) for item, next_item in zip(cases, following)])

    def _items(self, key: int) -> list[Any]:
        cases = self._cases[key]
        return cases if isinstance(cases, list) else []

    def _run_case(self, item: Any, next_item: Any) -> Message:
        self._seen, self._has_run = [], False
        self._session.shouldfail = self._session.shouldstop = False
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=next_item)
        if self._seen:
            return outcomes.worst(self._seen)
        return outcomes.PASS if self._has_run else outcomes.error("not-run", "pytest did not call the test")

    def pytest_pyfunc_call(self, pyfuncitem: Any) -> bool | None:
        """Calls the function as pytest would, to see what it returns, and runs an `async def` that no plug-in claims."""
        if inspect.iscoroutinefunction(pyfuncitem.obj) and "anyio_backend" in pyfuncitem.funcargs:
            return None
        call_check(
            pyfuncitem.obj, {name: pyfuncitem.funcargs[name] for name in pyfuncitem._fixtureinfo.argnames}
        )
        return True

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        outcomes.failed_comparison[:] = [(left, right)] if op == "==" else []

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, None]:
        report = (yield).get_result()
        exception = call.excinfo.value if call.excinfo else None
        case = f"case {item.name[len(item.originalname) :]}: " if item.name != item.originalname else ""
        if hasattr(report, "wasxfail"):
            self._seen.append(outcomes.skipped(f"{case}it is marked xfail {report.wasxfail}".strip()))
        elif report.skipped:
            why = str(report.longrepr[2]) if isinstance(report.longrepr, tuple) else ""
            is_empty = "got empty parameter set" in why
            self._seen.append(
                outcomes.error("not-run", "its parameter set is empty")
                if is_empty
                else outcomes.skipped(case + why)
            )
        elif exception is not None and call.when == "call":
            self._seen.append(outcomes.of_exception(exception, case))
        elif exception is not None:
            reason, stage = ("load", "set-up") if call.when == "setup" else ("exception", "tear-down")
            if isinstance(exception, pytest.FixtureLookupError):
                self._seen.append(
                    outcomes.error(reason, f"{case}there is no fixture named {exception.argname!r}")
                )
            else:
                self._seen.append(outcomes.error_from(reason, exception, f"{case}{stage} failed: "))
        elif call.when == "call":
            self._has_run = True

    def pytest_runtest_logreport(self, report: Any) -> None:
        """A plug-in can fail a test without an exception."""
        if report.failed and not any(each["status"] in ("FAIL", "ERROR") for each in self._seen):
            self._seen.append(
                {"status": "FAIL", "assertion": {"message": str(report.longrepr), "frames": []}}
            )
