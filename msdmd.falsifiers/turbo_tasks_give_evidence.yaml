- why: the variables that turbo drops are not given back to its tasks
  edits:
    - file: src/session/run/task-runners/child/turbo-preload.entry.cts
      find: task !== restoredFor
      replace: task === restoredFor
