- why: a crash on a missing name is taken for a test that pins the change
  edits:
    - file: src/session/undoing/review.ts
      find: 'isEntangled(undone) ? "entangled" : "not-judged"'
      replace: 'isEntangled(undone) ? "pinned" : "not-judged"'
