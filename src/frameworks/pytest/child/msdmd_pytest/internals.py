"""Every use of pytest's private parts."""

from __future__ import annotations

import ast
import os
import traceback
import unittest  # noqa: F401 (its import loads msdmd_unittest, which must not be half loaded then)
from pathlib import Path
from types import CodeType
from typing import Any, Callable

import pytest
from msdmd_child.bytecode import compiled
from msdmd_inputs.observe import observer
from msdmd_unittest import internals as unittests

PRIVATE_PARTS = (
    "_pytest.assertion.rewrite:_read_pyc",
    "_pytest.assertion.rewrite:_rewrite_test",
    "_pytest.assertion.rewrite:rewrite_asserts",
    "_pytest.assertion.rewrite:try_makedirs",
    "_pytest.fixtures:FixtureDef.finish",
    *unittests.PRIVATE_PARTS,
)


def distrust_rewritten_pyc_files() -> None:
    """Keeps pytest's rewritten tests by their content too, and __pycache__ out of the project."""
    from _pytest.assertion import rewrite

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
