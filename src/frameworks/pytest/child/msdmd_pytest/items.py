"""Describes pytest's nodes in msdmd's terms."""

from __future__ import annotations

from typing import Any

import pytest

from .doctests import is_doctest, path_of_doctest

# Each with its parent's node id, and its own name.
plain_functions: set[tuple[str, str]] = set()


def class_names(node: Any) -> list[str]:
    return [each.name for each in node.listchain() if isinstance(each, pytest.Class)]


def is_test(item: Any) -> bool:
    """Whether it is of a kind that a check can name."""
    return isinstance(item, pytest.Function) or is_doctest(item)


def path_of(item: Any) -> list[str]:
    return path_of_doctest(item) if is_doctest(item) else [*class_names(item), item.originalname]


def case_of(item: Any) -> str:
    """As in `[2-3]`, or empty."""
    return "" if is_doctest(item) else str(item.name[len(item.originalname) :])


def is_plain(item: Any) -> bool:
    """Whether pytest collected it only because a check names it."""
    return (item.parent.nodeid, item.originalname) in plain_functions
