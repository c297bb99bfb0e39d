"""Keeps the cycle collector away from the objects that a check inherits, unless the check itself turns to it.

That keeps a fork's memory shared, and makes the collection after each check quick.
"""

from __future__ import annotations

import gc
import sys

from .on_import import call_before

collect_new_garbage = gc.collect


def thaw_on_demand() -> None:
    call_before(gc, "collect", lambda *_: _thaw_unless_pytests())
    # A wrapper around these would show up among the referrers.
    sys.addaudithook(
        lambda event, _: gc.unfreeze() if event in ("gc.get_referrers", "gc.get_objects") else None
    )


def _thaw_unless_pytests() -> None:
    caller = sys._getframe(3).f_globals
    if not str(caller.get("__name__")).startswith("_pytest."):
        gc.unfreeze()
