- why: the base's test runs with the change's helpers
  edits:
    - file: src/session/gate/base-checks.ts
      find: "restored(change, change.testSide)"
      replace: "restored(change, change.testSide.filter((file) => passing.some(({ old }) => old.file === file)))"
