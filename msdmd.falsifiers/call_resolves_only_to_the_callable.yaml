- why: a function that is defined twice resolves to its first definition
  edits:
    - file: src/audit/calls/by-name.ts
      find: "if (functions.length > 1)"
      replace: "if (functions.length > 2)"
