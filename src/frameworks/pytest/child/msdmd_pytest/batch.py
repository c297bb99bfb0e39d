"""Starts pytest as `python -m pytest` does. options.py then gives it the batch's files."""

from __future__ import annotations

import pdb  # noqa: F401 (pytest imports it later, when a src/code.py would hide the module that it needs)
import runpy
import sys

import pytest  # noqa: F401


def run(settings_folder: str) -> None:
    # pytest expands the variable, so each batch has a cache of its own, outside the project.
    sys.argv[1:] = ["-o", "cache_dir=$MSDMD_RIDE/pytest-cache", settings_folder]
    runpy.run_module("pytest", run_name="__main__", alter_sys=True)
