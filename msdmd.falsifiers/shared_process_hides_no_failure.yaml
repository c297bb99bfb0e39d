- why: the checks beside one that crashed are blamed for it
  edits:
    - file: src/executor/judge.ts
      find: 'overrun?.phase === "check" ? "again" : "alone"'
      replace: 'overrun?.phase === "check" ? "again" : error("crash", "its process ended")'
