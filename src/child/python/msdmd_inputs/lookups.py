"""Notes what raises no audit event: a file that is asked about, a module that is missing, a variable that is read."""

from __future__ import annotations

import functools
import os
import sys
import sysconfig
from typing import Any, Callable, Sequence

from .observe import SEARCHERS, callers, module_of, observer

# Their values differ from run to run by design.
PASSING_VARIABLES = ("MSDMD_", "PYTEST_CURRENT_TEST", "PYTEST_XDIST_")
SHELL_VARIABLES = {"_", "OLDPWD", "SHLVL"}
READ_FOR_THEIR_CALLER = {"os", "collections.abc", "_collections_abc", "posixpath", "string", "configparser"}
IMPORT_FOR_THEIR_CALLER = ("importlib", "_frozen_importlib", "msdmd_", "_pytest.outcomes")


def watch_lookups() -> None:
    for name in ("stat", "lstat", "access"):
        _watch_file_lookup(name)
    sys.meta_path.append(_LastFinder())
    _watch_variables()


def _watch_file_lookup(name: str) -> None:
    original: Callable[..., Any] = getattr(os, name)

    def note_and_call(*args: Any, **options: Any) -> Any:
        if args and options.get("dir_fd") is None:
            observer.note_path("read", args[0], SEARCHERS)
        return original(*args, **options)

    # A partial, like the built-in, does not bind `self` where pathlib keeps it on a class.
    watched = functools.update_wrapper(functools.partial(note_and_call), original)
    setattr(os, name, watched)
    for supported in (
        os.supports_fd,
        os.supports_dir_fd,
        os.supports_follow_symlinks,
        os.supports_effective_ids,
    ):
        if original in supported:
            supported.add(watched)
    # These took their own reference as they were imported: pathlib up to Python 3.10, and glob in 3.13.
    for module, holder in (("pathlib", "_NormalAccessor"), ("glob", "_StringGlobber")):
        owner = getattr(sys.modules.get(module), holder, None)
        if getattr(owner, name, None) is original:
            setattr(owner, name, staticmethod(watched))


class _LastFinder:
    """Python asks it only for a module that every other finder has missed."""

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> None:
        importer = next(
            (each for each in callers() if not module_of(each).startswith(IMPORT_FOR_THEIR_CALLER)), None
        )
        # Libraries try hundreds of optional modules, which no project means to supply.
        if path is None and not (importer and observer.is_projects(importer.f_code.co_filename)):
            return
        for folder in sys.path if path is None else path:
            stem = os.path.join(str(folder), name.rpartition(".")[2])
            for candidate in (f"{stem}.py", f"{stem}/__init__.py"):
                observer.note_path("read", candidate)


def _watch_variables() -> None:
    environ: Any = type(os.environ)
    original = environ.__getitem__
    standard_library = os.path.join(sysconfig.get_path("stdlib"), "")

    def is_for_project() -> bool:
        """The project may read a variable itself, or have a library such as django-environ read it."""
        for frame in callers():
            module, code = module_of(frame), frame.f_code
            if module in READ_FOR_THEIR_CALLER or module == __name__:
                continue
            if observer.is_projects(code.co_filename):
                return True
            is_standard = (
                code.co_filename.startswith((standard_library, "<")) and "-packages/" not in code.co_filename
            )
            if (
                is_standard
                or code.co_name == "<module>"
                or module.startswith(("_pytest.", "msdmd_", "coverage."))
            ):
                return False
        return False

    def note_and_get(self: object, key: Any) -> Any:
        __tracebackhide__ = True
        if isinstance(key, (str, bytes)) and is_for_project():
            name = os.fsdecode(key)
            if name not in SHELL_VARIABLES and not name.startswith(PASSING_VARIABLES):
                observer.note("variable", name)
        return original(self, key)

    environ.__getitem__ = note_and_get
