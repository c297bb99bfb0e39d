"""Notes which of the repository's files are read, listed and written, and whether anything unseen is started."""

from __future__ import annotations

import os
import sys
from contextlib import contextmanager
from os import fsdecode, getcwd, stat
from os.path import dirname, join, normpath
from stat import S_ISDIR
from types import FrameType
from typing import Any, Callable, Iterator

from msdmd_child.on_import import call_before, when_imported

from .bystanders import bystanders

STARTS_A_PROCESS = {
    "subprocess.Popen",
    "os.system",
    "os.exec",
    "os.posix_spawn",
    "os.spawn",
    "os.fork",
    "os.forkpty",
}
READS = {"sqlite3.connect", "ctypes.dlopen", "shutil.copyfile", "os.rename"}
LISTS = {"os.listdir", "os.scandir"}
EVENTS = frozenset({"open", "import", "os.symlink", *STARTS_A_PROCESS, *READS, *LISTS})

# As in model/protocol/observation.ts.
ABSENT, FOLDER = 0, 1
OWN_FOLDER = join(dirname(dirname(os.path.abspath(__file__))), "")


class Observer:
    def __init__(self) -> None:
        self._top = "\0"
        self._installed: tuple[str, ...] = ()
        self._is_paused = False
        # The change times that each file had when it was read.
        self.stamps: dict[str, set[float]] = {}
        self.note: Callable[[str, str], None] = lambda how, what: None

    def start(self, top: str, listener: Callable[[str, str], None]) -> None:
        """The listener gets how a thing was used, in the protocol's words, and its path."""
        self._top, self.note = join(top, ""), listener
        prefixes = {join(prefix, "") for prefix in (sys.prefix, sys.base_prefix)}
        self._installed = (
            OWN_FOLDER,
            *(each for each in prefixes - {self._top} if each.startswith(self._top)),
        )
        on_event = self._on_event
        sys.addaudithook(lambda event, args: on_event(event, args) if event in EVENTS else None)
        # Its `spawn` and `forkserver` methods raise no audit event.
        when_imported(
            "multiprocessing.process",
            lambda module: call_before(module.BaseProcess, "start", lambda *_: self._on_process()),
        )

    def is_projects(self, path: str) -> bool:
        if not f"{path}/".startswith(self._top) or path.startswith(self._installed):
            return False
        inside = path[len(self._top) - 1 :]
        return not any(each in inside for each in bystanders.own_folders)

    def note_path(self, how: str, target: object, is_search: bool = False) -> None:
        path = None if self._is_paused else self._project_path(target)
        if path is None:
            return
        ignored = (*bystanders.reporters, *(bystanders.searchers if is_search else ()))
        if how != "written" and self._is_done_by(ignored):
            return
        if how == "read":
            with self.paused():
                self.stamps.setdefault(path, set()).add(_stamp_of(path))
        self.note(how, path)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._is_paused = True
        try:
            yield
        finally:
            self._is_paused = False

    def _project_path(self, target: object) -> str | None:
        if not isinstance(target, (str, bytes, os.PathLike)):
            return None
        try:
            name = fsdecode(target)
            path = normpath(name if name.startswith(os.sep) else join(getcwd(), name))
        except (OSError, TypeError):
            return None
        return path if self.is_projects(path) else None

    def _on_event(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            is_write = (args[2] or 0) & (os.O_WRONLY | os.O_TRUNC)
            self.note_path("written" if is_write else "read", args[0])
        elif event == "import":
            self.note_path("read", args[1])
        elif event in LISTS:
            self.note_path("listed", args[0] or ".", is_search=True)
        elif event in READS:
            self.note_path("read", _database_file(args[0]) if event == "sqlite3.connect" else args[0])
        elif event in STARTS_A_PROCESS or self._project_path(args[0]):
            self._on_process()

    def _on_process(self) -> None:
        if not self._is_paused and not self._is_harmless_process():
            self.note("everything", "")

    def _is_done_by(self, modules: tuple[str, ...]) -> bool:
        """Whether one of them stands between this call and the project's nearest code."""
        for frame in callers():
            module = module_of(frame)
            if module.startswith("importlib.resources") or self.is_projects(frame.f_code.co_filename):
                return False
            if module.startswith(modules):
                return True
        return False

    def _is_harmless_process(self) -> bool:
        for frame in callers():
            if self.is_projects(frame.f_code.co_filename):
                return False
            if frame.f_code.co_name in bystanders.start_up_functions:
                return True
            if module_of(frame) in bystanders.process_starters:
                return True
            if module_of(frame) in bystanders.runners:
                return False
        return False


def callers() -> Iterator[FrameType]:
    """The frames on the stack, innermost first."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        yield frame
        frame = frame.f_back


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _stamp_of(path: str) -> float:
    try:
        status = stat(path)
    except (OSError, ValueError):
        return ABSENT
    return FOLDER if S_ISDIR(status.st_mode) else status.st_ctime * 1000


def _database_file(name: object) -> object:
    name = fsdecode(name) if isinstance(name, bytes) else name
    if not isinstance(name, str) or not name.startswith("file:"):
        return None if name in ("", ":memory:") else name
    from urllib.parse import unquote, urlsplit

    parts = urlsplit(name)
    return None if "mode=memory" in parts.query else _database_file(unquote(parts.path))


observer = Observer()
