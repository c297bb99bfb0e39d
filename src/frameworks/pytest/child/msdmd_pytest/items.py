"""Describes pytest's nodes in msdmd's terms."""

from __future__ import annotations

from typing import Any

import pytest


def class_names(node: Any) -> list[str]:
    return [each.name for each in node.listchain() if isinstance(each, pytest.Class)]


def path_of(item: Any) -> list[str]:
    return [*class_names(item), item.originalname]


def case_of(item: Any) -> str:
    """As in `[2-3]`, or empty."""
    return str(item.name[len(item.originalname) :])
