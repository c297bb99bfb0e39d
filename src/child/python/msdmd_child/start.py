"""Prepares the interpreter, then hands over to pytest where it is installed, and to the plain loader where not."""

from __future__ import annotations

import importlib.util
import os
import platform
import sys
import traceback

from . import outcomes
from .bytecode import distrust_pyc_files
from .channel import Message, channel
from .forking import announce_ready, await_order, leave
from .guards import install_guards
from .observe import observer


def main() -> None:
    request = channel.receive()
    channel.open(channel.fd, request["token"])
    sys.argv[:] = [request["file"]]
    if not __debug__:
        channel.send(
            {
                "type": "load-failed",
                "thrown": {"message": "Python runs with -O, which removes assertions", "frames": []},
            }
        )
        leave()

    # Everything of msdmd's and pytest's is imported before the project's folders can shadow it.
    if importlib.util.find_spec("pytest"):
        from msdmd_pytest.plugin import run
    else:
        from msdmd_unittest.plain import run
    _make_importable(request["paths"])
    observer.start(request["root"])
    distrust_pyc_files()
    install_guards()
    try:
        run(request, _await_file)
    except BaseException as exception:
        kind = "trouble" if isinstance(exception, SystemExit) else "load-failed"
        channel.send({"type": kind, "thrown": outcomes.thrown(exception)})
        traceback.print_exc()
    leave()


def _await_file() -> Message:
    announce_ready(version=platform.python_version())
    order = await_order()[0]
    # Before the file loads, since a module may ask on import whether a file exists.
    observer.watch_lookups()
    # One of these, added later, would change how the file loads.
    folder = os.path.dirname(order["file"])
    while observer.is_projects(folder):
        for name in ("conftest.py", "__init__.py"):
            observer.note("read", os.path.join(folder, name))
        folder = os.path.dirname(folder)
    return order


def _make_importable(folders: list[str]) -> None:
    own_folder = os.path.dirname(os.path.dirname(__file__))
    sys.path[:] = [*folders, *(each for each in sys.path if each != own_folder)]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*folders, os.environ.get("PYTHONPATH")]))
