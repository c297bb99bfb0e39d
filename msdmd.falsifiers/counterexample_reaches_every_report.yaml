- why: the reports lack the first step of the trace
  edits:
    - file: src/child/javascript/thrown.ts
      find: "return { ...thrownOf(error), message: String(failure.message).slice(0, LONGEST_MESSAGE) };"
      replace: "return { ...thrownOf(error), message: String(failure.message).replace(/^ +1\\. .*\\n/m, \"\") };"
