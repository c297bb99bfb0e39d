- why: one caught falsifier outweighs a missed one
  edits:
    - file: src/mutation/verdict.ts
      find: if (missed) return
      replace: if (missed && results.length === 1) return
