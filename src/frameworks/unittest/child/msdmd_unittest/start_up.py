"""Starts to watch unittest's runners as soon as something imports it."""

from __future__ import annotations

from msdmd_child.attach import observe
from msdmd_child.on_import import when_imported


def _on_import(_: object) -> None:
    from .riding import watch_runners

    observe()
    watch_runners()


when_imported("unittest", _on_import)
# Django's settings read their inputs before any runner is imported.
when_imported("django", lambda _: observe())
