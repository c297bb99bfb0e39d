- why: every value of a variable hashes alike
  edits:
    - file: src/evidence/machine/machine.ts
      find: "[name, valueOfVariable(name)]"
      replace: "[name]"
