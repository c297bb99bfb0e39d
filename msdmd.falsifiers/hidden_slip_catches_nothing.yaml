- why: a slip counts only where the test itself sees it
  edits:
    - file: src/mutation/verifying/confirm.ts
      find: "(isGrave || isTest(seenIn))"
      replace: "isTest(seenIn)"
