"""Works out which test files depend on what, where one process runs many.

A module is loaded once and may keep what it reads, so each use is charged to every module on the stack, and a test
file depends on all that it, or a module that it imports, was charged with.
"""

from __future__ import annotations

import os
import re
import sys
from collections import defaultdict
from contextlib import contextmanager, suppress
from typing import Any, Iterable, Iterator, Tuple

from .imports import watch_imports
from .observe import callers, module_of, observer

# How a thing was used, and its path or name.
Use = Tuple[str, str]

EVERY_FILE = ""
# What stands further out on the stack than these merely started the runner.
RUNNERS = {"_pytest.runner", "unittest.suite", "unittest.loader"}
# These import afresh for each caller. Any other library may keep a module, and hand it to a later test unseen.
KEEP_NO_MODULE = (
    "_pytest.",
    "unittest.",
    "mock.",
    "pkgutil",
    "pickle",
    "importlib.",
    "msdmd_",
    "django.test.runner",
)
DOTTED_NAME = re.compile(rb"""["'](\w+(?:\.\w+)+|\w+(?=:\w|["']\]))""")


class Attribution:
    def __init__(self) -> None:
        self._uses: dict[str, set[Use]] = defaultdict(set)
        self._test_file: str | None = None
        self._named_modules: dict[str, set[str]] = {}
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

    def untold(self, files: Iterable[str]) -> dict[Use, list[str]]:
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
            if module in RUNNERS:
                # A module that unittest is loading is on the stack itself, and is no concern of the others.
                if module == "unittest.loader" and owner is None:
                    return
                break
            file = frame.f_code.co_filename
            if observer.is_projects(file):
                self._uses[file].add((how, what))
        self._uses[owner or EVERY_FILE].add((how, what))

    def _on_import(self, importer: dict[str, Any], name: str) -> None:
        file = _project_file_of(sys.modules.get(name))
        if file is None:
            return
        importers_file = importer.get("__file__")
        if isinstance(importers_file, str) and observer.is_projects(importers_file):
            self._uses[importers_file].add(("read", file))
        elif importers_file and not str(importer.get("__name__")).startswith(KEEP_NO_MODULE):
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


def _dotted_names_in(file: str) -> set[str]:
    names = set()
    with suppress(OSError), observer.paused(), open(file, "rb") as source:
        for match in set(DOTTED_NAME.findall(source.read())):
            parts = match.decode().split(".")
            names |= {".".join(parts[: count + 1]) for count in range(len(parts))}
    return names


def file_of(module: object) -> str | None:
    """It reads no attribute in the usual way, which would wake a lazy module."""
    try:
        file = object.__getattribute__(module, "__dict__").get("__file__")
    except AttributeError:
        return None
    return os.path.abspath(file) if isinstance(file, str) else None


def _project_file_of(module: object) -> str | None:
    file = module is not None and file_of(module)
    return file if file and observer.is_projects(file) else None


attribution = Attribution()
