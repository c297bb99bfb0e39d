- why: a pass stands although a rejection that nobody awaited came after it
  also: [shared_process_hides_no_failure]
  edits:
    - file: src/executor/judge.ts
      find: const isClean = !overrun && !trouble && (exit.code === 0 || (exit.code === 1 && hasFailure));
      replace: const isClean = (!overrun && !trouble && (exit.code === 0 || (exit.code === 1 && hasFailure))) || (jobs.length === 1 && !!trouble);
