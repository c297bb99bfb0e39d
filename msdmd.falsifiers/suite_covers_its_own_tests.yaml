- why: a suite covers only the tests that stand directly in it
  edits:
    - file: src/audit/calls/positions.ts
      find: "for (const { children } of all) for"
      replace: "for (const { children } of [position]) for"
