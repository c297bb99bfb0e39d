"""A plug-in for tox 4, which passes on only the variables that an environment's settings name."""

from __future__ import annotations

from typing import Any

from tox.plugin import impl

from .variables import ride_variables


@impl  # type: ignore[untyped-decorator]
def tox_before_run_commands(tox_env: Any) -> None:
    tox_env.conf["set_env"].update(ride_variables(tox_env.environment_variables.get("PYTHONPATH")))
