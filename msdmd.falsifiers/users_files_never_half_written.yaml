- why: a file is written in place, so a full disk cuts it short
  edits:
    - file: src/project/save-files.ts
      find: |2
              drafts.set(draft, target);
      replace: |2
              if (exists) writeFileSync(target, content);
              drafts.set(draft, target);
