- why: a falsifier counts as kept where only its reason is
  edits:
    - file: src/session/gate/falsifiers.ts
      find: 'partOf(own, "edits") === asRecorded'
      replace: "own.why === old.why"
