- why: the check that an interruption cut short is recorded all the same
  edits:
    - file: src/executor/run-batch.ts
      find: "(ending.isInterrupted || rerun.has(job))"
      replace: "rerun.has(job)"
