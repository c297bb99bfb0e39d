- why: a void result only earns a note
  edits:
    - file: src/session/run/conclude.ts
      find: " && recorded.voided.size === 0"
      replace: ""
