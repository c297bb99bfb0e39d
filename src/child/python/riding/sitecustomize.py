"""Python loads this at start-up, from PYTHONPATH. It attaches msdmd's plug-ins, then loads the file that it hides."""

import os
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))

if sys.version_info >= (3, 7) and (os.environ.get("MSDMD_RIDE") or os.environ.get("MSDMD_RIDE_WORKER")):  # noqa: UP036
    _LOADER = {"__name__": "msdmd_unseen_modules"}
    with open(os.path.join(_HERE, "unseen_modules.py"), "rb") as _source:
        exec(compile(_source.read(), "<msdmd_unseen_modules>", "exec"), _LOADER)
    _LOADER["install"](_HERE)  # type: ignore[operator]
    __import__("msdmd_child.attach").attach.attach()

# Another msdmd further out may have put a copy of this file on the path, which must not load either.
sys.path[:] = [each for each in sys.path if not each.endswith("/child/python/riding")]
_THIS = sys.modules.pop("sitecustomize")
try:
    __import__("sitecustomize")
except ImportError as _error:
    if getattr(_error, "name", "sitecustomize") != "sitecustomize":
        raise
    sys.modules["sitecustomize"] = _THIS
