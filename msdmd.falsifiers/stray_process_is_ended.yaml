- why: a stray process is found and named, but left running
  edits:
    - file: src/executor/process/strays.ts
      find: process.kill(pid, "SIGKILL");
      replace: process.kill(pid, 0);
