"""Usage: has_package.py NAME FOLDER… Exits 0 if the package could be imported, and does not import it."""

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


sys.exit(0 if has_package(sys.argv[1], sys.argv[2:]) else 1)
