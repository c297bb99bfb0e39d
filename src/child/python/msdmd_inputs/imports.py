"""Sees every import, even that of a module which is already loaded."""

from __future__ import annotations

import builtins
import functools
import importlib
import sys
from importlib.util import resolve_name
from typing import Any, Callable, Sequence


def watch_imports(listener: Callable[[dict[str, Any], str], None]) -> None:
    """The listener gets the importer's globals and the name of each module that the import reaches."""
    import_statement, import_module = builtins.__import__, importlib.import_module
    seen_statements: set[tuple[object, ...]] = set()

    def tell(importer: dict[str, Any], name: str, package: str | None, members: Sequence[str]) -> None:
        try:
            name = resolve_name(name, package)
        except (ImportError, ValueError):
            return
        if "*" in members:
            members = getattr(sys.modules.get(name), "__all__", ())
        for member in members:
            listener(importer, f"{name}.{member}")
        while name:
            listener(importer, name)
            name = name.rpartition(".")[0]

    @functools.wraps(import_statement)
    def watched_statement(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        try:
            module = import_statement(name, globals, locals, fromlist, level)
        except BaseException as exception:
            # The user's traceback then lacks this frame.
            exception.__traceback__ = exception.__traceback__ and exception.__traceback__.tb_next
            raise
        if not isinstance(globals, dict) or "__file__" not in globals:
            tell(sys._getframe(1).f_globals, name, None, fromlist or ())
            return module
        statement = (globals["__file__"], name, level, *(fromlist or ()))
        if statement not in seen_statements:
            seen_statements.add(statement)
            tell(globals, "." * level + name, globals.get("__package__"), fromlist or ())
        return module

    @functools.wraps(import_module)
    def watched_call(name: str, package: str | None = None) -> Any:
        module = import_module(name, package)
        tell(sys._getframe(1).f_globals, name, package, ())
        return module

    builtins.__import__, importlib.import_module = watched_statement, watched_call
