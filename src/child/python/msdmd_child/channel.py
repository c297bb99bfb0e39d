"""The child's side of the private channel."""

from __future__ import annotations

import os
import sys

# Taken by name, before a check can mock them.
from json import dumps, loads
from os import fsdecode, fsencode, getpid, read, write
from typing import Any, Callable, Dict

Message = Dict[str, Any]

PATH_FIELDS = {"top", "file", "files", "scratch", "paths", "path"}
# Under a legacy locale Python spells a path with accents otherwise than msdmd, which always reads it as UTF-8.
SPELLS_PATHS_OTHERWISE = sys.getfilesystemencoding() != "utf-8"


class Channel:
    def __init__(self) -> None:
        self.fd = 3
        self._token = ""
        self._owner = getpid()
        self._unread = b""

    def open(self, fd: int, token: str) -> None:
        os.set_inheritable(fd, False)
        self.fd, self._token, self._owner, self._unread = fd, token, getpid(), b""

    def send(self, message: Message) -> None:
        # A process that the check forked shares this descriptor, but has no say.
        if getpid() != self._owner:
            return
        line = f"{self._token}{dumps(as_msdmd_spells(message))}\n".encode()
        while line:
            line = line[write(self.fd, line) :]

    def has_message(self) -> bool:
        return b"\n" in self._unread

    def receive(self) -> Message:
        while not self.has_message():
            chunk = read(self.fd, 65536)
            if not chunk:
                os._exit(1)
            self._unread += chunk
        line, self._unread = self._unread.split(b"\n", 1)
        return as_python_spells(loads(line))


def observation(how: str, what: str) -> Message:
    return {
        "type": "observed",
        "how": how,
        **({"name" if how == "variable" else "path": what} if what else {}),
    }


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


channel = Channel()
