- why: the check that an interruption cut short is recorded as a crash
  edits:
    - file: src/executor/judge.ts
      find: 'ending.interrupted ? "interrupted" :'
      replace: 'ending.interrupted && !transcript.progress.has(job.key) ? "interrupted" :'
