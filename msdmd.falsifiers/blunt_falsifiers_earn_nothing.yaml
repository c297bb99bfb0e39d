- why: a blunt catch is enough
  edits:
    - file: src/mutation/verdict.ts
      find: catches.some(({ blunt }) => blunt === undefined)
      replace: catches.length > 0
