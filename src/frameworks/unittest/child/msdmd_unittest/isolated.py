"""Loads one test file without pytest, and runs its unittest tests and plain functions a check at a time."""

from __future__ import annotations

import inspect
import unittest
from types import ModuleType
from typing import Any, Callable, Iterator

from msdmd_child import outcomes
from msdmd_child.channel import Message
from msdmd_child.serving import LoadedFile, serve
from msdmd_child.targets import Ending, outcome_of, path_of

from . import internals
from .loading import import_test_file, methods_of
from .plain import run_plain
from .results import Listener


def run(request: Message, await_file: Callable[[], Message], django_entry: str) -> None:
    order = await_file()
    if not django_entry:
        serve(UnittestFile(order))
    else:
        from .django_runner import serve_under_django

        serve_under_django(django_entry, lambda base: UnittestFile(order, base))


class UnittestFile(LoadedFile):
    """Nothing is shared: each check runs its own module and class set-up."""

    def __init__(self, order: Message, base: str | None = None) -> None:
        self.targets: dict[int, Message] = {each["key"]: each["target"] for each in order["targets"]}
        self._module: ModuleType | None = None
        self._skip = outcomes.PASS
        try:
            self._module = import_test_file(order["file"], base)
        except unittest.SkipTest as skip:
            self._skip = outcomes.skipped(str(skip))

    def tests_of(self, key: int) -> list[tuple[list[str], Any]]:
        """The path of each test that the check names, with the class or module that has it."""
        path = path_of(self.targets[key])
        is_suite = self.targets[key]["type"] == "suite"
        owner: Any = self._module
        for name in path if is_suite else path[:-1]:
            owner = getattr(owner, name, None)
        if is_suite:
            return list(_tests_inside(path, owner)) if inspect.isclass(owner) else []
        return [(path, owner)] if callable(getattr(owner, path[-1], None)) else []

    def run(self, key: int) -> Message:
        if self._module is None:
            return self._skip
        tests = self.tests_of(key)
        endings = _run_cases([(path, owner(path[-1])) for path, owner in tests if is_case(owner)])
        for path, owner in tests:
            if not is_case(owner):
                endings.append(Ending(path, "", run_plain(self._module, owner, path[-1])))
        return outcome_of(self.targets[key], endings)


def is_case(owner: object) -> bool:
    return isinstance(owner, type) and issubclass(owner, unittest.TestCase)


def _tests_inside(path: list[str], owner: type) -> Iterator[tuple[list[str], Any]]:
    yield from (([*path, method], owner) for method in methods_of(owner))
    for name, member in vars(owner).items():
        if inspect.isclass(member) and name.startswith("Test"):
            yield from _tests_inside([*path, name], member)


def _run_cases(cases: list[tuple[list[str], unittest.TestCase]]) -> list[Ending]:
    paths = {id(case): path for path, case in cases}
    endings: list[Ending] = []

    def on_end(test: object, outcome: Message) -> None:
        hook = internals.shared_hook_of(test)
        endings.append(Ending([*cases[0][0][:-1], hook[0]] if hook else paths[id(test)], "", outcome))

    result = unittest.TestResult()
    Listener(lambda _: None, on_end).listen_to(result)
    unittest.TestSuite(case for _, case in cases).run(result)
    return endings
