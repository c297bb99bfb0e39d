"""What pytest loads through PYTEST_PLUGINS, in any version. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import os
from typing import Any

import pytest
from msdmd_child.ride import refusal_of, ride

VERSIONS = {"pytest": pytest.__version__}


def pytest_addoption(pluginmanager: Any) -> None:
    """The earliest hook there is, since coverage starts and conftest.py loads before pytest is configured."""
    if ride.is_joined or not ride.plan or not os.environ.get("MSDMD_RIDE"):
        return
    if refusal_of(VERSIONS):
        ride.start_runner(VERSIONS)
        ride.end_runner()
        return
    from .riding import Riding

    pluginmanager.register(Riding(VERSIONS))
    if ride.plan["selects"]:
        from .selecting import Selecting

        pluginmanager.register(Selecting())
