- why: deleting the baseline passes unless the project never needed one
  edits:
    - file: src/session/against/baseline.ts
      find: 'now.config.undeclared !== "none"'
      replace: 'now.config.undeclared === "none"'
