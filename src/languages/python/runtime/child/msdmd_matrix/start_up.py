"""Waits for tox or nox to be imported."""

from __future__ import annotations

import importlib

from msdmd_child.on_import import when_imported

from .nox_commands import attach_to_commands

when_imported("tox", lambda _: importlib.import_module("msdmd_matrix.tox_entry_point"))
when_imported("nox.command", attach_to_commands)
