- why: a pass on a retry is reported as a pass
  edits:
    - file: src/executor/retries.ts
      find: first !== result && result.outcome.status === "PASS"
      replace: first !== result && result.outcome.status === "PASS" && round > 2
