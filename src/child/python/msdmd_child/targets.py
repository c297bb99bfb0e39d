"""Says which tests a check names, as model/test-id.ts does, and makes one outcome of theirs."""

from __future__ import annotations

from typing import NamedTuple

from . import outcomes
from .channel import Message


class Ending(NamedTuple):
    """How one test ended. `case` is empty unless it is parametrized."""

    path: list[str]
    case: str
    outcome: Message


def path_of(target: Message) -> list[str]:
    return list(target["path"] if target["type"] == "suite" else target["name"].split("."))


def is_named_by(target: Message, path: list[str]) -> bool:
    if target["type"] != "suite":
        return bool(".".join(path) == target["name"])
    return bool(path[:-1][: len(target["path"])] == target["path"])


def outcome_of(target: Message, endings: list[Ending]) -> Message:
    """A parametrized test may skip some of its cases, as for another platform. A test skipped whole proves nothing."""
    if not endings:
        return outcomes.error("not-run", f"{target['name']} has no test once the file has loaded")
    passing = [each.path for each in endings if each.outcome["status"] == "PASS"]
    excused = [
        each
        for each in endings
        if each.case and each.path in passing and outcomes.is_plain_skip(each.outcome)
    ]
    worst = outcomes.worst([_about(target, each) for each in endings if each not in excused])
    if worst["status"] != "PASS" or not excused:
        return worst
    example = _about(target, excused[0])["message"]
    return {**worst, "note": f"{len(excused)} of {len(endings)} cases skipped, such as {example}"}


def _about(target: Message, ending: Ending) -> Message:
    if target["type"] == "suite":
        return outcomes.prefixed(f'"{".".join(ending.path)}{ending.case}": ', ending.outcome)
    return outcomes.prefixed(f"case {ending.case}: " if ending.case else "", ending.outcome)
