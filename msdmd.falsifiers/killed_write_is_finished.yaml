- why: a killed writer's journal is dropped
  edits:
    - file: src/project/writing/journal.ts
      find: "const entries = entriesIn(folder);"
      replace: "const entries = entriesIn(folder).slice(0, 0);"
