"""The child's side of the private channel."""

from __future__ import annotations

import os

# Taken by name, before a check can mock them.
from json import dumps, loads
from os import getpid, read, write
from typing import Any, Dict

Message = Dict[str, Any]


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
        line = f"{self._token}{dumps(message)}\n".encode()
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
        message: Message = loads(line)
        return message


channel = Channel()
