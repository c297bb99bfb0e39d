- why: a lowered rung is not passed on to those that require it
  edits:
    - file: src/evidence/rungs.ts
      find: "      pending.push(contract);\n"
      replace: ""
