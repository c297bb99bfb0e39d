- why: the command succeeds although no test catches the edit
  edits:
    - file: src/commands/falsify/from-edit.ts
      find: "return { ...tried, ok: false,"
      replace: "return { ...tried, ok: true,"
