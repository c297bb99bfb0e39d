"""Reports the tests of one suite as its runner goes through them, and holds their surfaces meanwhile."""

from __future__ import annotations

import sys
import unittest
from collections import deque
from typing import Any

from msdmd_child.on_import import call_before
from msdmd_child.protocol import Message
from msdmd_child.ride import ride
from msdmd_inputs.attribution import attribution, file_of
from msdmd_inputs.observe import observer

from . import internals
from .loading import flattened, tests_in
from .results import Listener

# By a test's class and method: each file that has the test, with its path there.
_places: dict[tuple[type, str], list[tuple[str, list[str]]]] = {}
# Each file that was listed, with the id of the runner that it was listed for.
_listed: set[tuple[str, str]] = set()
# The end of what the running test has written, where `copy_output` was called.
_printed: deque[str] = deque(maxlen=2000)


class Reporting:
    def __init__(self, suite: unittest.TestSuite, result: Any) -> None:
        self._result = result
        tests = [each for each in flattened(suite) if isinstance(each, unittest.TestCase)]
        # Only their names are kept, since unittest frees each test once it has run.
        self._names = [_name_of(each) for each in tests]
        _list_files({case.__module__ for case, _ in self._names})
        self._files = {file for name in self._names for file, _ in _places.get(name, ())}
        internals.watch_test_methods()
        self._stop_listening = Listener(self._start, self._end).listen_to(result)
        # A class's set-up comes before the start of its first test.
        self._upcoming = {earlier: later for earlier, later in zip([None, *self._names], self._names)}
        self._charge(self._upcoming.get(None))

    def finish(self) -> None:
        self._stop_listening()
        attribution.set_test_file(None)
        ride.end_turn()
        ride.send_inputs(self._files)

    def _charge(self, name: tuple[type, str] | None) -> None:
        files = {file for file, _ in _places.get(name, ())} if name else set()
        attribution.set_test_file(files.pop() if len(files) == 1 else None)

    def _start(self, test: unittest.TestCase) -> None:
        places = _places.get(_name_of(test), [])
        ride.take_turn([target for file, path in places for target in ride.targets_of(file, path)])
        self._charge(_name_of(test))
        _printed.clear()
        ride.running = {"file": places[0][0], "path": places[0][1]} if len(places) == 1 else None
        for file, path in places:
            ride.send({"type": "start", "file": file, "key": ".".join(path)})

    def _end(self, test: Any, outcome: Message) -> None:
        hook, unloaded = internals.shared_hook_of(test), internals.unloaded_module_of(test)
        if hook:
            self._end_hook(*hook, outcome)
        elif unloaded:
            _refuse_module(unloaded, outcome)
        elif isinstance(test, unittest.TestCase):
            is_captured = getattr(self._result, "buffer", False) and hasattr(sys.stdout, "getvalue")
            output = (
                "".join(getattr(each, "getvalue", str)() for each in (sys.stdout, sys.stderr))
                if is_captured
                else "".join(map(str, _printed))
            )
            for file, path in _places.get(_name_of(test), ()):
                ride.end_test({"file": file, "key": ".".join(path)}, outcome, output)
            self._charge(self._upcoming.get(_name_of(test)))
        ride.running = None
        ride.end_turn()

    def _end_hook(self, hook: str, owner: str, outcome: Message) -> None:
        """A set-up that fails or skips ends the tests that it was for. A tear-down undoes their passes."""
        for case, method in self._names:
            if owner != (
                case.__module__ if hook.endswith("Module") else f"{case.__module__}.{case.__qualname__}"
            ):
                continue
            for file, path in _places.get((case, method), ()):
                if hook.startswith("setUp"):
                    ride.end_test({"file": file, "key": ".".join(path)}, outcome, "")
                else:
                    thrown = {"message": outcome["message"], "frames": outcome.get("frames", [])}
                    ride.send({"type": "trouble", "thrown": thrown, "file": file, "path": path})


def copy_output() -> None:
    """Keeps what each test prints, and leaves the streams as they are: unittest's own `buffer` would replace them."""
    for stream in (sys.stdout, sys.stderr):
        call_before(stream, "write", _printed.append)


def list_tests(file: str, tests: list[tuple[list[str], type, str]]) -> None:
    """Each test has its path in the file, and the class and the method that run it."""
    for path, case, method in tests:
        places = _places.setdefault((case, method), [])
        places += [] if (file, path) in places else [(file, path)]
    described = [{"path": path, "key": ".".join(path), "isFunction": True} for path, _, _ in tests]
    ride.send({"type": "collected", "file": file, "tests": described})


def _name_of(test: unittest.TestCase) -> tuple[type, str]:
    return type(test), internals.method_name(test)


def _list_files(modules_with_tests: set[str]) -> None:
    """Reports all the tests of each file that is loaded, since a filter may have left some out of the suite."""
    for name, module in list(sys.modules.items()):
        path = file_of(module)
        if path is None or not (observer.is_projects(path) or path in ride.plan["files"]):
            continue
        file = ride.planned_path(path)
        if (name, ride.runner) in _listed or not (file in ride.plan["files"] or name in modules_with_tests):
            continue
        _listed.add((name, ride.runner))
        list_tests(file, [([own, method], case, method) for own, case, method in tests_in(module)])


def _refuse_module(name: str, outcome: Message) -> None:
    """unittest may give only the end of the module's name, but the text of its error has the file."""
    tail, message = f"/{name.replace('.', '/')}.py", outcome.get("message", "")
    files = [
        each
        for each in ride.plan["files"]
        if each.endswith(tail) and (outcome["status"] == "SKIP" or each in message)
    ]
    failure = {"status": "ERROR", "reason": "load", "message": message}
    for file in files:
        ride.send(
            {"type": "refused", "file": file, "outcome": outcome if outcome["status"] == "SKIP" else failure}
        )
    ride.send_inputs(files)
