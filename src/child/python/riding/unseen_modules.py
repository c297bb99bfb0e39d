"""Loads msdmd's modules into the user's own process, so that they show in none of its reports.

Their code gets a file name in angle brackets, which coverage tools take for no file. Python's warnings pass over a
frame whose file name has "importlib" and "_bootstrap" in it, and so still point at the user's line.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader
from types import CodeType
from typing import Any, Sequence


class _Loader(SourceFileLoader):
    def exec_module(self, module: Any) -> None:
        module.__tracebackhide__ = True
        exec(_renamed(self.get_code(self.name), f"<{self.name}, like importlib._bootstrap>"), vars(module))


def _renamed(code: Any, name: str) -> Any:
    constants = tuple(_renamed(each, name) if isinstance(each, CodeType) else each for each in code.co_consts)
    # Python 3.7 has no `replace`, and gets only so far as to be told that it is too old.
    return code.replace(co_filename=name, co_consts=constants) if hasattr(code, "replace") else code


class _Finder:
    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> Any:
        if not name.startswith("msdmd_"):
            return None
        spec: Any = PathFinder.find_spec(name, path or [self._folder])
        if spec is not None:
            spec.loader = _Loader(name, spec.origin)
        return spec


def install(start_up_folder: str) -> None:
    sys.meta_path.insert(0, _Finder(os.path.dirname(start_up_folder)))
