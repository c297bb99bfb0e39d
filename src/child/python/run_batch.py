"""Usage: run_batch.py FRAMEWORK ARGUMENT… Starts that framework's runner on the batch that the environment describes."""

import importlib
import os
import sys

# A process that `multiprocessing` spawns imports this file again, under another name.
if __name__ == "__main__":
    # The configured Python may be a script that passes -I or replaces PYTHONPATH, so that sitecustomize.py never ran.
    if "msdmd_child.attach" not in sys.modules:
        sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
        importlib.import_module("msdmd_child.attach").attach()
    from msdmd_child.batch import batch

    # The runner is imported before the project's folders, where a src/types.py would hide the standard library's.
    run = importlib.import_module(f"msdmd_{sys.argv[1]}.batch").run
    batch.run(lambda: run(*sys.argv[2:]))
