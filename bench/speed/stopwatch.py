"""Runs a command, and prints its exit code, wall time and the peak memory of its largest process."""

import json
import os
import subprocess
import sys
import time


def main(log: str, command: "list[str]") -> None:
    with open(log, "wb") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps({"status": status, "seconds": seconds, "megabytes": megabytes}))


main(sys.argv[1], sys.argv[2:])
