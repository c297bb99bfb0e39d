- why: a test whose only assertion is a false @ts-expect-error passes without the compiler
  edits:
    - file: src/languages/javascript/runner/child/types/written-tests.ts
      find: "needsCompiler: hasOnlyTypeAssertions || typed"
      replace: "needsCompiler: typed"
