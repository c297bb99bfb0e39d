"""Prints the versions of Python and pytest, and whether Django is there. Any Python can run this, however old."""

import sys

found = ["python=" + ".".join(map(str, sys.version_info[:3]))]
if sys.version_info >= (3, 4):  # noqa: UP036
    from importlib.util import find_spec

    if find_spec("pytest") and find_spec("_pytest"):
        # pytest itself, or its package's metadata, would take ten times as long to load.
        import _pytest

        found.append("pytest=" + _pytest.__version__)
    if find_spec("django"):
        found.append("django=")
sys.stdout.write("\nmsdmd found " + " ".join(found) + "\n")
