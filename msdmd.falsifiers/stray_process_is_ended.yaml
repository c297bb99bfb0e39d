- why: a stray process is found and named, but neither the search nor the reaper ends it
  also: [no_process_outlives_msdmd]
  edits:
    - file: src/executor/process/strays.ts
      find: process.kill(pid, "SIGKILL");
      replace: process.kill(pid, 0);
    - file: src/executor/process/groups.ts
      find: kill -KILL "\${pid%/*}"
      replace: kill -0 "\${pid%/*}"
- why: a stray process is ended, and the run does not say so
  edits:
    - file: src/executor/process/groups.ts
      find: "if (!this.#strays.has(pid))"
      replace: "if (false)"
