"""Has tox find tox_plug_in.py as it finds an installed plug-in, although nothing is installed."""

from __future__ import annotations

import os
import sys
from importlib import metadata
from typing import Any

FILES = {
    "METADATA": "Name: msdmd\nVersion: 0\n",
    "entry_points.txt": "[tox]\nmsdmd = msdmd_matrix.tox_plug_in\n",
}


class _Distribution(metadata.Distribution):
    def read_text(self, filename: str) -> str | None:
        return FILES.get(filename)

    def locate_file(self, path: Any) -> Any:
        return path


class _Finder:
    def find_spec(self, *_: object) -> None:
        return None

    def find_distributions(self, context: Any) -> list[metadata.Distribution]:
        # A test that uses tox runs with the ride hidden.
        return [_Distribution()] if "MSDMD_RIDE" in os.environ and not context.name else []


sys.meta_path.append(_Finder())
