- why: "an entry claims a contract, with no person saying so"
  edits:
    - file: src/commands/scaffold/scaffold.ts
      find: "proves: UNKNOWN"
      replace: 'proves: "promise"'
