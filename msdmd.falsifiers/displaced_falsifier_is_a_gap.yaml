- why: the first of several matches is taken
  edits:
    - file: src/mutation/falsifiers/locate.ts
      find: if (found.length === 1)
      replace: if (found.length >= 1)
