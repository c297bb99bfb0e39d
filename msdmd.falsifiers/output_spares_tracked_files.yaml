- why: a tracked file that exists is taken for an earlier report
  edits:
    - file: src/output/replaceable.ts
      find: "exists && isOwn(readFileSync(target))"
      replace: "exists"
