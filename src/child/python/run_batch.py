"""Usage: run_batch.py FRAMEWORK ARGUMENT… Starts that framework's runner on the batch that the environment describes."""

import importlib
import sys

# A process that `multiprocessing` spawns imports this file again, under another name.
if __name__ == "__main__":
    from msdmd_child.batch import batch

    # The runner is imported before the project's folders, where a src/types.py would hide the standard library's.
    run = importlib.import_module(f"msdmd_{sys.argv[1]}.batch").run
    batch.run(lambda: run(*sys.argv[2:]))
