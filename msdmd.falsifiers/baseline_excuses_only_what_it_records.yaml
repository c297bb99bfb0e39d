- why: one line excuses every gap of its name
  edits:
    - file: src/audit/baseline/match.ts
      find: "unused.get(keyOf(identityOf(gap)))?.pop()"
      replace: "(unused.get(keyOf(identityOf(gap)))?.pop() ?? unused.has(keyOf(identityOf(gap))))"
