- why: an installed copy is taken to equal its source
  edits:
    - file: src/evidence/code/code-that-ran.ts
      find: "contentOf(fromRoot(copy))"
      replace: "contentOf(fromRoot(copy) && source)"
