"""Every use of pytest's private parts. Only `distrust_rewritten_pyc_files` and `shared_owner_of` serve its own runs."""

from __future__ import annotations

import ast
import os
import traceback
from pathlib import Path
from types import CodeType
from typing import Any, Callable

import pytest
from _pytest import skipping
from _pytest.assertion import rewrite
from msdmd_child.bytecode import compiled
from msdmd_inputs.observe import observer


def distrust_rewritten_pyc_files() -> None:
    """Keeps pytest's rewritten tests by their content too, and __pycache__ out of the project."""

    def unless_projects(original: Callable[..., Any]) -> Callable[..., Any]:
        return lambda path, *rest: (
            None if observer.is_projects(_source_folder(path)) else original(path, *rest)
        )

    for name in ("_read_pyc", "try_makedirs"):
        setattr(rewrite, name, unless_projects(getattr(rewrite, name)))

    rewrite_test = rewrite._rewrite_test

    def cached_if_projects(path: Any, config: Any) -> Any:
        if not observer.is_projects(str(path)):
            return rewrite_test(path, config)
        source = Path(path).read_bytes()

        def compile_source() -> CodeType:
            tree = ast.parse(source, filename=str(path))
            rewrite.rewrite_asserts(tree, source, str(path), config)
            return compile(tree, str(path), "exec", dont_inherit=True)

        recipe = f"pytest {pytest.__version__} {config.getini('enable_assertion_pass_hook')}"
        return os.stat(path), compiled(str(path), source, recipe, compile_source)

    rewrite._rewrite_test = cached_if_projects  # type: ignore[assignment]


def _source_folder(source_or_cache: object) -> str:
    return os.path.dirname(str(source_or_cache))


def shared_owner_of(exception: BaseException) -> Any:
    """The class, module or session whose fixture raised this in its tear-down. None for a test's own."""
    for frame, _ in traceback.walk_tb(exception.__traceback__):
        if frame.f_code.co_name == "finish" and frame.f_globals.get("__name__") == "_pytest.fixtures":
            request = frame.f_locals["request"]
            if request.scope != "function":
                return request.node
    return None


def collect_function(collector: Any, name: str, function: object) -> list[Any]:
    """Its cases, whatever it is named."""
    return list(collector._genfunctions(name, function))


def argument_names(item: Any) -> tuple[str, ...]:
    return tuple(item._fixtureinfo.argnames)


def fixture_definitions(item: Any) -> dict[str, Any]:
    """By name, each with the definitions that it overrides before it."""
    return dict(item._fixtureinfo.name2fixturedefs)


def is_marked_to_skip(item: Any) -> bool:
    return skipping.evaluate_skip_marks(item) is not None


def set_up_fixtures(item: Any, names: list[str]) -> None:
    try:
        # A fixture's finalizer goes on its module or session, which must be on pytest's stack.
        item.session._setupstate.setup(item.getparent(pytest.Module))
        for name in names:
            item._request.getfixturevalue(name)
    finally:
        item._initrequest()


def forget_finalizers(session: Any, definitions: list[Any]) -> None:
    for finalizers, _ in session._setupstate.stack.values():
        finalizers.clear()
    for definition in definitions:
        definition._finalizers.clear()


def tear_down_fixtures(session: Any) -> None:
    session._setupstate.teardown_exact(None)


def make_base_temporary_folder(config: Any) -> None:
    config._tmp_path_factory.getbasetemp()


def silence(terminal_reporter: Any) -> None:
    terminal_reporter._tw._file = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
