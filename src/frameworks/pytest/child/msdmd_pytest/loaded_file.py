"""Runs the collected tests of one file by pytest's own protocol, a check at a time."""

from __future__ import annotations

import inspect
from typing import Any

import pytest
from msdmd_child import outcomes
from msdmd_child.channel import Message
from msdmd_child.frozen_memory import collect_new_garbage
from msdmd_child.returns import call_check, objections
from msdmd_child.serving import LoadedFile
from msdmd_child.targets import Ending, is_named_by, outcome_of

from . import internals
from .fixtures import SharedFixtures
from .items import case_of, path_of
from .verdict import Verdict


class PytestFile(LoadedFile):
    def __init__(
        self, session: Any, targets: dict[int, Message], unrun: list[Ending], absent: Message
    ) -> None:
        """`unrun` are the tests that were deselected or could not be collected. `absent` ends a check with no test."""
        self._session, self._targets, self._unrun, self._absent = session, targets, unrun, absent
        functions = [(path_of(each), each) for each in session.items if isinstance(each, pytest.Function)]
        self._items = {
            key: [item for path, item in functions if is_named_by(target, path)]
            for key, target in targets.items()
        }
        self._fixtures = SharedFixtures(session)
        self._verdict = Verdict()
        session.config.pluginmanager.register(self._verdict)
        # Made now, or forks would each clear the folder under the others.
        if any("tmp_path_factory" in item.fixturenames for _, item in functions):
            internals.make_base_temporary_folder(session.config)

    def shared_fixtures(self) -> dict[int, list[str]]:
        return {key: self._fixtures.names(items) for key, items in self._items.items()}

    def can_fork(self, key: int) -> bool:
        return self._fixtures.can_fork(self._items[key])

    def prepare(self, key: int) -> None:
        for item in self._items[key][:1]:
            self._fixtures.set_up(item)

    def disown(self) -> None:
        self._fixtures.disown()

    def tear_down(self) -> None:
        internals.tear_down_fixtures(self._session)

    def run(self, key: int) -> Message:
        target, items = self._targets[key], self._items[key]
        unrun = [each for each in self._unrun if is_named_by(target, each.path)]
        if not items:
            return next((each.outcome for each in unrun if each.outcome["status"] == "ERROR"), self._absent)
        # Naming the module as what comes next keeps its fixtures alive.
        following = [*items[1:], items[-1].getparent(pytest.Module)]
        return outcome_of(target, [*map(self._run_item, items, following), *unrun])

    def _run_item(self, item: Any, next_item: Any) -> Ending:
        self._session.shouldfail = self._session.shouldstop = False
        self._verdict.begin()
        try:
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=next_item)
            outcome = self._verdict.outcome()
        except pytest.exit.Exception as exception:
            outcome = outcomes.of_exception(exception)
        objections.clear()
        return Ending(path_of(item), case_of(item), outcome)

    def pytest_pyfunc_call(self, pyfuncitem: Any) -> bool | None:
        """Calls the function as pytest would, to see what it returns, and runs an `async def` that no plug-in claims."""
        if inspect.iscoroutinefunction(pyfuncitem.obj) and "anyio_backend" in pyfuncitem.funcargs:
            return None
        call_check(
            pyfuncitem.obj, {name: pyfuncitem.funcargs[name] for name in internals.argument_names(pyfuncitem)}
        )
        return True

    def pytest_runtest_teardown(self, nextitem: Any) -> None:
        """pytest must hear of a failing `__del__` before the check is over, since a fork never reaches pytest's end."""
        if isinstance(nextitem, pytest.Module):
            collect_new_garbage()
