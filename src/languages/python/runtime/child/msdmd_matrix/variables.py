"""The variables that a command needs in order to join the ride."""

from __future__ import annotations

import os

from msdmd_child.attach import START_UP_FOLDER


def ride_variables(python_path: str | None) -> dict[str, str]:
    """`python_path` is what the command would have had for PYTHONPATH."""
    folders = python_path.split(os.pathsep) if python_path else []
    return {
        **{name: value for name, value in os.environ.items() if name.startswith("MSDMD_")},
        "PYTHONPATH": os.pathsep.join(
            [START_UP_FOLDER, *(each for each in folders if each != START_UP_FOLDER)]
        ),
    }
