- why: a contract loses all its calls although only one of them resolves
  edits:
    - file: src/commands/migrate/resolve.ts
      find: "resolved.delete(contract);"
      replace: "resolved.has(contract);"
