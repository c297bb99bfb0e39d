- why: the product's own assert kills a mutant
  edits:
    - file: src/mutation/failure.ts
      find: "!isModel && !isTest(innermost!)"
      replace: isModel && !isTest(innermost!)
