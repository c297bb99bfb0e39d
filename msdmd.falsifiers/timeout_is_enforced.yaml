- why: a check that is killed at its deadline is called a crash
  edits:
    - file: src/executor/supervise.ts
      find: overrun ??= cause;
      replace: if (cause.phase !== "check") overrun ??= cause;
