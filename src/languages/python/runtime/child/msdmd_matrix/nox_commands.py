"""nox passes every variable on, but a session may set PYTHONPATH, or leave the outer variables out."""

from __future__ import annotations

from typing import Any

import nox.command

from .variables import ride_variables

_run = nox.command.run


def _run_attached(*args: Any, env: dict[str, str] | None = None, **options: Any) -> Any:
    return _run(*args, env=env and {**env, **ride_variables(env.get("PYTHONPATH"))}, **options)


nox.command.run = _run_attached
