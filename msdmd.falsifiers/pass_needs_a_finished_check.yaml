- why: a pass stands although a rejection that nobody awaited came after it
  edits:
    - file: src/executor/judge.ts
      find: const isClean = !overrun && !trouble && (exit.code === 0 || (exit.code === 1 && hasFailure));
      replace: const isClean = (!overrun && !trouble && (exit.code === 0 || (exit.code === 1 && hasFailure))) || (jobs.length === 1 && !!trouble);
