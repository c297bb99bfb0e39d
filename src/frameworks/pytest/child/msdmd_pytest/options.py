"""Turns off, in a run that msdmd starts, what belongs to the user's own run of the whole suite."""

from __future__ import annotations

from typing import Any

# A debugger, reports that would replace the user's, an early stop, and the rewriting of snapshots.
SWITCHED_OFF = {
    "usepdb": False,
    "trace": False,
    "xmlpath": None,
    "htmlpath": None,
    "doctestmodules": False,
    "maxfail": 0,
    "stepwise": False,
    "update_snapshots": False,
    "snapshot_update": False,
    "regen_all": False,
}
WITHOUT_WORKERS = {"numprocesses": 0, "dist": "no", "tx": []}


def switch_off_coverage(early_config: Any, args: list[str]) -> None:
    """pytest-cov starts, and erases its data file, before the options are parsed for good."""
    if hasattr(early_config.known_args_namespace, "no_cov"):
        early_config.known_args_namespace.no_cov = True
        args.append("--no-cov")


def override(config: Any, options: dict[str, Any]) -> None:
    for name, value in options.items():
        if hasattr(config.option, name):
            setattr(config.option, name, value)
