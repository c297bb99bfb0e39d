- why: the product's own assert catches a falsifier
  edits:
    - file: src/mutation/failure.ts
      find: "!isModel && !isTest(innermost!)"
      replace: isModel && !isTest(innermost!)
  also: [products_own_assert_is_a_crash]
