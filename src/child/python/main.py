"""Entry point of msdmd's Python child: `serve FRAMEWORK`, `run-unittest FILE…` or `has-package NAME FOLDER…`."""

import os
import sys

# A process that `multiprocessing` spawns imports this file again, under another name.
if __name__ == "__main__":
    # Python leaves the script's folder off its path under PYTHONSAFEPATH.
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
    command, *arguments = sys.argv[1:]
    if command == "has-package":
        from msdmd_child.packages import has_package

        sys.exit(0 if has_package(arguments[0], arguments[1:]) else 1)
    elif command == "run-unittest":
        from msdmd_unittest.session import run_files

        run_files(arguments[0], arguments[1:])
    else:
        from msdmd_child.start import serve_files

        serve_files(*arguments)
