- why: a result that a later run replaced still competes with it
  edits:
    - file: src/evidence/receipts/succession.ts
      find: held.filter(isLatest)
      replace: held
