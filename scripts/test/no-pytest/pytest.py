"""Stands in for pytest on a machine without it, and tells scripts/test.ts that a test needed it."""

import os
import pathlib

pathlib.Path(os.environ["PYTEST_WANTED"]).touch()
raise ModuleNotFoundError("No module named 'pytest'", name="pytest")
