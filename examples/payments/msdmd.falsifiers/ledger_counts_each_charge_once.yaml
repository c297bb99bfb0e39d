- why: a refunded charge still counts towards the total
  edits:
    - file: src/sqlite-ledger.ts
      find: " AND NOT refunded"
      replace: ""
- why: a repeated key is charged again
  edits:
    - file: src/sqlite-ledger.ts
      find: key TEXT UNIQUE
      replace: key TEXT
