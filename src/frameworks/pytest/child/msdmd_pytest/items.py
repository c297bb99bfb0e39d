"""Describes pytest's nodes in msdmd's terms."""

from __future__ import annotations

from typing import Any

import pytest

# Each with its parent's node id, and its own name.
plain_functions: set[tuple[str, str]] = set()


def class_names(node: Any) -> list[str]:
    return [each.name for each in node.listchain() if isinstance(each, pytest.Class)]


def path_of(item: Any) -> list[str]:
    return [*class_names(item), item.originalname]


def case_of(item: Any) -> str:
    """As in `[2-3]`, or empty."""
    return str(item.name[len(item.originalname) :])


def is_plain(item: Any) -> bool:
    """Whether pytest collected it only because a check names it."""
    return (item.parent.nodeid, item.originalname) in plain_functions
