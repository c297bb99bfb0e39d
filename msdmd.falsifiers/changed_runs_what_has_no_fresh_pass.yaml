- why: a fresh failure is not run again
  edits:
    - file: src/evidence/evidence.ts
      find: state === "passed" &&
      replace: (state === "passed" || state === "failed") &&
