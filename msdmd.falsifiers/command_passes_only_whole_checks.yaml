- why: a check passes on the cases that happened to run
  edits:
    - file: src/executor/ride/runner-reports.ts
      find: if (leftOut) return
      replace: if (leftOut && !outcome) return
