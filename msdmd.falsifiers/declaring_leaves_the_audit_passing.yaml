- why: the tests that a first check turns into gaps are left unrecorded
  edits:
    - file: src/commands/declare/plan.ts
      find: "baselineEdit(project.tree, stale, added)"
      replace: "baselineEdit(project.tree, stale, [])"
