"""Sets up module, package and session fixtures ahead of a test, so that forks inherit them."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import pytest

from . import internals
from .tear_downs import could_judge

SHARED_SCOPES = ("module", "package", "session")

# These hold nothing that two checks could disturb each other through.
HARMLESS = {
    "tmp_path_factory",
    "tmpdir_factory",
    "pytestconfig",
    "event_loop_policy",
    "anyio_backend",
    "_session_faker",
}


class SharedFixtures:
    def __init__(self, session: Any) -> None:
        self._session = session
        self._definitions: list[Any] = []

    def names(self, items: list[Any]) -> list[str]:
        """Names that are the same in every file that uses the fixture."""
        return sorted(
            {f"{each.baseid}::{each.argname}" for item in items for each in _shared_definitions(item)}
        )

    def can_fork(self, items: list[Any]) -> bool:
        return not any(
            could_judge(each.func, item.module)
            for item in items
            for each in _all_definitions(item)
            if each.scope in SHARED_SCOPES and not _is_parametrized(item, each)
        )

    def set_up(self, item: Any) -> None:
        """pytest keeps a fixture's failure, and raises it again when the test asks for the fixture."""
        definitions = [each for each in _shared_definitions(item) if not _is_parametrized(item, each)]
        if all(each.cached_result is not None for each in definitions) or _will_not_run(item):
            return
        self._definitions += _all_definitions(item)
        with suppress(Exception, pytest.fail.Exception, pytest.skip.Exception):
            internals.set_up_fixtures(item, [each.argname for each in definitions])

    def disown(self) -> None:
        internals.forget_finalizers(self._session, self._definitions)


def _all_definitions(item: Any) -> list[Any]:
    return [each for chain in internals.fixture_definitions(item).values() for each in chain]


def _shared_definitions(item: Any) -> list[Any]:
    chains = internals.fixture_definitions(item)
    definitions = [
        chains[name][-1] for name in item.fixturenames if chains.get(name) and name not in HARMLESS
    ]
    return [each for each in definitions if each.scope in SHARED_SCOPES]


def _is_parametrized(item: Any, definition: Any) -> bool:
    """Such a fixture is torn down and set up again between cases, which only the process that runs them may do."""
    parameters = getattr(getattr(item, "callspec", None), "params", {})
    needed = [definition.argname]
    for name in needed:
        for each in internals.fixture_definitions(item).get(name) or ():
            needed += [argument for argument in each.argnames if argument not in needed]
    return any(name in parameters for name in needed)


def _will_not_run(item: Any) -> bool:
    try:
        return internals.is_marked_to_skip(item)
    except (Exception, pytest.fail.Exception):
        return True
