"""The modules whose own reads, imports and subprocesses are no input of a test. Each name is a prefix.

A plug-in adds those of its runner.
"""

from __future__ import annotations


class Bystanders:
    def __init__(self) -> None:
        # These read sources in order to report on them.
        self.reporters = ["coverage.", "linecache", "hypothesis.internal.constants_ast"]
        # These look around for modules and tests.
        self.searchers = ["importlib", "_frozen_importlib", "zipimport", "inspect", "unittest.loader"]
        # What stands further out on the stack than these merely started the runner.
        self.runners = ["unittest.suite", "unittest.loader"]
        # These import afresh for each caller. Any other library may keep a module, and hand it to a later test unseen.
        self.fresh_importers = [
            "unittest.",
            "mock.",
            "pkgutil",
            "pickle",
            "importlib.",
            "msdmd_",
            "django.test.runner",
        ]
        # These import what their caller names.
        self.import_helpers = ["importlib", "_frozen_importlib", "msdmd_"]
        # These start a runner's workers, or ask about the machine. They are whole names.
        self.process_starters = ["django.test.runner", "platform", "ctypes.util", "uuid"]
        # Installed plug-ins run git in these functions, to label their reports.
        self.start_up_functions: list[str] = []
        # Parts of the paths at which tools keep their own files.
        self.own_folders = ["site-packages", "/node_modules/", "/__pycache__", "/.hypothesis"]


bystanders = Bystanders()
