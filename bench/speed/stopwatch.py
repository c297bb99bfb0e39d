"""Runs a command, and prints its exit code, its wall and CPU time, and its peak memory."""

import glob
import json
import os
import subprocess
import sys
import threading
import time

SAMPLE_SECONDS = 0.25


def main(log: str, command: "list[str]") -> None:
    totals = [0.0]
    with open(log, "wb") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        threading.Thread(target=sample, args=(process.pid, totals), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    figures = {
        "status": status,
        "seconds": seconds,
        "cpuSeconds": usage.ru_utime + usage.ru_stime,
        "megabytes": usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
        "totalMegabytes": max(totals),
    }
    print(json.dumps(figures))


def sample(pid: int, totals: "list[float]") -> None:
    while True:
        time.sleep(SAMPLE_SECONDS)
        totals.append(megabytes_under(str(pid)))


def megabytes_under(pid: str) -> float:
    """Of a process and its descendants, with shared pages counted once. Only Linux can say."""
    try:
        with open(f"/proc/{pid}/smaps_rollup") as lines:
            own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 2**10
        children = []
        for path in glob.glob(f"/proc/{pid}/task/*/children"):
            with open(path) as listing:
                children += listing.read().split()
    except OSError:
        return 0
    return own + sum(megabytes_under(child) for child in children)


main(sys.argv[1], sys.argv[2:])
