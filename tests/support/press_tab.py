"""Types lines into a real interactive shell, presses Tab at each `|`, and prints what the lines became."""

from __future__ import annotations

import json
import os
import pty
import re
import select
import signal
import sys

LEFT = "\x02"
HOME = "\x01"
END = "\x05"
PROMPT = "ready>"
PATIENCE_SECONDS = 40


def main(shell: list[str], setup: str, lines: list[str]) -> None:
    pid, terminal = pty.fork()
    if pid == 0:
        os.execvpe(shell[0], shell, {**os.environ, "PS1": PROMPT})
    read_until(terminal, PROMPT)
    enter(terminal, f"{setup}; ")
    completed = []
    for line in lines:
        before, after = line.split("|")
        completed.append(enter(terminal, f"{before}{after}{LEFT * len(after)}\t{HOME}said ", ""))
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    print(json.dumps(completed))


def enter(terminal: int, keys: str, last: str = "said") -> str:
    os.write(terminal, f"{keys}{END}{last}\n".encode())
    # Keys that are typed before the next prompt reach the terminal, and not the shell's line editor.
    return read_until(terminal, rf"@@<(.*)>@@[\s\S]*{PROMPT}").group(1)


def read_until(terminal: int, pattern: str) -> re.Match[str]:
    shown = ""
    while not (found := re.search(pattern, shown)):
        if not select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
            sys.exit(f"the shell fell silent after {shown!r}")
        shown += os.read(terminal, 4096).decode(errors="replace")
    return found


if __name__ == "__main__":
    SAID = """said() { printf '@%s<%s>%s@\\n' @ "$*" @; }"""
    shell, setup, lines = json.loads(sys.argv[1])
    main(shell, f"{SAID}; {setup}", lines)
