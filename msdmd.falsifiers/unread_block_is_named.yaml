- why: a script without an extension is passed over
  edits:
    - file: src/project/unread-sources.ts
      find: "!PROSE.test(file)"
      replace: PROSE.test(file)
