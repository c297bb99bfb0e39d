- why: an assertion that a result is not null counts as one of its value
  edits:
    - file: src/mutation/presence.ts
      find: empty.test(left) || empty.test(right) ||
      replace: empty.test(left) ||
