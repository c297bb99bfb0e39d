- why: a file is written in place, so a full disk cuts it short
  also: [killed_write_is_finished]
  edits:
    - file: src/project/writing/journal.ts
      find: "writeDraft(join(folder, String(entries.length)),"
      replace: "if (before !== null) writeDraft(target, content); writeDraft(join(folder, String(entries.length)),"
