- why: a file is written in place, so a full disk cuts it short
  edits:
    - file: src/project/writing/journal.ts
      find: "writeDraft(join(folder, String(entries.length)),"
      replace: "if (before !== null) writeDraft(target, content); writeDraft(join(folder, String(entries.length)),"
