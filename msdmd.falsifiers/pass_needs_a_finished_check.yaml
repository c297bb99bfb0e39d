- why: a function that returns false in place of asserting passes
  edits:
    - file: src/child/javascript/testing/recorder.ts
      find: "outcomeOfReturn(await check())"
      replace: "outcomeOfReturn((await check()) || undefined)"
