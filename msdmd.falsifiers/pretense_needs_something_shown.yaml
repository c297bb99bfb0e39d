- why: a project with no model passes
  edits:
    - file: src/commands/pretense/pretense.ts
      find: "found.length > 0 && loadErrors"
      replace: "loadErrors"
