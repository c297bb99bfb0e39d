"""Prepares the interpreter for checks that run apart, then hands over to their framework."""

from __future__ import annotations

import asyncio  # noqa: F401 (each fork would import it anew)
import importlib
import os
import sys
import traceback

from msdmd_inputs.attribution import files_that_shape
from msdmd_inputs.lookups import watch_lookups
from msdmd_inputs.observe import OWN_FOLDER, observer
from msdmd_unittest.internals import watch_test_methods

from . import outcomes
from .bytecode import distrust_pyc_files
from .channel import Message, channel, observation
from .forking import announce_ready, await_order, leave
from .frozen_memory import thaw_on_demand
from .stray_errors import watch_stray_errors


def serve_files(framework: str, *arguments: str) -> None:
    """The framework's module `msdmd_NAME.isolated` has a `run`, which gets the arguments too."""
    request = channel.receive()
    channel.open(channel.fd, request["token"])
    sys.argv[:] = [request["file"]]
    if not __debug__:
        thrown = {"message": "Python runs with -O, which removes assertions", "frames": []}
        channel.send({"type": "load-failed", "thrown": thrown})
        leave()

    # Everything of msdmd's and the framework's is imported before the project's folders can shadow it.
    run = importlib.import_module(f"msdmd_{framework}.isolated").run
    make_importable(request["paths"])
    observer.start(request["top"], _send_once)
    distrust_pyc_files()
    thaw_on_demand()
    watch_stray_errors(channel.send)
    watch_test_methods(is_riding=False)
    try:
        run(request, _await_file, *arguments)
    except BaseException as exception:
        kind = "trouble" if isinstance(exception, SystemExit) else "load-failed"
        channel.send({"type": kind, "thrown": outcomes.thrown(exception)})
        traceback.print_exc()
    leave()


def make_importable(folders: list[str]) -> None:
    sys.path[:] = [*folders, *(each for each in sys.path if os.path.join(each, "") != OWN_FOLDER)]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*folders, os.environ.get("PYTHONPATH")]))


def _await_file() -> Message:
    announce_ready()
    order = await_order()[0]
    # Before the file loads, since a module may ask on import whether a file exists.
    watch_lookups()
    for each in files_that_shape(order["file"]):
        observer.note("read", each)
    return order


_sent: set[tuple[str, str]] = set()


def _send_once(how: str, what: str) -> None:
    if (how, what) not in _sent:
        _sent.add((how, what))
        channel.send(observation(how, what))
