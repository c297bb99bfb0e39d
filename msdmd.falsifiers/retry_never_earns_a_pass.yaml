- why: a pass on a retry is reported as a pass
  edits:
    - file: src/executor/retries.ts
      find: first !== attempt && attempt.outcome.status === "PASS"
      replace: first !== attempt && attempt.outcome.status === "PASS" && round > 2
