"""Runs in any process that loads a file with probes. It logs those that fire, and the slips raised afterwards.

The lines that it writes are those of model/probe-event.ts.
"""

from __future__ import annotations

import opcode
import os
import sys
import threading
from json import dumps

# Bound now, before a check can mock them.
from os import close, write
from os import open as open_file
from types import CodeType, FrameType, TracebackType
from typing import Any, Callable

STANDARD_LIBRARY = os.path.dirname(os.__file__)
RAISING = {opcode.opmap.get(name) for name in ("RAISE_VARARGS", "RERAISE")}
LEAVING = {code for name, code in opcode.opmap.items() if name.startswith(("RETURN_", "YIELD_", "RESUME"))}
NO_SLIPS = (AssertionError, StopIteration, StopAsyncIteration)


def define(log: str, tag: int, folder: str | None) -> Callable[[int], None]:
    """With `folder`, the code below it is watched for slips, and a probe's caller is taken for an edited function."""
    watchers = vars(sys).setdefault("_msdmd_watchers", {})
    if folder is not None and log not in watchers:
        watchers[log] = SlipWatcher(log, folder)
    fired: set[int] = set()

    def fire(probe: int) -> None:
        if probe not in fired:
            fired.add(probe)
            append(log, {"tag": tag, "probe": probe})
            if folder is not None:
                watchers[log].mark(sys._getframe(1))

    return fire


def append(log: str, event: dict[str, Any]) -> None:
    file = open_file(log, os.O_WRONLY | os.O_APPEND)
    write(file, f"{dumps(event)}\n".encode())
    close(file)


class SlipWatcher:
    """Sees exceptions as they pass through the project's frames, and so also those that something catches and hides."""

    def __init__(self, log: str, folder: str) -> None:
        self._log, self._folder = log, folder + os.sep
        self._edited: set[CodeType] = set()
        self._is_projects: dict[str, bool] = {}
        self._reported: set[tuple[str, str, bool]] = set()
        self._last: tuple[FrameType, dict[str, Any]] | None = None
        self._excepthook, sys.excepthook = sys.excepthook, self._on_uncaught
        threading.settrace(self._on_call)

    def mark(self, caller: FrameType) -> None:
        self._edited.add(caller.f_code)
        self._is_projects[caller.f_code.co_filename] = True
        sys.settrace(self._on_call)
        frame: FrameType | None = caller
        while frame:
            frame.f_trace = self._on_call(frame, "call", None)
            frame = frame.f_back

    def _owns(self, frame: FrameType | None) -> bool:
        name = frame.f_code.co_filename if frame else "<none>"
        if name not in self._is_projects:
            is_inside = os.path.abspath(name).startswith(self._folder) and not name.startswith("<")
            self._is_projects[name] = is_inside and "/site-packages/" not in name and not is_standard(name)
        return self._is_projects[name]

    def _on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if self._is_projects.get(frame.f_code.co_filename) is False or not self._owns(frame):
            return None
        frame.f_trace_lines = False
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception":
            slip = self._slip_in(argument[1], argument[2], frame)
            self._last = (frame, slip) if slip else None
            if slip:
                self._report(slip)
        elif event == "return" and self._last and self._last[0] is frame:
            slip, self._last = self._last[1], None
            is_unwinding = frame.f_code.co_code[frame.f_lasti] not in LEAVING
            # The project has not handled it, so it is left to a framework, which may make a status of it.
            if is_unwinding and not self._owns(frame.f_back):
                self._report({**slip, "isGrave": True})
        return self._on_event

    def _slip_in(self, error: Any, trace: TracebackType | None, frame: FrameType) -> dict[str, Any] | None:
        if trace is None or not isinstance(error, Exception) or isinstance(error, NO_SLIPS):
            return None
        own = frame.f_code
        while True:
            own = trace.tb_frame.f_code if self._owns(trace.tb_frame) else own
            if trace.tb_next is None:
                break
            trace = trace.tb_next
        code = trace.tb_frame.f_code
        if code.co_code[trace.tb_lasti] in RAISING and not is_standard(code.co_filename):
            return None
        message = describe(error)
        # Other messages name temporary files and values, which differ from run to run.
        kind = (
            message if isinstance(error, (NameError, AttributeError, ImportError)) else type(error).__name__
        )
        return {
            "key": f"{kind} {own.co_name} {own.co_filename}",
            "message": message,
            "raisedIn": os.path.abspath(own.co_filename),
            "seenIn": os.path.abspath(frame.f_code.co_filename),
            "isGrave": isinstance(error, NameError) or frame.f_code in self._edited,
        }

    def _on_uncaught(self, kind: type[BaseException], error: BaseException, trace: Any) -> None:
        message = describe(error)
        self._report(
            {
                "key": f"fatal {kind.__name__}",
                "message": message,
                "raisedIn": "",
                "seenIn": "",
                "isGrave": True,
            }
        )
        self._excepthook(kind, error, trace)

    def _report(self, slip: dict[str, Any]) -> None:
        identity = (slip["key"], slip["seenIn"], slip["isGrave"])
        if identity not in self._reported:
            self._reported.add(identity)
            append(self._log, slip)


def is_standard(file: str) -> bool:
    return file.startswith("<frozen ") or (file.startswith(STANDARD_LIBRARY) and "-packages/" not in file)


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".split("\n")[0][:300]
