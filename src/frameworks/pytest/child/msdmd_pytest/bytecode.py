"""Keeps pytest's rewritten tests by their content too, and __pycache__ out of the project."""

from __future__ import annotations

import ast
import os
from pathlib import Path
from types import CodeType
from typing import Any, Callable

import pytest
from _pytest.assertion import rewrite
from msdmd_child.bytecode import compiled
from msdmd_child.observe import observer


def distrust_rewritten_pyc_files() -> None:
    def unless_projects(original: Callable[..., Any]) -> Callable[..., Any]:
        return lambda path, *rest: None if observer.is_projects(str(path)) else original(path, *rest)

    for name in ("_read_pyc", "try_makedirs"):
        if hasattr(rewrite, name):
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
