- why: every value of a variable hashes alike
  edits:
    - file: src/evidence/inputs/machine.ts
      find: "[name, process.env[name] ?? null]"
      replace: "[name]"
