"""Tells whether a package could be imported, without importing it."""

from __future__ import annotations

import importlib.util
import sys


def has_package(name: str, folders: list[str]) -> bool:
    sys.path.extend(folders)
    module = name.replace("-", "_")
    if module.isidentifier():
        spec = importlib.util.find_spec(module)
        # Any folder of that name is a namespace package, which shows nothing.
        if spec is not None and spec.origin is not None:
            return True
    from importlib import metadata

    try:
        metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return False
    return True
