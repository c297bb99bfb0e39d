"""The messages of model/protocol/ride.ts, and how their paths are spelt."""

from __future__ import annotations

import sys

# Taken by name, before a check can mock them.
from os import fsdecode, fsencode
from typing import Any, Callable, Dict

Message = Dict[str, Any]

PATH_FIELDS = {"top", "file", "files", "path"}
# Under a legacy locale Python spells a path with accents otherwise than msdmd, which always reads it as UTF-8.
SPELLS_PATHS_OTHERWISE = sys.getfilesystemencoding() != "utf-8"


def as_msdmd_spells(message: Message) -> Message:
    if SPELLS_PATHS_OTHERWISE:
        message = _respelt(message, lambda path: fsencode(path).decode(errors="replace"))
    return message


def as_python_spells(message: Message) -> Message:
    if SPELLS_PATHS_OTHERWISE:
        message = _respelt(message, lambda path: fsdecode(path.encode()))
    return message


def _respelt(value: Any, respell: Callable[[str], str], is_path: bool = False) -> Any:
    if isinstance(value, dict):
        # A `path` that is a list holds the names of classes, and of no file.
        fields = PATH_FIELDS - {"path"} if isinstance(value.get("path"), list) else PATH_FIELDS
        return {key: _respelt(each, respell, key in fields) for key, each in value.items()}
    if isinstance(value, list):
        return [_respelt(each, respell, is_path) for each in value]
    try:
        return respell(value) if is_path and isinstance(value, str) else value
    except UnicodeError:
        return value
