"""Keeps the project's compiled code by its source's content.

A .pyc file is matched by size and the second of its time, so a quick edit could run as the old code.
"""

from __future__ import annotations

import importlib.machinery
import marshal
import os
import sys
import warnings
from contextlib import suppress
from hashlib import sha256
from types import CodeType
from typing import Any, Callable

from msdmd_inputs.observe import observer

# Files share this many slots, which bounds the cache with no need to evict.
SLOTS = 8192
DIGEST_BYTES = 32


def distrust_pyc_files() -> None:
    loader: Any = importlib.machinery.SourceFileLoader
    path_stats, source_to_code = loader.path_stats, loader.source_to_code

    def stats_unless_projects(self: object, path: str) -> object:
        if observer.is_projects(path):
            raise OSError("compiled afresh")
        return path_stats(self, path)

    def cached_if_projects(self: object, source: object, path: object, *rest: Any, **options: Any) -> object:
        if rest or options or not isinstance(source, bytes) or not observer.is_projects(str(path)):
            return source_to_code(self, source, path, *rest, **options)
        return compiled(str(path), source, "plain", lambda: source_to_code(self, source, path))

    loader.path_stats, loader.source_to_code = stats_unless_projects, cached_if_projects


def compiled(path: str, source: bytes, recipe: str, compile_source: Callable[[], CodeType]) -> CodeType:
    """`recipe` names all that shapes the code, besides the source and the interpreter."""
    if _FOLDER is None:
        return compile_source()
    place = os.fsencode(f"{sys.version}\0{recipe}\0{path}\0")
    slot = os.path.join(_FOLDER, str(int(sha256(place).hexdigest(), 16) % SLOTS))
    key = sha256(place + source).digest()
    with suppress(OSError), observer.paused(), _open(slot, "rb") as file:
        seal, body = file.read(DIGEST_BYTES), file.read()
        if seal == sha256(key + body).digest():
            code: CodeType = marshal.loads(body)
            return code

    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        code = compile_source()
    # The project may treat a warning as an error, so it must be raised every time.
    if warned:
        return compile_source()
    body = marshal.dumps(code)
    # The seal rejects a half-written slot.
    with suppress(OSError), observer.paused(), _open(slot, "wb") as draft:
        draft.write(sha256(key + body).digest() + body)
    return code


def _folder() -> str | None:
    base = os.environ.get("XDG_CACHE_HOME", "")
    folder = os.path.join(base if os.path.isabs(base) else os.path.expanduser("~/.cache"), "msdmd-bytecode")
    if os.environ.get("MSDMD_NO_CACHE") or not os.path.isabs(folder):
        return None
    with suppress(OSError):
        os.makedirs(folder, mode=0o700, exist_ok=True)
    return folder


_FOLDER = _folder()
# Taken now, before a check can mock it.
_open = open
