"""nox passes every variable on, but a session may set PYTHONPATH, or leave the outer variables out."""

from __future__ import annotations

import os
from typing import Any

from .variables import ride_variables


def attach_to_commands(command_module: Any) -> None:
    run = command_module.run

    def run_attached(*args: Any, env: dict[str, str] | None = None, **options: Any) -> Any:
        # A test that uses nox runs with the ride hidden.
        if env is not None and "MSDMD_RIDE" in os.environ:
            env = {**env, **ride_variables(env.get("PYTHONPATH"))}
        return run(*args, env=env, **options)

    command_module.run = run_attached
