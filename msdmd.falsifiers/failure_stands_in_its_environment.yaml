- why: a later result replaces that of any environment
  edits:
    - file: src/evidence/receipts/succession.ts
      find: "environmentText(here) === environmentText(there)"
      replace: "!!environmentText(here)"
