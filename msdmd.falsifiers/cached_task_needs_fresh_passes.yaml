- why: a cached task excuses checks that have no fresh PASS
  edits:
    - file: src/session/run/task-runners/workspace.ts
      find: new Set(evidence.withFreshPass(notRun, outputs))
      replace: new Set(notRun)
