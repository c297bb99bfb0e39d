- why: '"declaring-files" also excuses the tests of a file that has CHECKS'
  edits:
    - file: src/audit/reconcile.ts
      find: 'policy.undeclared === "declaring-files" && facts.checks.length === 0'
      replace: 'policy.undeclared === "declaring-files"'
