- why: a falsifier counts as kept where only its reason is
  edits:
    - file: src/session/gate/falsifier-entries.ts
      find: 'partOf(own, "edits") === asRecorded'
      replace: "own.why === old.why"
