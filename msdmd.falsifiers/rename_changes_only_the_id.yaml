- why: a longer id that starts with the old one is changed too
  edits:
    - file: src/commands/rename/rename.ts
      find: "word === from"
      replace: "word.startsWith(from)"
