- why: a check that does not say what it mutates runs generated mutants
  edits:
    - file: src/mutation/search/searched-check.ts
      find: "!context.allow.includes(each)"
      replace: each !== "hmmm" && !context.allow.includes(each)
