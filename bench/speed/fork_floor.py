"""The least that a process for each check can cost: load pytest, then fork children that do nothing."""

import os
import sys

import pytest


def fork_and_wait(children: int) -> None:
    for _ in range(children):
        pid = os.fork()
        if pid == 0:
            os._exit(0)
        os.waitpid(pid, 0)


def main(checks: int, workers: int) -> None:
    for _ in range(workers):
        if os.fork() == 0:
            fork_and_wait(checks // workers)
            os._exit(0)
    for _ in range(workers):
        os.wait()
    print(f"forked under pytest {pytest.__version__}")


main(int(sys.argv[1]), int(sys.argv[2]))
