"""Types lines into a real interactive shell, presses Tab at each `|`, and prints what the lines became."""

from __future__ import annotations

import json
import os
import pty
import re
import sys

LEFT = "\x02"
HOME = "\x01"
END = "\x05"


def main(shell: list[str], setup: str, lines: list[str]) -> None:
    pid, terminal = pty.fork()
    if pid == 0:
        os.execvp(shell[0], shell)
    enter(terminal, f"{setup}; ")
    completed = []
    for line in lines:
        before, after = line.split("|")
        completed.append(enter(terminal, f"{before}{after}{LEFT * len(after)}\t{HOME}said ", ""))
    os.write(terminal, b"exit\n")
    os.waitpid(pid, 0)
    print(json.dumps(completed))


def enter(terminal: int, keys: str, last: str = "said") -> str:
    os.write(terminal, f"{keys}{END}{last}\n".encode())
    shown = ""
    while not (said := re.search(r"@@<(.*)>@@", shown)):
        shown += os.read(terminal, 4096).decode(errors="replace")
    return said.group(1)


if __name__ == "__main__":
    SAID = """said() { printf '@%s<%s>%s@\\n' @ "$*" @; }"""
    shell, setup, lines = json.loads(sys.argv[1])
    main(shell, f"{SAID}; {setup}", lines)
