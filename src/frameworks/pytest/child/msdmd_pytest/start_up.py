"""Offers the plug-in to pytest as soon as something imports it."""

from __future__ import annotations

import os
from typing import Any

from msdmd_child import attach
from msdmd_child.on_import import when_imported

PLUG_IN = "msdmd_pytest.entry"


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
