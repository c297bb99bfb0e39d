"""Reports which of the project's files a check reads, lists and writes, and whether it starts anything unseen."""

from __future__ import annotations

import functools
import os
import sys
from contextlib import contextmanager
from os import fsdecode, getcwd
from os.path import join, normpath
from traceback import walk_stack
from typing import Any, Callable, Iterator

from .channel import channel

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


class Observer:
    def __init__(self) -> None:
        self.root = ""
        self._installed: tuple[str, ...] = ()
        self._seen: set[tuple[str, str]] = set()
        self._is_paused = False

    def start(self, root: str) -> None:
        self.root = root
        self._installed = tuple(
            join(prefix, "") for prefix in {sys.prefix, sys.base_prefix} if prefix.startswith(join(root, ""))
        )
        on_event = self._on_event
        sys.addaudithook(lambda event, args: on_event(event, args) if event in EVENTS else None)

    def watch_lookups(self) -> None:
        """Asking whether a file exists raises no audit event."""
        for name in ("stat", "lstat", "access"):
            original = getattr(os, name)
            watched = self._watched(original)
            setattr(os, name, watched)
            for supported in (
                os.supports_fd,
                os.supports_dir_fd,
                os.supports_follow_symlinks,
                os.supports_effective_ids,
            ):
                if original in supported:
                    supported.add(watched)

    def is_projects(self, path: str) -> bool:
        inside = path == self.root or path.startswith(self.root + os.sep)
        return (
            inside and not path.startswith(self._installed) and "site-packages" not in path[len(self.root) :]
        )

    def note(self, how: str, target: object) -> None:
        path = self._project_path(target)
        if path is not None and (how, path) not in self._seen:
            self._seen.add((how, path))
            channel.send({"type": "observed", "how": how, "path": path})

    def note_everything(self) -> None:
        if ("everything", "") not in self._seen:
            self._seen.add(("everything", ""))
            channel.send({"type": "observed", "how": "everything"})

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
        if self._is_paused:
            return
        if event == "open":
            flags = args[2] or 0
            self.note("written" if flags & (os.O_WRONLY | os.O_TRUNC) else "read", args[0])
        elif event == "import":
            self.note("read", args[1])
        elif event in LISTS:
            if self._project_path(args[0] or ".") and not _is_machinery():
                self.note("listed", args[0] or ".")
        elif event in READS:
            self.note("read", args[0])
        elif (event in STARTS_A_PROCESS or self._project_path(args[0])) and not _is_plugin_starting():
            self.note_everything()

    def _watched(self, original: Callable[..., Any]) -> Callable[..., Any]:
        # A partial, like the built-in, does not bind `self` where pathlib keeps it on a class.
        def watched(*args: Any, **options: Any) -> Any:
            if args and self._project_path(args[0]) and not _is_machinery():
                self.note("read", args[0])
            return original(*args, **options)

        return functools.update_wrapper(functools.partial(watched), original)


def _is_machinery() -> bool:
    """Whether the importer or pytest is the one looking around, which makes no file an input."""
    frame = sys._getframe(1)
    while frame.f_back is not None:
        module = str(frame.f_globals.get("__name__"))
        if module.startswith(
            ("importlib", "_frozen_importlib", "_pytest.", "zipimport", "inspect", "linecache")
        ):
            return not module.startswith("importlib.resources")
        if observer.is_projects(frame.f_code.co_filename) and not module.startswith("msdmd_"):
            return False
        frame = frame.f_back
    return False


def _is_plugin_starting() -> bool:
    """Installed plug-ins run git as they start, to label their reports; no check depends on that."""
    frames = [frame for frame, _ in walk_stack(sys._getframe())]
    return any(
        frame.f_code.co_name in ("pytest_addoption", "pytest_configure") for frame in frames
    ) and not any(
        observer.is_projects(frame.f_code.co_filename)
        and not str(frame.f_globals.get("__name__")).startswith(("msdmd_", "__main__"))
        for frame in frames
    )


observer = Observer()
