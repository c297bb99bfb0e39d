- why: a fresh failure is not run again
  edits:
    - file: src/evidence/evidence.ts
      find: standingOf(counted).state === "passed"
      replace: '["passed", "failed"].includes(standingOf(counted).state)'
