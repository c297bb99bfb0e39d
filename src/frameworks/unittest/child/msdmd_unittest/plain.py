"""Makes unittest cases of the functions and methods that a check names and that unittest would not collect."""

from __future__ import annotations

import inspect
import sys
import unittest
from typing import Any, Callable, Iterator

from msdmd_child import outcomes
from msdmd_child.protocol import Message
from msdmd_child.returns import objections, run_to_its_end, watching_return
from msdmd_child.targets import path_of

from .loading import methods_of

# unittest leaves this module's frames out of the tracebacks that it prints.
__unittest = True


def cases_named_by(target: Message, module: object) -> Iterator[tuple[list[str], type, str]]:
    """Each with its path in the file, and the class and the method that run it."""
    path = path_of(target)
    classes = path if target["type"] == "suite" else path[:-1]
    owner: Any = module
    for name in classes:
        owner = getattr(owner, name, None)
    if classes and not inspect.isclass(owner):
        return
    if target["type"] == "suite":
        yield from _cases_inside(path, owner, module)
    elif callable(getattr(owner, path[-1], None)):
        yield _case_of(path, owner, module)


def _cases_inside(path: list[str], owner: type, module: object) -> Iterator[tuple[list[str], type, str]]:
    yield from (_case_of([*path, method], owner, module) for method in methods_of(owner))
    for name, member in vars(owner).items():
        if inspect.isclass(member) and name.startswith("Test"):
            yield from _cases_inside([*path, name], member, module)


def _case_of(path: list[str], owner: Any, module: object) -> tuple[list[str], type, str]:
    """`owner` is the module itself, or a class in it."""
    if inspect.isclass(owner) and issubclass(owner, unittest.TestCase):
        return path, owner, path[-1]

    class Plain(unittest.TestCase):
        def setUp(self) -> None:
            """Calls `setup_module`, `setup_method` and the like, as pytest would."""
            instance = module if owner is module else owner()
            self.function = function = getattr(instance, path[-1])
            levels: list[tuple[Any, str, Any]] = [(module, "module", module)]
            if owner is module:
                levels += [(module, "function", function)]
            else:
                levels += [(owner, "class", owner), (instance, "method", function)]
            for holder, level, subject in levels:
                _call_hook(getattr(holder, f"setup_{level}", None), subject)
                self.addCleanup(_call_hook, getattr(holder, f"teardown_{level}", None), subject)

        def runTest(self) -> None:
            if _has_required_parameters(self.function) and not hasattr(self.function, "patchings"):
                message = f"{path[-1]} takes fixtures, and pytest does not run it under {sys.executable}"
                objections.append(outcomes.error("requires", message))
            else:
                run_to_its_end(watching_return(self.function, is_plain=True))()

    return path, Plain, "runTest"


def _call_hook(hook: Callable[..., object] | None, subject: object) -> None:
    if hook is not None:
        hook(*([subject] if _has_required_parameters(hook) else []))


def _has_required_parameters(function: Callable[..., object]) -> bool:
    parameters = inspect.signature(function).parameters.values()
    return any(
        each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        for each in parameters
    )
