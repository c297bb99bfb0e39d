- why: the checks that a killed session had not finished get no new one
  edits:
    - file: src/executor/ride/sessions.ts
      find: those("again"), ...those
      replace: ...those
