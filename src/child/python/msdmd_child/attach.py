"""Runs at the start of every Python process under the user's command, and waits for it to become a test runner."""

from __future__ import annotations

import os
import sys

from .on_import import when_imported

PYTEST_PLUGIN = "msdmd_pytest.entry"


def attach() -> None:
    when_imported("_pytest", lambda _: _offer_to_pytest())
    when_imported("unittest", lambda _: _offer_to_unittest())
    # Settings, and a script such as manage.py, read their inputs before any runner is imported.
    when_imported("django", lambda _: _observe())
    script = os.path.basename(getattr(sys, "argv", [""])[0])
    if script.endswith(".py"):
        _observe()


def offer_pytest_plugin(is_offered: bool) -> None:
    """The name must not reach a test's own subprocess, which may have no way to import it."""
    names = [
        each for each in os.environ.pop("PYTEST_PLUGINS", "").split(",") if each not in ("", PYTEST_PLUGIN)
    ]
    if names or is_offered:
        os.environ["PYTEST_PLUGINS"] = ",".join([*names, PYTEST_PLUGIN] if is_offered else names)


def _offer_to_pytest() -> None:
    if os.environ.get("MSDMD_RIDE"):
        _observe()
        offer_pytest_plugin(True)


def _offer_to_unittest() -> None:
    from msdmd_unittest.riding import watch_runners

    _observe()
    watch_runners()


def _observe() -> None:
    from .ride import ride

    ride.observe()
