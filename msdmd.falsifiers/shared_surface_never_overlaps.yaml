- why: checks start without waiting for their surfaces
  edits:
    - file: src/executor/pool.ts
      find: "[...new Set(surfaces)]"
      replace: "[]"
