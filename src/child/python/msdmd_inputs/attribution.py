"""Works out which test files depend on what, where one process runs many.

A module is loaded once and may keep what it reads, so each use is charged to every module on the stack, and a test
file depends on all that it, or a module that it imports, was charged with. A module may also change others as it is
imported, as a plug-in does that registers itself, and those then depend on it.
"""

from __future__ import annotations

import os
import re
import sys
from collections import defaultdict
from contextlib import contextmanager, suppress
from types import FunctionType, ModuleType
from typing import Any, Iterable, Iterator, Tuple

from .bystanders import bystanders
from .import_time import import_time_of
from .imports import watch_imports
from .observe import callers, module_of, observer

# How a thing was used, and its path.
Use = Tuple[str, str]

EVERY_FILE = ""
DOTTED_NAME = re.compile(rb"""["'](\w+(?:\.\w+)+|\w+(?=:\w|["']\]))""")


class Attribution:
    def __init__(self) -> None:
        self._uses: dict[str, set[Use]] = defaultdict(set)
        self._test_file: str | None = None
        self._named_modules: dict[str, set[str]] = {}
        self._modules_seen = 0
        self._examined: set[str] = set()
        self._told: dict[str, set[Use]] = defaultdict(set)

    def start(self, top: str) -> None:
        observer.start(top, self._charge)
        for module in list(sys.modules.values()):
            self.charge_every_file(module)
        watch_imports(self._on_import)

    def charge_every_file(self, module: object) -> None:
        file = _project_file_of(module)
        if file:
            self._uses[EVERY_FILE].add(("read", file))

    def set_test_file(self, file: str | None) -> None:
        self._test_file = file

    @contextmanager
    def charging(self, file: str) -> Iterator[None]:
        earlier, self._test_file = self._test_file, file
        try:
            yield
        finally:
            self._test_file = earlier

    def untold_events(self, files: Iterable[str]) -> Iterator[dict[str, Any]]:
        """The `observed` events, of those that these test files need, which have not been given yet."""
        if self._modules_seen != len(sys.modules):
            self._modules_seen = len(sys.modules)
            self._charge_import_effects()
            self._uses[EVERY_FILE].update(_installation())
        for (how, path), users in self._untold(files).items():
            event = {"type": "observed", "how": how, **({"path": path} if path else {})}
            for stamp in tuple(observer.stamps.get(path, ()) if how == "read" else ()) or [None]:
                yield {
                    **event,
                    **({} if stamp is None else {"changedAt": stamp}),
                    **({"files": users} if users else {}),
                }

    def _untold(self, files: Iterable[str]) -> dict[Use, list[str]]:
        """Each use, with those of the files that depend on it and were not yet told so. No files means all."""
        common = self._reached_from(EVERY_FILE, set())
        users: dict[Use, list[str]] = {use: [] for use in common - self._told[EVERY_FILE]}
        self._told[EVERY_FILE] = common
        for file in files:
            # One of these, added later, would change how the file loads.
            self._uses[file].update(("read", each) for each in files_that_shape(file))
            own = self._reached_from(file, common) - self._told[file]
            self._told[file] |= own
            for use in own:
                users.setdefault(use, []).append(file)
        return users

    def forget_what_was_told(self) -> None:
        self._told.clear()

    def _charge(self, how: str, what: str) -> None:
        owner = self._test_file
        for frame in callers():
            module = module_of(frame)
            if module in bystanders.runners:
                # A module that unittest is loading is on the stack itself, and is no concern of the others.
                if module == "unittest.loader" and owner is None:
                    return
                break
            file = frame.f_code.co_filename
            if observer.is_projects(file):
                self._uses[file].add((how, what))
        self._uses[owner or EVERY_FILE].add((how, what))

    def _charge_import_effects(self) -> None:
        files = ((_project_file_of(each), each) for each in list(sys.modules.values()))
        modules = {file: dict(_members_of(module)) for file, module in files if file and file.endswith(".py")}
        if modules.keys() <= self._examined:
            return
        holders: dict[int, set[str]] = defaultdict(set)
        for file, members in modules.items():
            for value in members.values():
                holders[id(value)].add(file)
        for file in modules.keys() - self._examined:
            self._examined.add(file)
            has_effects, names = import_time_of(_source_of(file).decode(errors="replace"))
            members = modules[file]
            values = [members[name] for name in names & members.keys() if not name.startswith("__")]
            changed = {EVERY_FILE} if has_effects else set()
            for value in filter(_may_be_registry, values):
                changed |= (
                    {_project_file_of(value) or file}
                    if issubclass(type(value), ModuleType)
                    else holders[id(value)]
                )
            for each in changed - {file}:
                self._uses[each].add(("read", file))

    def _on_import(self, importer: dict[str, Any], name: str) -> None:
        file = _project_file_of(sys.modules.get(name))
        if file is None:
            return
        importers_file = importer.get("__file__")
        if isinstance(importers_file, str) and observer.is_projects(importers_file):
            self._uses[importers_file].add(("read", file))
        elif importers_file and not str(importer.get("__name__")).startswith(
            tuple(bystanders.fresh_importers)
        ):
            self._uses[EVERY_FILE].add(("read", file))
            return
        # The importer may have a spelling of its path that the stack does not show, or no file at all.
        self._charge("read", file)

    def _reached_from(self, owner: str, known: set[Use]) -> set[Use]:
        reached: set[Use] = set()
        owners = [owner]
        for each in owners:
            found = (self._uses.get(each, set()) | self._modules_named_in(each)) - reached - known
            reached |= found
            owners += [path for how, path in found if how == "read"]
        return reached

    def _modules_named_in(self, file: str) -> set[Use]:
        """Django, `mock.patch` and the like take a module that a string names straight from `sys.modules`."""
        if file not in self._named_modules:
            self._named_modules[file] = _dotted_names_in(file) if file.endswith(".py") else set()
        files = (_project_file_of(sys.modules.get(name)) for name in self._named_modules[file])
        return {("read", each) for each in files if each}


def files_that_shape(test_file: str) -> Iterator[str]:
    folder = os.path.dirname(test_file)
    while observer.is_projects(folder) and folder != os.sep:
        yield from (os.path.join(folder, name) for name in ("conftest.py", "__init__.py"))
        folder = os.path.dirname(folder)


def _installation() -> Iterator[Use]:
    """msdmd learns from these which packages are installed, and whether one that ran is a copy of the project's."""
    with observer.paused():
        folders = {os.path.abspath(each) for each in sys.path if isinstance(each, str)}
    yield from (("searched", each) for each in folders)
    for name, module in list(sys.modules.items()):
        file = None if "." in name else file_of(module)
        if file and file.endswith("/__init__.py"):
            file = os.path.dirname(file)
        if file and not observer.is_projects(file) and name not in getattr(sys, "stdlib_module_names", ()):
            yield ("installed", file)


def _may_be_registry(value: object) -> bool:
    """Many modules hold the same number, text or library function, and none of them can change it."""
    kind = type(value)
    if kind is FunctionType or issubclass(kind, type):
        return _project_file_of(sys.modules.get(str(value.__module__))) is not None
    return kind.__module__ != "typing" and kind not in (
        type(None),
        bool,
        int,
        float,
        str,
        bytes,
        tuple,
        type(len),
    )


def _dotted_names_in(file: str) -> set[str]:
    names = set()
    for match in set(DOTTED_NAME.findall(_source_of(file))):
        parts = match.decode().split(".")
        names |= {".".join(parts[: count + 1]) for count in range(len(parts))}
    return names


def _source_of(file: str) -> bytes:
    with suppress(OSError), observer.paused(), open(file, "rb") as source:
        return source.read()
    return b""


def _members_of(module: object) -> dict[str, Any]:
    """It reads no attribute in the usual way, which would wake a lazy module."""
    try:
        members: dict[str, Any] = object.__getattribute__(module, "__dict__")
    except AttributeError:
        return {}
    return members


def file_of(module: object) -> str | None:
    file = _members_of(module).get("__file__")
    return os.path.abspath(file) if isinstance(file, str) else None


def _project_file_of(module: object) -> str | None:
    file = module is not None and file_of(module)
    return file if file and observer.is_projects(file) else None


attribution = Attribution()
