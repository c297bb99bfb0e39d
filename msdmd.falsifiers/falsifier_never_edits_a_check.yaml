- why: test support and test data may be edited
  edits:
    - file: src/mutation/falsifiers/editable.ts
      find: role === "support" || isTestData ?
      replace: role === "support" && isTestData ?
