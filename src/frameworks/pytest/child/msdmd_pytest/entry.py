"""What pytest loads through PYTEST_PLUGINS, in any version. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import os
import sys
from typing import Any

import pytest
from msdmd_child.private_parts import refusal_if_missing
from msdmd_child.ride import refusal_of_python, ride

from . import internals

VERSIONS = {"pytest": pytest.__version__}
OLDEST, NEWEST = 7, 9


def pytest_addoption(parser: Any, pluginmanager: Any) -> None:
    """The earliest hook there is, since coverage starts and conftest.py loads before pytest is configured."""
    if ride.is_joined or not ride.plan or not os.environ.get("MSDMD_RIDE"):
        return
    if ride.plan["selects"] and not _is_the_batch():
        return
    refusal = refusal_of_python() or _refusal_of_version() or refusal_if_missing(*internals.PRIVATE_PARTS)
    if refusal:
        ride.start_runner(VERSIONS, refusal)
        ride.end_runner()
        # The user's own command goes on without the plug-in.
        if ride.plan["selects"]:
            sys.exit()
        return
    from .riding import Riding

    pluginmanager.register(Riding(VERSIONS))
    if ride.plan["selects"]:
        from .options import Options
        from .selecting import Selecting

        pluginmanager.register(Options())
        pluginmanager.register(Selecting())
        # batch.py passes this setting, which pytest would call unknown.
        if pluginmanager.is_blocked("cacheprovider"):
            parser.addini("cache_dir", "unused")


def _is_the_batch() -> bool:
    """False for a pytest that a conftest.py starts as it loads, which must keep its own arguments."""
    is_first_in_process = "msdmd_pytest.options" not in sys.modules
    return is_first_in_process and (
        "msdmd_pytest.batch" in sys.modules or "PYTEST_XDIST_WORKER" in os.environ
    )


def _refusal_of_version() -> str | None:
    major = pytest.__version__.partition(".")[0]
    if not major.isdigit() or OLDEST <= int(major) <= NEWEST:
        return None
    return f"the command runs pytest {pytest.__version__}, and msdmd supports {OLDEST} to {NEWEST}; use one of those"
