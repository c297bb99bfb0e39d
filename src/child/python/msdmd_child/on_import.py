"""Adds to a module as soon as something imports it, so that msdmd never has to import it first."""

from __future__ import annotations

import functools
import importlib.util
import sys
from typing import Any, Callable

Callback = Callable[[Any], object]


def when_imported(name: str, callback: Callback) -> None:
    if name in sys.modules:
        callback(sys.modules[name])
        return
    _FINDER.waiting.setdefault(name, []).append(callback)
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)


def call_before(owner: Any, name: str, listener: Callable[..., object]) -> None:
    """Has the listener called first, with the same arguments, whenever `owner.name` is."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def watched(*args: Any, **options: Any) -> Any:
        listener(*args)
        return original(*args, **options)

    setattr(owner, name, watched)


class _Finder:
    def __init__(self) -> None:
        self.waiting: dict[str, list[Callback]] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name not in self.waiting:
            return None
        # Taken out for the moment, since the search passes through this finder again.
        callbacks = self.waiting.pop(name)
        try:
            spec: Any = importlib.util.find_spec(name)
        finally:
            self.waiting[name] = callbacks
        # A loader that serves many modules, as an archive's does, must stay as it is.
        if spec is None or getattr(spec.loader, "name", None) != name:
            return spec
        execute = spec.loader.exec_module

        def execute_and_tell(module: object) -> None:
            execute(module)
            for callback in self.waiting.pop(name, ()):
                callback(module)

        spec.loader.exec_module = execute_and_tell
        return spec


_FINDER = _Finder()
