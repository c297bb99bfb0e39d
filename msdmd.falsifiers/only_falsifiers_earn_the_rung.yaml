- why: a killed mutant stands in for a falsifier
  edits:
    - file: src/mutation/verdict.ts
      find: ": noFalsifierAdvice(contract.id))"
      replace: ": found.killed > 0 ? undefined : noFalsifierAdvice(contract.id))"
