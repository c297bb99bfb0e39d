"""Notes what raises no audit event: a file that is asked about, or a module that is missing."""

from __future__ import annotations

import functools
import os
import sys
from typing import Any, Callable, Sequence

from .bystanders import bystanders
from .observe import callers, module_of, observer


def watch_lookups() -> None:
    for name in ("stat", "lstat", "access"):
        _watch_file_lookup(name)
    sys.meta_path.append(_LastFinder())


def _watch_file_lookup(name: str) -> None:
    original: Callable[..., Any] = getattr(os, name)

    def note_and_call(*args: Any, **options: Any) -> Any:
        if args and options.get("dir_fd") is None:
            observer.note_path("read", args[0], is_search=True)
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
        helpers = tuple(bystanders.import_helpers)
        importer = next((each for each in callers() if not module_of(each).startswith(helpers)), None)
        # Libraries try hundreds of optional modules, which no project means to supply.
        if path is None and not (importer and observer.is_projects(importer.f_code.co_filename)):
            return
        for folder in sys.path if path is None else path:
            stem = os.path.join(str(folder), name.rpartition(".")[2])
            for candidate in (f"{stem}.py", f"{stem}/__init__.py"):
                observer.note_path("read", candidate)
