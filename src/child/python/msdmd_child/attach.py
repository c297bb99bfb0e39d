"""Runs at the start of every Python process under the user's command, and waits for it to become a test runner."""

from __future__ import annotations

import os
import sys

from .on_import import when_imported

PYTEST_PLUGIN = "msdmd_pytest.entry"
_START_UP_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "riding")


def attach() -> None:
    when_imported("pytest", lambda _: _offer_to_pytest())
    when_imported("unittest", lambda _: _offer_to_unittest())
    # Settings, and a script such as manage.py, read their inputs before any runner is imported.
    when_imported("django", lambda _: _observe())
    script = os.path.basename(getattr(sys, "argv", [""])[0])
    if script.endswith(".py"):
        _observe()


def offer_pytest_plugin(is_offered: bool) -> None:
    """The name must not reach a test's own subprocess, which has no way to import it."""
    _set_member("PYTEST_PLUGINS", ",", PYTEST_PLUGIN, is_offered and PYTEST_PLUGIN in sys.modules)


def attach_to_subprocesses(is_attached: bool) -> None:
    _set_member("PYTHONPATH", os.pathsep, _START_UP_FOLDER, is_attached)


def _set_member(variable: str, separator: str, member: str, is_member: bool) -> None:
    value = os.environ.pop(variable, None)
    others = [each for each in value.split(separator) if each != member] if value else []
    if others or is_member:
        os.environ[variable] = separator.join([member, *others] if is_member else others)


def _offer_to_pytest() -> None:
    if os.environ.get("MSDMD_RIDE"):
        _observe()
        # Imported here, or pytest would load it in its own way.
        __import__(PYTEST_PLUGIN)
        offer_pytest_plugin(True)


def _offer_to_unittest() -> None:
    from msdmd_unittest.riding import watch_runners

    _observe()
    watch_runners()


def _observe() -> None:
    from .ride import ride

    ride.observe()
