"""Says which tests a check names, as model/test-id.ts does."""

from __future__ import annotations

from .protocol import Message


def path_of(target: Message) -> list[str]:
    return list(target["path"] if target["type"] == "suite" else target["name"].split("."))


def is_named_by(target: Message, path: list[str]) -> bool:
    if target["type"] != "suite":
        return bool(".".join(path) == target["name"])
    return bool(path[:-1][: len(target["path"])] == target["path"])
