- why: the product's own assert catches a falsifier
  edits:
    - file: src/mutation/failure.ts
      find: "!isModel && !code.isTest(innermost!.file)"
      replace: isModel && !code.isTest(innermost!.file)
  also: [products_own_assert_is_a_crash]
