"""Python loads this at start-up, from PYTHONPATH. It attaches msdmd's plug-ins, then loads the file that it hides."""

import os
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))

if sys.version_info >= (3, 7) and (os.environ.get("MSDMD_RIDE") or os.environ.get("MSDMD_RIDE_WORKER")):  # noqa: UP036
    # Once imported, these packages find their modules with no help from the path.
    sys.path.insert(0, os.path.dirname(_HERE))
    for _package in ("msdmd_inputs", "msdmd_pytest", "msdmd_unittest", "msdmd_child.attach"):
        __import__(_package)
    del sys.path[0]
    sys.modules["msdmd_child.attach"].attach()

# Another msdmd further out may have put a copy of this file on the path, which must not load either.
sys.path[:] = [each for each in sys.path if not each.endswith("/child/python/riding")]
_THIS = sys.modules.pop("sitecustomize")
try:
    __import__("sitecustomize")
except ImportError as _error:
    if getattr(_error, "name", "sitecustomize") != "sitecustomize":
        raise
    sys.modules["sitecustomize"] = _THIS
