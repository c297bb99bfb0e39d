"""Loads and runs a test file where pytest is not installed: plain functions, test classes and unittest."""

from __future__ import annotations

import ast
import builtins
import importlib
import importlib.util
import inspect
import os
import sys
import unittest
from types import ModuleType
from typing import Any, Callable

from msdmd_child import outcomes
from msdmd_child.channel import Message
from msdmd_child.guards import call_check
from msdmd_child.session import serve


def run(request: Message, await_file: Callable[[], Message]) -> None:
    order = await_file()
    names = {target["key"]: target["name"] for target in order["targets"]}
    try:
        module: ModuleType | Message = _import(order["file"])
    except unittest.SkipTest as skip:
        module = outcomes.skipped(str(skip))
    serve(PlainSuite(module, names))


class PlainSuite:
    """Nothing is shared: each check runs its own module and class set-up."""

    def __init__(self, module: ModuleType | Message, names: dict[int, str]) -> None:
        self._module = module
        self._names = names

    def shared_fixtures(self) -> dict[int, list[str]]:
        return {}

    def prepare(self, key: int) -> None:
        pass

    def disown(self) -> None:
        pass

    def tear_down(self) -> None:
        pass

    def run(self, key: int) -> Message:
        if not isinstance(self._module, ModuleType):
            return self._module
        *classes, name = self._names[key].split(".")
        owner: Any = self._module
        for each in classes:
            owner = getattr(owner, each, None)
        if not callable(getattr(owner, name, None)):
            return outcomes.error("not-run", f"{self._names[key]} is not defined once the file has loaded")
        if classes and issubclass(owner, unittest.TestCase):
            return _run_case(owner(name))
        instance = owner() if classes else owner
        function = getattr(instance, name)
        if _required_parameters(function) and not hasattr(function, "patchings"):
            return outcomes.error(
                "requires", f"{name} takes fixtures, and pytest is not installed for {sys.executable}"
            )
        levels = [(self._module, "module", self._module)]
        levels += (
            [(owner, "class", owner), (instance, "method", function)]
            if classes
            else [(owner, "function", function)]
        )
        return _run_between_hooks(function, levels)


def _run_between_hooks(function: Callable[..., Any], levels: list[tuple[Any, str, Any]]) -> Message:
    """Calls `setup_module`, `setup_method` and the like around the function, as pytest would."""
    if not levels:
        try:
            call_check(function, {})
        except unittest.SkipTest as skip:
            return outcomes.skipped(str(skip))
        return outcomes.PASS
    owner, level, subject = levels[0]
    try:
        _call_hook(getattr(owner, f"setup_{level}", None), subject)
    except Exception as exception:
        return outcomes.error_from("load", exception, "set-up failed: ")
    try:
        return _run_between_hooks(function, levels[1:])
    finally:
        _call_hook(getattr(owner, f"teardown_{level}", None), subject)


def _call_hook(hook: Callable[..., object] | None, subject: object) -> None:
    if hook is not None:
        hook(*([subject] if _required_parameters(hook) else []))


def _required_parameters(function: Callable[..., object]) -> bool:
    parameters = inspect.signature(function).parameters.values()
    return any(
        each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        for each in parameters
    )


class _Result(unittest.TestResult):
    def __init__(self) -> None:
        super().__init__()
        self.outcomes: list[Message] = []

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.outcomes.append(outcomes.PASS)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.outcomes.append(outcomes.of_exception(err[1]))

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        if err is not None:
            self.outcomes.append(outcomes.of_exception(err[1], f"subTest {subtest._subDescription()}: "))

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.outcomes.append(outcomes.skipped(reason))

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.outcomes.append(outcomes.skipped("it is expected to fail"))

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.outcomes.append(outcomes.skipped("it is expected to fail"))

    def _exc_info_to_string(self, err: Any, test: unittest.TestCase) -> str:
        return ""


def _run_case(case: unittest.TestCase) -> Message:
    result = _Result()
    unittest.TestSuite([case]).run(result)
    return outcomes.worst(result.outcomes or [outcomes.error("not-run", "unittest reported nothing for it")])


def _import(file: str) -> ModuleType:
    """Imports the file under its package's name, with the folder above the package importable."""
    folder, name = os.path.split(file[: -len(".py")])
    while os.path.exists(os.path.join(folder, "__init__.py")) and os.path.basename(folder).isidentifier():
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path.insert(0, folder)
    spec: Any = importlib.util.spec_from_file_location(name, file)
    if spec.parent and os.path.exists(os.path.join(os.path.dirname(file), "__init__.py")):
        importlib.import_module(spec.parent)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with open(file, "rb") as source:
        tree = _RecordComparisons().visit(ast.parse(source.read(), file))
    setattr(builtins, _RECORDER, _compare)
    setattr(builtins, _TRUTH_RECORDER, _is_true)
    exec(compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True), module.__dict__)
    return module


_RECORDER = "_msdmd_compare"
_TRUTH_RECORDER = "_msdmd_is_true"


def _compare(actual: object, expected: object) -> bool:
    if actual == expected:
        return True
    outcomes.failed_comparison[:] = [(actual, expected)]
    return False


def _is_true(actual: object) -> bool:
    if actual:
        return True
    outcomes.failed_comparison[:] = [(actual, True)]
    return False


class _RecordComparisons(ast.NodeTransformer):
    """Lets a failing `assert a == b` show both sides, and a failing `assert a` its value."""

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        test = node.test
        if isinstance(test, ast.Compare) and [type(each) for each in test.ops] == [ast.Eq]:
            call = ast.Call(ast.Name(_RECORDER, ast.Load()), [test.left, *test.comparators], [])
            node.test = ast.copy_location(call, test)
        elif isinstance(test, (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BoolOp, ast.Await)):
            node.test = ast.copy_location(ast.Call(ast.Name(_TRUTH_RECORDER, ast.Load()), [test], []), test)
        return node
