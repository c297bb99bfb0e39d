"""Offers the plug-in to pytest as soon as something imports it."""

from __future__ import annotations

import os
from typing import Any

from msdmd_child import attach
from msdmd_child.on_import import when_imported
from msdmd_inputs.bystanders import bystanders

PLUG_IN = "msdmd_pytest.entry"

bystanders.reporters += ["pytest_cov."]
bystanders.searchers += ["_pytest.", "xdist."]
bystanders.runners += ["_pytest.runner"]
bystanders.fresh_importers += ["_pytest."]
bystanders.import_helpers += ["_pytest.outcomes"]
bystanders.process_starters += ["xdist.workermanage"]
bystanders.start_up_functions += ["pytest_addoption", "pytest_configure"]
bystanders.own_folders += ["/.pytest_cache"]


def _on_import(pytest: Any) -> None:
    from msdmd_child import outcomes

    # A test may use `pytest.raises` under another runner too.
    outcomes.assertion_classes.append(pytest.fail.Exception)
    outcomes.exit_classes.append(getattr(pytest.exit, "Exception", SystemExit))
    if os.environ.get("MSDMD_RIDE"):
        attach.observe()
        # Imported here, or pytest would load it in its own way.
        __import__(PLUG_IN)
        attach.plug_in_variables.append(("PYTEST_PLUGINS", ",", PLUG_IN))
        attach.offer_plug_ins(True)


when_imported("pytest", _on_import)
