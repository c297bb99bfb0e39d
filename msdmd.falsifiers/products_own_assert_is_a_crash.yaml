- why: the product's own assert kills a mutant
  edits:
    - file: src/mutation/failure.ts
      find: "!isModel && !code.isTest(innermost!.file)"
      replace: isModel && !code.isTest(innermost!.file)
