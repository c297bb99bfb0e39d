"""Checks that the private interfaces which a plug-in leans on are still there."""

from __future__ import annotations

import importlib
from operator import attrgetter


def refusal_if_missing(*parts: str) -> str | None:
    """Each part is written as `module:attribute.attribute`. Returns the message for the first that is gone."""
    for part in parts:
        module, _, attributes = part.partition(":")
        try:
            attrgetter(attributes)(importlib.import_module(module))
        except (ImportError, AttributeError):
            return (
                f"msdmd needs {module}.{attributes}, which this version of {module.partition('.')[0].strip('_')} "
                "does not have; update msdmd, or use an earlier version"
            )
    return None
